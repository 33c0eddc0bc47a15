"""What each game's test of good play is built from."""

from rules.engine.tactics import Careless, Tactics
from rules.games.content import game_content
from rules.games.registry import GAMES
from rules.simulation.comparison import paired
from rules.simulation.fights import play_fights
from rules.simulation.lineup import lineup


class ToughestFirst(Tactics):
    def action(self, ctx, turn):
        return super().action(ctx, turn._replace(opponents=turn.opponents[::-1]))


COMMON = {"careless": Careless(), "gang up": Tactics(), "toughest first": ToughestFirst()}


def party_against(system, settings=None, **foes):
    """The game, and a world in which its ready-made heroes face these shipped foes."""
    stock = game_content(system)
    game, kinds = GAMES[stock.system], [(stock.foes[key], count) for key, count in foes.items()]
    return game, lineup(game, settings or stock.settings, stock.heroes, kinds)


def better_than_good_play(system, foes, strategies, fights=100):
    """The strategies, by name, that win over 10 points more often than good play, with their lead."""
    game, world = party_against(system, **foes)
    good = play_fights(game, world, fights, seed=1)
    leads = {
        name: paired(good, play_fights(game, world, fights, seed=1, party=tactics)).mean
        for name, tactics in (COMMON | strategies).items()
    }
    return {name: lead for name, lead in leads.items() if lead > 0.1}
