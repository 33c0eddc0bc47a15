"""What only a browser does: dragging on the sketch, marking a map's picture and saving a map."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP
from tests.picture_files import plain_file


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def token(person, name):
    return person.page.locator(".token", has_text=name)


def across(person, name):
    return float(token(person, name).evaluate("token => token.style.getPropertyValue('--x')"))


def test_a_drag_outlasts_other_peoples_moves_and_the_end_of_a_turn(server, person):
    links = server.demo()
    gm, anne = person(LAPTOP).open(links["gm"]), person().open(links["player"]).go("Combat")
    gm.tap("Croquis").tap("Fond vierge").tap("Combat", gm.main)
    ground, mouse = gm.page.locator(".ground").bounding_box(), gm.page.mouse
    mouse.move(*middle(token(gm, "Loup 1")))
    mouse.down()
    mouse.move(ground["x"] + 0.1 * ground["width"], ground["y"] + 0.5 * ground["height"])

    start = across(anne, "Ysolde")
    for _ in range(4):
        token(anne, "Ysolde").press("ArrowLeft")
    anne.page.locator(".ground").tap(position={"x": 20, "y": 20})
    expect(gm.page.locator(".ping")).to_have_text("Camille")
    anne.tap("Finir mon tour")
    expect(token(gm, "Ysolde")).not_to_contain_class("active")
    gm.page.wait_for_function(
        "([token, x]) => Math.abs(token.style.getPropertyValue('--x') - x) < 0.001",
        arg=[token(gm, "Ysolde").element_handle(), start - 0.1],
    )

    mouse.up()
    anne.page.wait_for_function(
        "token => Math.abs(token.style.getPropertyValue('--x') - 0.1) < 0.01",
        arg=token(anne, "Loup 1").element_handle(),
    )
    assert across(gm, "Loup 1") == pytest.approx(across(anne, "Loup 1"))


def test_a_picture_is_fitted_with_two_taps_and_saved_as_the_players_know_it(server, person):
    gm = person(LAPTOP).open(server.demo()["gm"]).go("Carte").tap("Atelier").tap("Votre propre image")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": plain_file("magenta", (680, 640))}
    gm.page.locator(".st-key-own-map [type=file]").first.set_input_files(file)
    picture = gm.page.locator(".fitting svg")
    size = picture.bounding_box()
    for share in 0.06, 0.94:
        picture.click(position={"x": share * size["width"], "y": share * size["height"]})
    gm.tap("Caler l’image").tap("Voyage").tap("Enregistrer ou imprimer")

    def share_of_the_picture(version):
        with gm.tap(version).page.expect_download() as download:
            gm.tap("Enregistrer l’image")
        small = Image.open(download.value.path()).convert("RGB").resize((50, 50), Image.Resampling.NEAREST)
        return sum(count for count, (red, green, _) in small.getcolors(2500) if red - green > 100) / 2500

    assert 0.1 < share_of_the_picture("Celle des joueurs") < 0.4
    assert share_of_the_picture("Celle du MJ") > 0.6
