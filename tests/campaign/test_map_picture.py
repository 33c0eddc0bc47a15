import random
from cmath import rect
from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from pydantic import ValidationError

from rules.actions.maps import AddHexes, DrawRegion, Paint, SetMapPicture
from rules.actions.travel import PlaceParty
from rules.core.refusal import Refusal
from rules.world.hexes import FIRST_MAP, HexCoord, HexMark, MapPicture, PictureFit, Visibility
from tablee.campaign.views.map_tiles import hexes_under
from tablee.pictures.encoding import MAP, Quality
from tests.picture_files import fetch, file_of, upload

UPRIGHT = PictureFit(complex(-20, -10), 60)
TURNED = PictureFit(complex(160, -30), rect(45, 0.2))
SIZE = 1100, 1100
MIDDLE = HexCoord(6, 5)


@pytest.fixture(autouse=True)
def plains(table):
    table.gm.do(DrawRegion(seed=None))


def mark(fit, col, row):
    at = fit.pixel(HexCoord(col, row).centre)
    return HexMark(col=col, row=row, x=at.real, y=at.imag)


def lay(table, image, fit=UPRIGHT, quality=MAP):
    picture = upload(table.gm, file_of(image, compress_level=1), quality)
    shrunk = PictureFit(*(part * picture.width / image.width for part in fit))
    fitted = MapPicture(**dict(picture), marks=(mark(shrunk, 2, 2), mark(shrunk, 9, 7)))
    table.gm.do(SetMapPicture(map=FIRST_MAP, picture=fitted))
    return fitted


def painted(ground, fit, colours):
    pen = ImageDraw.Draw(ground)
    for spot, colour in colours.items():
        centre = fit.pixel(spot.centre)
        corners = (centre + fit.unit * rect(1, n * 1.0471976) for n in range(6))
        pen.polygon([(at.real, at.imag) for at in corners], fill=colour)
    return ground


def noise(seed, size=SIZE):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1]))


def received(person):
    return {tile[1:]: fetch(person, f"map-{tile.name}") for tile in person.seat.map.tiles}


def colour_at(person, spot):
    """None where nothing is shown."""
    for (left, top, side), content in received(person).items():
        x, y = (spot.centre.real - left) / side, (spot.centre.imag - top) / side
        if 0 <= x < 1 and 0 <= y < 1:
            image = Image.open(BytesIO(content)).convert("RGBA")
            *colour, opacity = image.getpixel((int(x * image.width), int(y * image.height)))
            return tuple(round(part / 255) for part in colour) if opacity else None
    return None


@pytest.mark.parametrize("fit", [UPRIGHT, TURNED])
def test_each_hex_shows_its_own_part_of_the_picture_to_those_who_have_seen_it(table, anne, fit):
    near, far = HexCoord(7, 5), HexCoord(8, 5)
    lay(table, painted(Image.new("RGB", SIZE), fit, {MIDDLE: "red", near: "lime", far: "blue"}), fit)
    assert [colour_at(anne, spot) for spot in (MIDDLE, near, far)] == [(1, 0, 0), (0, 1, 0), None]
    assert colour_at(table.gm, far) == (0, 0, 1)
    table.gm.do(PlaceParty(at=near.label))
    assert colour_at(anne, far) == (0, 0, 1)


@pytest.mark.parametrize(("fit", "side"), [(UPRIGHT, 1100), (TURNED, 1100), (UPRIGHT, 700), (TURNED, 300)])
def test_no_byte_that_a_player_receives_depends_on_what_is_unseen(table, anne, fit, side):
    seen = dict.fromkeys([MIDDLE, *MIDDLE.neighbours], "olive")
    sent = []
    for secrets in 1, 2:
        lay(table, painted(noise(secrets), fit, seen), fit, Quality(side, lossless=True))
        sent.append(received(anne))
    assert sent[0] == sent[1]
    assert colour_at(anne, MIDDLE) is not None


