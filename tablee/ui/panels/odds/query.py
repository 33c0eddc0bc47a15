"""The query of the odds page: a roll, its variants and the chosen display."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Self

from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.dice.notation import parse, split_rolls
from rules.dice.notation.expression import has_comparison
from rules.dice.parameters import Parameter, ParameterKind, ParameterValue
from rules.dice.roll import Roll, RollKind
from rules.games.declared.rolls import DECLARED, RollRule, kinds_of
from rules.games.declared.settings import DeclaredSettings
from rules.lookup import NOTATION, shipped_rolls
from rules.world.world import Settings

LETTERS = "ABCD"
"""One for each variant that can be compared."""

RollSettings = Mapping[str, ParameterValue]


class Display(StrEnum):
    EXACTLY = "exactly"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    GRID = "grid"
    NEEDED = "needed"


def house_rules(kind: RollKind, campaign: Settings | None) -> RollSettings:
    """The campaign's values for a roll's house rules, which are named like the campaign's settings."""
    if campaign is None or campaign.tag.partition(".")[0] != kind.system:
        return {}
    return {
        name: getattr(campaign, name)
        for name, param in kind.parameters.items()
        if param.is_house_rule and hasattr(campaign, name)
    }


def declared_rules(campaign: Settings | None) -> dict[str, RollRule]:
    """The rolls of a campaign that plays its own game."""
    rolls = campaign.game.rolls if isinstance(campaign, DeclaredSettings) else {}
    return {key: rule.alone() for key, rule in rolls.items()}


def rolls_in(system: str, campaign: Settings | None) -> Mapping[str, RollKind]:
    return kinds_of(declared_rules(campaign)) if system == DECLARED else shipped_rolls(system)


def starting_settings(kind: RollKind, campaign: Settings | None = None) -> RollSettings:
    usual = {
        name: param.typical if param.required else param.default for name, param in kind.parameters.items()
    }
    return {**usual, **house_rules(kind, campaign)}


def is_unused(kind: RollKind, name: str, settings: RollSettings) -> bool:
    """An expression that contains a comparison needs no target."""
    return (kind.system, name) == (NOTATION, "target") and has_comparison(str(settings.get("expression", "")))


class Query(Model):
    """Settings are stored as typed, and validated only by `rolls`."""

    system: str
    roll: str
    rule: RollRule | None = None
    """The rule of a roll that a GM declared. It goes into the address, so that a link needs no seat."""
    settings: RollSettings = {}
    changes: tuple[RollSettings, ...] = ()
    """How each further variant differs from the first."""
    selected: int = 0
    """The variant that the controls edit, and that a grid or a search is about."""
    display: Display = Display.EXACTLY
    event: str = ""
    rows: str = ""
    columns: str = ""
    vary: str = ""
    chance: int = 80
    """The chance to reach, in per cent."""

    @classmethod
    def about(
        cls, system: str, roll: str, campaign: Settings | None = None, rule: RollRule | None = None
    ) -> Self:
        """A query with typical settings. Its grid has the roll's goal as columns."""
        if system == DECLARED:
            rule = rule or declared_rules(campaign)[roll]
        query = cls(system=system, roll=roll, rule=rule)
        kind = query.kind
        axes, scales = (
            [*sorted(names, key=lambda name: name == kind.goal), "", ""]
            for names in (query.axes, query.scales)
        )
        return query.but(
            settings=starting_settings(kind, campaign),
            event=next(iter(kind.events), ""),
            rows=axes[0],
            columns=kind.goal or axes[1],
            vary=scales[0],
        )

    @property
    def kind(self) -> RollKind:
        return self.rule.kind(self.roll) if self.rule else shipped_rolls(self.system)[self.roll]

    @property
    def parameters(self) -> Mapping[str, Parameter]:
        return self.kind.parameters

    @property
    def axes(self) -> list[str]:
        """The parameters that can be an axis of the grid."""
        return [name for name, param in self.parameters.items() if param.kind is not ParameterKind.NOTATION]

    @property
    def scales(self) -> list[str]:
        """The parameters that can be raised or lowered."""
        return [name for name, param in self.parameters.items() if param.kind is ParameterKind.INTEGER]

    @property
    def displays(self) -> list[Display]:
        offered = {
            Display.GRID: self.kind.events and len(self.axes) > 1,
            Display.NEEDED: self.kind.events
            and self.scales
            and not is_unused(self.kind, "target", self.variants[self.selected]),
        }
        return [display for display in Display if offered.get(display, True)]

    @property
    def variants(self) -> list[RollSettings]:
        kind = self.kind
        merged = ({**self.settings, **changes} for changes in ({}, *self.changes))
        return [{name: None if is_unused(kind, name, one) else one[name] for name in one} for one in merged]

    def rolls(self) -> tuple[Roll, ...]:
        return tuple(self.kind.build(settings) for settings in self.variants)

    def edited(self, settings: RollSettings, *, everywhere: bool = False) -> Self:
        """Applies the settings to the selected variant. With `everywhere`, the others get the changes too."""
        variants = self.variants
        changed = {name: value for name, value in settings.items() if value != variants[self.selected][name]}
        return self._with_variants(
            [
                {**one, **changed} if everywhere or n == self.selected else one
                for n, one in enumerate(variants)
            ]
        )

    def with_lists_compared(self) -> Self:
        """Expands a list such as `1d20+1, 1d20+4` into one variant for each distinct roll."""
        if self.system != NOTATION:
            return self
        each = [
            [
                {**settings, "expression": one}
                for one in dict.fromkeys(split_rolls(str(settings["expression"])))
            ]
            for settings in self.variants
        ]
        if sum(map(len, each)) > len(LETTERS):
            raise Refusal("too_many_variants", "At most {limit} rolls can be compared.", limit=len(LETTERS))
        variants = [settings for listed in each for settings in listed]
        return self._with_variants(variants).but(selected=sum(map(len, each[: self.selected])))

    def with_rewrite(self, text: str) -> Self:
        """Replaces the first dice that are refused, wherever they are."""
        read = split_rolls if self.system == NOTATION else parse
        typed = [(name, one[name]) for one in self.variants for name in one if name not in self.axes]
        for name, dice in typed:
            try:
                read(str(dice))
            except Refusal:
                return self._with_variants(
                    [{**one, name: text} if one[name] == dice else one for one in self.variants]
                )
        return self

    def under(self, campaign: Settings | None) -> Self:
        """Applies the campaign's house rules. A variant that overrides one keeps its own value."""
        return self.but(settings={**self.settings, **house_rules(self.kind, campaign)})

    def _with_variants(self, variants: Sequence[RollSettings]) -> Self:
        first, *others = variants
        changes = ({name: value for name, value in one.items() if value != first[name]} for one in others)
        return self.but(settings=first, changes=tuple(changes))

    def with_copy(self) -> Self:
        """Adds a copy of the selected variant, and selects it."""
        if len(self.variants) == len(LETTERS) or not self.settings:
            return self
        variants = self.variants
        return self._with_variants([*variants, variants[self.selected]]).but(selected=len(variants))

    def without_selected(self) -> Self:
        if not self.changes:
            return self
        others = [settings for n, settings in enumerate(self.variants) if n != self.selected]
        return self._with_variants(others).but(selected=max(0, self.selected - 1))
