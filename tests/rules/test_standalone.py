"""`rules` works in a notebook, with nothing from the app."""

import subprocess
import sys

NOTEBOOK = """
import sys

from rules.games.content import game_content
from rules.games.registry import GAMES, PLAYABLE
from rules.simulation.forecast import forecast
from rules.world.character import Role
from rules.world.world import Party, World

for system in PLAYABLE:
    content = game_content(system)
    game = GAMES[content.system]
    characters = {
        id_: next(iter(templates.values())).to_character(id_, id_, role)
        for id_, templates, role in [("hero", content.heroes, Role.HERO), ("foe", content.foes, Role.FOE)]
    }
    world = World(content.settings, Party(stores=game.stores()), characters, hexes={})
    tally = forecast(game, world, fights=10, seed=1)
    assert tally.fights == 10 and tally.stalemates < 10, (system, tally)

print(len(PLAYABLE), sorted({"tablee", "streamlit", "duckdb"} & sys.modules.keys()))
"""


def test_shipped_heroes_and_foes_fight_without_the_app():
    result = subprocess.run([sys.executable, "-c", NOTEBOOK], capture_output=True, text=True, check=False)
    assert result.stdout.strip() == "11 []", result.stderr