def test_nothing_tells_a_player_how_far_the_picture_goes(table, anne):
    sent = []
    for size in SIZE, (1500, 1300):
        picture = lay(table, Image.new("RGB", size, "olive"))
        sent.append(received(anne))
        assert picture.id not in anne.everything_seen()
        assert anne.seat.map.picture is None
    assert sent[0] == sent[1]


def test_a_player_is_served_only_what_they_may_see_now(table, anne):
    picture = lay(table, Image.new("RGB", SIZE, "olive"))
    gm_only = [picture.id, f"preview-{picture.id}", *(f"map-{one.name}" for one in table.gm.seat.map.tiles)]
    assert all(fetch(table.gm, name) for name in gm_only)
    assert not any(fetch(anne, name) for name in gm_only)
    theirs = [f"map-{tile.name}" for tile in anne.seat.map.tiles]
    assert all(fetch(anne, name) == fetch(table.gm, name) is not None for name in theirs)
    table.gm.do(Paint(map=FIRST_MAP, spots=(MIDDLE, *MIDDLE.neighbours), sight=Visibility.UNKNOWN))
    assert not any(fetch(anne, name) for name in theirs)


def test_a_step_replaces_only_the_tiles_around_the_party(table, anne):
    table.gm.do(DrawRegion(seed=None, columns=40, rows=30))
    explored = tuple(HexCoord(col, row) for col in range(1, 22) for row in range(1, 31))
    table.gm.do(Paint(map=FIRST_MAP, spots=explored, sight=Visibility.SEEN))
    lay(table, Image.new("RGB", (3700, 3200), "olive"))
    before = [set(one.seat.map.tiles) for one in (anne, table.gm)]
    table.gm.do(PlaceParty(at="2115"))
    assert len(before[0]) > 25
    assert 1 <= len(set(anne.seat.map.tiles) - before[0]) <= 4
    assert set(table.gm.seat.map.tiles) == before[1]


def test_players_notice_a_picture_only_once_it_is_fitted_and_a_fit_can_be_undone(table, anne):
    version, picture = anne.view.version, MapPicture(**dict(upload(table.gm)))
    table.gm.do(SetMapPicture(map=FIRST_MAP, picture=picture))
    assert (anne.view.version, anne.seat.map.tiles) == (version, ())
    fitted = lay(table, Image.new("RGB", SIZE, "olive"))
    tiles = anne.seat.map.tiles
    assert anne.view.version > version
    moved = fitted.but(marks=(mark(TURNED, 2, 2), mark(TURNED, 9, 7)))
    table.gm.do(SetMapPicture(map=FIRST_MAP, picture=moved))
    assert anne.seat.map.tiles != tiles
    table.gm.undo()
    table.restart()
    assert anne.seat.map.tiles == tiles
    with pytest.raises(Refusal):
        anne.do(SetMapPicture(map=FIRST_MAP, picture=None))


@pytest.mark.parametrize(
    ("second", "code"),
    [
        ({"col": 1, "row": 1, "x": 500, "y": 500}, "same_hex_twice"),
        ({"col": 5, "row": 5, "x": 50, "y": 50}, "hexes_too_small"),
        ({"col": 500, "row": 5, "x": 500, "y": 500}, "hexes_too_small"),
        ({"col": 5, "row": 5, "x": 601, "y": 500}, "mark_off_picture"),
    ],
)
def test_marks_that_give_no_grid_are_refused(second, code):
    first = {"col": 1, "row": 1, "x": 50, "y": 50}
    with pytest.raises(ValidationError) as error:
        MapPicture(id=f"picture-{'0' * 32}", width=600, height=600, marks=(first, second))
    assert Refusal.of(error.value).code == code


def test_the_grid_can_be_extended_over_the_whole_picture(table):
    table.gm.do(Paint(map=FIRST_MAP, spots=(MIDDLE,), terrain="forest"))
    spots = hexes_under(lay(table, Image.new("RGB", (1400, 1000), "olive")))
    table.gm.do(AddHexes(map=FIRST_MAP, spots=spots))
    hexes = table.gm.seat.map.hexes
    assert (hexes["1505"].sight, hexes["0605"].terrain) == (Visibility.UNKNOWN, "forest")
    assert "1605" not in hexes
