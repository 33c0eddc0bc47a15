"""Starting a fight, running its turns and ending it."""

from collections.abc import Iterable, Iterator
from itertools import count

from pydantic import Field

from rules.character import Character, Condition, Role, Status, Template
from rules.game import AnyGame
from rules.model import remembered, without
from rules.phrase import say
from rules.play.action import Action, Deed, Right
from rules.play.table import AnyTable
from rules.refusal import Refusal
from rules.turns import Fight, Rank
from rules.typed import Label, ProperName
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


def advance(table: AnyTable, *, announced: bool = True) -> None:
    round_before = table.fight.marker.round
    fight = table.fight.advanced(lambda combatant: can_act(table, combatant))
    marker = fight.marker
    is_shown = marker.active and not table.character(marker.active).hidden
    table.set_fight(fight.but(shown=marker) if is_shown else fight)
    if marker.active is None:
        table.tell(say("fight.nobody_stands"), secret=True)
        return
    if announced:
        table.tell(say("fight.turn", round=marker.round, who=table.who(marker.active)))
    if marker.round > round_before:
        table.game.on_round(table)
    _expire_conditions(table, table.fight)
    table.game.on_turn(table, marker.active)


def withdraw(table: AnyTable, combatant: str) -> None:
    """Takes a character out of the fight, if they are in one."""
    if (fight := table.world.fight) and combatant in fight.places:
        table.set_fight(fight.left_by(combatant))
        if fight.marker.active == combatant:
            advance(table)


def _expire_conditions(table: AnyTable, fight: Fight | None) -> None:
    for character in [one for one in table.world.characters.values() if one.conditions]:
        for key, condition in character.conditions.items():
            if condition.until and (fight is None or fight.has_reached(condition.until)):
                table.change(character.id, conditions=without(table.character(character.id).conditions, key))
                table.tell(say("condition.ended", who=character.who, name=condition.name))


def _dismiss_foes(table: AnyTable) -> None:
    for character in list(table.world.characters.values()):
        if character.role is Role.FOE:
            table.remove(character.id)


def stem_of(name: str) -> str:
    """A foe's name without its number."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdigit() else name


def _free_names(table: AnyTable, name: str, *, numbered: bool, hidden: bool) -> Iterator[str]:
    """Visible foes are numbered as if the hidden did not exist, since a gap would give them away."""
    taken = {one.name for one in table.world.characters.values() if hidden or not one.hidden}
    if not numbered and not taken & {name, f"{name} 1"}:
        yield name
    yield from (free for n in count(2 if name in taken else 1) if (free := f"{name} {n}") not in taken)


class AddFoes(Action):
    tag = "add_foes"

    name: ProperName
    template: Template
    count: int = Field(1, ge=1, le=30)
    hidden: bool = False
    one_initiative: bool = True
    group: str = ""
    """That of foes already waiting, whose initiative these will share."""

    def run(self, table: AnyTable) -> None:
        names = _free_names(table, self.name, numbered=self.count > 1, hidden=self.hidden)
        kind = self.template.embodied(table.new_id(), self.name, Role.FOE).but(hidden=self.hidden)
        group = (self.group or kind.id) if self.one_initiative else ""
        foes = [kind.but(id=table.new_id(), name=next(names), origin=group) for _ in range(self.count)]
        for foe in foes:
            table.put(foe)
        table.tell(say("fight.arrive", count=self.count, who=tuple(foe.who for foe in foes)))
        if table.world.fight:
            enlist(table, foes)


class StageFoes(Action):
    """Prepared foes take the place of those that were waiting, and the fight starts if `at_once`."""

    tag = "stage_foes"

    foes: tuple[Character, ...]
    at_once: bool = False
    players_roll: bool = False

    def run(self, table: AnyTable) -> None:
        if table.world.fight:
            raise Refusal("fight_under_way", "A fight is under way.")
        _dismiss_foes(table)
        foes = [foe.but(id=table.new_id()) for foe in self.foes]
        for foe in foes:
            table.put(foe)
        if self.at_once:
            StartFight(players_roll=self.players_roll).run(table)
        elif foes:
            table.tell(say("fight.arrive", count=len(foes), who=tuple(foe.who for foe in foes)))
        else:
            table.tell(say("fight.dismissed"), secret=True)


class StartFight(Action):
    tag = "start_fight"

    players_roll: bool = False
    """Each is asked for their hero's initiative, and so may use real dice."""

    def run(self, table: AnyTable) -> None:
        if table.world.fight:
            raise Refusal("fight_under_way", "A fight is under way.")
        foes = [one for one in table.world.characters.values() if one.role is Role.FOE]
        if not foes:
            raise Refusal("no_foe", "Add a foe first.")
        table.set_fight(Fight())
        table.tell(say("fight.started"))
        if not self.players_roll:
            enlist(table, [*table.world.heroes, *foes])
            advance(table, announced=False)
            return
        enlist(table, foes)
        for hero in table.world.heroes:
            table.then(RollInitiative(actor=hero.id))
        table.then(OpenFight())


