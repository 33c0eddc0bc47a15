"""House rules, the numbers assumed where the rulebook gives none, and the campaign's lists."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.refusal import Refusal
from rules.engine.context import ActionContext
from rules.games.oltree.lists import FORMER_ARMOURS, FORMER_PROWESS_EFFECTS, Armour, ProwessEffect
from rules.games.oltree.rolls import SAVE_DIFFICULTY
from rules.world.world import Formerly, Settings, assumed_default

NO_TRADE_LIMIT = 120
"""All that a sheet can hold: twelve trades at +10."""


class Card(StrEnum):
    NOTHING = "nothing"
    ENCOUNTER = "encounter"
    DETOUR = "detour"
    DISCOVERY = "discovery"


class HouseRules(Settings):
    tag = "oltree.settings"

    save_difficulty: int = Field(SAVE_DIFFICULTY, ge=0, le=40)
    cards_to_secure: int = Field(6, ge=1, le=12)
    foes_earn_prowess: Annotated[bool, Formerly(False)] = True
    wound_weakens: Annotated[bool, Formerly(False)] = True
    wound_endangers: Annotated[bool, Formerly(False)] = True

    vocation_points: int = assumed_default(5, ge=0, le=30)
    vocation_cap: int = assumed_default(5, ge=1, le=20)
    trade_points: Annotated[int, Formerly(NO_TRADE_LIMIT)] = assumed_default(3, ge=0, le=NO_TRADE_LIMIT)
    """The most that a patroller's trades may add up to."""
    starting_armour: Annotated[int, Formerly(30)] = assumed_default(4, ge=0, le=30)
    """The most that armour and shield may add to armour class at the first level."""
    starting_animals: int = assumed_default(1, ge=0, le=5)
    base_hp: int = assumed_default(12, ge=1, le=100)
    base_armour: int = assumed_default(10, ge=0, le=30)
    shield_armour: int = assumed_default(1, ge=0, le=10)
    light_armour: Annotated[int, Formerly(30)] = assumed_default(2, ge=0, le=30)
    """Each point of armour and shield beyond this takes 1 from Voyageur rolls."""
    levels_per_bonus: Annotated[int, Formerly(0)] = assumed_default(1, ge=0, le=20)
    """The levels gained for each +1 to attacks, which keeps damage in step with hit points. 0 gives none."""
    least_damage: int = assumed_default(1, ge=0, le=10)
    night_healing: int = assumed_default(50, ge=0, le=100)
    """In per cent of the maximum, rounded up."""
    hunt_difficulty: int = assumed_default(10, ge=0, le=40)
    hunt_takes_a_move: Annotated[bool, Formerly(False)] = assumed_default(True)
    days_to_weaken: int = assumed_default(1, ge=1, le=30)
    days_to_starve: int = assumed_default(3, ge=1, le=30)

    card_prompts: bool = assumed_default(True)
    real_deck: bool = False
    nothing_cards: int = assumed_default(12, ge=0, le=99)
    encounter_cards: int = assumed_default(8, ge=0, le=99)
    detour_cards: int = assumed_default(8, ge=0, le=99)
    discovery_cards: int = assumed_default(8, ge=0, le=99)

    favourable_from: int = assumed_default(3, ge=0, le=60)
    uncertain_from: int = assumed_default(6, ge=0, le=60)
    threat_from: int = assumed_default(10, ge=0, le=60)
    immediate_from: int = assumed_default(13, ge=0, le=60)

    armours: Annotated[dict[str, Armour], Formerly(FORMER_ARMOURS)] = {}
    prowess_effects: Annotated[dict[str, ProwessEffect], Formerly(FORMER_PROWESS_EFFECTS)] = {}

    @property
    def armour_bonuses(self) -> list[int]:
        """The possible armour bonuses in ascending order, starting with 0 for no armour."""
        return sorted({0, *(armour.bonus for armour in self.armours.values())})

    @property
    def deck(self) -> dict[Card, int]:
        counts = self.nothing_cards, self.encounter_cards, self.detour_cards, self.discovery_cards
        return dict(zip(Card, counts, strict=True))

    @property
    def bands(self) -> tuple[int, int, int, int]:
        return self.favourable_from, self.uncertain_from, self.threat_from, self.immediate_from

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if not any(self.deck.values()):
            raise Refusal("oltree.empty_deck", "The deck needs at least one card.")
        if list(self.bands) != sorted(self.bands):
            raise Refusal("oltree.bands", "Each band of danger must start at or above the one before.")
        return self


OltreeContext = ActionContext[HouseRules]
