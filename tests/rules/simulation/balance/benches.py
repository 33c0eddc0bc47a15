"""Small benches, with the shipped rules or with those that older campaigns play by."""

from rules.games.content import declared_content, game_content
from rules.games.registry import GAMES
from rules.simulation.balance import duels, encounters, levels, options, toughness
from rules.simulation.balance.bench import Bench, run_here
from rules.simulation.balance.duels import testers as matched_testers
from rules.simulation.balance.duels import varied_heroes
from rules.simulation.balance.options import judge_choice
from rules.world.world import Formerly

TINY = """
name = "Tiny"
gauges.hp = { max = 12 }
derived.damage = { formula = "@weapon.dice" }
fight = { initiative = "1d20" }
lists.weapon = { kind = "item", most = 1, fields = { dice = "1" }, entries = { WEAPONS } }
heroes.ann = { name = "Ann", has = { weapon = ["a"] } }
foes.rat = { name = "Rat", values = { hp = 10, damage = "1d6" } }

[actions.strike]
choose = ["weapon"]
damage = "@damage"
"""


def tiny(**weapons):
    """A game file whose weapons deal these dice. One of them must be `a`."""
    return TINY.replace(
        "WEAPONS", ", ".join(f'{key}.fields.dice = "{dice}"' for key, dice in weapons.items())
    )


def bench_of(system, foes=None, heroes=None, **rules):
    """`system` may be the text of a game file."""
    content = declared_content(system) if "\n" in system else game_content(system)
    return Bench(
        GAMES[content.system],
        content.settings.but(**rules),
        {key: content.heroes[key] for key in heroes or content.heroes},
        {key: content.foes[key] for key in (content.foes if foes is None else foes)},
        content.demo.foes if foes is None else {},
    )


def few_fights(monkeypatch):
    """For a test of a whole report whose figures do not matter."""
    monkeypatch.setattr(encounters, "MOST_FIGHTS", 12)
    monkeypatch.setattr(levels, "DUELS", 4)
    monkeypatch.setattr(levels, "FIGHTS", 4)
    monkeypatch.setattr(options, "SECOND_LOOK", 4)
    monkeypatch.setattr(options, "RETRIAL", 4)
    monkeypatch.setattr(duels, "GROUPS", (2,))
    monkeypatch.setattr(toughness, "FIGHTS", range(4))
    for module in duels, encounters, toughness:
        monkeypatch.setattr(module, "GLANCE", range(1))


def former(system):
    """The settings that did not exist at first, as they then played."""
    fields = type(game_content(system).settings).model_fields.items()
    return {name: one.value for name, field in fields for one in field.metadata if isinstance(one, Formerly)}


def entries(system, name, **changed):
    """Some entries of a shipped list, with changes."""
    listed = getattr(game_content(system).settings, name)
    return {key: listed[key].but(**changes) for key, changes in changed.items()}


def judged(bench, option, heroes=None):
    """The result for the choice that has this option."""
    number = next(n for n, choice in enumerate(bench.builds.choices()) if option in choice.options)
    return judge_choice(
        run_here, bench, number, matched_testers(run_here, bench, heroes or varied_heroes(bench))
    )


def faults(findings):
    return {(one.fault, one.subject) for one in findings}
