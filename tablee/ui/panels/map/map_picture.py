"""The GM's own picture of a map: choosing it, fitting it to the hexes and removing it."""

from rules.actions.maps import AddHexes, SetMapPicture
from rules.world.hexes import HexCoord, MapPicture, Visibility
from rules.world.picture import Picture
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.map_tiles import hexes_under
from tablee.campaign.views.maps import MapView
from tablee.pictures.encoding import MAP
from tablee.ui.panels.map.hex_map import drawing_script
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t
from tablee.ui.session.markup import hint
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, showing_refusals, state_setter
from tablee.ui.widgets.controls import drawer, row
from tablee.ui.widgets.picture_upload import picture_upload
from tablee.ui.widgets.pictures import picture_address
from tablee.ui.widgets.scoped import box

_REFITTING = "map-refitting"


def map_picture(client: SeatClient, map_view: MapView) -> None:
    def lay(picture: Picture) -> None:
        client.do(SetMapPicture(map=map_view.id, picture=MapPicture(**dict(picture))))

    with drawer(t("map_picture.title"), key="own-map", icon="add_photo_alternate") as is_open:
        if not is_open:
            return
        picture = map_view.picture
        with box():
            if picture is None:
                hint(t("map_picture.about"))
            elif picture.marks is None or ui_state.get(_REFITTING) == picture.id:
                _fitting(client, map_view, picture)
            else:
                _fitted(client, map_view, picture)
        label = t("map_picture.replace" if picture else "map_picture.choose")
        picture_upload(client, label, key=f"map-{map_view.id}", on_picture=lay, quality=MAP)
        if picture:
            removal = SetMapPicture(map=map_view.id, picture=None)
            label, icon = t("map_picture.remove"), ":material/delete:"
            command_button(client, label, removal, key="remove-map-picture", icon=icon, type="tertiary")


def _fitting(client: SeatClient, map_view: MapView, picture: MapPicture) -> None:
    key = f"fitting-{picture.id}"

    def save() -> None:
        with showing_refusals():
            fitted = MapPicture.model_validate(dict(picture) | {"marks": ui_state[key].marks})
            client.do(SetMapPicture(map=map_view.id, picture=fitted))
            ui_state[_REFITTING] = None

    spots = [hex_.spot for hex_ in map_view.hexes.values()] or [HexCoord(1, 1), HexCoord(2, 2)]
    corners = [min(spots)._asdict(), max(spots)._asdict()]
    data = {
        "address": picture_address(f"preview-{picture.id}"),
        "width": picture.width,
        "height": picture.height,
        "marks": [dict(mark) for mark in picture.marks] if picture.marks else corners,
        "seen": [hex_.spot for hex_ in map_view.hexes.values() if hex_.sight is not Visibility.UNKNOWN],
        "texts": {
            "marks": [t("map_picture.mark", number=number) for number in (1, 2)],
            "steps": [t(f"map_picture.step.{step}") for step in ("first", "second", "check")],
            **{name: t(f"map_picture.{name}") for name in ("col", "row", "save")},
            **{name: t(f"map.{name}") for name in ("closer", "farther")},
        },
    }
    component = scoped.component("hex_fit", js=drawing_script("hex_fit.js"), css=asset("hex_fit.css"))
    component(key=key, data=data, on_marks_change=save)
    if picture.marks:
        scoped.button(t("button.cancel"), key="keep-fit", on_click=state_setter(**{_REFITTING: None}))


def _fitted(client: SeatClient, map_view: MapView, picture: MapPicture) -> None:
    hint(t("map_picture.in_place"))
    with row():
        refit = state_setter(**{_REFITTING: picture.id})
        scoped.button(t("map_picture.refit"), key="refit", icon=":material/my_location:", on_click=refit)
        if missing := tuple(spot for spot in hexes_under(picture) if spot.label not in map_view.hexes):
            label = t("map_picture.extend", count=len(missing))
            command_button(client, label, AddHexes(map=map_view.id, spots=missing), key="extend-map")
