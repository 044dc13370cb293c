"""Dice as people write them, and their faces: the server's, or the table's."""
