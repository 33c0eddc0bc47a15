"""Praedonis on screen."""

from tablee.ui.games.praedonis.panels import PraedonisPanels

PANELS = PraedonisPanels()
