"""Parry, dodge and riposte: who may try which, and what each is worth against a blow."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field

from rules.character import Modifier
from rules.phrase import Phrase, say
from rules.play.facts import Check
from rules.play.questions import Choose, Option
from rules.praedonis.boosts import outdone, spend_token, tokens
from rules.praedonis.deeds import Effort
from rules.praedonis.lists import Handling, Stat
from rules.praedonis.rolls import OUTDO, Defence, Pool
from rules.praedonis.scores import Arm, PraedonisTable, Scores, total
from rules.praedonis.settings import HouseRules
from rules.refusal import Refusal

RIPOSTE_FROM = 4
ENDURE = "endure"


class Stance(StrEnum):
    PARRY = "parry"
    DODGE = "dodge"
    RIPOSTE = "riposte"

    @property
    def label(self) -> Phrase:
        return say(f"praedonis.stance.{self}")

    def pool(self, defender: Scores) -> list[Modifier]:
        match self:
            case Stance.PARRY:
                return [*defender.parts(Stat.ENDURANCE), *defender.shield]
            case Stance.DODGE:
                return defender.parts(Stat.AGILITY, Stat.INTUITION)
        return defender.parts(Stat.WILLPOWER, Stat.INTELLECT)

    def needed(self, attacker: Scores, weapon: Handling) -> int:
        match self:
            case Stance.PARRY:
                return attacker.value(Stat.AGILITY if weapon.ranged else Stat.STRENGTH)
            case Stance.DODGE:
                return attacker.value(Stat.AGILITY)
        return attacker.value(Stat.ENDURANCE)

    def is_ruled_out_by(self, weapon: Handling) -> bool:
        banned: bool = getattr(weapon, f"no_{self}")
        return banned

    def own_ban(self, defender: Scores) -> Phrase | None:
        """Why they cannot try it, whatever the attack."""
        if self is Stance.RIPOSTE and defender.value(Stat.WILLPOWER, Stat.INTELLECT) < RIPOSTE_FROM:
            return say("praedonis.ban.wits", least=RIPOSTE_FROM)
        if not defender.rules.bans_bind_target and self.is_ruled_out_by((arm := defender.arm).handling):
            return say("praedonis.ban.wielding", weapon=arm.name)
        return None

    def check(self, parts: tuple[Modifier, ...], required: int) -> Check:
        kind = Pool if self is Stance.RIPOSTE else Defence
        return Check(title=self.label, roll=kind(dice=total(parts), required=required), modifiers=parts)


def halved(damage: int, rules: HouseRules) -> int:
    return damage // 2 if rules.halves_round_down else (damage + 1) // 2


@lru_cache(maxsize=1024)
def _chances(dice: int, required: int) -> tuple[float, float]:
    """Of enough successes, and of one too few."""
    events = Defence(dice=dice, required=required).odds().events
    return float(events["success"]), float(events["half"])


class Blow(NamedTuple):
    """An attack that will wound unless it is stopped."""

    attacker: Scores
    arm: Arm
    defender: Scores
    damage: int
    is_riposte: bool = False

    @property
    def fells(self) -> bool:
        return self.damage >= self.defender.sheet.felled_by(self.defender.rules)

    def ban(self, stance: Stance) -> Phrase | None:
        weapon = self.arm.handling
        bound = self.defender.rules.bans_bind_target and stance.is_ruled_out_by(weapon)
        if bound or (stance is Stance.DODGE and weapon.undodgeable):
            return say("praedonis.ban.against", weapon=self.arm.name)
        if (own := stance.own_ban(self.defender)) or stance is not Stance.RIPOSTE:
            return own
        if self.is_riposte:
            return say("praedonis.ban.riposte")
        return say("praedonis.ban.felled") if self.fells else None

    def hides(self, stance: Stance) -> bool:
        """A riposte needs the attacker's Endurance, which is most of their armour."""
        return stance is Stance.RIPOSTE and self.attacker.character.defence_hidden

    def check(self, stance: Stance) -> Check:
        check = stance.check(
            tuple(stance.pool(self.defender)), stance.needed(self.attacker, self.arm.handling)
        )
        return check.but(hidden=("required",)) if self.hides(stance) else check


