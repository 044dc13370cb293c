"""Recaps: a story told from the log alone, the same every time."""
