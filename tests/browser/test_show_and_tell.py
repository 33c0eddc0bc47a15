"""An online evening, in which one player's browser must receive nothing that is meant for someone else."""

from base64 import b64encode
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PHONE, Person
from tests.picture_files import file_of, plain_file

COLOURS = {"land": (0, 255, 0), "unexplored": (255, 0, 255), "face": (255, 0, 0), "handout": (0, 0, 255)}


class Recorded(Person):
    """Its browser is new, so that nothing comes from an earlier test's cache."""

    def __init__(self, browser, server, device=PHONE):
        super().__init__(browser, server, device)
        self.pictures, self.other_bodies = {}, []
        self.context.on("requestfinished", self._record)

    def _record(self, request):
        response = request.response()
        if response.headers.get("content-type", "").startswith("image/webp"):
            self.pictures[request.url] = response.body()
        elif response.ok and "/static/" not in request.url:
            self.other_bodies.append(response.body())

    def colours(self):
        """The names of those that are in any pixel received, even a transparent one."""
        self.settle().page.wait_for_function("[...document.images].every((image) => image.complete)")
        images = (Image.open(BytesIO(content)).convert("RGB") for content in list(self.pictures.values()))
        found = {pixel for image in images for _, pixel in image.getcolors(2**24)}
        return {name for name, colour in COLOURS.items() if any(_is_near(one, colour) for one in found)}

    def comes_to_receive(self, colour):
        return any(colour in self.colours() for _ in range(100))

    def upload(self, where, content):
        file = {"name": "picture.png", "mimeType": "image/png", "buffer": content}
        self.page.locator(f"{where} [type=file]").first.set_input_files(file)


def _is_near(pixel, colour):
    return all(abs(one - other) < 50 for one, other in zip(pixel, colour, strict=True))


def lay_a_map(gm):
    """Its top left corner, where the party has never been, has a colour of its own."""
    picture = Image.new("RGB", (680, 640), COLOURS["land"])
    picture.paste(COLOURS["unexplored"], (0, 0, 70, 70))
    gm.go("Carte").tap("Atelier").tap("Votre propre image").upload(".st-key-own-map", file_of(picture))
    fitting = gm.page.locator(".fitting svg")
    size = fitting.bounding_box()
    for share in 0.06, 0.94:
        fitting.click(position={"x": share * size["width"], "y": share * size["height"]})
    gm.tap("Caler l’image")


def give_a_hidden_foe_a_face(gm):
    gm.go("Table").tap("Renforts").tap("Caché").tap("Ajouter au combat").tap("Combat", gm.main)
    gm.page.locator(".combatant.veiled .tile").click()
    gm.settle().page.locator(".portrait-button").click()
    gm.upload(".st-key-portrait-editor", plain_file(COLOURS["face"]))
    gm.page.get_by_text("Garder ce portrait").click()
    return gm.page.locator(".portrait-button img").get_attribute("src")


def drag_a_token(gm, watcher):
    gm.tap("Croquis").tap("Fond vierge")
    ground = gm.page.locator(".ground")
    gm.page.locator(".token", has_text="Loup 1").drag_to(ground, target_position={"x": 30, "y": 90})
    watcher.go("Combat").page.wait_for_function(
        "([token, x]) => Math.abs(token.style.getPropertyValue('--x') - x) < 0.02",
        arg=[
            watcher.page.locator(".token", has_text="Loup 1").element_handle(),
            30 / ground.bounding_box()["width"],
        ],
    )


def test_what_is_shown_and_told_reaches_only_those_it_is_for(browser, server):
    links = server.demo()
    gm, camille, ben = Recorded(browser, server, LAPTOP), Recorded(browser, server), Recorded(browser, server)
    with gm.context, camille.context, ben.context:
        camille.open(links["player"])
        ben.join(links["invite"], "Ben").go("Carte")
        lay_a_map(gm.open(links["gm"]))
        assert ben.comes_to_receive("land")
        face = give_a_hidden_foe_a_face(gm)

        gm.upload(".st-key-pins", plain_file(COLOURS["handout"]))
        gm.sees("Image 1").tap("Camille")
        handout = camille.page.locator(".handout img")
        expect(handout).to_have_js_property("naturalWidth", 60)
        shown = handout.get_attribute("src")
        camille.page.reload()
        expect(handout).to_have_js_property("naturalWidth", 60)
        downloaded = "(image) => performance.getEntriesByName(image.src)[0].transferSize"
        assert handout.evaluate(downloaded) == 0

        gm.page.locator(".talk-box textarea").fill("/w Camille MarkWhisper")
        gm.page.keyboard.press("Enter")
        camille.sees("MarkWhisper")
        drag_a_token(gm, ben)
        ben.go("Journal").tap("Notes")

        assert (gm.colours(), ben.colours()) == (set(COLOURS), {"land"})
        secrets = [address.rpartition("/")[2] for address in (face, shown)]
        pieces = [b64encode(content[:45]).decode() for content in gm.pictures.values()]
        for secret in "MarkWhisper", "Image 1", *secrets, *pieces:
            assert not ben.was_sent(secret) and secret.encode() not in b"".join(ben.other_bodies)

        bens_own = next(iter(ben.pictures)).rpartition("/")[0]
        withheld = {address.rpartition("/")[2] for address in gm.pictures} - {
            address.rpartition("/")[2] for address in ben.pictures
        }
        for address in *gm.pictures, shown, *(f"{bens_own}/{name}" for name in withheld):
            assert ben.context.request.get(address).status == 404
        with browser.new_context() as stranger:
            assert {stranger.request.get(address).status for address in gm.pictures} == {404}

        assert "private" in camille.context.request.get(shown).headers["cache-control"]
        gm.tap("Reprendre")
        expect(handout).to_have_count(0)
        assert camille.context.request.get(shown).status == 404
