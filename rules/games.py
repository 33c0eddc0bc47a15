"""The games that Tablée plays."""

from rules.aossyale.game import Aossyale
from rules.game import AnyGame
from rules.oltree.game import Oltree
from rules.praedonis.game import Praedonis
from rules.runeterra.game import Runeterra
from rules.soulstack.game import SoulStack

_GAMES: tuple[AnyGame, ...] = Oltree(), Aossyale(), Praedonis(), Runeterra(), SoulStack()
GAMES = {game.id: game for game in _GAMES}
