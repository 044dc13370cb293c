"""A campaign at its head or at any earlier point, folded from the store."""
