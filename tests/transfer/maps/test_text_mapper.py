from pathlib import Path

import pytest

from rules.core.refusal import Refusal
from rules.world.hexes import MOST_HEXES
from tablee.text.translator import translator_for
from tablee.transfer.maps.text_mapper import custom_word, map_text, read_map

VALLEY = Path(__file__).parents[1] / "samples" / "valley.txt"


def hexes(found):
    return {one.spot.label: (one.terrain, one.landmark, one.name) for one in found.rows}


def notices(found):
    return "\n".join(map(translator_for("en").of, found.notices))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_valley(encoding):
    found = read_map(map_text(VALLEY.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)))
    assert hexes(found) == {
        "0101": ("forest", None, "Bois des Pendus"),
        "0102": ("swamp", None, "Étang d'Œil-Noir"),
        "0201": ("plains", None, None),
        "0202": ("hills", "tower", "Fortin"),
        "0301": ("water", "ruins", "Temple englouti"),
        "0302": ("mountains", None, None),
        "-0100": ("desert", None, None),
    }
    assert [(way.kind, way.name, way.waypoints) for way in found.ways] == [
        ("trail", "", ((1, 1), (2, 2), (3, 2))),
        ("river", "La Sombre", ((3, 1), (1, 2))),
        ("road", "", ((-1, 0), (-1, -1))),
    ]
    assert notices(found).startswith("Line 10 is skipped")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("dark-green", ("forest", None, None)),
        ("mountain green", ("mountains", None, None)),
        ("light-grey fir-hill large-town", ("hills", "town", None)),
        ("soil swamp2 cliff3 keep", ("swamp", "castle", None)),
        ("Forêt Château « Le Guet »", ("forest", "castle", "Le Guet")),
        ("white glacier", ("glacier", None, None)),
        ("green forest Lac", ("forest", "Lac", None)),
        ("green forest Île", ("forest", "Île", None)),
        ("Semi-desert", ("Semi-desert", None, None)),
        ("green ruins(old)", ("forest", "ruins(old)", None)),
        ('sand "Sel &amp; Fer, R&D &copy &quot;1&#8221;"', ("desert", None, 'Sel & Fer, R&D &copy "1”')),
        ("green inn", ("forest", "inn", None)),
        ("salt_flats obelisk", ("salt flats", "obelisk", None)),
        (
            'village "Puits #3, river road” 20 rotate(30) # a remark',
            (None, "village", "Puits #3, river road"),
        ),
        ('trees "Nord"\n0101 fir "Sud"', ("forest", None, "Nord / Sud")),
        ("", (None, None, None)),
    ],
)
def test_words_are_colours_terrains_and_places(line, expected):
    assert hexes(read_map(f"0101 {line}")) == {"0101": expected}


def test_coordinates_may_be_dotted_negative_or_have_a_level():
    found = read_map("100.101 sand\n-01.-120 sand\n00-03 sand\n020200 sand\n020201 cave\n99.05-100.-05 road")
    assert list(hexes(found)) == ["100.101", "-01.-120", "00-03", "0202"]
    assert found.ways[0].waypoints == ((99, 5), (100, -5))
    assert notices(found) == "Line 5 is skipped: it is on another level of the map."


def test_includes_and_drawings_are_skipped_without_being_shown():
    lines = [
        "include https://example.org/tiles.txt",
        '<g id="x"><script>1</script></g>',
        "fir path M 0,0 L 9,9",
    ]
    found = read_map("\n".join([*lines, "0101 forest hill arrow1", "0101-0102 border"]))
    assert notices(found).splitlines() == [
        "Lines 1, 2, 3 are skipped: they include files, or hold drawing instructions or other text.",
        "Line 5 is skipped: that path is no river, road or trail.",
        "A hex has one terrain and one landmark, and a path one kind. Words left out: forest, arrow.",
    ]


@pytest.mark.parametrize(
    ("text", "is_map"),
    [
        ("# Hex, terrain\n0101 forest", True),
        ('0101\tforest\t"Bois"', True),
        ("Hex\tTerrain\n0101\tforest", False),
        ("0101\tForêt\tBois", False),
        ("2026 en patrouille\nOù;Quoi\n0101;Bois\n0102;Gué", False),
    ],
)
def test_a_map_is_told_from_a_table(text, is_map):
    assert (map_text(text) is not None) is is_map


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("101 forest", "'101' is neither a hex"),
        ("0101-02 river", "'0101-02' is neither a hex"),
        ('0102 forest "Bois', "never closed"),
        ("0102 forest <b>", "takes only words"),
        ("1000.01 forest", "too far"),
        (f'0102 "{"a" * 301}"', "too long"),
        ("0101-" * 1000 + "0102 river", "too long"),
    ],
)
def test_a_faulty_line_is_named_and_gives_no_hex(line, cause):
    found = read_map(f"0101 forest\n{line}")
    assert cause in str(found.errors[0])
    assert (found.errors[0].values["row"], found.rows) == (2, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: "".join(f"{n // 200}.{n % 200}\n" for n in range(MOST_HEXES + 1)), "at most 20000 hexes"),
        (lambda: "0101-0102 river\n" * 5001, "rivers and roads"),
        (lambda: "-999.00-999.00 road\n" * 30, "cross at most"),
        (lambda: "0101 sand" + "\n" * 100_000, "too many rows"),
        (lambda: "0101-0102 border", "nothing to import"),
    ],
)
def test_a_map_past_the_limits_or_empty_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_map(text())


def test_other_labels_and_a_path_s_other_words_are_not_left_out_in_silence():
    found = read_map('0101 forest owner="Bob"\n0101-0102 river frozen')
    assert "Line 1: of the labels" in notices(found)
    assert "Words left out: frozen." in notices(found)


@pytest.mark.parametrize(
    ("path", "course"),
    [
        ("0101-0301", "0101 0201 0301"),
        ("0201-0401", "0201 0301 0401"),
        ("0101-0305", "0101 0102 0103 0203 0304 0305"),
    ],
)
def test_a_path_steps_to_the_neighbour_nearest_its_goal(path, course):
    assert " ".join(spot.label for spot in read_map(f"{path} road").ways[0].course) == course


def test_a_custom_word_can_be_linked_to_in_an_svg():
    word = custom_word("terrain", "Sel & ~41")
    assert word == "terrain:Sel_~26_~7E41"
    found = read_map(f"0101 {word}\n0102 terrain:Sel_%26_Fer")
    assert [row.terrain for row in found.rows] == ["Sel & ~41", "Sel & Fer"]
