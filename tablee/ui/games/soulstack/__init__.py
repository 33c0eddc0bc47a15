"""Pile d’âmes on screen."""

from tablee.ui.games.soulstack.panels import SoulStackPanels

PANELS = SoulStackPanels()
