"""Who acts when, in a fight."""

from collections.abc import Callable, Iterable

from pydantic import Field

from rules.actions.conditions import expire_conditions
from rules.character import Character, Role, Status
from rules.game import AnyGame
from rules.model import remembered
from rules.phrase import say
from rules.play.action import Action, Deed
from rules.play.table import AnyTable
from rules.refusal import Refusal
from rules.turns import Moment, Rank
from rules.world import Settings


def can_act(table: AnyTable, combatant: str) -> bool:
    return _can_act(table.game, table.character(combatant), table.settings)


@remembered
def _can_act(game: AnyGame, character: Character, settings: Settings) -> bool:
    return character.status is Status.ACTIVE and game.takes_turns(character, settings)


def enlist(table: AnyTable, characters: Iterable[Character]) -> None:
    shared: dict[str, Rank] = {}
    for character in characters:
        group = character.origin if character.role is Role.FOE and character.origin else character.id
        if group not in shared:
            with table.unprompted():
                shared[group] = table.game.initiative(table, character.id)
        table.set_fight(table.fight.joined_by(character.id, shared[group]))


def _will_act(table: AnyTable, combatant: str, ends: Callable[[Moment], bool] = lambda _: True) -> bool:
    """Now, or once rid of the timed conditions whose moment `ends` them."""
    if can_act(table, combatant):
        return True
    character = table.character(combatant)
    lasting = {key: one for key, one in character.conditions.items() if not (one.until and ends(one.until))}
    if len(lasting) == len(character.conditions):
        return False
    return _can_act(table.game, character.but(conditions=lasting), table.settings)


def is_unseen_turn(table: AnyTable) -> bool:
    """The players' marker stays behind, and will move later. What ticked now could betray a hidden foe."""
    fight, active = table.fight, table.fight.marker.active
    if active and not table.character(active).hidden and _will_act(table, active, fight.has_reached):
        return False
    return any(not table.character(one).hidden and can_act(table, one) for one in fight.places)


def catch_up(table: AnyTable) -> None:
    """New rounds take effect, and conditions whose time has come end."""
    while owed := table.fight.rounds_owed:
        table.set_fight(table.fight.but(rounds_owed=owed - 1))
        table.game.on_round(table)
    expire_conditions(table, table.fight)


def advance(table: AnyTable, *, announced: bool = True) -> None:
    """The marker passes over those who cannot act, and what was to end on their turn ends all the same."""
    while any(_will_act(table, one) for one in table.fight.places):
        table.set_fight(table.fight.advanced())
        marker = table.fight.marker
        if is_unseen_turn(table):
            expire_conditions(table, table.fight, hidden_only=True)
        else:
            catch_up(table)
        if marker.active and can_act(table, marker.active):
            if not table.character(marker.active).hidden:
                table.set_fight(table.fight.but(shown=marker))
            if announced:
                table.tell(say("fight.turn", round=marker.round, who=table.who(marker.active)))
            table.game.on_turn(table, marker.active)
            return
    table.set_fight(table.fight.but(marker=table.fight.marker.but(active=None)))
    table.tell(say("fight.nobody_stands"), secret=True)


def withdraw(table: AnyTable, combatant: str) -> None:
    """Takes a character out of the fight, if they are in one."""
    if (fight := table.world.fight) and combatant in fight.places:
        table.set_fight(fight.left_by(combatant))
        if fight.marker.active == combatant:
            advance(table)


class EndTurn(Deed):
    """It names whose turn ends, so that two people tapping at once pass one turn."""

    tag = "end_turn"
    minor = True

    def run(self, table: AnyTable) -> None:
        if table.fight.marker.active in (self.actor, None):
            advance(table)


class Delay(Deed):
    """The active combatant lets the next one go first."""

    tag = "delay"
    minor = True

    def run(self, table: AnyTable) -> None:
        fight = table.fight
        if fight.marker.active != self.actor:
            return
        table.require_standing(self.actor)
        waiting = [
            one
            for one in fight.order
            if fight.places[one].acted_in < fight.marker.round and can_act(table, one)
        ]
        # Changing places with a hidden foe would show its initiative.
        if (following := next((one for one in waiting if not table.character(one).hidden), None)) is None:
            raise Refusal("last_to_act", "Nobody is left to act this round.")
        fight = fight.swapped(self.actor, following)
        table.set_fight(
            fight.placed(self.actor, fight.places[self.actor].but(acted_in=fight.marker.round - 1))
        )
        table.tell(say("fight.delays", who=table.who(self.actor)))
        advance(table)


class Reorder(Action):
    tag = "reorder"
    minor = True

    combatant: str
    earlier: bool

    def run(self, table: AnyTable) -> None:
        order = table.fight.order[::-1] if self.earlier else table.fight.order
        if self.combatant in order[:-1]:
            other = order[order.index(self.combatant) + 1]
            pair = sorted((self.combatant, other), key=lambda one: not table.character(one).hidden)
            # Changing places with a hidden foe would show its initiative.
            move = table.fight.slipped_past if table.character(pair[0]).hidden else table.fight.swapped
            table.set_fight(move(*pair))
            table.tell(say("fight.swapped", one=table.who(self.combatant), other=table.who(other)))


class SetInitiative(Deed):
    """For whoever rolled theirs with real dice."""

    tag = "set_initiative"

    initiative: int = Field(ge=-99, le=999)

    def run(self, table: AnyTable) -> None:
        if place := table.fight.places.get(self.actor):
            fight = table.fight.left_by(self.actor).joined_by(
                self.actor, (self.initiative, *place.rank[1:-1])
            )
            table.set_fight(fight.placed(self.actor, place.but(rank=fight.places[self.actor].rank)))
            table.tell(say("fight.initiative_set", who=table.who(self.actor), initiative=self.initiative))
