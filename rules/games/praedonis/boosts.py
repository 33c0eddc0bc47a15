"""The four boosts, each of which costs a token."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rules.actions.turns import apply_round_effects, can_act
from rules.core.phrase import Phrase, Text, msg
from rules.core.refusal import Refusal
from rules.dice.enumeration import enumerate_odds
from rules.dice.odds import Odds, Outcome
from rules.dice.source import Dice
from rules.dice.throws import Die, Mark
from rules.engine.action import CharacterAction
from rules.engine.context import Attempt
from rules.engine.facts import Check
from rules.engine.questions import ChoiceQuestion, FormField, FormQuestion, Option, Recipient
from rules.games.praedonis.rolls import OUTDO, Craft, CraftDice, Duel, Pool, Simple
from rules.games.praedonis.settings import PraedonisContext
from rules.games.praedonis.sheet import Adventurer
from rules.world.character import Modifier
from rules.world.turn_order import TurnMarker

KEEP, AGAIN = "keep", "again"

Boostable = Simple | Pool | Craft
Thrown = Any
"""The result of a roll's `throw` method. Its type depends on the roll."""


def tokens(ctx: PraedonisContext, who: str) -> int:
    sheet = ctx.character(who).sheet
    return sheet.tokens if isinstance(sheet, Adventurer) else 0


def _require_token(ctx: PraedonisContext, who: str) -> None:
    if not tokens(ctx, who):
        raise Refusal("praedonis.no_token", "{who} has no token left.", who=ctx.who(who))


def spend_token(ctx: PraedonisContext, who: str) -> None:
    _require_token(ctx, who)
    ctx.change_sheet(who, tokens=tokens(ctx, who) - 1)


# Se dépasser


def outdone(check: Check) -> Check:
    assert isinstance(check.roll, Boostable | Duel)
    boost = Modifier(label=msg("praedonis.boost.outdo"), amount=OUTDO)
    return check.but(roll=check.roll.outdone(), modifiers=(*check.modifiers, boost))


def chooses_to_outdo(ctx: PraedonisContext, who: str, check: Check, *, throws: bool = False) -> bool:
    """Offers Se dépasser on a roll that someone else set up. With `throws`, answering also rolls the dice."""
    if not tokens(ctx, who):
        return False
    plain, boosted = (_chances(one.roll.odds()) if one.goal_known else () for one in (check, outdone(check)))
    options = (
        Option(key="plain", label=msg("praedonis.boost.plain"), details=plain),
        Option(key="outdo", label=msg("praedonis.boost.outdo"), details=(*boosted, _price(ctx, who))),
    )
    prompt = msg("praedonis.ask.outdo", who=ctx.who(who))
    if throws:
        prompt = msg("praedonis.ask.about", title=check.title, question=prompt)
    if ctx.ask(who, ChoiceQuestion(prompt=prompt, options=options, throws=throws)).picks == ("plain",):
        return False
    spend_token(ctx, who)
    return True


def _chances(odds: Odds) -> tuple[Phrase, ...]:
    tie = [msg("praedonis.boost.tie", chance=float(odds.events["tie"]))] if "tie" in odds.events else []
    return msg("roll.had_chance", chance=float(odds.events["success"])), *tie


def _price(ctx: PraedonisContext, who: str) -> Phrase:
    return msg("praedonis.boost.price", count=tokens(ctx, who))


# Seconde chance, and a Miracle on a crafting 1


class RerollChoice(NamedTuple):
    """What a simulated fighter knows when offered Seconde chance."""

    roll: Boostable
    thrown: Thrown

    @property
    def gain(self) -> float:
        """What it adds to the chance of a success."""
        chance = float(_reroll_odds(self.roll, self.thrown).events["success"])
        return chance - ("success" in self.roll.judge(self.thrown).events)


@lru_cache(maxsize=1024)
def _reroll_odds(roll: Boostable, thrown: Thrown) -> Odds:
    def again(dice: Dice) -> Outcome:
        fresh: Thrown = roll.reroll(dice, thrown)
        return roll.judge(fresh)

    return enumerate_odds(again, roll.events)


def _unmarked(dice: Sequence[Die]) -> list[int]:
    """The indexes of the dice that are not marked as successes."""
    return [place for place, die in enumerate(dice) if die.mark is not Mark.HIT]


def _available_boosts(attempt: Attempt, roll: Boostable, thrown: Thrown, price: Phrase) -> dict[str, Option]:
    known, boosts = attempt.check.goal_known, {}
    odds = _reroll_odds(roll, thrown)
    # Simulated dice keep no record of their faces.
    has_failed_dice = not attempt.ctx.responder.wants_messages or _unmarked(attempt.dice.thrown)
    if has_failed_dice and (not known or any(odds.events.values())):
        details = (*_chances(odds), price) if known else (price,)
        boosts[AGAIN] = Option(key=AGAIN, label=msg("praedonis.boost.second_chance"), details=details)
    if isinstance(roll, Craft) and isinstance(thrown, CraftDice) and thrown.with_miracle() != thrown:
        details = (
            (msg(f"praedonis.fate.{thrown.with_miracle().fate(roll.level)}"), price) if known else (price,)
        )
        boosts["miracle"] = Option(key="miracle", label=msg("praedonis.boost.miracle"), details=details)
    return boosts


