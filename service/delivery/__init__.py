"""Pushing events out as they are committed: the event stream, and webhooks."""
