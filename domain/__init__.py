"""The game: aggregates, events, decisions and the rules engine. No I/O, clock or randomness."""
