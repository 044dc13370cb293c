"""The rules engine: one use of a move, from its roll to its last choice."""
