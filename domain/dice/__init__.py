"""Dice expressions, and the cup that rolls them or takes faces from the table."""
