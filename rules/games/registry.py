"""The games that Tablée plays."""

from rules.core.refusal import Refusal
from rules.engine.game import AnyGame
from rules.games.aossyale.game import Aossyale
from rules.games.declared.game import Declared
from rules.games.declared.templates import TEMPLATES
from rules.games.oltree.game import Oltree
from rules.games.praedonis.game import Praedonis
from rules.games.runeterra.game import Runeterra
from rules.games.soulstack.game import SoulStack

_GAMES: tuple[AnyGame, ...] = Oltree(), Aossyale(), Praedonis(), Runeterra(), SoulStack(), Declared()
GAMES = {game.id: game for game in _GAMES}
PLAYABLE = (*(game for game in GAMES if game != Declared.id), *TEMPLATES)
"""What a campaign or a demo can start from: a game that is written in code, or a template."""


def check_game(name: str) -> None:
    if name not in GAMES and name not in TEMPLATES:
        message = "Unknown game '{name}'. The games are: {games}."
        raise Refusal("unknown_game", message, name=name, games=", ".join(PLAYABLE))
