"""The exact odds of a hero's rolls."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from rules.core.phrase import Text
from rules.core.refusal import Refusal
from rules.engine.action import CharacterAction
from rules.engine.dry_run import check_of, dry_context
from rules.simulation.balance.bench import Bench
from rules.simulation.lineup import lineup
from rules.world.character import Template

MOST_ROLLS = 40


class RollOdds(NamedTuple):
    title: Text
    chance: float | None
    """Of the roll's first event, if it can be judged."""
    mean: float
    attacker: Text | None = None
    """For the usual attack, of the hero on a foe or of that foe on the hero."""
    target: Text | None = None


def odds_of_rolls(bench: Bench, hero: Template, foe: Template | None) -> dict[str, RollOdds]:
    """By a key that is the same in another version of the rules. With no foe, there is no attack."""
    game = bench.game
    world = lineup(game, bench.settings, {"hero": hero}, [(foe or hero, 1)])
    character, opponent = world.characters.values()
    odds: dict[str, RollOdds] = {}
    seen: Counter[str] = Counter()

    def add(action: CharacterAction | None, attacker: Text | None = None, target: Text | None = None) -> None:
        with suppress(Refusal):
            if action and (check := check_of(dry_context(game, world), action)):
                exact, name = check.roll.odds(), action.actor if attacker else repr(check.title)
                chance = next(map(float, exact.events.values()), None) if check.judged else None
                seen[name] += 1
                odds[f"{name} {seen[name]}"] = RollOdds(check.title, chance, exact.mean, attacker, target)

    if foe:
        ctx = dry_context(game, world)
        add(game.tactic(ctx, character, [opponent]), hero.name, foe.name)
        add(game.tactic(ctx, opponent, [character]), foe.name, hero.name)
    for action in bench.builds.rolls(character, opponent)[:MOST_ROLLS]:
        add(action)
    return odds
