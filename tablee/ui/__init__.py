"""Widgets, charts, the map and each game's panels."""
