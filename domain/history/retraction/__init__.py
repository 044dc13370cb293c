"""Taking one command out of the story, and leaving all that came after it standing."""
