"""Every page and every route, tried from every kind of seat."""

import asyncio

from starlette.applications import Starlette

from tablee.campaign.commands.pictures import SetPortrait
from tablee.paths import APP
from tablee.server import startup
from tablee.ui.session.navigation import ICONS
from tablee.web.routes import ROUTES
from tests.coroutines import awaited
from tests.picture_files import upload
from tests.rights import expected
from tests.rights.people import seat_everyone
from tests.ui.screens import draw, text_of


def test_every_page_and_route_has_an_entry():
    assert {path.stem for path in (APP / "pages").glob("*.py")} == set(ICONS) == set(expected.PAGES)
    assert {route.path for route in ROUTES} == set(expected.ROUTES)


def test_each_page_is_open_to_those_who_may_read_it(monkeypatch, table):
    people = seat_everyone(table) | {"nobody": None}
    del people["the GM"], people["former GM"]
    before = table.state
    for name, readers in expected.PAGES.items():
        for kind, person in people.items():
            page = text_of(draw(monkeypatch, table, name, person, "en"))
            is_display = "display-latest" in page
            is_turned_away = "Go to the home page" in page
            assert is_display == (kind == "display"), (name, kind)
            assert (not is_display and not is_turned_away) == (kind in readers), (name, kind)
            assert ("The Marches" in page) == (kind in expected.PARTY | {"display"}), (name, kind)
    assert table.state is before


async def opens(path, browser):
    """Whether the socket is accepted, or the picture sent."""
    cookie = f'{startup.BROWSER_COOKIE}="{browser}"'.encode()
    kind = "websocket" if path.endswith("/live") else "http"
    scope = {
        "type": kind,
        "method": "GET",
        "path": path,
        "query_string": b"",
        "headers": [(b"cookie", cookie)],
    }
    heard, said = asyncio.Queue(), asyncio.Queue()
    for event in "connect", "disconnect":
        heard.put_nowait({"type": f"websocket.{event}", "code": 1000})
    await Starlette(routes=ROUTES)(scope, heard.get, said.put)
    first = said.get_nowait()
    return first["type"] == "websocket.accept" or first.get("status") == 200


def test_each_route_opens_for_ones_own_seat_alone(monkeypatch, table):
    people = seat_everyone(table)
    monkeypatch.setattr(startup, "_gate_at", lambda _path: table.gate)
    face = upload(table.gm).id
    table.gm.do(SetPortrait(character=people["player"].hero, picture=face))
    names = dict.fromkeys(people, face) | {"GM elsewhere": upload(people["GM elsewhere"]).id}
    for path, holders in expected.ROUTES.items():
        opened = {
            (kind, other)
            for kind in people
            for other, person in people.items()
            if awaited(
                opens(path.format(seat=person.key.seat or "none", name=names[other]), f"{kind}'s browser")
            )
        }
        assert opened == {(kind, kind) for kind in holders}
