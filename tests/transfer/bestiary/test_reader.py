import pytest

from rules.core.refusal import Refusal
from rules.games.content import game_content
from tablee.campaign.commands.bestiary import ImportFoes
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for
from tablee.transfer.bestiary.reader import foe_columns, open_bestiary, read_bestiary
from tests.evening import CODED, in_coded_games
from tests.transfer.workbooks import workbook


def read(source, system="oltree"):
    return read_bestiary(*open_bestiary(source, system), system, game_content(system).settings)


def scores(foe):
    return foe.sheet.model_dump(mode="json", exclude_unset=True)


def notices(found):
    return [translator_for("en").of(notice) for notice in found.notices]


@pytest.mark.parametrize(
    ("system", "text", "expected"),
    [
        (
            "oltree",
            "C.A.;NOM;Des de vie;Points de vie (max);Exalté\n15 (cuir);Bête;4;22 (4d8+4);oui",
            {"full_hp": 22, "base_armour_class": 15, "hit_dice": 4, "exalted": True},
        ),
        (
            "aossyale",
            "Nom;Santé;Armure;Main;Défense;Bonus d'arme;Sbire\nBête;8;0;5;3;+2;x",
            {"full_health": 8, "armour": 0, "hand": 5, "defence": 3, "weapon_bonus": 2, "minion": True},
        ),
        (
            "praedonis",
            "Nom;AGI;INT;INTU;PV;Armure;Classe d'armes;Nature\nBête;3;1;4;9;2;crocs et griffes;CARNIVORE",
            {"agility": 3, "intellect": 1, "intuition": 4, "full_hp": 9, "armour": 2}
            | {"weapon_class": "natural", "nature": "carnivore"},
        ),
        (
            "runeterra",
            "name,hp,ac,str,dex,wis,to_hit,damage\nBête,22 (4d8+4),15,16 (+3),8,13,-1,5 (1d6 + 2) slashing",
            {"full_hp": 22, "base_armour_class": 15, "strength": 16, "dexterity": 8, "will": 13}
            | {"perception": 13, "attack_bonus": -1, "attack_dice": "1d6+2"},
        ),
        (
            "runeterra",
            "Nom\tVOL\tPER\tDégâts\nBête\t8\t14\t2d6+1",
            {"will": 8, "perception": 14, "attack_dice": "2d6+1"},
        ),
        (
            "soulstack",
            "Nom;Physique;Mental;Modificateur;Défense;Arme;Nature\nBête;4;1;−1;8;Matraque;mecanique",
            {"physique": 4, "mental": 1, "body_modifier": -1, "defence": 8}
            | {"weapon": "baton", "nature": "mechanical"},
        ),
    ],
)
def test_columns_feed_the_sheet_of_each_game(system, text, expected):
    (foe,) = read(text, system).foes
    assert (foe.name, scores(foe)) == ("Bête", expected)


@pytest.mark.parametrize("system", CODED)
def test_every_column_of_a_game_has_a_label_and_reads_back_a_shipped_foe(system):
    columns, foe = foe_columns(system), list(game_content(system).foes.values())[-1]
    values = foe.sheet.model_dump(mode="json")
    given = {one: fields[0] for one in columns.meanings if len(fields := columns.fields(one)) == 1}
    rows = [["name", *given], ["Bête", *(values[field] for field in given.values())]]
    assert scores(read(workbook(Foes=rows), system).foes[0]) == {one: values[one] for one in given.values()}
    for language in LANGUAGES:
        assert len({translator_for(language).of(columns.label(one)) for one in columns.meanings}) == len(
            columns.meanings
        )


def test_whatever_is_not_used_is_told():
    found = read("Nom;PV;Init;FP;Notes;\nLoup;6 (1d8+2);+2;1/4;Mord;gris\nRat;-;;0;;")
    assert [(foe.notes, foe.sheet.full_hp) for foe in found.foes] == [("Mord\nInit: +2", 6), ("", 5)]
    assert notices(found) == [
        "Columns not used: FP and F.",
        "Column Init: this game derives that score or does without it. It is kept in the notes.",
        "Armour class: with no column for it, each new foe gets 12.",
        "Row 2, column PV: the text beside the value is left out.",
        "Row 3, column PV: nothing is given, so a new foe gets the default.",
    ]


