"""The Character aggregate. Each module holds one subject: its events, then its decisions."""
