"""What an event is, how it is stored, and which events are still part of the story."""
