"""Oltréé! on screen."""

from tablee.ui.games.oltree.panels import OltreePanels

PANELS = OltreePanels()
