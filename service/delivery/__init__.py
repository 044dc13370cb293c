"""Telling others as things happen: the event stream, and webhooks."""
