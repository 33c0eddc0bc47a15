"""The ways of making a roll that someone else has asked for, each with its gain and its risk."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from rules.character import Modifier
from rules.phrase import Phrase, Text, say
from rules.play.questions import Choose, Option
from rules.soulstack.endeavour import PLAINLY, Endeavour
from rules.soulstack.harm import SoulTable, is_out
from rules.soulstack.rolls import SkillTest, overdrive_risk
from rules.soulstack.sheet import Fighter

PLAIN = "plain"

Prospect = Callable[[SkillTest], Phrase]
"""What a person may know of how a test would go."""


def pushed(effort: Endeavour) -> dict[str, Endeavour]:
    """As it stands, then with each die of overdrive."""
    more = range(effort.approach.overdrive + 1, effort.test.held_back + 1)
    return {PLAIN: effort} | {f"overdrive-{dice}": effort.approached(overdrive=dice) for dice in more}


def supported(table: SoulTable, effort: Endeavour) -> dict[str, Endeavour]:
    """With gear, then with each ally who can help."""
    helpers = (
        hero
        for hero in table.world.heroes
        if hero.id != effort.character.id
        and hero.sheet_as(Fighter).support(effort.skill)
        and not is_out(hero, table.settings)
    )
    geared = {"gear": effort.approached(gear=True)} if effort.sheet.tokens else {}
    return geared | {f"help-{hero.id}": replace(effort, helper=hero) for hero in helpers}


def _label(way: Endeavour, plain: Text) -> Text:
    if way.helper:
        return say("soulstack.help.of", who=way.helper.who)
    if way.approach.gear:
        return say("soulstack.token.gear")
    if dice := way.approach.overdrive:
        return say("soulstack.dice.more", what=say("soulstack.overdrive.title"), count=dice)
    return plain


def as_options(ways: Mapping[str, Endeavour], plain: Text, prospect: Prospect) -> list[Option]:
    def details(way: Endeavour) -> Iterable[Text]:
        yield prospect(way.test)
        yield way.price
        if dice := way.approach.overdrive:
            yield say("soulstack.overdrive.risk", chance=overdrive_risk(dice))

    return [
        Option(key=key, label=_label(way, plain), details=tuple(details(way))) for key, way in ways.items()
    ]


def choose_way(table: SoulTable, who: str, prompt: Phrase, options: Iterable[Option]) -> str:
    return table.ask(who, Choose(prompt=prompt, options=tuple(options), throws=True)).picks[0]


def reaction(table: SoulTable, who: str, skill: str) -> Endeavour:
    return Endeavour.of(table, who, skill, PLAINLY, reaction=True)


def oppose(table: SoulTable, way: Endeavour) -> int:
    """The score that the other side must beat."""
    title = say("soulstack.opposition.title", skill=table.settings.skill_name(way.skill))
    return way.finish(table, way.begin(table, lambda one: one.check(title).but(judged=False))).value


def size_shift(table: SoulTable, sizes: int) -> tuple[int, list[Modifier]]:
    """What a target that is `sizes` smaller adds to the difficulty, and how that is named."""
    shift = sizes * table.settings.size_step
    return shift, [Modifier(label=say("soulstack.size_shift", amount=shift))] if shift else []
