import json

import pytest

from rules.core.refusal import Refusal
from rules.games.registry import PLAYABLE
from tests.transfer.bestiary.test_stat_blocks import notices, read, scores

BITE = "Melee Weapon Attack: +4 to hit, one target. Hit: 6 (1d8 + 2) piercing damage."
TAGGED = "{@atk mw} {@hit 4} to hit, one target. {@h}6 ({@damage 1d8 + 2}) piercing damage."
HAG = {"full_hp": 31, "base_armour_class": 14, "strength": 15, "will": 12, "perception": 12} | {
    "attack_bonus": 4,
    "attack_dice": "1d8+2",
}
SHAPES = {
    "flat": {"Nom": "Hag", "PV": 3.1e1, "CA": "14", "FOR": 15, "SAG": 12, "Attaque": 4, "Dégâts": "1d8+2"},
    "improved initiative": {
        "Name": "Hag",
        "HP": {"Value": 31, "Notes": "(7d8)"},
        "AC": {"Value": 14, "Notes": ""},
        "Abilities": {"Str": 15, "Wis": 12},
        "Saves": [{"Name": "Dex", "Modifier": 5}],
        "Actions": [{"Name": "Bite", "Content": BITE}],
    },
    "5e api": {
        "name": "Hag",
        "armor_class": [{"type": "natural", "value": 14}],
        "hit_points": 31,
        "strength": 15,
        "wisdom": 12,
        "actions": [
            {"name": "Multiattack", "desc": "It bites twice."},
            {"name": "Bite", "attack_bonus": 4, "damage": [{"damage_dice": "1d8+2"}]},
        ],
    },
    "open5e 1": {
        "perception": 3,
        "name": "Hag",
        "armor_class": 14,
        "hit_points": 31,
        "strength": 15,
        "wisdom": 12,
        "skills": {"dexterity": 5},
        "reactions": None,
        "actions": [{"name": "Bite", "attack_bonus": 4, "damage_dice": "1d8", "damage_bonus": 2}],
    },
    "open5e 2": {
        "document": {"name": "A book"},
        "type": {"name": "Fey"},
        "name": "Hag",
        "armor_class": 14,
        "hit_points": 31,
        "modifiers": {"strength": 2},
        "saving_throws": {"wisdom": 1},
        "ability_scores": {"strength": 15, "wisdom": 12},
        "actions": [
            {
                "name": "Bite",
                "attacks": [
                    {"to_hit_mod": 4, "damage_die_count": 1, "damage_die_type": "D8", "damage_bonus": 2}
                ],
            }
        ],
    },
    "5etools": {
        "name": "Hag",
        "ac": [{"ac": 14, "from": ["{@item hide armor|phb}"]}],
        "hp": {"average": 31, "formula": "7d8"},
        "str": 15,
        "wis": 12,
        "save": {"dex": "+5"},
        "action": [{"name": "Bite", "entries": [TAGGED]}],
    },
    "foundry": {
        "name": "Hag",
        "prototypeToken": {"name": "Token"},
        "system": {
            "abilities": {"str": {"value": 15, "max": 20}, "wis": {"value": 12, "max": None}},
            "attributes": {"ac": {"flat": 14, "calc": "natural"}, "hp": {"value": 9, "max": 31}},
        },
        "items": [{"name": "Bite", "system": {"description": {"value": f"<p>{BITE}</p>"}}}],
    },
    "parts": {
        "info": {"name": "Hag"},
        "stats": {"hp": 5, "max_hp": 31, "armor": "hide", "ac": 14, "str": 15, "wis": 12},
        "attack": {"bonus": 4, "damage": "1d8+2"},
    },
}
WRAPPINGS = {
    "list": lambda one: [one],
    "alone": lambda one: one,
    "results": lambda one: {
        "count": 1,
        "_meta": {"sources": [{"name": "A"}, {"name": "B"}]},
        "results": [one],
    },
    "named": lambda one: {"name": "My book", "data": {"monsters": [one]}},
    "by id": lambda one: {"Creatures.1": json.dumps(one), "Settings": "{"},
    "groups": lambda one: [{"name": "Marsh", "creatures": [one]}],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_foe_however_it_is_wrapped(shape):
    for name, wrapped in WRAPPINGS.items():
        found = read(json.dumps(wrapped(SHAPES[shape]), indent=1))
        assert [(foe.name, scores(foe)) for foe in found.foes] == [("Hag", HAG)], (name, found.errors)


def test_shapes_may_be_mixed_and_written_one_on_each_line():
    lines = (json.dumps(one).replace("Hag", name) for name, one in SHAPES.items())
    assert [(foe.name, scores(foe)) for foe in read("\n".join(lines)).foes] == [
        (name, HAG) for name in SHAPES
    ]


def test_a_key_may_be_the_name_and_six_numbers_the_scores():
    found = read('{"Rat": {"hp": 2}, "Wolf": {"hp": 1.1E+01, "stats": [12, 15, 12, 3, 12, 6]}}')
    assert [(foe.name, foe.sheet.full_hp, foe.sheet.dexterity) for foe in found.foes] == [
        ("Rat", 2, 10),
        ("Wolf", 11, 15),
    ]


def test_actions_go_in_the_notes_and_other_keys_are_told():
    found = read(json.dumps(SHAPES["5etools"] | {"page": 12, "speed": {"walk": 30}}))
    assert found.foes[0].notes.splitlines() == [
        "Bite. Attack: +4 to hit, one target. Hit: 6 (1d8 + 2) piercing damage.",
        "ac: 14 (hide armor)",
        "hp: 31 (7d8)",
    ]
    assert notices(found) == "Columns not used: page and speed.walk."


@pytest.mark.parametrize("system", PLAYABLE)
def test_every_game_reads_every_shape(system):
    for shape in SHAPES.values():
        assert [foe.name for foe in read(json.dumps(shape), system).foes] == ["Hag"]


def test_long_notes_are_cut_and_an_error_is_no_text():
    found = read(json.dumps([{"name": "Rat", "hp": "#N/A", "notes": "x" * 20_000}]))
    assert (scores(found.foes[0]), len(found.foes[0].notes)) == ({}, 10_000)
    assert "its end is left out" in notices(found)
    assert "column hp: the cell holds a spreadsheet’s error" in notices(found)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"name": "Rat",\n"hp": }]', "Line 2, character 7"),
        ("[]", "no creature"),
        ('["Rat", "Wolf"]', "no creature"),
        ("[" * 100_000, "no creature"),
        (json.dumps([{"name": n, "hp": 1} for n in range(1001)]), "limit is 1000"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_list_of_creatures_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
