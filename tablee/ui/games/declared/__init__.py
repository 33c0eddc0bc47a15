"""A declared game on screen: how it is played, read and edited."""

from tablee.ui.games.declared.game import DeclaredUI

GAME_UI = DeclaredUI()
