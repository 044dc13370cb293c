"""Copying and checking logs: fork, export, import and verification."""
