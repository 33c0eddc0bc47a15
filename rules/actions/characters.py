"""Actions on a character that all games share: joining, damage, status, awards and death."""

from pydantic import Field

from rules.actions.turns import pass_turn_of_absent, remove_from_fight
from rules.core.phrase import Phrase, Text, msg
from rules.core.refusal import Refusal, gone
from rules.core.typed_text import ProperName
from rules.engine.action import Action, CharacterAction
from rules.engine.context import AnyContext
from rules.engine.questions import Option, Recipient
from rules.world.character import Character, Role, Status, Template


def enter_play(ctx: AnyContext, hero: Character) -> None:
    ctx.put(hero.but(status=Status.ACTIVE))
    ctx.log(msg("character.joins", who=hero.who))
    ctx.game.on_joining(ctx, hero.id)


def die(ctx: AnyContext, character: str) -> None:
    ctx.change(character, status=Status.DEAD)
    ctx.log(msg("character.dies", who=ctx.who(character)))
    ctx.game.on_death(ctx, character)
    if ctx.world.fight:
        pass_turn_of_absent(ctx, character)


def gm_decides_death(ctx: AnyContext, who: Text, cause: Phrase) -> bool:
    """A death always needs the GM's confirmation."""
    options = Option(key="dies", label=msg("ask.death.yes")), Option(key="lives", label=msg("ask.death.no"))
    dies = ctx.choose(Recipient.GM, msg("ask.death.prompt", who=who, cause=cause), options) == "dies"
    if not dies:
        ctx.log(msg("character.spared", who=who))
    return dies


def gm_confirms_death(ctx: AnyContext, character: str, cause: Phrase) -> bool:
    if dies := gm_decides_death(ctx, ctx.who(character), cause):
        die(ctx, character)
    return dies


class Hurt(CharacterAction):
    """Damage entered by hand."""

    tag = "hurt"

    amount: int = Field(ge=1, le=10**6)

    def run(self, ctx: AnyContext) -> None:
        ctx.game.hurt(ctx, self.actor, self.amount)


class Heal(CharacterAction):
    tag = "heal"

    amount: int = Field(ge=1, le=10**6)

    def run(self, ctx: AnyContext) -> None:
        ctx.game.heal(ctx, self.actor, self.amount)


class FinishDraft(CharacterAction):
    tag = "finish_draft"

    name: ProperName
    unowned: bool = False
    """True when the GM makes the hero, who then has no owner until a player claims them."""

    def run(self, ctx: AnyContext) -> None:
        draft = ctx.character(self.actor)
        if draft.status is Status.DRAFT:
            enter_play(ctx, draft.but(name=self.name, player=None if self.unowned else draft.player))


class SetStatus(Action):
    tag = "set_status"

    character: str
    status: Status

    def run(self, ctx: AnyContext) -> None:
        character = ctx.character(self.character)
        if Status.DRAFT in (character.status, self.status):
            raise Refusal("not_for_them", "{who} cannot do that.", who=character.who)
        if self.status is Status.DEAD:
            die(ctx, character.id)
            return
        ctx.change(character.id, status=self.status)
        ctx.log(msg(f"character.now.{self.status}", who=character.who))
        if self.status is Status.BENCHED:
            remove_from_fight(ctx, character.id)


class AddNpc(Action):
    tag = "add_npc"

    name: ProperName
    template: Template
    hidden: bool = False

    def run(self, ctx: AnyContext) -> None:
        npc = self.template.to_character(ctx.new_id(), self.name, Role.NPC).but(hidden=self.hidden)
        ctx.put(npc)
        ctx.log(msg("character.npc_added", who=npc.who))


class RemoveCharacter(Action):
    tag = "remove_character"

    character: str

    def run(self, ctx: AnyContext) -> None:
        character = ctx.character(self.character)

        ctx.log(msg("character.removed", who=character.who))
        remove_from_fight(ctx, character.id)
        ctx.remove(character.id)
        ctx.game.on_removal(ctx, character.id)


class Award(Action):
    tag = "award"

    heroes: tuple[str, ...] = Field(min_length=1)
    what: str
    amount: int = Field(ge=1, le=10_000)

    def run(self, ctx: AnyContext) -> None:
        if self.what not in ctx.game.offered_awards(ctx.settings):
            raise gone()
        prize = msg(f"{ctx.game.id}.award.{self.what}", count=self.amount)
        ctx.log(msg("character.awarded", who=tuple(map(ctx.who, self.heroes)), prize=prize))
        for hero in self.heroes:
            ctx.game.award(ctx, hero, self.what, self.amount)
