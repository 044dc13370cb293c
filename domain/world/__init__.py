"""What the GM keeps beside the sheets: NPCs, clocks, notes and threads, each an aggregate."""
