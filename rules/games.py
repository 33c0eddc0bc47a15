"""The games that Tablée plays."""

from rules.game import AnyGame
from rules.oltree.game import Oltree

GAMES: dict[str, AnyGame] = {game.id: game for game in (Oltree(),)}
