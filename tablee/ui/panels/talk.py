"""The box under the feed. The browser keeps what is typed, and each line until the server has answered it."""

from functools import partial
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.dice.notation.rewrites import rewrites_of
from tablee.campaign.commands.talk import GM, TABLE
from tablee.campaign.commands.typed_talk import ROLLS, SECRET_ROLLS, WHISPERS, read_favourite, read_line
from tablee.campaign.commands.unit_of_work import Command, existing
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.records.ids import hashed
from tablee.ui.panels.favourites import actor_in_hand, play_favourite, saving_favourite
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t, translator
from tablee.ui.session.screen import panel
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped

_BOX, _ANSWERS = "talk", "talk-answers"
_ID_LENGTH = 24
_TEXTS = (
    "label",
    "placeholder",
    "send",
    "to",
    "keep",
    "help",
    "reply",
    "dismiss",
    "unsent",
    "late",
    "whispered",
)


class _Line(Model):
    id: str
    kind: Literal["say", "keep", "favourite"]
    text: str
    """For a favourite, its id."""
    to: str
    rewrite: str = ""


_OUTBOX = TypeAdapter(list[_Line])


@panel
def talk_box(client: SeatClient | None) -> None:
    """It reads only the seats and the favourites, so a roll does not redraw it."""
    if client is None or client.view.is_display:
        return
    view = client.view
    data = {
        "seat": client.key.seat,
        "recipients": _recipients(view),
        "favourites": [[id_, one.name, one.expression, one.secret] for id_, one in view.shortcuts.items()],
        "commands": {"roll": ROLLS, "secret": SECRET_ROLLS, "whisper": WHISPERS},
        "texts": {name: t(f"talk.box.{name}") for name in _TEXTS},
        "answers": ui_state.get(_ANSWERS, {}),
    }
    draw = scoped.component("talk", js=asset("talk.js"), isolate_styles=False)
    draw(key=_BOX, data=data, on_outbox_change=partial(_send, client))


def _recipients(view: CampaignView) -> list[tuple[str, str, str]]:
    """Each one's id, name, and who then reads the line."""
    players = [seat for seat in view.seats if not seat.is_gm and seat.id != view.me.id]
    return [
        (TABLE, t("talk.box.table"), ""),
        (GM, t("seat.gm"), t("talk.box.read_by_gm")),
        *((seat.id, seat.name, t("talk.box.read_by_player", whom=seat.name)) for seat in players),
    ]


def _send(client: SeatClient) -> None:
    """The browser repeats a line until it is answered. Its id keeps it from being done twice."""
    ui_state[_ANSWERS] = {
        line.id: _answer(client, line) for line in _OUTBOX.validate_python(ui_state[_BOX].outbox or [])
    }


def _answer(client: SeatClient, line: _Line) -> dict[str, object]:
    """Nothing once the line is done. Otherwise why it is refused, and the rolls that it may have meant."""
    try:
        client.do(_command(client, line), hashed(f"{client.key.seat} {line.id}")[:_ID_LENGTH])
    except (Refusal, ValidationError) as error:
        refusal = error if isinstance(error, Refusal) else Refusal.of(error)
        rewrites = list(rewrites_of(refusal).values()) if line.kind == "say" else []
        return {"reason": translator().refusal(refusal, client.view.game.id), "rewrites": rewrites}
    return {}


def _command(client: SeatClient, line: _Line) -> Command:
    view = client.view
    if line.kind == "say":
        return read_line(line.text, line.to, view, actor_in_hand(view), line.rewrite)
    if line.kind == "keep":
        return saving_favourite(client, read_favourite(line.text, line.to, view, actor_in_hand(view)))
    return play_favourite(view, existing(view.shortcuts, line.text), secret=line.to != TABLE)
