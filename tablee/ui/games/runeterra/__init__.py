"""Runeterra d20 on screen."""

from tablee.ui.games.runeterra.panels import RuneterraPanels

PANELS = RuneterraPanels()
