"""The games that Tablée plays."""

from rules.game import AnyGame
from rules.oltree.game import Oltree
from rules.praedonis.game import Praedonis

_GAMES: tuple[AnyGame, ...] = Oltree(), Praedonis()
GAMES = {game.id: game for game in _GAMES}
