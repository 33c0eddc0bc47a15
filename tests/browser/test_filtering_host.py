from types import SimpleNamespace

from tests.browser.harness import Person, free_port
from tests.nginx import nginx
from tests.protocol import Screen


def test_a_host_that_filters_cookies_and_blocks_our_routes_still_plays(browser, server, tmp_path):
    links, port = server.demo(), free_port()
    with nginx(tmp_path, port, server, filtering=True), Screen(server.url) as gm:
        anne = Person(browser, SimpleNamespace(url=f"https://127.0.0.1:{port}"), ignore_https_errors=True)
        with anne.context:
            anne.join(links["invite"], "Anne").page.reload()
            anne.sees("Anne", anne.top)

            gm.open(links["gm"]).open("/roll").choose("Formule").enter("Formule", "1d6+4321").tap("Lancer")
            anne.sees("4321", anne.dock)

            personal = anne.tap("Mon lien personnel").page.locator("code").inner_text()
            anne.page.close()
            anne.new_tab().open("/").sees("Essayer la démo")
            anne.open(personal).sees("Anne", anne.top).page.reload()
            anne.sees("Anne", anne.top)
            assert not anne.context.cookies()
