"""Aossyale on screen."""

from tablee.ui.games.aossyale.panels import AossyalePanels

PANELS = AossyalePanels()