def test_what_a_game_derives_or_does_not_list_is_kept_in_the_notes():
    found = read("Nom;PV;Physique;Arme\nDrone;30;2;Scie", "soulstack")
    assert (scores(found.foes[0]), found.foes[0].notes) == ({"physique": 2}, "PV: 30\nArme: Scie")
    assert "Row 2, column Arme: that word is not in the game’s lists" in notices(found)[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Titre\nPV;CA\n6;12", "Row 2: no column holds the names"),
        ("Nom;PV;HP\nLoup;6;6", "Row 1: columns B (PV) and C (HP) give the same thing"),
        ("Nom;Sagesse;VOL\nLoup;6;6", "columns B (Sagesse) and C (VOL)"),
        ("Nom;Name\nLoup;Wolf", "columns A (Nom) and B (Name)"),
        ("Nom;PV\nLoup;6\n;4", "Row 3: the name is missing"),
        ("Nom;PV\nLoup;6\n\nLOUP ;4", "Row 4: 'LOUP' is already on row 2"),
        ("Nom;PV\n" + "o" * 81 + ";6", "Row 2: a name has at most 80"),
        ("Nom;PV\nLoup;6\nOurs;0", "Row 3, column PV: '0' is not between 1 and 999"),
        ("Nom;FOR\nLoup;+2", "Row 2, column FOR: '+2' is a bonus"),
        ("Nom;Dégâts\nLoup;1d6 ou 1d8", "Row 2, column Dégâts: '1d6 ou 1d8' is not one dice expression"),
        ("Nom;Notes;Description\nLoup" + (";" + "a" * 6000) * 2, "Row 2: the notes have more than 10000"),
    ],
    ids=lambda value: value[:20],
)
def test_one_fault_leaves_nothing_to_save(text, cause):
    found = read(text, "runeterra")
    assert found.foes == []
    assert cause in str(found.errors[0])


def test_every_faulty_row_is_told_at_once():
    errors = read("Nom;PV;Exalté\nLoup;six;\nRat;1;\nOurs;24;parfois").errors
    assert [translator_for("fr").refusal(error).replace("\xa0", " ") for error in errors] == [
        "Ligne 2, colonne PV : « six » n’est pas un nombre entier.",
        "Ligne 4, colonne Exalté : « parfois » n’est ni oui ni non.",
    ]


def test_an_import_is_one_secret_entry_and_one_undo(table):
    anne, before = table.join("Anne"), table.gm.view.bestiary
    entries, seen = len(table.gm.seat.journal(50)), anne.journal()
    order = ImportFoes(foes=read("Nom;PV\nloup;9\nWolf;7\nVouivre;40").foes)
    with pytest.raises(Refusal, match="cannot do that"):
        anne.do(order)
    after = table.gm.do(order).view.bestiary
    assert (after["wolf"].name, after["wolf"].sheet.full_hp) == (before["wolf"].name, 9)
    assert [foe.name for id_, foe in after.items() if id_ not in before] == ["Wolf", "Vouivre"]
    assert len(table.gm.seat.journal(50)) == entries + 1
    assert table.gm.journal().endswith("3 foes imported into the bestiary.")
    assert table.gm.undo().view.bestiary == before
    assert anne.journal() == seen


@in_coded_games
def test_an_imported_foe_can_fight_in_every_game(any_table):
    (foe,) = read("Name,HP,Armour,Notes\nGrumble,14,2,Bites", any_table.state.game.id).foes
    any_table.gm.do(ImportFoes(foes=(foe,)))
    any_table.restart()
    kept = list(any_table.gm.view.bestiary.values())[-1]
    assert kept == foe
    any_table.gm.add_foe(kept.name, kept.sheet)
    any_table.start_fight()
    assert any_table.active == "Grumble"


@pytest.mark.parametrize("dash", "-‐‑‒–—−")
def test_any_dash_in_a_formula_or_a_bonus_is_a_minus(dash):
    (foe,) = read(f"Nom;Attaque;Dégâts\nRat;{dash}2;1d8 {dash} 1", "runeterra").foes
    assert (scores(foe), foe.notes) == ({"attack_bonus": -2, "attack_dice": "1d8-1"}, "")


@pytest.mark.parametrize("damage", ["1d8 + FOR", "1d8 +1,5 feu", "1d8 x 2 feu", "FOR + 1d8", "1d8 2 feu"])
def test_a_formula_is_never_cut_short(damage):
    assert "not one dice expression" in str(read(f"Nom;Dégâts\nRat;{damage}", "runeterra").errors[0])


@pytest.mark.parametrize(
    ("system", "header", "cell"),
    [
        ("runeterra", "Dégâts", "5 (1d6 + 2) et poison"),
        ("oltree", "Exalté", "oui (la nuit)"),
        ("soulstack", "Arme", "Matraque (rouillée)"),
    ],
)
def test_a_cell_that_says_more_than_its_dice_or_its_word_is_kept_in_the_notes(system, header, cell):
    found = read(f"Nom;{header}\nRat;{cell}", system)
    assert (len(scores(found.foes[0])), found.foes[0].notes) == (1, f"{header}: {cell}")
    assert "kept whole in the notes" in notices(found)[-1]


@in_coded_games
def test_a_foe_that_is_imported_again_keeps_all_that_the_file_does_not_give(any_table):
    system, before = any_table.state.game.id, any_table.gm.view.bestiary
    header, field = ("Défense", "defence") if system == "soulstack" else ("PV", "full_hp")
    field = "full_health" if system == "aossyale" else field
    rows = "".join(f"\n{foe.name.fr};17;" for foe in before.values())
    after = any_table.gm.do(ImportFoes(foes=read(f"Nom;{header};CA{rows}", system).foes)).view.bestiary
    assert after == {key: foe.but(sheet=foe.sheet.but(**{field: 17})) for key, foe in before.items()}
