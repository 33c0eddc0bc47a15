"""The Print buttons of the characters page."""

from markupsafe import Markup

from rules.world.character import Character
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.panels.sheet_on_paper import Subject, print_button
from tablee.ui.session.language import t
from tablee.ui.session.markup import show


def printable_sheet(client: SeatClient, character: CharacterView) -> Markup:
    subject = Subject(character.full, character.portrait, character.player or "", character.tags)
    return print_button(client, subject, t("paper.print"))


def print_blank_sheet(client: SeatClient) -> None:
    hero = Character(id="", name="?", sheet=client.view.game.blank(client.view.settings))
    show(print_button(client, Subject(hero, is_blank=True), t("paper.print_blank")))
