from playwright.sync_api import expect

from tests.browser.harness import LAPTOP
from tests.picture_files import plain_file


def test_a_handout_opens_over_what_is_being_typed_and_zooms(server, person):
    links = server.demo()
    gm, player = person(LAPTOP).open(links["gm"]), person().open(links["player"])
    typed = player.go("Journal").field("Écrire dans le journal")
    typed.press_sequentially("Des traces de lo")

    file = {"name": "traitre.png", "mimeType": "image/png", "buffer": plain_file(size=(600, 400))}
    gm.page.locator(".st-key-pins input[type=file]").first.set_input_files(file)
    gm.tap("Toute la table")
    picture = player.page.locator(".handout img")
    expect(picture).to_have_css("width", "390px")
    player.page.keyboard.type("ups")
    player.page.get_by_label("Zoom avant").tap()
    expect(picture).to_have_css("width", "507px")

    fingers = player.context.new_cdp_session(player.page)
    for kind, spread in ("touchStart", 50), ("touchMove", 100), ("touchEnd", 0):
        points = [{"x": 195 + side * spread, "y": 440} for side in (-1, 1) if spread]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(picture).to_have_css("width", "1014px")

    gm.tap("Reprendre")
    expect(picture).to_have_count(0)
    expect(typed).to_have_value("Des traces de loups")
    assert not player.was_sent("traitre")
