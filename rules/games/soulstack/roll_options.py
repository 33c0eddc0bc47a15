"""What every skill roll goes through: its dice, its energy cost and its consequences."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from pydantic import Field

from rules.core.model import Model
from rules.core.phrase import Name, Phrase, Text, msg
from rules.core.refusal import Refusal
from rules.dice.odds import Outcome
from rules.engine.context import Attempt
from rules.engine.facts import Check
from rules.engine.questions import Option
from rules.games.soulstack.body import MOST_WOUNDS
from rules.games.soulstack.critical_failures import LoseStack, lift_penalties, roll_failure
from rules.games.soulstack.health import body_of, change_energy, energy_left, is_out, set_body, wound
from rules.games.soulstack.rolls import ROLL_COST, SkillTest
from rules.games.soulstack.settings import HouseRules, SoulStackContext
from rules.games.soulstack.sheet import BASE_DICE, Fighter, Penalty, Span, Stack
from rules.world.character import Character, Modifier

MOST_CIRCUMSTANCES = 3
MOST_MODIFIER = 30

_skill_test = lru_cache(maxsize=512)(SkillTest)


class RollOptions(Model):
    """What a player may add to any skill roll."""

    overdrive: int = Field(0, ge=0, le=10)
    gear: bool = False
    helper: str | None = None
    circumstances: tuple[str, ...] = ()
    extra: Modifier | None = None


DEFAULT_OPTIONS = RollOptions()


@dataclass(frozen=True)
class SkillUse:
    character: Character
    rules: HouseRules
    skill: str
    approach: RollOptions
    helper: Character | None = None
    bonuses: tuple[Modifier, ...] = ()
    reaction: bool = False
    """True when opposing someone else's roll, which does not count as the "next action"."""
    wants_messages: bool = True
    """False in simulations, which skip building the labels."""

    @staticmethod
    def of(
        ctx: SoulStackContext, actor: str, skill: str, approach: RollOptions, *, reaction: bool = False
    ) -> "SkillUse":
        character = ctx.character(actor)
        helper = ctx.character(approach.helper) if approach.helper else None
        for one in filter(None, (character, helper)):
            if is_out(one, ctx.settings):
                raise Refusal("soulstack.out", "{who} is in a body that is out.", who=one.who)
        if helper and (helper.id == actor or not helper.sheet_as(Fighter).support(skill)):
            raise Refusal("soulstack.no_help", "{who} needs 3 dice in the skill to help.", who=helper.who)
        return SkillUse(
            character,
            ctx.settings,
            skill,
            approach,
            helper,
            reaction=reaction,
            wants_messages=ctx.responder.wants_messages,
        )

    @property
    def sheet(self) -> Fighter:
        return self.character.sheet_as(Fighter)

    def with_options(self, **changes: Any) -> "SkillUse":
        return replace(self, approach=self.approach.but(**changes))

    # The dice

    @property
    def _attributes(self) -> list[Name]:
        """The attributes that apply: the player ticked them, or the character has the matching condition."""
        met = {*self.approach.circumstances, *(one.key for one in self.character.conditions.values())}
        listed = self.rules.circumstances.items() if met else ()
        names = [one.name for key, one in listed if key in met and self.sheet.has_attribute(key)]
        return names[:MOST_CIRCUMSTANCES]

    @property
    def _penalties(self) -> list[Penalty]:
        return [
            one for one in self.sheet.penalties.values() if not (self.reaction and one.span is Span.ACTION)
        ]

    @property
    def _dice_lost(self) -> list[tuple[Text, int]]:
        return [] if self.rules.penalty_on_score else [(one.label, -one.amount) for one in self._penalties]

    @property
    def _support(self) -> list[tuple[Text, int]]:
        support: list[tuple[Text, int]] = [(msg("soulstack.gear"), 1)] if self.approach.gear else []
        if helper := self.helper:
            dice = helper.sheet_as(Fighter).support(self.skill)
            support.append((msg("soulstack.help.of", who=helper.who), dice))
        return support

    @property
    def score_modifiers(self) -> list[Modifier]:
        strain = self.sheet.strain(self.skill, self.rules)
        penalties = self._penalties if self.rules.penalty_on_score else []
        return [
            *([Modifier(label=msg("soulstack.part.mental_wounds"), amount=-strain)] if strain else []),
            *(Modifier(label=penalty.label, amount=-penalty.amount) for penalty in penalties),
            *self.bonuses,
            *([self.approach.extra] if self.approach.extra else []),
        ]

    @cached_property
    def test(self) -> SkillTest:
        sheet, modifier = self.sheet, sum(one.amount or 0 for one in self.score_modifiers)
        body = sheet.host
        return _skill_test(
            soul=max(BASE_DICE, sheet.dice(self.skill) + sum(dice for _, dice in self._dice_lost)),
            cap=body.cap(self.rules.cap_of(self.skill)),
            body=body.modifier(self.skill),
            overdrive=self.approach.overdrive,
            extra=sum(dice for _, dice in self._support),
            modifier=min(max(modifier, -MOST_MODIFIER), MOST_MODIFIER),
            circumstance=len(self._attributes),
            circumstance_capped=self.rules.circumstance_capped,
        )

    @property
    def cost(self) -> int:
        return ROLL_COST + self.approach.overdrive

    @property
    def exhausts(self) -> bool:
        return self.sheet.host.energy(self.rules) < self.cost

    @property
    def price(self) -> Phrase:
        if self.exhausts:
            return msg("soulstack.exhausting")
        body = self.sheet.host
        return msg("soulstack.cost", gauge=body.energy_label, cost=self.cost, left=body.energy(self.rules))

    def dice_named(self) -> list[Modifier]:
        """Labels for the dice. They omit a foe's cap and energy, which would reveal its health."""
        name, test, known = self.rules.skill_name(self.skill), self.test, self.character.health_known
        cap = msg(f"soulstack.field.{self.rules.cap_of(self.skill)}")
        own = self.sheet.dice(self.skill) if known else min(test.soul, test.cap)
        changes = [*self._dice_lost, *((one, 1) for one in self._attributes), *self._support]
        changes += [(msg("soulstack.overdrive.title"), test.overdrive)] if test.overdrive else []
        labels = [
            msg("soulstack.dice.of", what=name, count=own),
            *([msg("soulstack.dice.capped", cap=cap, count=test.cap)] if test.held_back and known else []),
            *(msg("soulstack.dice.more", what=what, count=dice) for what, dice in changes),
            *([self.price] if known else []),
            *([msg("soulstack.field.last_action")] if self._is_final_action else []),
        ]
        return [Modifier(label=label) for label in labels]

    def check(
        self, title: Text, *notes: Modifier, kind: type[SkillTest] = SkillTest, **parameters: Any
    ) -> Check:
        roll = kind(**vars(self.test) | parameters)
        if not self.wants_messages:
            return Check(title=title, roll=roll)
        body = [Modifier(label=msg("soulstack.body.title"), amount=self.test.body)] if self.test.body else []
        return Check(
            title=title, roll=roll, modifiers=(*self.dice_named(), *body, *self.score_modifiers, *notes)
        )

    @property
    def _is_final_action(self) -> bool:
        return self.sheet.stack is Stack.LAST_ACTION and not self.reaction

    # Rolling

    def begin(self, ctx: SoulStackContext, check_of: Callable[["SkillUse"], Check]) -> Attempt:
        """Pays for gear and asks the helper to agree.

        If the helper refuses, the roll goes on without them.
        """
        actor = self.character.id
        if self.approach.gear:
            spend_token(ctx, actor)
        attempt = ctx.attempt(actor, check_of(self))
        if self.helper is None or self._helper_agrees(ctx, self.helper, attempt.check):
            return attempt
        ctx.log(msg("soulstack.help.refused", who=self.helper.who))
        return ctx.attempt(actor, check_of(replace(self, helper=None)))

    def _helper_agrees(self, ctx: SoulStackContext, helper: Character, check: Check) -> bool:
        if helper.player == self.character.player:
            return True
        dice = helper.sheet_as(Fighter).support(self.skill)
        options = (
            Option(key="yes", label=msg("soulstack.help.give", count=dice)),
            Option(key="no", label=msg("button.no")),
        )
        prompt = msg("soulstack.ask.help", helper=helper.who, who=self.character.who, title=check.title)
        return ctx.choose(helper.id, prompt, options) == "yes"

    def finish(self, ctx: SoulStackContext, attempt: Attempt) -> Outcome:
        test = attempt.roll(SkillTest)
        hand = test.hand(attempt.dice)
        result = test.judge(hand)
        self.pay(ctx, attempt, result, hand.sixes)
        return result

    def pay(
        self,
        ctx: SoulStackContext,
        attempt: Attempt,
        result: Outcome,
        sixes: int,
        notes: Iterable[Phrase] = (),
    ) -> None:
        """Reports the roll, then applies its energy cost, its refund and its consequences."""
        actor = self.character.id
        change_energy(ctx, actor, sixes - min(self.cost, body_of(ctx, actor).energy(self.rules)))
        secret = self.reaction and self.character.defence_hidden
        attempt.report(result, [*notes, *energy_left(ctx, actor)], secret=secret)
        if self.exhausts:
            body = body_of(ctx, actor)
            set_body(ctx, actor, body.but(mental_wounds=min(body.mental_wounds + 1, MOST_WOUNDS)))
            strained = msg("soulstack.wound.mental", who=self.character.who)
            ctx.log(strained, secret=not self.character.health_known)
        if not self.reaction:
            lift_penalties(ctx, actor, Span.ACTION)
        self._apply_mishaps(
            ctx, fumble="fumble" in result.events, overdrive_wound="overdrive_wound" in result.events
        )
        if self._is_final_action:
            ctx.follow_up(LoseStack(actor=actor))

    def _apply_mishaps(self, ctx: SoulStackContext, *, fumble: bool, overdrive_wound: bool) -> None:
        actor, rules = self.character.id, self.rules
        if overdrive_wound and not rules.failure_before_wound:
            wound(ctx, actor)
        for _ in range((fumble or overdrive_wound) if rules.one_failure_roll else fumble + overdrive_wound):
            roll_failure(ctx, actor, self.skill)
        if overdrive_wound and rules.failure_before_wound:
            wound(ctx, actor)


def spend_token(ctx: SoulStackContext, who: str) -> None:
    tokens = ctx.sheet(who, Fighter).tokens
    if not tokens:
        raise Refusal("soulstack.no_token", "{who} has no token left.", who=ctx.who(who))
    ctx.change_sheet(who, tokens=tokens - 1)
