from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.harness import Person, free_port
from tests.nginx import nginx
from tests.picture_files import plain_file
from tests.protocol import Screen

WEBP_IN_BASE64 = "UklGR"


def test_a_host_that_filters_cookies_and_blocks_our_routes_still_plays(browser, server, tmp_path):
    links, port = server.demo(), free_port()
    with nginx(tmp_path, port, server, filtering=True), Screen(server.url) as gm:
        anne = Person(browser, SimpleNamespace(url=f"https://127.0.0.1:{port}"), ignore_https_errors=True)
        with anne.context:
            anne.join(links["invite"], "Anne").page.reload()
            anne.sees("Anne", anne.top)

            gm.open(links["gm"]).open("/roll").choose("Formule").enter("Formule", "1d6+4321").tap("Lancer")
            anne.sees("4321", anne.dock)

            anne.go("Table").tap("Jouer Tancrède").go("Fiches").page.locator(".portrait-button").click()
            file = {"name": "me.png", "mimeType": "image/png", "buffer": plain_file(size=(90, 70))}
            anne.page.locator(".st-key-portrait-editor [type=file]").first.set_input_files(file)
            anne.page.get_by_text("Garder ce portrait").click()
            for is_cached in False, True:
                expect(anne.page.locator(".portrait-button img")).to_have_js_property("naturalWidth", 70)
                assert anne.was_sent(WEBP_IN_BASE64) != is_cached
                anne.received.clear()
                anne.page.reload()
            anne.go("Table")

            personal = anne.tap("Mon lien personnel").page.locator("code").inner_text()
            anne.page.close()
            anne.new_tab().open("/").sees("Clé de l’hôte")
            anne.open(personal).sees("Anne", anne.top).page.reload()
            anne.sees("Anne", anne.top)
            assert not anne.context.cookies()


def test_a_tab_without_cookies_or_storage_keeps_its_seat_across_a_restart(browser, server, tmp_path):
    links, port = server.demo(), free_port()
    with nginx(tmp_path, port, server, filtering=True):
        anne = Person(browser, SimpleNamespace(url=f"https://127.0.0.1:{port}"), ignore_https_errors=True)
        with anne.context:
            anne.page.add_init_script("Object.defineProperty(window, 'sessionStorage', { value: null })")
            anne.join(links["invite"], "Anne")
            server.kill()
            expect(anne.page.get_by_test_id("stApp")).not_to_have_attribute(
                "data-test-connection-state", "CONNECTED"
            )
            server.start()
            anne.wait_for_reconnection().tap("Jouer Tancrède").sees("Anne · Tancrède", anne.top)
