"""Choosing a portrait for a character or for a bestiary entry."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from markupsafe import Markup

from rules.core.phrase import msg
from tablee.campaign.commands.pictures import SetPortrait
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import show
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import AnyCommand, command_button
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.picture_upload import picture_upload
from tablee.ui.widgets.portraits import portrait
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target

PORTRAIT = "portrait"
"""The value of a tap on `portrait_button`."""


def portrait_button(character: CharacterView) -> Markup:
    """For `tappable`, whose callback calls `toggle_portrait_editor`."""
    face = portrait(character.name, character.portrait, "large")
    if not character.may_play:
        return face
    label = t("portrait.edit", who=character.name)
    return tap_target("portrait-button", PORTRAIT, face, title=label, aria_label=label)


def toggle_portrait_editor(character: CharacterView, place: str) -> None:
    key = f"portrait-of-{place}"
    ui_state[key] = None if ui_state.get(key) == character.id else character.id


def portrait_editor(client: SeatClient, character: CharacterView, place: str) -> None:
    """Draws nothing until the portrait in that `place` is tapped."""
    with box():
        if character.may_play and ui_state.get(f"portrait-of-{place}") == character.id:
            with box(key="portrait-editor"):
                _choice(
                    client,
                    character.portrait,
                    _setting(character),
                    key=f"{place}-{character.id}",
                    then=lambda: toggle_portrait_editor(character, place),
                )


def character_portrait(client: SeatClient, character: CharacterView) -> None:
    """For a character who has neither a sheet nor a block on screen."""
    with _beside(character.name, character.portrait):
        _choice(client, character.portrait, _setting(character), key=character.id)


def bestiary_portrait(client: SeatClient, entry: str) -> None:
    fields, foe = Fields.of_campaign(client), client.view.bestiary[entry]

    def command(picture: str) -> AnyCommand:
        label = msg("portrait.of", who=foe.name)
        return fields.edit(fields.change(f"bestiary.{entry}.portrait", picture, label))

    with _beside(translate(foe.name), foe.portrait):
        _choice(client, foe.portrait, command, key=f"entry-{entry}")


def _setting(character: CharacterView) -> Callable[[str], AnyCommand]:
    return lambda picture: SetPortrait(character=character.id, picture=picture)


@contextmanager
def _beside(name: str, picture: str) -> Iterator[None]:
    with box(key="portrait-row", horizontal=True, wrap=False):
        show(portrait(name, picture, "large"))
        with box():
            yield


def _choice(
    client: SeatClient,
    current: str,
    command: Callable[[str], AnyCommand],
    *,
    key: str,
    then: Callable[[], object] = lambda: None,
) -> None:
    def chosen(picture: str) -> None:
        client.do(command(picture))
        then()

    picture_upload(
        client, t("portrait.choose"), key=f"portrait-{key}", on_picture=lambda one: chosen(one.id), crop=True
    )
    if current:
        style = {"type": "tertiary", "icon": ":material/delete:"}
        command_button(
            client, t("portrait.remove"), command(""), key=f"no-portrait-{key}", then=then, **style
        )
