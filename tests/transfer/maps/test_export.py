"""Notebooks and maps going into a campaign, and out again."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from rules.actions.maps import Paint
from rules.actions.notebook import ImportHexes, NotebookRow
from rules.world.hexes import FIRST_MAP, LANDMARKS, TERRAINS, HexCoord, MapPath, Visibility
from tablee.text.translator import translator_for
from tablee.transfer.maps.export import notebook_lines, text_mapper_file
from tablee.transfer.maps.notebook import open_notebook, read_notebook
from tablee.transfer.maps.text_mapper import map_text, read_map
from tablee.transfer.spreadsheets.writer import csv_file, xlsx_file

TYPED = "**Bob** <b> ![x](y) :red[z] $1$ =1+1 '; --"
JOTTINGS = (
    NotebookRow(
        spot=HexCoord(-1, 0),
        terrain="Terres brûlées",
        landmark="Vieux moulin",
        name='Le "Géant"',
        notes="3/6",
    ),
    NotebookRow(
        spot=HexCoord(1, 1), terrain="forest", name=TYPED, cards=3, notes="=péage\n- 2 RI", secret="@Liche"
    ),
    NotebookRow(
        spot=HexCoord(1, 2),
        terrain="hills",
        landmark="tower",
        name="Guet",
        notes="Vide",
        sight=Visibility.SEEN,
    ),
    NotebookRow(spot=HexCoord(100, 10), terrain="swamp", name="Antre", sight=Visibility.UNKNOWN),
)
WAYS = (
    MapPath(kind="river", name="La Sombre", waypoints=(HexCoord(-1, 0), HexCoord(-1, -1))),
    MapPath(kind="road", name="Voie perdue", waypoints=(HexCoord(99, -5), HexCoord(100, 10))),
)


def newest(table):
    return list(table.world.maps)[-1]


def taken_in(table, found, into=None, **options):
    assert not found.errors
    table.gm.do(ImportHexes(into=into, rows=found.rows, ways=found.ways, **options))
    return table.gm.seat.maps_view.map_view(newest(table) if into is None else into)


def notebook(source):
    return read_notebook(*open_notebook(source))


@pytest.fixture
def chart(table):
    table.gm.do(ImportHexes(into=None, name="Marches", rows=JOTTINGS, ways=WAYS, sight=Visibility.VISITED))
    return table.gm.seat.maps_view.map_view(newest(table))


def test_the_gm_s_notebook_comes_back_unchanged(table, chart):
    for reader in map(translator_for, ("fr", "en")):
        lines = list(notebook_lines(chart, is_gm=True))
        for file in csv_file(lines, reader), xlsx_file(lines, reader, "Carnet"):
            assert taken_in(table, notebook(file)).hexes == chart.hexes


def test_a_map_comes_back_with_its_terrains_places_names_and_ways(table, chart):
    again = taken_in(table, read_map(map_text(text_mapper_file(chart))))
    assert [(one.spot, one.terrain, one.landmark, one.name) for one in again.hexes.values()] == [
        (one.spot, one.terrain, one.landmark, one.name) for one in chart.hexes.values()
    ]
    assert tuple(again.ways.values()) == WAYS
    assert {one.sight for one in again.hexes.values()} == {Visibility.UNKNOWN}
    assert taken_in(table, read_map(map_text(text_mapper_file(chart))), into=again.id).ways == again.ways


def test_a_player_s_files_hold_only_what_the_party_knows_and_harm_nothing(table, chart):
    seen = table.join("Anne").seat.maps_view.map_view(chart.id)
    file = csv_file(notebook_lines(seen, is_gm=False), translator_for("fr"))
    for text in file.decode(), text_mapper_file(seen).decode():
        assert "Bob" in text
        assert "0102" in text
        assert not [
            one for one in ("Liche", "MJ", "Guet", "Vide", "100.10", "Antre", "perdue") if one in text
        ]
    assert taken_in(table, notebook(file), into=chart.id).hexes == chart.hexes


def test_what_a_file_lacks_is_left_alone_unless_its_empty_cells_are_to_erase(table, chart):
    found, before = notebook("Hex;Nom;Notes\n101;Bois;"), chart.hexes["0101"]
    assert taken_in(table, found, chart.id).hexes["0101"] == before._replace(name="Bois")
    erased = taken_in(table, found, chart.id, erasing=found.columns).hexes["0101"]
    assert erased == before._replace(name="Bois", notes="")


def test_the_party_s_hex_stays_visited_and_one_undo_takes_an_import_back(any_table):
    table, before = any_table, any_table.world
    found = notebook(f"Hex;Nom;Exploration\n{before.party.position};Ici;inconnu\n5050;Loin;")
    hexes = taken_in(table, found, FIRST_MAP, sight=Visibility.SEEN).hexes
    assert (hexes[before.party.position].sight, hexes["5050"].sight) == (Visibility.VISITED, Visibility.SEEN)
    table.gm.undo()
    assert table.world == before


def test_a_map_under_fog_leaves_no_trace_for_a_player_who_cannot_import(table):
    anne = table.join("Anne")
    taken_in(table, read_map("0101 forest"), name="Enfers")
    assert "Enfers" in table.gm.journal()
    assert "Enfers" not in anne.journal() + str(anne.seat.maps_view.maps)
    with pytest.raises(ValueError, match="cannot do that"):
        anne.do(ImportHexes(into=FIRST_MAP, rows=JOTTINGS))


def test_a_map_of_a_hundred_by_a_hundred_is_taken_in(table):
    text = "\n".join(f"{col:02d}.{row:02d} green fir" for col in range(1, 101) for row in range(1, 101))
    assert len(taken_in(table, read_map(text)).hexes) == 10_000


def exported(table, *rows, ways=()):
    table.gm.do(ImportHexes(into=None, rows=rows, ways=ways))
    return text_mapper_file(table.gm.seat.maps_view.map_view(newest(table))).decode()


def test_the_table_s_own_terrains_and_landmarks_come_back_as_what_they_were(table):
    own = [
        "Lac",
        "Volcan",
        "Île",
        "Semi-desert",
        "city",
        "green",
        "12",
        "left",
        'a_b (c) "d" #<&>=%20',
        "=" * 300,
    ]
    pairs = [
        *(("forest", word) for word in (*own, *LANDMARKS)),
        *((word, None) for word in (*own, *TERRAINS)),
    ]
    rows = [NotebookRow(spot=HexCoord(1, n), terrain=one, landmark=two) for n, (one, two) in enumerate(pairs)]
    assert read_map(map_text(exported(table, *rows))).rows == rows


def test_each_word_that_the_tile_set_lacks_has_a_style(table):
    places = (
        NotebookRow(spot=HexCoord(1, n), landmark=one) for n, one in enumerate((*LANDMARKS, "Vieux moulin"))
    )
    lines = [line.split() for line in exported(table, *places, ways=WAYS).splitlines()]
    drawn = {line[3] for line in lines if line[1] == "light-green"}
    shaped = {line[0] for line in lines if line[1] == "path" and line[2].startswith("M")}
    assert (len(drawn), drawn - shaped) == (11, {"village", "town", "castle", "tower", "shrine"})
    assert 'fill="none"' in next(line for line in lines if line[:3] == ["road", "path", "attributes"])


def test_a_label_is_escaped_and_a_far_path_has_its_level(table):
    name = 'Sel & Fer <b> “Le "Guet"” &amp;'
    text = exported(table, NotebookRow(spot=HexCoord(1, 1), name=f"{name}\ufffe!"), ways=WAYS)
    (label,) = re.findall('["“]([^"”]+)["”]', text.splitlines()[0])
    assert fromstring(f"<text>{label}</text>").text == read_map(text).rows[0].name == f"{name} !"
    assert '99.-05.00-100.10.00 road "Voie perdue"' in text.splitlines()


def test_a_notebook_reveals_no_landmark_that_the_map_had_of_its_own(table, anne):
    table.gm.do(Paint(map=FIRST_MAP, spots=(HexCoord(1, 1), HexCoord(1, 2)), landmark="ruins"))
    taken_in(
        table,
        notebook("Hex;Nom;Repère;Notes\n0101;;;Un gué\n0102;Le Guet;Tour;Vide"),
        FIRST_MAP,
        sight=Visibility.VISITED,
    )
    seen = [(one.sight, one.landmark) for one in map(anne.seat.map.hexes.get, ("0101", "0102"))]
    assert seen == [(Visibility.SEEN, ""), (Visibility.VISITED, "tower")]
