"""What a game declares. The models have the shape of its file, which docs/own-game.md describes."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.core.model import Model, cache_by_identity
from rules.core.phrase import Name
from rules.core.refusal import Refusal
from rules.core.typed_text import ProperName
from rules.formulas import DiceFormula, Formula
from rules.games.declared.amounts import Amount
from rules.games.declared.fields import (
    ActionKey,
    ChoiceKey,
    ConditionKey,
    Description,
    GaugeKey,
    GroupKey,
    ListKey,
    Number,
    RollKey,
    RulesText,
    ScoreKey,
    ShortName,
    TextKey,
    ValueKey,
    name_or_key,
)
from rules.games.declared.rolls import Key, RollRule

VERSION = 1
ZERO, ONE = Formula("0"), Formula("1")


class Named(Model):
    name: ShortName = ""

    def label(self, key: str) -> Name:
        return name_or_key(self.name, key)


class Described(Named):
    description: Description = ""


class Display(StrEnum):
    NUMBER = "number"
    SIGNED = "signed"
    DIE = "die"
    PERCENT = "percent"


class Group(Described):
    """Scores that have one range, and are chosen together."""

    min: Number = 0
    max: Number = 100
    step: int = Field(1, ge=1, le=100)
    display: Display = Display.NUMBER
    start: Formula | None = None
    """What a score is worth until it is chosen. By default, the value of the range that is nearest to 0."""
    array: tuple[Number, ...] = Field((), max_length=100)
    dice: Amount | None = None
    points: Formula | None = None
    """To spend on top of the start, the array or the dice."""
    cost: Formula = ONE
    """The points for the step that brings a score to `@score`. The group's own name reads that score."""
    cap: Formula | None = None
    """The highest that a score may be chosen, if that is below `max`."""
    xp: Formula | None = None
    """The experience for the step that brings a score to `@score`."""


class Score(Described):
    group: GroupKey | None = None
    start: Formula | None = None
    dice: Amount | None = None
    """This and `start` replace the group's."""
    linked: Formula = ZERO
    """What goes with it in a roll, such as a skill's stat. It is read as `@<group>.linked`."""


class DerivedValue(Described):
    formula: Amount = Amount("0")
    display: Display = Display.NUMBER
    shown: bool = True
    """False for a step of a calculation, which sheets leave out."""


class Subject(StrEnum):
    SELF = "self"
    TARGET = "target"


class Effect(Model):
    when: Formula = ONE
    on: Subject = Subject.SELF
    harm: dict[GaugeKey, Amount] = Field({}, max_length=10)
    restore: dict[GaugeKey, Amount] = Field({}, max_length=10)
    condition: Annotated[str, ConditionKey()] | None = None
    rounds: int = Field(0, ge=0, le=100)
    """How long the condition lasts in a fight. With 0, it lasts until someone ends it."""
    cures: Annotated[str, ConditionKey()] | None = None
    xp: int = Field(0, ge=0, le=10_000)
    roll: ActionKey | None = None
    """What the subject must then roll."""


Effects = Annotated[dict[Key, Effect], Field(max_length=10)]


class End(StrEnum):
    NOTHING = "nothing"
    DOWN = "down"
    DEAD = "dead"


class GaugeRule(Described):
    max: Formula = Formula("10")
    rises: bool = False
    """True for a track that starts empty, and that harm fills."""
    start: Formula | None = None
    night: Amount | None = None
    scene: Amount | None = None
    """What is restored by a night, and at the end of a fight or a scene."""
    end: End | None = None
    """By default, the first gauge puts a character down unless it overflows, and the others do nothing."""
    overflow: GaugeKey | None = None
    effects: Effects = {}
    """What happens when harm brings it to its end."""


class ListKind(StrEnum):
    CHOICE = "choice"
    ITEM = "item"
    CONDITION = "condition"


class Hindrance(StrEnum):
    NONE = "none"
    NO_TURN = "no_turn"
    DOWN = "down"


