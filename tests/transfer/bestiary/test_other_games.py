"""Blocks and lists as other games and tools write them."""

import json
import textwrap

import pytest

from tests.transfer.bestiary.test_stat_blocks import notices, read, scores

FIELDS = "full_hp", "base_armour_class", "attack_bonus", "attack_dice", "strength"


def summary(text):
    found = read(text)
    assert not found.errors
    return [(foe.name, *map(scores(foe).get, FIELDS)) for foe in found.foes]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (
            "\nAC 7 [12], HD 2 (9hp), Att 1 × bite (1d4 + 1), THAC0 17 [+2], SV D12 W13 P14 B15 S16 (1)",
            (9, 12, 2, "1d4+1", None),
        ),
        (": AC 13 [6], HD 1 (4 hp), NA 1d8, Att sword (1d6)", (4, 13, None, "1d6", None)),
        (": AC 6/13, hp 4/9, spear (d6)", (9, 13, None, "d6", None)),
        (": HD 6; AC 4 [15]; Special: regenerates 3 hp/round.", (None, 15, None, None, None)),
        (": Init +2; Atk sword +5 melee (1d8); AC\n14; HD 4d6; hp 20; Act 1d20.", (20, 14, 5, "1d8", None)),
        ("\n4 HP, 1 Armor, 8 STR, 14 DEX, 8 WIL, spear (d6)", (4, None, None, "d6", 8)),
        (" : 7 points de vie, CA 15, +4 pour toucher, 1d6+2 dégâts", (7, 15, 4, "1d6+2", None)),
        (
            "\nNC 1\nFOR +1 DEX 0 CON +1* INT ‑4\nDEF 14 PV 9 Init 12\nMorsure +2 DM 1d6+1",
            (9, 14, 2, "1d6+1", 12),
        ),
        (
            " | NC 1/2\nAGI +1 | CON +1 | FOR -1 | PER +0\nDéfense 12 · Points de vigueur 9\nArc +2 · DM 1d8",
            (9, 12, 2, "1d8", 8),
        ),
        (
            "\nSTR 25 CON 65 SIZ 65 DEX 50\nAPP — POW 60 HP 13\nFight 40%, damage 1D6\nArmor: 2-point hide",
            (13, None, None, "1d6", None),
        ),
        (
            "\nHit Dice:\t2d8 (9 hp)\nArmor Class:\t14\nBase Attack:\t+1\nAttack:\tBite +3 (1d6+1)",
            (9, 14, 3, "1d6+1", None),
        ),
        ("\nAC 12\nHP 11\nSTR DEX CON\n+2 (14) +2 (15) -4 (3)", (11, 12, None, None, 14)),
        ("\nAC 12\nHP 11\nShriek. If light comes at it, it wails 1d4 turns.", (11, 12, None, None, None)),
        (
            "\nAC 12\nHP 11\nStaff. +2 to hit (+4 to hit with its charm). Hit: 3 (1d6) damage.",
            (11, 12, 2, "1d6", None),
        ),
    ],
)
def test_a_block_of_another_game(rest, expected):
    assert summary(f"Toad{rest}") == [("Toad", *expected)]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Toad\nFOR +1 DEX +0 CON -1\nPV 9", "Row 1: the abilities are modifiers"),
        ("Toad\nSTR 80 CON 65 DEX 15\nHP 9", "Row 1: the abilities are out of 100"),
        ("Toad\nHP 9\nArmor: 2", "Row 1: so low an armour is no armour class"),
        ("Toad: AC 6, HD 1, hp 4", "Row 1: the armour class is under 10"),
    ],
)
def test_what_is_assumed_about_another_game_is_told(text, notice):
    assert notice in notices(read(text))


def test_an_ability_is_not_taken_for_a_skill_that_begins_like_it():
    (foe,) = read("Toad\nSTR 80 INT 50\nHP 9", "percentile").foes
    assert foe.sheet.scores == {}


@pytest.mark.parametrize("width", range(30, 70))
def test_a_wrapped_sentence_begins_no_foe(width):
    lines = [
        "Well lurker",
        "AC 14",
        "HP 30",
        "Ropes. It has four ropes. Each rope can be cut (AC 12; 5 hit points; immune to fire).",
        "Actions",
        "Drag. If the thing that it pulls is a creature, it must win a contest or fall in.",
        "Bite. Melee Weapon Attack: +4 to hit. Hit: 6 (1d8 + 2) damage.",
    ]
    text = "\n".join(textwrap.fill(line, width) for line in lines)
    assert summary(text) == [("Well lurker", 30, 14, 4, "1d8+2", None)]


def test_a_block_in_yaml_is_one_foe():
    text = """```statblock
name: "Toad"
ac: 12
hp: 11
stats: [14, 15, 12, 3, 12, 6]
saves:
  - strength: 4
actions:
  - name: Bite
    desc: "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) damage."
```"""
    assert summary(text) == [("Toad", 11, 12, 4, "1d6+2", 14)]


