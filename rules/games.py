"""The games that Tablée plays."""

from rules.aossyale.game import Aossyale
from rules.game import AnyGame
from rules.oltree.game import Oltree
from rules.praedonis.game import Praedonis
from rules.runeterra.game import Runeterra

_GAMES: tuple[AnyGame, ...] = Oltree(), Aossyale(), Praedonis(), Runeterra()
GAMES = {game.id: game for game in _GAMES}
