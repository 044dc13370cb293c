"""The Campaign aggregate: rules, settings, sessions and scenes."""
