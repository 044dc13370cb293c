"""The write path: decide, append, answer with a receipt."""
