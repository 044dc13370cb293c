"""Pure functions from events and state to what readers are shown."""
