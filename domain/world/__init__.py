"""What the GM keeps beside the sheets: NPCs, clocks and notes, one small aggregate each."""
