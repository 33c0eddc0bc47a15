"""Under the map: the chosen hex, the way there, the notebook, and passing time."""

import streamlit as st

from rules.actions.maps import DrawRegion
from rules.actions.travel import EndScene, Move, PassDays, PlaceParty
from rules.hexes import TERRAINS, Sight
from rules.phrase import Text, say
from tablee.campaign.map_view import HexView
from tablee.campaign.seated import Seated
from tablee.records.state import Kind
from tablee.ui.commands import command_button, resetting, typed
from tablee.ui.controls import drawer, row, whole_number
from tablee.ui.fields import Fields
from tablee.ui.games.panels import panels_of
from tablee.ui.hex_map import SELECTED, terrain_name
from tablee.ui.language import t, worded
from tablee.ui.markup import chips, hint, show, tag

_COMPASS = ("north", "north_east", "south_east", "south", "south_west", "north_west")


def day_summary(seat: Seated) -> None:
    view = seat.view
    moves = say("travel.moves", made=view.party.moves, count=view.settings.moves_a_day)
    show(tag("div.summary", chips([moves]), panels_of(seat).party_summary(seat)))


def _title(place: HexView) -> str:
    return " · ".join(filter(None, [place.spot.label, place.name, worded(terrain_name(place.terrain))]))


def _progress(seat: Seated, place: HexView) -> list[Text]:
    needed = seat.map.cards_to_secure
    if not needed or place.sight is Sight.UNKNOWN:
        return []
    return [
        say("travel.secured")
        if place.cards >= needed
        else say("travel.cards", count=place.cards, needed=needed)
    ]


def way_there(seat: Seated, place: HexView) -> None:
    view, here = seat.view, seat.map.hexes[seat.map.position or ""].spot
    tired = view.party.moves >= view.settings.moves_a_day
    show(tag("div.spread", tag("h2", _title(place)), chips(_progress(seat, place))))
    with row("way-there"):
        if view.fight:
            hint(t("travel.not_in_a_fight"))
            return
        if place.spot == here or place.spot in here.neighbours:
            label = t("travel.explore") if place.spot == here else t("travel.go")
            command_button(
                seat,
                label,
                Move(to=place.spot.label, as_of=(view.party.day, view.party.moves)),
                key="move",
                type="primary",
                icon=":material/hiking:",
                disabled=tired,
                width="stretch",
            )
        else:
            st.button(t("travel.too_far"), disabled=True, width="stretch")
        command_button(
            seat,
            t("travel.camp"),
            PassDays(as_of=view.party.day),
            key="camp",
            type="primary" if tired else "secondary",
            icon=":material/bedtime:",
        )


def hex_notes(seat: Seated, place: HexView) -> None:
    fields = Fields(seat, Kind.HEXES, place.spot.label, place._asdict)
    show(
        tag("p.written", place.notes) if place.notes else None,
        tag("p.written.gm-only", place.secret, title=t("journal.gm_only")) if place.secret else None,
        tag("ul.history", *(tag("li", line) for line in place.history)) if place.history else None,
    )
    if seat.view.is_gm or place.sight is not Sight.UNKNOWN:
        areas = {"notes": say("field.description")} | (
            {"secret": say("field.secret")} if seat.view.is_gm else {}
        )
        fields.texts(t("travel.write"), {"name": say("field.name")}, areas)
    with drawer(t("travel.notebook"), key="notebook", icon="book_2") as is_open:
        if is_open:
            _notebook(seat, place, fields)


def _notebook(seat: Seated, place: HexView, fields: Fields) -> None:
    """Any hex can be reached from here, without the picture."""
    hexes, here = seat.map.hexes, seat.map.hexes[seat.map.position or ""].spot
    with row("compass"):
        for direction, spot in zip(_COMPASS, here.neighbours, strict=True):
            if spot.label in hexes:
                st.button(
                    f"{t(f'compass.{direction}')} {spot.label}",
                    key=f"towards-{direction}",
                    on_click=resetting(**{SELECTED: spot.label}),
                )
    known = {label: _title(one) for label, one in hexes.items() if one.sight is not Sight.UNKNOWN or one.name}
    st.selectbox(
        t("travel.find"),
        list(known),
        None,
        known.__getitem__,
        key="hex-found",
        placeholder=t("button.choose"),
        on_change=lambda: st.session_state.update({SELECTED: typed("hex-found"), "hex-found": None}),
    )
    if _progress(seat, place):
        fields.scale("cards", say("field.cards"), range(seat.map.cards_to_secure + 1))
    written = [one for one in hexes.values() if one.sight is Sight.VISITED or one.name or one.notes]
    show(
        *(
            tag(
                "div.card",
                tag("div.spread", tag("strong", _title(one)), chips(_progress(seat, one))),
                tag("p.written", one.notes) if one.notes else None,
            )
            for one in written
        )
    )


def gm_map_tools(seat: Seated, place: HexView) -> None:
    with drawer(t("travel.gm_map"), key="gm-map", icon="brush") as is_open:
        if is_open:
            fields = Fields(seat, Kind.HEXES, place.spot.label, place._asdict)
            fields.choice(
                "sight", say("field.sight"), {sight.value: say(f"sight.{sight}") for sight in Sight}
            )
            fields.choice(
                "terrain", say("field.terrain"), {terrain: terrain_name(terrain) for terrain in TERRAINS}
            )
            command_button(
                seat,
                t("travel.place_party"),
                PlaceParty(at=place.spot.label),
                key="place",
                icon=":material/flag:",
            )
            _new_region(seat)
    with drawer(t("travel.time"), key="time", icon="schedule") as is_open:
        if is_open:
            with row():
                whole_number(t("field.days"), key="days", default=3)
                command_button(
                    seat, t("travel.pass_days"), lambda: PassDays(days=typed("days")), key="pass-days"
                )
            command_button(seat, t("travel.end_scene"), EndScene(), key="end-scene")
            Fields.of_party(seat).number("moves", say("field.moves"))


def _new_region(seat: Seated) -> None:
    with st.popover(t("travel.redraw"), icon=":material/map:"):
        hint(t("travel.redraw_warning"))
        for name, default in ("seed", 1), ("columns", 11), ("rows", 9):
            whole_number(t(f"field.{name}"), key=f"region-{name}", default=default)
        command_button(
            seat,
            t("travel.redraw_do"),
            lambda: DrawRegion(
                seed=typed("region-seed"), columns=typed("region-columns"), rows=typed("region-rows")
            ),
            key="region",
            type="primary",
        )
