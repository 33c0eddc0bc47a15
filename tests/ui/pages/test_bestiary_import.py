import pytest
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from tests.transfer.workbooks import workbook
from tests.ui.screens import draw, text_of


@pytest.fixture(autouse=True)
def open_drawers(monkeypatch):
    monkeypatch.setattr(ExpanderContainer, "open", property(lambda _: True, lambda *_: None), raising=False)


def pasted(monkeypatch, table, text, language="en"):
    page = draw(monkeypatch, table, "campaign", table.gm, language, campaign_tab="bestiary")
    return page.text_area(key="foes-text-0").set_value(text).run()


def import_buttons(page):
    return [button for button in page.button if str(button.key).startswith("import-foes")]


def newest(table):
    return list(table.gm.view.bestiary.values())[-1]


@pytest.mark.parametrize("language", ["fr", "en"])
def test_pasted_cells_are_shown_as_typed_and_saved_only_when_asked(monkeypatch, any_table, language):
    name, before = "**Bob** <b> :red[z]", any_table.gm.view.bestiary
    page = pasted(monkeypatch, any_table, f"Nom\tPV\tInit\tNotes\n{name}\t14\t2\t<i>Mord", language)
    assert "**Bob** &lt;b&gt; :red[z]" in text_of(page)
    assert "&lt;i&gt;Mord" in text_of(page)
    assert any_table.gm.view.bestiary == before
    import_buttons(page)[0].click().run()
    assert newest(any_table).name == name
    assert not import_buttons(page)


def test_a_workbook_is_uploaded_and_says_whom_it_replaces(monkeypatch, table):
    page = draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="bestiary")
    page.file_uploader(key="foes-file-0").upload(
        "foes.xlsx", workbook(Foes=[["Nom", "PV"], ["Loup", 9]])
    ).run()
    assert "Updates the one in the bestiary" in text_of(page)
    assert "Until now: " in text_of(page)
    import_buttons(page)[0].click().run()
    assert table.gm.view.bestiary["wolf"].sheet.full_hp == 9


def test_the_columns_can_be_corrected(monkeypatch, table):
    page = pasted(monkeypatch, table, "Bestiole\tCoups\tCA\nVouivre\t40\tépaisse")
    assert "no column holds the names" in text_of(page)
    name, health, armour = (box.key for box in page.selectbox if box.key.startswith("meaning"))
    page.selectbox(key=name).set_value("name")
    page.selectbox(key=health).set_value("health").run()
    assert "Row 2, column CA" in text_of(page)
    assert not import_buttons(page)
    page.selectbox(key=armour).set_value("notes").run()
    import_buttons(page)[0].click().run()
    foe = newest(table)
    assert (foe.name, foe.sheet.full_hp, foe.notes) == ("Vouivre", 40, "CA: épaisse")


def test_what_is_no_table_is_refused_in_the_reader_s_language(monkeypatch, table):
    assert "il faut une ligne" in text_of(pasted(monkeypatch, table, "Nom\tPV", "fr"))


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_stat_block_is_pasted_and_a_json_list_is_uploaded(monkeypatch, table, language):
    page = pasted(monkeypatch, table, "Vouivre\nClasse d’armure 15\nPoints de vie 40\nVol 20 m", language)
    import_buttons(page)[0].click().run()
    assert (newest(table).name, newest(table).sheet.full_hp, newest(table).notes) == (
        "Vouivre",
        40,
        "Vol 20 m",
    )
    page = draw(monkeypatch, table, "campaign", table.gm, language, campaign_tab="bestiary")
    page.file_uploader(key="foes-file-0").upload("foes.json", b'[{"beast": "Hag", "hp": {"max": 31}}]').run()
    page.selectbox(key=next(box.key for box in page.selectbox if "beast" in box.label)).set_value(
        "name"
    ).run()
    import_buttons(page)[0].click().run()
    assert (newest(table).name, newest(table).sheet.full_hp) == ("Hag", 31)


@pytest.mark.parametrize("any_table", ["runeterra"], indirect=True)
def test_the_preview_shows_the_abilities_that_were_read(monkeypatch, any_table):
    shown = text_of(pasted(monkeypatch, any_table, "Crapaud\nFOR +2 DEX -1 CON +0\nPV 9"))
    assert all(ability in shown for ability in ("Strength 14", "Dexterity 8", "Constitution 10"))
    assert "Charisma 10" not in shown
