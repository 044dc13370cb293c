"""The sample campaigns."""
