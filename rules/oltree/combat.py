"""Attacks, Blessures, and what a fight costs."""

from rules.actions.characters import gm_confirms_death
from rules.actions.fight import can_act
from rules.actions.harm import tell_healing, tell_loss
from rules.character import Status
from rules.oltree.deeds import Effort, OltreeTable
from rules.oltree.rolls import Attack, ExplodingD8, Vocation
from rules.oltree.settings import HouseRules
from rules.oltree.sheet import Calling, Fighter, Patroller, Wound
from rules.oltree.supplies import Baggage, Barter, stow
from rules.phrase import say
from rules.play.action import Action, Deed, Right
from rules.play.facts import Check
from rules.play.questions import Asked, Choose, Option
from rules.refusal import Refusal
from rules.turns import Rank
from rules.world import Party

HOURS_A_DAY = 24
DAYLIGHT = 12


def hour(party: Party, rules: HouseRules) -> int:
    """The campaign's clock: a day's moves share its daylight, and the bivouac takes what is left."""
    return party.day * HOURS_A_DAY + min(DAYLIGHT, party.moves * DAYLIGHT // rules.moves_a_day)


def hurt(table: OltreeTable, target: str, amount: int) -> None:
    sheet = table.sheet(target, Fighter)
    hp = sheet.hp(table.settings)
    table.change_sheet(target, damage=min(sheet.damage + amount, max(0, sheet.max_hp(table.settings).value)))
    tell_loss(table, target, amount)
    if 0 < hp <= amount:
        table.tell(say("oltree.down", who=table.who(target)))
        if isinstance(sheet, Patroller):
            MarkWound(actor=target).run(table)


def heal(table: OltreeTable, target: str, amount: int) -> None:
    sheet = table.sheet(target, Fighter)
    table.change_sheet(target, damage=max(0, sheet.damage - amount))
    tell_healing(table, target, min(amount, sheet.damage))


def initiative(table: OltreeTable, combatant: str) -> Rank:
    """A Soldat roll on its best total. Ties go to the higher Soldat, then to patrollers."""
    sheet = table.sheet(combatant, Fighter)
    _, score = sheet.score(Calling.SOLDIER)
    weak = sheet.is_weak(table.settings)
    roll = Vocation(score=score, difficulty=0, constrained=not sheet.has_exaltation, weakened=weak)
    check = Check(title=say("fight.initiative"), roll=roll, judged=False)
    return table.roll(combatant, check).value, score, isinstance(sheet, Patroller)


class Strike(Effort):
    tag = "oltree.strike"

    target: str

    def run(self, table: OltreeTable) -> None:
        if not can_act(table, self.actor):
            raise Refusal("not_for_them", "{who} cannot do that.", who=table.who(self.actor))
        rules, target, sheet = table.settings, table.character(self.target), table.sheet(self.target, Fighter)
        check = self.check(
            table,
            say("fight.attack_on", who=target.who),
            Calling.SOLDIER,
            kind=Attack,
            difficulty=sheet.armour_class(rules).value,
            least_damage=rules.least_damage,
            hp=sheet.hp(rules),
        )
        hidden = [
            *(["difficulty"] if target.defence_hidden else []),
            *([] if target.health_known else ["hp"]),
        ]
        reading = self.make(table, check.but(hidden=tuple(hidden)))
        if reading.success:
            hurt(table, self.target, max(rules.least_damage, reading.quality))


class MarkWound(Deed):
    tag = "oltree.mark_wound"
    right = Right.NOBODY

    def run(self, table: OltreeTable) -> None:
        is_owed = table.world.fight is not None or table.stores(Baggage).fight_owed
        _set_wound(table, self.actor, table.new_id(), Wound(fresh=is_owed))
        table.tell(say("oltree.wound.taken", who=table.who(self.actor)))


def _set_wound(table: OltreeTable, hero: str, key: str, wound: Wound) -> None:
    table.change_sheet(hero, wounds=table.sheet(hero, Patroller).wounds | {key: wound})


def _wounds(table: OltreeTable) -> list[tuple[str, str, Wound]]:
    heroes = table.world.heroes
    return [(hero.id, *wound) for hero in heroes for wound in table.sheet(hero.id, Patroller).wounds.items()]


def close_fight(table: OltreeTable) -> None:
    for hero in table.world.heroes:
        boons = table.sheet(hero.id, Patroller).boons
        table.change_sheet(hero.id, boons={key: boon for key, boon in boons.items() if not boon.on_armour})
    table.change_stores(fight_owed=True)
    table.then(Aftermath())


class Aftermath(Action):
    """Loot comes first, since it may be what pays for the Blessures."""

    tag = "oltree.aftermath"

    def run(self, table: OltreeTable) -> None:
        options = (Option(key=key, label=say(f"oltree.loot.{key}")) for key in ("supplies", "wealth", "none"))
        question = Choose(prompt=say("oltree.ask.loot"), options=tuple(options), throws=True)
        (loot,) = table.ask(Asked.AUTHOR, question).picks
        if loot != "none":
            found = table.roll(None, Check(title=say("oltree.loot.title"), roll=ExplodingD8())).value
            Barter(**{loot: found}).run(table)
        self._pay(table)

    def _pay(self, table: OltreeTable) -> None:
        fresh = {key: hero for hero, key, wound in _wounds(table) if wound.fresh}
        cost = 1 + len(fresh)
        paid = min(cost, table.stores(Baggage).at_hand)
        affordable = max(0, paid - 1)
        tended = tuple(fresh)[:affordable]
        if 0 < affordable < len(fresh) and len(set(fresh.values())) > 1:
            options = tuple(Option(key=key, label=table.who(hero)) for key, hero in fresh.items())
            question = Choose(
                prompt=say("oltree.ask.tend", count=affordable), options=options, count=affordable
            )
            tended = table.ask(Asked.PARTY, question).picks
        stow(table, -paid)
        table.change_stores(fight_owed=False)
        table.tell(
            say("oltree.fight_paid", cost=cost, left=table.stores(Baggage).at_hand)
            if paid == cost
            else say("oltree.fight_unpaid", cost=cost, paid=paid)
        )
        fatal_at = hour(table.party, table.settings) + HOURS_A_DAY
        for key, hero in fresh.items():
            _set_wound(table, hero, key, Wound(fatal_at=None if key in tended else fatal_at))
            if key not in tended:
                table.tell(say("oltree.wound.unpaid", who=table.who(hero)))


class TendWound(Action):
    tag = "oltree.tend_wound"
    right = Right.PARTY

    hero: str
    wound: str

    def run(self, table: OltreeTable) -> None:
        wound = table.sheet(self.hero, Patroller).wounds.get(self.wound)
        if wound is None or wound.fatal_at is None:
            return
        if not table.stores(Baggage).at_hand:
            raise Refusal("oltree.no_supplies", "The patrol has no RU left.")
        stow(table, -1)
        _set_wound(table, self.hero, self.wound, Wound())
        table.tell(say("oltree.wound.tended", who=table.who(self.hero)))


def watch_wounds(table: OltreeTable) -> None:
    now = hour(table.party, table.settings)
    for hero, key, wound in _wounds(table):
        if wound.fatal_at is not None and wound.fatal_at <= now:
            table.then(Fester(hero=hero, wound=key))


class Fester(Action):
    """An unpaid Blessure has run its course, unless it is tended before the GM answers."""

    tag = "oltree.fester"
    once = True

    hero: str
    wound: str

    def run(self, table: OltreeTable) -> None:
        wound = table.sheet(self.hero, Patroller).wounds.get(self.wound)
        if wound and wound.fatal_at and table.character(self.hero).status is Status.ACTIVE:
            gm_confirms_death(table, self.hero, say("oltree.cause.wound"))
            _set_wound(table, self.hero, self.wound, Wound())
