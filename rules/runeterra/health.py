"""Damage and healing, and what happens at 0 PV."""

from rules.actions.characters import gm_confirms_death
from rules.actions.harm import tell_healing, tell_loss
from rules.character import Character, Status
from rules.phrase import say
from rules.play.action import Action
from rules.refusal import unable
from rules.runeterra.conditions import afflictions
from rules.runeterra.effort import Edges, Effort, throw
from rules.runeterra.settings import HouseRules, RuneterraTable
from rules.runeterra.sheet import Fighter, Hero

NO_DEATH_SAVES = {"saves_made": 0, "saves_failed": 0, "stable": False}


def is_dying(character: Character, rules: HouseRules) -> bool:
    hero = character.sheet
    return isinstance(hero, Hero) and character.status is Status.ACTIVE and hero.is_dying(rules)


def can_fight(character: Character, rules: HouseRules) -> bool:
    stunned = any(one.stuns for one in afflictions(character, rules))
    return character.sheet_as(Fighter).hp(rules) > 0 and not stunned


def refuse_if_unable(table: RuneterraTable, actor: str) -> None:
    if not can_fight(table.character(actor), table.settings):
        raise unable(table.who(actor))


def hurt(table: RuneterraTable, target: str, amount: int, *, own_blood: bool = False) -> None:
    """Temporary hit points go first, except to pay for a spell."""
    character, sheet = table.character(target), table.sheet(target, Fighter)
    absorbed = 0 if own_blood else min(amount, sheet.temporary_hp)
    loss, full = amount - absorbed, sheet.max_hp(table.settings).value
    table.change_sheet(
        target, damage=min(sheet.damage + loss, full), temporary_hp=sheet.temporary_hp - absorbed
    )
    tell_loss(table, target, amount)
    if absorbed:
        table.tell(
            say("runeterra.absorbed", who=character.who, count=absorbed), secret=not character.health_known
        )
    if 0 < full - sheet.damage <= loss:
        table.tell(say("runeterra.down", who=character.who))
        if isinstance(sheet, Hero):
            table.change_sheet(target, **NO_DEATH_SAVES)
    elif loss and sheet.damage >= full and isinstance(sheet, Hero) and character.status is Status.ACTIVE:
        _fail(table, target, 1)


def heal(table: RuneterraTable, target: str, amount: int) -> None:
    sheet = table.sheet(target, Fighter)
    lost = min(sheet.damage, sheet.max_hp(table.settings).value)
    table.change_sheet(target, damage=max(0, lost - amount))
    if isinstance(sheet, Hero) and amount:
        table.change_sheet(target, **NO_DEATH_SAVES)
    tell_healing(table, target, min(amount, lost))


def ward(table: RuneterraTable, target: str, amount: int) -> None:
    """Temporary hit points do not add up: the better lot stays."""
    character = table.character(target)
    amount = max(amount, character.sheet_as(Fighter).temporary_hp)
    table.change_sheet(target, temporary_hp=amount)
    table.tell(say("runeterra.warded", who=character.who, count=amount), secret=not character.health_known)


def _fail(table: RuneterraTable, hero: str, count: int) -> None:
    before, most = table.sheet(hero, Hero).saves_failed, table.settings.death_saves
    failed = min(most, before + count)
    table.change_sheet(hero, saves_failed=failed, stable=False)
    table.tell(say("runeterra.dying.failed", who=table.who(hero), count=failed, most=most))
    if before < failed == most:
        table.then(Perish(hero=hero))


def stabilise(table: RuneterraTable, hero: str) -> None:
    table.change_sheet(hero, **NO_DEATH_SAVES | {"stable": True})
    table.tell(say("runeterra.dying.stable", who=table.who(hero)))


class DeathSave(Effort):
    """A natural 20 brings the hero round, and a natural 1 counts twice."""

    tag = "runeterra.death_save"

    def run(self, table: RuneterraTable) -> None:
        rules = table.settings
        if not is_dying(table.character(self.actor), rules):
            return
        check = self.check(table, say("runeterra.dying.title"), [], Edges(), rules.death_save_dc)
        events = throw(table.attempt(self.actor, check)).events
        made = table.sheet(self.actor, Hero).saves_made + 1
        if "critical" in events:
            heal(table, self.actor, 1)
        elif "success" not in events:
            _fail(table, self.actor, 2 if "fumble" in events else 1)
        elif made >= rules.death_saves:
            stabilise(table, self.actor)
        else:
            table.change_sheet(self.actor, saves_made=made)
            table.tell(
                say("runeterra.dying.made", who=table.who(self.actor), count=made, most=rules.death_saves)
            )


class Perish(Action):
    """The last save has failed, unless healing comes before the GM answers."""

    tag = "runeterra.perish"
    once = True

    hero: str

    def run(self, table: RuneterraTable) -> None:
        doomed = table.sheet(self.hero, Hero).saves_failed >= table.settings.death_saves
        if doomed and not gm_confirms_death(table, self.hero, say("runeterra.dying.cause")):
            stabilise(table, self.hero)
