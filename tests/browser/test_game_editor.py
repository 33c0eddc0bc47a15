from tests.browser.harness import LAPTOP


def test_the_status_bar_leaves_the_preview_in_sight_at_the_foot_of_a_form(server, person):
    gm = person(LAPTOP).open(server.demo("d20")["gm"]).open("/campaign").tap("Mon jeu").tap("Fiche")
    gm.page.get_by_test_id("stMain").evaluate("(main) => main.scrollTop = main.scrollHeight")
    bar = gm.page.locator(".draft-status").bounding_box()
    preview = gm.page.locator(".st-key-columns-editor > :last-child").bounding_box()
    assert bar["y"] + bar["height"] <= preview["y"]
    assert preview["y"] + preview["height"] <= LAPTOP["viewport"]["height"]
