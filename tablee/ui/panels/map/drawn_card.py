"""The card on the table, and what the GM can make of it: other prompts, a note in the hex, or a fight."""

from collections.abc import Mapping

from rules.actions.cards import RedrawPrompts, prompts_in
from rules.actions.encounters import MeetFoes
from rules.actions.fight import StageFoes
from rules.core.phrase import Phrase, Text, msg
from rules.core.typed_text import plain
from rules.world.character import Template
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.cards import CardView
from tablee.ui.panels.combat.foes import foes_by_kind, players_roll
from tablee.ui.panels.map.notebook import hex_fields
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import hint, show
from tablee.ui.session.screen import key_scope, panel
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, state_setter
from tablee.ui.widgets.controls import pick, pick_from_list, row
from tablee.ui.widgets.patrol_cards import card_markup
from tablee.ui.widgets.scoped import box

_PUT_AWAY = "card-put-away"
_FIGHTING = "card-choosing-foes"
_OTHER = "other"
_SHORTLIST = 9
_COUNTS = 1, 2, 3, 4, 5, 6, 8


@panel
def drawn_card(client: SeatClient) -> None:
    card = client.journal_reader.card()
    if card is None or ui_state.get(_PUT_AWAY) == card.entry:
        return
    with box(key="drawn-card" if client.view.is_gm else "drawn-card-alone"):
        is_choosing = ui_state.get(_FIGHTING) == card.entry
        show(card_markup(card.face), card_markup(card.prompts) if card.prompts and not is_choosing else None)
        scoped.button(
            t("patrol.put_away"),
            key="iconic-put-away",
            icon=":material/close:",
            type="tertiary",
            on_click=state_setter(**{_PUT_AWAY: card.entry}),
        )
        if client.view.is_gm and is_choosing:
            with key_scope(f"card-{card.entry}"):
                _foe_choice(client, card)
            back = state_setter(**{_FIGHTING: None})
            scoped.button(t("patrol.no_fight"), icon=":material/arrow_back:", type="tertiary", on_click=back)
        elif client.view.is_gm:
            _gm_buttons(client, card)


def _gm_buttons(client: SeatClient, card: CardView) -> None:
    with row("card-buttons"):
        if card.prompts:
            _prompt_buttons(client, card.face, card.prompts)
        scoped.button(
            t("patrol.fight"),
            key="card-fight",
            icon=":material/swords:",
            type="primary",
            on_click=state_setter(**{_FIGHTING: card.entry}),
        )


def _prompt_buttons(client: SeatClient, face: Phrase, prompts: Phrase) -> None:
    ideas = prompts_in(prompts)
    redraw = RedrawPrompts.model_validate({"sources": prompts.values["sources"], "unwanted": ideas})
    command_button(client, t("patrol.redraw"), redraw, key="redraw", icon=":material/refresh:")
    hex_ = client.map.hexes[client.map.position or ""]
    note = t("patrol.note", day=client.view.party.day, card=face.values["title"], idea=prompts.values["idea"])
    fields, is_kept = hex_fields(client, client.map, hex_), note in hex_.secret
    command_button(
        client,
        t("patrol.kept" if is_kept else "patrol.keep"),
        lambda: fields.edit(fields.change("secret", f"{hex_.secret}\n{note}".lstrip(), msg("field.secret"))),
        key="keep-card",
        icon=":material/check:" if is_kept else ":material/push_pin:",
        disabled=is_kept,
    )


def _likeliest_first(bestiary: Mapping[str, Template], prompts: Phrase | None) -> list[str]:
    """The foes that the prompts name come first, the one with the longest name leading."""
    story = f" {plain(translate(prompts))}" if prompts else ""
    names = {id_: plain(translate(foe.name)) for id_, foe in bestiary.items()}
    return sorted(names, key=lambda id_: -len(names[id_]) if f" {names[id_]}" in story else 0)


def _foe_choice(client: SeatClient, card: CardView) -> None:
    """One tap chooses the foe, and one on their number starts the fight."""
    bestiary, prepared = client.view.bestiary, client.view.encounters
    foes: dict[str, Text] = {
        f"foe {id_}": bestiary[id_].name for id_ in _likeliest_first(bestiary, card.prompts)
    }
    groups = {f"group {id_}": msg("patrol.prepared", name=one.name) for id_, one in prepared.items()}
    if not (options := dict(list(foes.items())[:3]) | groups | foes):
        hint(t("patrol.no_foes"))
        return
    shortlist = dict(list(options.items())[:_SHORTLIST])
    more = {_OTHER: t("patrol.other")} if len(options) > _SHORTLIST else {}
    chosen = pick(t("patrol.against"), shortlist | more, key="card-foe")
    with box():
        if chosen == _OTHER:
            chosen = pick_from_list(t("patrol.against"), options, key="card-other-foe")
        if waiting := foes_by_kind(client):
            hint(msg("patrol.waiting", who=tuple(waiting)))
    kind, _, id_ = chosen.partition(" ")
    rolling = players_roll(client)
    if kind == "group":
        start = StageFoes(foes=prepared[id_].foes, at_once=True, players_roll=rolling)
        command_button(client, t("fight.start_encounter"), start, key="card-group", type="primary")
        return
    foe = bestiary[id_]
    hint(t("patrol.how_many"))
    with row("card-counts"):
        for count in _COUNTS:
            meet = MeetFoes(name=translate(foe.name), template=foe, count=count, players_roll=rolling)
            command_button(client, f"×{count}", meet, key=f"card-count-{count}", type="primary")
