"""The log: what is stored for each event, replaying and validating it, and going back in it."""
