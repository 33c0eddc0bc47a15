"""What the Vide and the Sang leave behind."""

from rules.character import Character
from rules.phrase import say
from rules.play.action import Action
from rules.play.questions import Asked, Blank, Fill, Option
from rules.runeterra.lists import School
from rules.runeterra.settings import HouseRules, RuneterraTable
from rules.runeterra.sheet import MOST_CORRUPTION, Hero


def corrupt(table: RuneterraTable, caster: str) -> None:
    if not isinstance(hero := table.character(caster).sheet, Hero):
        return
    corruption = min(MOST_CORRUPTION, hero.corruption + 1)
    table.change_sheet(caster, corruption=corruption)
    table.tell(
        say("runeterra.corruption.gained", who=table.who(caster), count=corruption, most=MOST_CORRUPTION)
    )
    if corruption == MOST_CORRUPTION:
        table.then(Succumb(hero=caster))


def hears_the_void(character: Character, rules: HouseRules) -> bool:
    hero = character.sheet
    return (
        isinstance(hero, Hero)
        and hero.corruption == MOST_CORRUPTION
        and any(spell.school is School.VOID for spell in hero.known_spells(rules).values())
    )


class Succumb(Action):
    """The GM decides what a full gauge does: when it fills, and in the crisis of a natural 1 or 20."""

    tag = "runeterra.succumb"

    hero: str
    crisis: bool = False

    def run(self, table: RuneterraTable) -> None:
        who = table.who(self.hero)
        question = Fill(
            prompt=say("runeterra.ask.crisis" if self.crisis else "runeterra.ask.corruption", who=who),
            blanks=(Blank(key="effect", label=say("runeterra.corruption.effect")),),
            decline=Option(key="nothing", label=say("runeterra.corruption.nothing")),
        )
        answer = table.ask(Asked.GM, question)
        if not answer.picks:
            table.tell(say("runeterra.corruption.takes_hold", who=who, effect=answer.texts["effect"]))