@pytest.mark.parametrize(
    "text",
    [
        "1. Wolf : PV 11, CA 13\n2. Brown bear : PV 34, CA 11",
        "Nom\tWolf\tBrown bear\nPV\t11\t34\nCA\t13\t11",
        "Nom PV CA\nWolf 11 13\nBrown bear 34 11",
        "# Foes\n\nNom | PV | CA\n--- | --- | ---\n**Wolf** | 11 | 13\nBrown bear | 34 | 11",
        "```csv\nName,HP,AC\nWolf,11,13\nBrown bear,34,11\n```",
        'Here:\n```json\n[{"name":"Wolf","hp":11,"ac":13}, {"name":"Brown bear","hp":34,"ac":11}]\n```',
        '{"name": "Wolf", "hp": 11, "ac": "6 [13]"},\n{"name": "Brown bear", "hp": 34, "ac": 8, "aac": 11},',
        '// Foes\n[{"name":"Wolf", "hp":11, "ac":13},\n  // Rare\n{"name":"Brown bear", "hp":34, "ac":11}]',
        '[["Name", "HP", "AC"], ["Wolf", 11, 13], ["Brown bear", 34, 11]]',
        '{"name": ["Wolf", "Brown bear"], "hp": [11, 34], "ac": [13, 11]}',
        '{"name": {"0": "Wolf", "1": "Brown bear"}, "hp": {"0": 11, "1": 34}, "ac": {"0": 13, "1": 11}}',
    ],
)
def test_a_list_is_the_same_in_any_layout(text):
    assert [one[:3] for one in summary(text)] == [("Wolf", 11, 13), ("Brown bear", 34, 11)]


def actor(armour_class, *items):
    abilities = {"str": {"value": 14}, "dex": {"value": 18}}
    system = {"abilities": abilities, "attributes": {"ac": armour_class, "hp": {"max": 9}}}
    return {"system": system | {"details": {"cr": 5}}, "items": items}


def item(kind, **system):
    return {"name": "Thing", "type": kind, "system": system}


@pytest.mark.parametrize(
    ("creature", "expected"),
    [
        (
            actor(
                {"calc": "default", "flat": 20},
                item("equipment", equipped=True, armor={"value": 13, "dex": 2}, type={"value": "medium"}),
                item("equipment", equipped=True, armor={"value": 2, "type": "shield"}),
                item("equipment", equipped=False, armor={"value": 18, "type": "heavy"}),
                item("spell", damage={"parts": [["8d6", "fire"]]}),
                item("weapon", actionType="mwak", damage={"parts": [["1d6 + @mod", "piercing"]]}),
            ),
            (9, 17, 5, "1d6+2", 14),
        ),
        (
            actor(
                {"calc": "default"},
                item("weapon", properties=["fin"], damage={"base": {"number": 2, "denomination": 4}}),
            ),
            (9, 14, 7, "2d4+4", 14),
        ),
        (actor({"calc": "custom", "flat": 3}), (9, None, None, None, 14)),
        (
            {"attribs": [{"name": "hp", "current": 5, "max": 9}, {"name": "npc_ac", "current": "13"}]},
            (9, 13, None, None, None),
        ),
        (
            {"averageHitPoints": 9, "stats": [{"value": score} for score in (8, 9, 9, 9, 9, 9)]},
            (9, None, None, None, 8),
        ),
        (
            {"ability_score_strength": 8, "actions_json": '[{"desc": "+2 to hit. Hit: 2 (1d4)"}]'},
            (None, None, 2, "1d4", 8),
        ),
        (
            {"hp": 9, "attacks": [{"hit": "+2", "damage": {"count": 2, "sides": 6, "modifier": 1}}]},
            (9, None, 2, "2d6+1", None),
        ),
        (
            {"hp": 9, "attack": {"modifier": 2, "damage": {"dice": "1d6", "bonus": 1}}},
            (9, None, 2, "1d6+1", None),
        ),
        ({"hp": 9, "attacks": ["Bite 1d6+1"]}, (9, None, None, "1d6+1", None)),
    ],
)
def test_a_creature_of_another_tool(creature, expected):
    assert summary(json.dumps([{"name": "Toad"} | creature, None])) == [("Toad", *expected)]


def test_a_copy_gets_the_scores_of_its_model():
    creatures = [{"name": "Toad", "hp": 9, "ac": [12]}, {"name": "King", "_copy": {"name": "Toad"}, "hp": 40}]
    assert summary(json.dumps({"monster": creatures}))[1][:3] == ("King", 40, 12)


def test_a_long_list_is_read_without_its_few_faulty_creatures():
    faulty = [{"name": "Rat 0", "hp": 5}, {"name": "Spirit", "hp": {"special": "half its summoner's"}}]
    rats = [{"name": f"Rat {number}", "hp": 2} for number in range(21)]
    found = read(json.dumps(rats + faulty))
    assert [(foe.name, foe.sheet.full_hp) for foe in found.foes] == [(rat["name"], 2) for rat in rats]
    assert "22 (Rat 0), 23 (Spirit)" in notices(found)
    assert len(read(json.dumps(rats[:3] + faulty)).errors) == 2


def test_a_table_whose_notes_hold_a_code_fence_is_still_a_table():
    text = 'Name,HP,Notes\nWolf,11,"Its cub:\n```\n[[1d4]] hp\n```\n"'
    assert summary(text) == [("Wolf", 11, None, None, None, None)]
