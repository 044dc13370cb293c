"""Importing a character who has a past: from another campaign's sheet, or from paper."""
