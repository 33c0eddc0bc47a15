"""The campaign's game, and a character's values in it."""

from rules.games.declared.declaration import Declaration
from rules.games.declared.settings import DeclaredSettings
from rules.games.declared.values import Values, values_of
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView


def declaration(client: SeatClient) -> Declaration:
    return client.view.rules(DeclaredSettings).game


def sheet_values(client: SeatClient, character: CharacterView) -> Values:
    return values_of(character.full, declaration(client))
