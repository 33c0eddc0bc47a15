"""A bestiary whose columns are those of a declared game."""

import pytest

from rules.games.content import declared_content, game_content
from rules.games.declared.templates import TEMPLATES
from tablee.campaign.commands.bestiary import merged_entry
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for
from tablee.transfer.bestiary.reader import foe_columns, open_bestiary, read_bestiary

D20 = game_content("d20")


def read(text, settings=D20.settings):
    return read_bestiary(*open_bestiary(text, "declared", settings), "declared", settings)


@pytest.mark.parametrize(
    "headers",
    [
        "Nom;PV;Défense;Dégâts;Force;Armes",
        "Monster;Hit points;AC;damage;MIG;Weapon",
        "name;hp;defence;DEGATS;FOR;weapon",
    ],
)
def test_a_header_is_a_name_a_key_or_a_usual_word(headers):
    (foe,) = read(f"{headers}\nTroll;30 (4d10);14;7 (2d6);+6;Épée, bow").foes
    assert (foe.sheet.fixed, foe.sheet.scores) == (
        {"hp": "30", "defence": "14", "damage": "2d6"},
        {"might": 6},
    )
    assert [item.key for item in foe.items.values()] == ["weapon.sword", "weapon.bow"]


def test_a_cell_that_does_not_fit_is_refused_or_kept_in_the_notes():
    assert "Row 2, column PV" in str(read("Nom;PV\nTroll;beaucoup").errors[0])
    assert read("Nom;Armes\nTroll;Tronc").foes[0].notes == "Armes: Tronc"


def test_dice_sizes_percentages_and_awkward_keys_are_read():
    settings = declared_content("""
        name = "x"
        groups = { step = { display = "die" }, skill = { display = "percent" } }
        scores = { vigour = { group = "step" }, notes = { name = "Music", group = "skill" } }
    """).settings
    (foe,) = read("Name;Vigour;Music;Notes\nBard;d8;45 %;Loud", settings).foes
    assert (foe.sheet.scores, foe.notes) == ({"vigour": 8, "notes": 45}, "Loud")


def test_an_import_changes_only_what_its_columns_give():
    orc = merged_entry(D20.foes["orc"], read("Nom;PV\nOrque;22").foes[0])
    assert orc.sheet == D20.foes["orc"].sheet.but(fixed=D20.foes["orc"].sheet.fixed | {"hp": "22"})


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_column_of_a_template_has_a_label(template):
    columns = foe_columns("declared", game_content(template).settings)
    for language in LANGUAGES:
        assert all(translator_for(language).of(columns.label(one)) for one in columns.meanings)
