"""What every other part stands on. It knows no particular aggregate and no game."""