class Entry(Described):
    fields: dict[Key, Amount] = Field({}, max_length=20)
    modifiers: dict[ValueKey, Formula] = Field({}, max_length=20)
    """Added to a score, a derived value or a gauge's maximum."""
    requires: Formula = ONE
    hinders: Hindrance = Hindrance.NONE
    each_round: ActionKey | None = None
    """What whoever has it does when a round begins: bleed, heal, or try to shake it off."""


class ListRule(Described):
    kind: ListKind = ListKind.CHOICE
    most: Formula | None = None
    """How many entries a hero chooses, or how many equipped items count at once."""
    xp: Formula | None = None
    """The experience for each choice past `most`."""
    fields: dict[Key, Amount] = Field({}, max_length=20)
    """Each field, with its value for an entry that does not give it and for a character with no entry."""
    labels: dict[Key, ShortName] = Field({}, max_length=20)
    """What people call the fields."""
    entries: dict[Key, Entry] = Field({}, max_length=500)

    def field_label(self, field: str) -> Name:
        return name_or_key(self.labels.get(field), field)


class Timing(StrEnum):
    BEFORE = "before"
    AFTER = "after"
    REROLL = "reroll"


class RollOption(Described):
    timing: Timing = Timing.BEFORE
    cost: dict[GaugeKey, Formula] = Field({}, max_length=10)
    add: dict[str, Formula] = Field({}, max_length=20)
    """Added to the roll's parameters."""
    dice: dict[str, DiceFormula] = Field({}, max_length=10)
    """Throws that replace the roll's. Options that replace one throw in different ways cancel out."""
    keep: Formula = ZERO
    """Whether a die that shows `@face` stays as it is in a reroll."""
    most: int = Field(1, ge=1, le=20)
    when: Formula | None = None
    """Whether it is offered. By default, an option that follows the dice is offered unless they succeeded."""
    forced: Formula = ZERO


Choices = Annotated[tuple[ChoiceKey, ...], Field(max_length=4)]
Bindings = Annotated[dict[str, Formula], Field(max_length=20)]
"""A formula for some of a roll's parameters. Whoever rolls gives the others."""


class GameRoll(RollRule):
    description: Description = ""
    choose: Choices = ()
    sheet: Bindings = {}
    counts: dict[Key, Formula] = Field({}, max_length=10)
    """Further readings of the dice, for options and effects."""
    options: dict[Key, RollOption] = Field({}, max_length=12)
    effects: Effects = {}


class Users(StrEnum):
    ALL = "all"
    HEROES = "heroes"
    FOES = "foes"


class Defence(Named):
    """A roll that the target makes. Its formulas are the attacker's, so `@target` is whoever rolls it."""

    roll: RollKey
    sheet: Bindings = {}
    when: Formula = ONE


class ActionRule(Described):
    """A use of a roll, or something done with none: a save, an attack, a spell, a short rest."""

    by: Users = Users.ALL
    when: Formula = ONE
    choose: Choices = ()
    cost: dict[GaugeKey, Formula] = Field({}, max_length=10)
    consumes: bool = False
    """Whether it uses up one of each item that was chosen."""
    roll: RollKey | None = None
    sheet: Bindings = {}
    defences: dict[Key, Defence] = Field({}, max_length=6)
    hit: Formula | None = None
    """By default, the roll does not fail and the defence does not succeed."""
    damage: Amount | None = None
    pierces: bool = False
    """Whether the damage ignores armour."""
    loss: Formula | None = None
    """What the target loses for the `@blow.damage` that got through, if it is not that much."""
    effects: Effects = {}

    @property
    def is_attack(self) -> bool:
        return self.damage is not None or bool(self.defences)

    @property
    @cache_by_identity
    def has_target(self) -> bool:
        effects = self.effects.values()
        formulas = [self.when, self.hit or ONE, *self.sheet.values(), *self.cost.values()]
        formulas += [effect.when for effect in effects]
        amounts = [amount for one in effects for amount in (*one.harm.values(), *one.restore.values())]
        names_it = any("@target." in text for text in (*formulas, *amounts))
        return self.is_attack or names_it or any(effect.on is Subject.TARGET for effect in effects)


