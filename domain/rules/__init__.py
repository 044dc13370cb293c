"""The format of a ruleset, and the checks that one must pass to load."""