class RollInitiative(Deed):
    tag = "roll_initiative"
    right = Right.NOBODY

    def run(self, table: AnyTable) -> None:
        if not (table.world.fight and self.actor in table.fight.places):
            rank = table.game.initiative(table, self.actor)
            table.set_fight(table.fight.joined_by(self.actor, rank))


class OpenFight(Action):
    """The first turn, once the initiatives are in, unless the GM did not wait."""

    tag = "open_fight"
    minor = True
    waits = True

    def run(self, table: AnyTable) -> None:
        if table.world.fight and table.fight.marker.active is None:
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
            table.set_fight(table.fight.swapped(self.combatant, other))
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


class JoinFight(Deed):
    tag = "join_fight"

    def run(self, table: AnyTable) -> None:
        if self.actor not in table.fight.places:
            table.tell(say("fight.arrive", count=1, who=table.who(self.actor)))
            enlist(table, [table.character(self.actor)])


class LeaveFight(Deed):
    """Flight or surrender. A foe who leaves is gone for good."""

    tag = "leave_fight"

    surrenders: bool = False

    def run(self, table: AnyTable) -> None:
        character = table.character(self.actor)
        table.tell(say("fight.surrenders" if self.surrenders else "fight.flees", who=character.who))
        withdraw(table, self.actor)
        if character.role is Role.FOE:
            table.remove(self.actor)


class RevealFoe(Action):
    tag = "reveal_foe"

    foe: str

    def run(self, table: AnyTable) -> None:
        foe = table.character(self.foe)
        if not foe.hidden:
            return
        names = _free_names(table, stem_of(foe.name), numbered=False, hidden=False)
        table.change(foe.id, hidden=False, name=next(names))
        fight = table.world.fight
        if fight and fight.marker.active == foe.id:
            table.set_fight(fight.but(shown=fight.marker))
        table.tell(say("fight.revealed", who=table.who(foe.id)))


class AddCondition(Action):
    """A condition on several characters. With `rounds`, it ends when this turn has come that often."""

    tag = "add_condition"

    targets: tuple[str, ...] = Field(min_length=1)
    name: Label
    key: str = ""
    rounds: int = Field(0, ge=0, le=100)

    def run(self, table: AnyTable) -> None:
        until = table.fight.in_rounds(self.rounds) if self.rounds else None
        condition = Condition(name=self.name, key=self.key, until=until)
        for target in self.targets:
            table.change(target, conditions=table.character(target).conditions | {table.new_id(): condition})
            phrase = "condition.timed" if until else "condition.begun"
            table.tell(say(phrase, who=table.who(target), name=self.name, count=self.rounds))


class EndCondition(Deed):
    tag = "end_condition"

    condition: str

    def run(self, table: AnyTable) -> None:
        character = table.character(self.actor)
        if condition := character.conditions.get(self.condition):
            table.change(self.actor, conditions=without(character.conditions, self.condition))
            table.tell(say("condition.ended", who=character.who, name=condition.name))


class EndFight(Action):
    tag = "end_fight"

    def run(self, table: AnyTable) -> None:
        table.tell(say("fight.ended", count=table.fight.shown.round))
        table.game.on_fight_end(table)
        _dismiss_foes(table)
        table.set_fight(None)
        _expire_conditions(table, None)