class Order(StrEnum):
    EACH = "each"
    SIDES = "sides"
    FREE = "free"


class FightRule(Model):
    order: Order = Order.EACH
    initiative: Amount = Amount("0")
    """The highest acts first, and heroes win ties."""
    actions: Formula = ONE
    armour: Amount = Amount("0")
    """Taken off each blow, from the sheet of whoever receives it."""
    gauge: GaugeKey | None = None
    """The gauge that damage goes to, if it is not the first. It usually overflows into the first."""
    dying: ActionKey | None = None
    """What a fallen hero rolls each round."""


class Advancement(Model):
    levels: int = Field(1, ge=1, le=100)
    next_level: Formula | None = None
    """The experience, in all, with which a hero leaves `@level`. Without it, the GM grants levels."""
    gains: dict[ScoreKey, Amount] = Field({}, max_length=20)


class ReadyMade(Described):
    values: dict[ValueKey, Amount] = Field({}, max_length=300)
    """Scores, and what replaces the formula of a derived value or of a gauge's maximum."""
    has: dict[ListKey, Annotated[tuple[str, ...], Field(max_length=50)]] = {}
    texts: dict[TextKey, Annotated[str, Field(max_length=2000)]] = {}
    level: int = Field(1, ge=1, le=100)
    money: int = Field(0, ge=0, le=10**9)


class Foe(ReadyMade):
    demo: int = Field(0, ge=0, le=10)
    """How many of them are in the demo's fight."""


def _required(name: Name) -> Name:
    if not name:
        raise Refusal("empty_name", "A name is needed.")
    return name


class Declaration(Model):
    version: Literal[1] = 1
    name: Annotated[ShortName, AfterValidator(_required)]
    description: Description = ""
    rules: RulesText = ""
    names: tuple[ProperName, ...] = Field((), max_length=200)
    """For random heroes."""
    groups: dict[Key, Group] = Field({}, max_length=20)
    scores: dict[Key, Score] = Field({}, max_length=200)
    derived: dict[Key, DerivedValue] = Field({}, max_length=100)
    texts: dict[Key, Described] = Field({}, max_length=30)
    gauges: dict[Key, GaugeRule] = Field({}, max_length=20)
    """The first is health."""
    lists: dict[Key, ListRule] = Field({}, max_length=20)
    rolls: dict[Key, GameRoll] = Field({}, max_length=50)
    actions: dict[Key, ActionRule] = Field({}, max_length=100)
    fight: FightRule | None = None
    advancement: Advancement = Advancement()
    heroes: dict[Key, ReadyMade] = Field({}, max_length=30)
    foes: dict[Key, Foe] = Field({}, max_length=500)

    def scores_of(self, group: str) -> dict[str, Score]:
        return {key: score for key, score in self.scores.items() if score.group == group}

    def lists_of(self, kind: ListKind) -> dict[str, ListRule]:
        return {key: one for key, one in self.lists.items() if one.kind is kind}

    def end_of(self, key: str) -> End:
        gauge = self.gauges[key]
        is_health = key == next(iter(self.gauges)) and not gauge.overflow
        return gauge.end or (End.DOWN if is_health else End.NOTHING)

    @property
    @cache_by_identity
    def playable(self) -> dict[str, ActionRule]:
        """The rolls as actions, then the actions. A roll that only serves other actions is left out."""
        served = {action.roll for action in self.actions.values()}
        served |= {one.roll for action in self.actions.values() for one in action.defences.values()}
        rolls = {
            key: ActionRule.model_construct(
                name=roll.name or "",
                description=roll.description,
                choose=roll.choose,
                roll=key,
                sheet=roll.sheet,
            )
            for key, roll in self.rolls.items()
            if roll.sheet or key not in served
        }
        return rolls | self.actions
