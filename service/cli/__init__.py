"""The `scribe` command."""
