"""Carrying a log somewhere else, and checking one: fork, export, import and verification."""
