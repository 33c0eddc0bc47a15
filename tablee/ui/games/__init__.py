"""Each game's own panels."""
