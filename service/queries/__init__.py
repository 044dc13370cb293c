"""Reads that gather events from the log and hand them to a projection."""
