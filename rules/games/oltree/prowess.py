"""Spending a prowess, on a story event or on one of the campaign's listed effects."""

from typing import NamedTuple

from pydantic import Field

from rules.actions.random_tables import draw_ideas
from rules.core.phrase import Name, Phrase, msg
from rules.engine.action import CharacterAction
from rules.engine.questions import Answer, FormField, FormQuestion, Option
from rules.games.oltree.fast_odds import HIGHEST_PROWESS
from rules.games.oltree.lists import LARGEST_BOON, Effect, ProwessEffect
from rules.games.oltree.settings import OltreeContext
from rules.games.oltree.sheet import Boon, Fighter
from rules.world.character import Character, Role

STORY = "story"
DECLINE = "none"
DECLINED = Answer(picks=(DECLINE,))


class ProwessChoice(NamedTuple):
    """What a simulated fighter knows when picking a prowess's effect."""

    actor: str
    greatness: int
    target: str | None
    damage: int
    """What the attack is about to deal without it."""
    effects: dict[str, ProwessEffect]

    def answer(self, key: str) -> Answer:
        """The form filled in for that effect. The fighter keeps any bonus."""
        bonus = {_bonus_key(self.effects[key]): self.effects[key].points(self.greatness)}
        return Answer(texts={"effect": key, "ally": self.actor}, numbers=bonus)


def greatness_name(greatness: int) -> Phrase:
    return msg(f"oltree.prowess.greatness_{greatness}")


class NameProwess(CharacterAction):
    """This has its own journal entry, so that the GM can reject the prowess and keep the roll."""

    tag = "oltree.name_prowess"
    vetoable = True

    greatness: int = Field(ge=1, le=HIGHEST_PROWESS)
    certain: bool = True
    target: str | None = None
    """The character hit by the attack that earned the prowess."""
    chosen: Answer | None = None
    """The player's answer, if it was already asked for before the attack's damage."""

    def run(self, ctx: OltreeContext) -> None:
        answer = self._answer(ctx)
        if answer.picks:
            return
        entry = self._effects(ctx).get(answer.texts["effect"])
        name = answer.texts.get("name") or (entry.name if entry else "")
        self._tell(ctx, name)
        if entry and entry.effect.helps_an_ally:
            bonus = answer.numbers[_bonus_key(entry)]
            _give_boon(ctx, answer.texts["ally"], ctx.new_id(), name, bonus, entry.effect)
        elif entry and self.target:
            self._hinder(ctx, self.target, answer.texts["effect"], entry)

    def extra_damage(self, ctx: OltreeContext, damage: int) -> int:
        """Returns the damage that the prowess adds to its attack. Any other use becomes a follow-up."""
        effects = self._effects(ctx)
        if all(entry.effect is not Effect.EXTRA_DAMAGE for entry in effects.values()):
            ctx.follow_up(self)
            return 0
        answer = self._answer(ctx, damage)
        if answer.picks:
            return 0
        entry = effects.get(answer.texts["effect"])
        if entry is None or entry.effect is not Effect.EXTRA_DAMAGE:
            ctx.follow_up(self.but(chosen=answer))
            return 0
        self._tell(ctx, self._described(entry))
        return entry.points(self.greatness)

    def _answer(self, ctx: OltreeContext, damage: int = 0) -> Answer:
        if self.chosen is None:
            choice = ProwessChoice(self.actor, self.greatness, self.target, damage, self._effects(ctx))
            return ctx.fill_in(self.actor, choice, DECLINED, lambda: self._form(ctx))
        if ctx.responder.wants_messages:
            self._form(ctx).check(self.chosen)
        return self.chosen

    def _tell(self, ctx: OltreeContext, name: Name | Phrase) -> None:
        who, prowess = ctx.who(self.actor), greatness_name(self.greatness)
        ctx.log(msg("oltree.prowess.named", who=who, prowess=prowess, name=name))

    def _hinder(self, ctx: OltreeContext, target: str, key: str, entry: ProwessEffect) -> None:
        """The same effect twice on one target does not add up: the stronger one holds."""
        if ctx.game.is_down(ctx.character(target), ctx.settings):
            return
        held = ctx.sheet(target, Fighter).boons.get(key)
        penalty = min(-entry.points(self.greatness), held.bonus if held else 0)
        _give_boon(ctx, target, key, entry.name, penalty, entry.effect)

    def _effects(self, ctx: OltreeContext) -> dict[str, ProwessEffect]:
        return {
            key: entry
            for key, entry in ctx.settings.prowess_effects.items()
            if entry.least_greatness <= self.greatness and (self.target or entry.effect.helps_an_ally)
        }

    def _described(self, entry: ProwessEffect) -> Phrase:
        return msg(f"oltree.prowess.{entry.effect}", name=entry.name, count=entry.points(self.greatness))

    def _form(self, ctx: OltreeContext) -> FormQuestion:
        actor, effects = ctx.character(self.actor), self._effects(ctx)
        helpful = {key: entry for key, entry in effects.items() if entry.effect.helps_an_ally}
        uses = (
            Option(key=STORY, label=msg("oltree.prowess.story")),
            *(
                Option(key=key, label=msg("daggered", text=self._described(entry)))
                for key, entry in effects.items()
            ),
        )
        allies = (
            Option(key=ally.id, label=msg("oltree.prowess.for", who=ally.who)) for ally in _allies(ctx, actor)
        )
        bonuses = (
            FormField(
                key=_bonus_key(entry),
                label=msg("oltree.prowess.bonus"),
                limits=(1, LARGEST_BOON),
                default=entry.points(self.greatness),
                only_if=("effect", (key,)),
            )
            for key, entry in helpful.items()
        )
        prompt = "oltree.ask.prowess" if self.certain else "oltree.ask.prowess_if"
        return FormQuestion(
            prompt=msg(prompt, who=actor.who, prowess=greatness_name(self.greatness)),
            blanks=(
                FormField(key="effect", label=msg("oltree.prowess.effect"), options=uses),
                FormField(
                    key="name",
                    label=msg("oltree.prowess.name"),
                    examples=draw_ideas(ctx, "prowesses", 3) if actor.is_hero else (),
                    only_if=("effect", (STORY,)),
                ),
                FormField(
                    key="ally",
                    label=msg("oltree.prowess.ally"),
                    options=tuple(allies),
                    only_if=("effect", tuple(helpful)),
                ),
                *bonuses,
            ),
            decline=Option(key=DECLINE, label=msg("oltree.prowess.decline")),
        )


def _bonus_key(entry: ProwessEffect) -> str:
    """A form keeps a field's value by key, so effects with different default bonuses need different keys."""
    return "bonus" if entry.points_per_degree == 1 else f"bonus-{entry.points_per_degree}"


def _allies(ctx: OltreeContext, actor: Character) -> list[Character]:
    """The actor, then the others on their side."""
    side = ctx.world.heroes
    if actor.role is Role.FOE:
        foes = (one for one in ctx.world.characters.values() if one.role is Role.FOE)
        side = [foe for foe in foes if not ctx.game.is_down(foe, ctx.settings)]
    return [actor, *(one for one in side if one.id != actor.id)]


def _give_boon(ctx: OltreeContext, to: str, key: str, name: Name, bonus: int, effect: Effect) -> None:
    boon = Boon(name=name, bonus=bonus, on_armour=effect.is_on_armour)
    ctx.change_sheet(to, boons=ctx.sheet(to, Fighter).boons | {key: boon})
    phrase = "oltree.prowess.gives_armour" if boon.on_armour else "oltree.prowess.gives_roll"
    ctx.log(msg(phrase, who=ctx.who(to), bonus=bonus))
