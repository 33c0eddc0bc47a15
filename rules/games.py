"""The games that Tablée plays."""

from rules.aossyale.game import Aossyale
from rules.game import AnyGame
from rules.oltree.game import Oltree
from rules.praedonis.game import Praedonis
from rules.refusal import Refusal
from rules.runeterra.game import Runeterra
from rules.soulstack.game import SoulStack

_GAMES: tuple[AnyGame, ...] = Oltree(), Aossyale(), Praedonis(), Runeterra(), SoulStack()
GAMES = {game.id: game for game in _GAMES}


def check_game(name: str) -> None:
    if name not in GAMES:
        message = "Unknown game '{name}'. The games are: {games}."
        raise Refusal("unknown_game", message, name=name, games=", ".join(GAMES))