class _Prospect(NamedTuple):
    stance: Stance
    expected: float
    useful: bool
    option: Option


def _prospect(blow: Blow, stance: Stance, *, outdo: bool = False) -> _Prospect:
    dice = total(stance.pool(blow.defender)) + (OUTDO if outdo else 0)
    required = stance.needed(blow.attacker, blow.arm.handling)
    full, half = _chances(dice, required)
    details = [say("praedonis.defence.pool", count=dice, required=required)]
    if stance is Stance.RIPOSTE:
        expected, useful = float(blow.damage), bool(full) or blow.hides(stance)
        details = [] if blow.hides(stance) else [*details, say("praedonis.defence.strikes_back", chance=full)]
    else:
        rules = blow.defender.rules
        lessened = halved(blow.damage, rules)
        expected, useful = (1 - full - half) * blow.damage + half * lessened, bool(full or half)
        details.append(say("praedonis.defence.unharmed", chance=full))
        if blow.fells:
            standing = full + half * (lessened < blow.defender.sheet.felled_by(rules))
            details.append(say("praedonis.defence.falls", chance=1 - standing))
    option = Option(
        key=f"{stance}_outdo" if outdo else stance,
        label=say("praedonis.defence.outdone", stance=stance.label) if outdo else stance.label,
        details=(say("praedonis.defence.expected", mean=expected), *details),
    )
    return _Prospect(stance, expected, useful, option)


def choose_defence(table: PraedonisTable, blow: Blow) -> tuple[Stance, Check] | None:
    """The least expected damage comes first. The GM is not asked for a foe that can only take the blow."""
    defender = blow.defender.character
    bans = {stance: blow.ban(stance) for stance in Stance}
    allowed = [stance for stance in Stance if not bans[stance]]
    prospects = sorted((_prospect(blow, stance) for stance in allowed), key=lambda one: one.expected)
    if not defender.is_hero and not any(one.useful for one in prospects):
        return None
    guards = [stance for stance in allowed if stance is not Stance.RIPOSTE and tokens(table, defender.id)]
    boosted = sorted((_prospect(blow, stance, outdo=True) for stance in guards), key=lambda one: one.expected)
    boosted = [one for one in boosted[:1] if one.useful]
    suffered = say("praedonis.defence.expected", mean=blow.damage)
    options = (
        *(one.option for one in prospects if one.useful),
        Option(key=ENDURE, label=say("praedonis.stance.endure"), details=(suffered,)),
        *(one.option for one in boosted),
        *(one.option for one in prospects if not one.useful),
        *(Option(key=stance, label=stance.label, forbidden=ban) for stance, ban in bans.items() if ban),
    )
    prompt = say(
        "praedonis.ask.defence_or_fall" if blow.fells else "praedonis.ask.defence",
        who=defender.who,
        attacker=blow.attacker.character.who,
        count=blow.damage,
    )
    (choice,) = table.ask(defender.id, Choose(prompt=prompt, options=options, throws=True)).picks
    if choice == ENDURE:
        return None
    if choice in allowed:
        return Stance(choice), blow.check(Stance(choice))
    spend_token(table, defender.id)
    return boosted[0].stance, outdone(blow.check(boosted[0].stance))


class Guard(Effort):
    """A defence against an attack that the GM only describes."""

    tag = "praedonis.guard"

    stance: Stance
    required: int = Field(ge=0, le=30)

    def run(self, table: PraedonisTable) -> None:
        defender = Scores.at(table, self.actor)
        if ban := self.stance.own_ban(defender):
            raise Refusal("praedonis.banned", "{stance}. {why}.", stance=self.stance.label, why=ban)
        self.passes(table, self.stance.check(self.counted(self.stance.pool(defender)), self.required))
