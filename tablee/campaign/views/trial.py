"""The odds of a character's usual rolls under rules that no campaign plays yet."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.phrase import Text
from rules.core.refusal import Refusal
from rules.engine.game import AnyGame
from rules.world.character import Character
from rules.world.world import Party, Settings
from tablee.campaign.views.odds import chance_of, first_check
from tablee.records.campaign import Campaign
from tablee.records.state import SINGLETON_ID, State


def usual_odds(game: AnyGame, settings: Settings, character: Character) -> Iterator[tuple[Text, float]]:
    state = State(
        campaigns={"": Campaign.unchecked({"id": "", "system": game.id, "settings": settings})},
        parties={SINGLETON_ID: Party(stores=game.stores())},
        characters={character.id: character},
    )
    for action in game.usual_rolls(character, settings):
        with suppress(Refusal):
            if (check := first_check(state, action)) and (chance := chance_of(check)) is not None:
                yield check.title, chance