def offer_boosts(
    ctx: PraedonisContext, who: str, attempt: Attempt, thrown: Thrown
) -> tuple[Thrown, list[Phrase]]:
    """Offers the boosts that follow a failed roll. Returns the final dice, and a note for each boost spent.

    With a hidden difficulty they are offered whatever the result, since the offer would reveal a failure.
    """
    roll, spent = attempt.check.roll, []
    assert isinstance(roll, Boostable)
    rerolled = False
    while tokens(ctx, who):
        if attempt.check.goal_known and "success" in roll.judge(thrown).events:
            break
        boosts = _available_boosts(attempt, roll, thrown, _price(ctx, who))
        options = [option for key, option in boosts.items() if not (rerolled and key == AGAIN)]
        question = partial(_boost_question, ctx, who, attempt, options)
        if not options or (choice := ctx.decide(who, RerollChoice(roll, thrown), KEEP, question)) == KEEP:
            break
        spend_token(ctx, who)
        spent.append(msg("praedonis.boost.spent", boost=boosts[choice].label))
        if choice == "miracle":
            thrown = thrown.with_miracle()
        else:
            thrown, rerolled = _reroll(attempt, roll, thrown), True
    return thrown, spent


def _reroll(attempt: Attempt, roll: Boostable, thrown: Thrown) -> Thrown:
    """A simple roll's die is never marked as a success, so keep it explicitly if it succeeded."""
    if not (isinstance(roll, Simple) and "success" in roll.judge(thrown).events):
        attempt.dice.drop(_unmarked, among_last=len(attempt.dice.thrown))
    return roll.reroll(attempt.dice, thrown)


def _boost_question(
    ctx: PraedonisContext, who: str, attempt: Attempt, options: list[Option]
) -> ChoiceQuestion:
    prompt, keep = ("remedy", "keep") if attempt.check.goal_known else ("blind_remedy", "keep_dice")
    return ChoiceQuestion(
        prompt=msg(f"praedonis.ask.{prompt}", who=ctx.who(who), title=_title_with_goal(attempt.check)),
        dice=tuple(attempt.dice.thrown),
        options=(Option(key=KEEP, label=msg(f"praedonis.boost.{keep}")), *options),
    )


def _title_with_goal(check: Check) -> Text:
    roll = check.roll
    if not (roll.goal and check.goal_known):
        return check.title
    return msg("praedonis.aiming", title=check.title, goal=msg(roll.goal_text, goal=getattr(roll, roll.goal)))


class WorkMiracle(CharacterAction):
    """Cancels a mishap, which the GM names."""

    tag = "praedonis.work_miracle"

    def run(self, ctx: PraedonisContext) -> None:
        who = ctx.who(self.actor)
        _require_token(ctx, self.actor)
        question = FormQuestion(
            prompt=msg("praedonis.ask.miracle", who=who),
            blanks=(FormField(key="mishap", label=msg("praedonis.miracle.mishap")),),
            decline=Option(key="none", label=msg("praedonis.miracle.decline")),
        )
        answer = ctx.ask(Recipient.GM, question)
        if answer.picks:
            ctx.log(msg("praedonis.miracle.refused", who=who))
        else:
            spend_token(ctx, self.actor)
            ctx.log(msg("praedonis.miracle.worked", who=who, mishap=answer.texts["mishap"]))


# Prendre l'initiative


class TakeInitiative(CharacterAction):
    """Acts at once if the hero has not yet acted this round, and otherwise first in the next round."""

    tag = "praedonis.take_initiative"

    def run(self, ctx: PraedonisContext) -> None:
        fight, who = ctx.fight, ctx.who(self.actor)
        ready = self.actor in fight.places and can_act(ctx, self.actor)
        if not ready or ctx.sheet(self.actor, Adventurer).eager:
            raise Refusal("not_for_them", "{who} cannot do that.", who=who)
        spend_token(ctx, self.actor)
        if fight.places[self.actor].acted_in < fight.marker.round:
            _give_turn(ctx, self.actor)
        else:
            ctx.change_sheet(self.actor, eager=True)
            ctx.log(msg("praedonis.boost.first_next_round", who=who))


def apply_taken_initiative(ctx: PraedonisContext) -> None:
    fight = ctx.fight
    if fight.marker.active in fight.extra_turns:
        return  # The turn is only passing over a hidden foe. Wait for the turn on which it stops.
    for id_, place in fight.places.items():
        if not isinstance(sheet := ctx.character(id_).sheet, Adventurer) or not sheet.eager:
            continue
        if (id_ == fight.marker.active or place.acted_in < fight.marker.round) and can_act(ctx, id_):
            ctx.change_sheet(id_, eager=False)
            _give_turn(ctx, id_)
            return


def _give_turn(ctx: PraedonisContext, hero: str) -> None:
    """Gives the hero the turn. The interrupted combatant acts afterwards, and the order is unchanged."""
    fight, round_ = ctx.fight, ctx.fight.marker.round
    for id_, place in fight.places.items():
        if id_ in (fight.marker.active, *fight.extra_turns) and place.acted_in == round_:
            fight = fight.placed(id_, place.but(acted_in=round_ - 1)).without_extra_turn(id_)
    marker = TurnMarker(round=round_, active=hero)
    ctx.set_fight(
        fight.placed(hero, fight.places[hero].but(acted_in=round_)).but(marker=marker, shown=marker)
    )
    apply_round_effects(ctx)
    ctx.log(msg("praedonis.boost.first", who=ctx.who(hero)))
