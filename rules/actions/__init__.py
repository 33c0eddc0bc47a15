"""The actions that all games share."""

# Stored actions are found by their tag, so every one must be loaded with the package.
from rules.actions import belongings, characters, drawing, fight, maps, notebook, rolling, travel

__all__ = ["belongings", "characters", "drawing", "fight", "maps", "notebook", "rolling", "travel"]
