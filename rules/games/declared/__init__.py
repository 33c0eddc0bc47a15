"""A game that a group declares in a file, played as any other."""
