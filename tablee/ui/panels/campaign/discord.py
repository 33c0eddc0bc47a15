"""The GM's panel that connects a Discord channel, and chooses what is posted there."""

from datetime import timedelta

from tablee.campaign.seat_client import SeatClient
from tablee.server.discord.controls import ChannelView, DiscordControls
from tablee.server.discord.webhook import Outcome
from tablee.server.startup import gate
from tablee.store.discord_channels import Subject
from tablee.text.catalogue import LANGUAGE_NAMES
from tablee.ui.session.language import t, time_zone, translator
from tablee.ui.session.markup import heading, hint, show, tag
from tablee.ui.session.screen import panel
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import showing_refusals, tap_button, value_of
from tablee.ui.widgets.controls import row, widget_showing
from tablee.ui.widgets.scoped import box

_ADDRESS = "discord-address"


def _controls(client: SeatClient) -> DiscordControls:
    """Made at each use, since it checks that the seat is still a GM's."""
    return DiscordControls(gate(), client.key)


@panel
def discord_panel(client: SeatClient) -> None:
    channel = client.select(lambda _: _controls(client).view())
    show(tag("p", t("discord.what")))
    with box():
        if channel:
            state = channel.outcome or "connected"
            show(tag(f"p.discord-state.{state}", t(f"discord.state.{state}"), role="status"))
    with box():
        if channel is None or channel.outcome is Outcome.GONE:
            _address_form(client, channel)
        else:
            _choices(client, channel)
    with row():
        if channel:
            _buttons(client, channel)


def _address_form(client: SeatClient, last: ChannelView | None) -> None:
    def connect(_command_id: str) -> None:
        language = last.language if last else translator().language
        subjects = last.subjects if last else tuple(Subject)
        offset = time_zone().utcoffset(None) or timedelta()
        _controls(client).connect(value_of(_ADDRESS), subjects, language, offset)
        ui_state[_ADDRESS] = ""

    show(tag("ol", *(tag("li", t(f"discord.step.{step}")) for step in ("open", "copy", "paste"))))
    with scoped.form("discord", border=False):
        scoped.text_input(
            t("discord.address"),
            key=_ADDRESS,
            autocomplete="off",
            placeholder="https://discord.com/api/webhooks/…",
        )
        tap_button(t("discord.connect"), connect, key="discord-connect", submits=True, type="primary")
    hint(t("discord.secret"))


def _choices(client: SeatClient, channel: ChannelView) -> None:
    """Each change is saved at once."""
    switches = {one: widget_showing(f"discord-{one}", one in channel.subjects) for one in Subject}
    language = widget_showing("discord-language", channel.language)

    def save() -> None:
        with showing_refusals():
            _controls(client).choose(
                [one for one, key in switches.items() if value_of(key)], value_of(language)
            )

    heading(t("discord.subjects"))
    for subject, key in switches.items():
        scoped.toggle(t(f"discord.subject.{subject}"), subject in channel.subjects, key=key, on_change=save)
    scoped.pills(
        t("discord.language"),
        list(LANGUAGE_NAMES),
        format_func=LANGUAGE_NAMES.__getitem__,
        default=channel.language,
        required=True,
        key=language,
        on_change=save,
    )


def _buttons(client: SeatClient, channel: ChannelView) -> None:
    if channel.outcome is not Outcome.GONE:
        tap_button(t("discord.test"), lambda _: _controls(client).send_test(), key="discord-test")
    if channel.outcome not in (Outcome.GONE, Outcome.FORBIDDEN) and Subject.RECAP in channel.subjects:
        tap_button(t("discord.post_recap"), lambda _: _controls(client).send_recap(), key="discord-recap-now")
    tap_button(t("discord.disconnect"), lambda _: _controls(client).disconnect(), key="discord-disconnect")
