"""A reload, or a phone that sleeps until the server drops its session, loses nothing."""

from playwright.sync_api import expect

from tests.browser.harness import LAPTOP

# Streamlit resumes the session that a socket names. Naming none is what the server sees once it has gone.
FORGETS_ITS_SESSION = """
window.WebSocket = class extends WebSocket {
  constructor(address, protocols) {
    super(address, protocols?.slice(0, 2));
    if (protocols) window.stream = this;
  }
};
"""


def reload(person):
    person.page.reload()
    expect(person.top).to_be_visible()
    return person.settle()


def sleep(person):
    screen = "JSON.parse(sessionStorage.tablee_memory).screen"
    before = person.page.evaluate(screen)
    person.page.evaluate("window.stream.close()")
    person.page.wait_for_function(f"(before) => {screen} !== before", arg=before)
    expect(person.top).to_be_visible()
    return person.settle()


def test_forms_creation_and_roll_options_come_back(server, person):
    links, anne = server.demo(), person(locale="fr-BE")
    anne.page.add_init_script(FORGETS_ITS_SESSION)
    anne.open(links["invite"]).field("Votre nom").fill("Anne")
    for interrupt in reload, sleep:
        expect(interrupt(anne).field("Votre nom")).to_have_value("Anne")
    anne.tap("Rejoindre la table").sees("Anne", anne.top).tap("Créer le mien")
    while not anne.field("Ajouter un métier").is_visible():
        anne.tap("Suivant")
    anne.field("Ajouter un métier").fill("Chass")
    expect(sleep(anne).field("Ajouter un métier")).to_have_value("Chass")
    anne.page.keyboard.type("eur\n")
    anne.sees("Chasseur", anne.main)

    anne.open(links["player"]).go("Dés").tap("Formule").type("Formule", "1d6+4321")
    for interrupt in reload, sleep:
        expect(interrupt(anne).field("Formule")).to_have_value("1d6+4321")
    server.load(2)
    anne.tap("Lancer").sees("4323", anne.dock)
    anne.open("/odds")
    expect(sleep(anne).field("Jeu")).to_have_value("Oltréé!")


def test_nothing_typed_in_one_seat_reaches_another(server, person):
    links, both = server.demo(), person(LAPTOP)
    both.open(links["gm"]).open("/roll").tap("Formule").type("Formule", "1d6+4321")
    both.open(links["player"]).open("/roll").tap("Formule")
    reload(both)
    expect(both.field("Formule")).to_be_visible()
    expect(both.field("Formule")).not_to_have_value("1d6+4321")
