"""The defender's choice against a hit, and the odds of each defence."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.core.model import cache_by_identity
from rules.core.phrase import Phrase, msg
from rules.engine.facts import Check
from rules.engine.questions import ChoiceQuestion, Option
from rules.games.praedonis.boosts import outdone, spend_token, tokens
from rules.games.praedonis.defence import Stance
from rules.games.praedonis.rolls import OUTDO, Defence
from rules.games.praedonis.scores import HeldWeapon, Scores, total
from rules.games.praedonis.settings import HouseRules, PraedonisContext

ENDURE = "endure"

_STANCES = tuple(Stance)


def halved(damage: int, rules: HouseRules) -> int:
    return damage // 2 if rules.halves_round_down else (damage + 1) // 2


@lru_cache(maxsize=1024)
def _chances(dice: int, required: int) -> tuple[float, float]:
    """The chance of enough successes, and the chance of exactly one too few."""
    events = Defence(dice=dice, required=required).odds().events
    return float(events["success"]), float(events["half"])


class Hit(NamedTuple):
    """An attack that will wound unless it is stopped."""

    attacker: Scores
    held: HeldWeapon
    defender: Scores
    damage: int
    is_riposte: bool = False

    @property
    def fells(self) -> bool:
        return self.damage >= self.defender.sheet.felled_by(self.defender.rules)

    def ban(self, stance: Stance) -> Phrase | None:
        weapon = self.held.handling
        bound = self.defender.rules.bans_bind_target and stance.is_ruled_out_by(weapon)
        if bound or (stance is Stance.DODGE and weapon.undodgeable):
            return msg("praedonis.ban.against", weapon=self.held.name)
        if (own := stance.own_ban(self.defender)) or stance is not Stance.RIPOSTE:
            return own
        if self.is_riposte:
            return msg("praedonis.ban.riposte")
        return msg("praedonis.ban.felled") if self.fells else None

    @property
    def is_hidden(self) -> bool:
        """Whether the GM hides the attacker's stats, which set the difficulty of each defence."""
        return self.attacker.character.defence_hidden


class DefenceOption(NamedTuple):
    """One possible defence against a hit."""

    hit: Hit
    stance: Stance
    dice: int
    required: int
    outdo: bool = False

    @property
    def expected(self) -> float:
        """The mean damage."""
        hit, (full, half) = self.hit, _chances(self.dice, self.required)
        if self.stance is Stance.RIPOSTE:
            return float(hit.damage)
        return (1 - full - half) * hit.damage + half * halved(hit.damage, hit.defender.rules)

    @property
    def key(self) -> str:
        return f"{self.stance}_outdo" if self.outdo else self.stance

    @property
    def chance(self) -> float:
        """The chance of enough successes."""
        return _chances(self.dice, self.required)[0]

    @property
    def is_useful(self) -> bool:
        full, half = _chances(self.dice, self.required)
        return self.hit.is_hidden or bool(full or (half and self.stance is not Stance.RIPOSTE))

    def sort_key(self) -> float:
        """The sort key. It ignores hidden stats, or the order of the options would reveal them."""
        if self.hit.is_hidden:
            return 0 if self.stance is Stance.RIPOSTE else self.dice
        return -self.expected

    @property
    def option(self) -> Option:
        stance = self.stance
        return Option(
            key=self.key,
            label=msg("praedonis.defence.outdone", stance=stance.label) if self.outdo else stance.label,
            details=tuple(self._details()),
        )

    def _details(self) -> Iterator[Phrase]:
        hit, rules = self.hit, self.hit.defender.rules
        if self.stance is Stance.RIPOSTE or not hit.is_hidden:
            yield msg("praedonis.defence.expected", mean=self.expected)
        if hit.is_hidden:
            yield msg("praedonis.defence.veiled", count=self.dice)
            return
        full, half = _chances(self.dice, self.required)
        yield msg("praedonis.defence.pool", count=self.dice, required=self.required)
        if self.stance is Stance.RIPOSTE:
            yield msg("praedonis.defence.strikes_back", chance=full)
            return
        yield msg("praedonis.defence.unharmed", chance=full)
        if hit.fells:
            survives_half = halved(hit.damage, rules) < hit.defender.sheet.felled_by(rules)
            yield msg("praedonis.defence.falls", chance=1 - (full + half * survives_half))

    def check(self) -> Check:
        check = _check(self.stance, self.hit.defender, self.required)
        check = check.but(hidden=("required",)) if self.hit.is_hidden else check
        return outdone(check) if self.outdo else check


class DefenceChoice(NamedTuple):
    """The defences that the target of a hit picks from."""

    hit: Hit
    plain: list[DefenceOption]
    boosted: list[DefenceOption]


@cache_by_identity
def _check(stance: Stance, defender: Scores, required: int) -> Check:
    return stance.check(stance.pool(defender), required)


def allowed_defences(hit: Hit) -> list[DefenceOption]:
    """The allowed defences, best first."""
    allowed = (
        DefenceOption(hit, one, total(one.pool(hit.defender)), one.needed(hit.attacker, hit.held.handling))
        for one in _STANCES
        if not hit.ban(one)
    )
    return sorted(allowed, key=DefenceOption.sort_key, reverse=True)


def choose_defence(ctx: PraedonisContext, hit: Hit) -> tuple[Stance, Check] | None:
    """Returns None if the defender takes the hit. The GM is not asked when a foe has no useful defence."""
    defender, plain = hit.defender.character, allowed_defences(hit)
    default = next((one.key for one in plain if one.is_useful), ENDURE)
    if default == ENDURE and not defender.is_hero:
        return None
    choice = DefenceChoice(hit, plain, _worth_a_token(plain) if tokens(ctx, defender.id) else [])
    key = ctx.decide(defender.id, choice, default, lambda: _question(choice))
    chosen = next((one for one in (*plain, *choice.boosted) if one.key == key), None)
    if chosen and chosen.outdo:
        spend_token(ctx, defender.id)
    return (chosen.stance, chosen.check()) if chosen else None


def _worth_a_token(defences: list[DefenceOption]) -> list[DefenceOption]:
    """The defences worth boosting with Se dépasser: the better of parry and dodge, and the riposte."""
    boosted = sorted(
        (one._replace(dice=one.dice + OUTDO, outdo=True) for one in defences),
        key=DefenceOption.sort_key,
        reverse=True,
    )
    guards = [one for one in boosted if one.stance is not Stance.RIPOSTE]
    ripostes = [one for one in boosted if one.stance is Stance.RIPOSTE]
    return [one for one in (*guards[:1], *ripostes) if one.is_useful]


def _question(choice: DefenceChoice) -> ChoiceQuestion:
    hit, defences, boosted = choice
    suffered = msg("praedonis.defence.expected", mean=hit.damage)
    options = (
        *(one.option for one in defences if one.is_useful),
        Option(key=ENDURE, label=msg("praedonis.stance.endure"), details=(suffered,)),
        *(one.option for one in boosted),
        *(one.option for one in defences if not one.is_useful),
        *(Option(key=one, label=one.label, forbidden=ban) for one in Stance if (ban := hit.ban(one))),
    )
    prompt = msg(
        "praedonis.ask.defence_or_fall" if hit.fells else "praedonis.ask.defence",
        who=hit.defender.character.who,
        attacker=hit.attacker.character.who,
        count=hit.damage,
    )
    return ChoiceQuestion(prompt=prompt, options=options, throws=True)
