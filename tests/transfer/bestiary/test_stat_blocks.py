import pytest

from rules.games.content import game_content
from rules.games.registry import PLAYABLE
from tablee.text.translator import translator_for
from tablee.transfer.bestiary.reader import open_bestiary, read_bestiary

FRENCH = """Chien de suie
Bête de taille M, non alignée
Classe d'armure 13 (armure naturelle)
Points de vie 19 (3d8 + 6)
Vitesse 12 m
FOR DEX CON INT SAG CHA
14 (+2) 13 (+1) 15 (+2) 3 (−4) 12 (+1) 6 (−2)
Jets de sauvegarde Dex +5,
Con +4
Sens vision dans le noir 18 m,
Perception 11
Actions
Morsure. +4 au toucher, une cible. Touché : 6 (1d8 + 2)
dégâts perforants."""

SITE = """Soot hound
Medium beast, unaligned

Armor Class
13 (natural armor)
Hit Points 19 (3d8 + 6)
Speed 40 ft.
STR
14 (+2)
DEX
13
(+1)
CON
15 (+2)
INT
3 (-4)
WIS
12 (+1)
CHA
6 (-2)
Challenge 1 (200 XP)
Embers. It knows one charm (DC 11, +6 to hit with spell attacks) that deals 3d6 damage.
Actions
Cinder Net. Ranged Weapon Attack: +7 to hit, one target. Hit: The target is caught. The net can be
cut (AC 10; hp 5; immune to fire). A second net has
AC 11, hp 6.
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one
target. Hit: 6 (1d8 +
2) piercing damage plus 3 (1d6) fire damage."""

MARKDOWN = """___
> ## Soot hound
>*Medium beast, unaligned*
> ___
> - **Armor Class** 13
> - **Hit Points** :: 19 (3d8 + 6)
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|14 (+2)|13 (+1)|15 (+2)|3 (-4)|12 (+1)|6 (-2)|
> ### Actions
> ***Bite.*** *Melee Weapon Attack:* +4 to hit, one target. *Hit:* 6 (1d8 + 2) piercing damage."""

REVISED = """Soot hound
Medium Beast, Unaligned
AC 13 Initiative +1 (11)
HP 19 (3d8 + 6)
MOD SAVE MOD SAVE MOD SAVE
Str 14 +2 +2 Dex 13 +1 +3 Con 15 +2 +2
Int 3 −4 −4 Wis 12 +1 +1 Cha 6 −2 −2
Actions
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 6 (1d8 + 2) Piercing damage."""

COLUMN = """Nom : Chien de suie
CA : 13
PV : 19
Force : 14
Dextérité : 13
Constitution : 15
Intelligence : 3
Sagesse : 12
Charisme : 6
Attaque : morsure +4 (1d8+2)"""

CELLS = "Nom\tChien de suie\nCA\t13\nPV\t1.9E+01\n"
CELLS += "FOR\nDEX\nCON\nINT\nSAG\nCHA\n14\n13\n15\n3\n12\n6\nAttaque\t+4\nDégâts\t1d8+2"
ONE_LINE = "Soot hound (2): AC 13, 19 hp, Str 14, Dex 13, Con 15, Int 3, Wis 12, Cha 6, Atk bite +4 (1d8+2)"
BLOCKS = {
    "french": FRENCH,
    "site": SITE,
    "markdown": MARKDOWN,
    "revised": REVISED,
    "column": COLUMN,
    "cells": CELLS,
    "line": ONE_LINE,
}
HOUND = {"full_hp": 19, "base_armour_class": 13, "attack_bonus": 4, "attack_dice": "1d8+2"} | {
    "strength": 14,
    "dexterity": 13,
    "constitution": 15,
    "intelligence": 3,
    "will": 12,
    "perception": 12,
    "charisma": 6,
}


def read(source, system="runeterra"):
    content = game_content(system)
    return read_bestiary(
        *open_bestiary(source, content.system, content.settings), content.system, content.settings
    )


def scores(foe):
    return foe.sheet.model_dump(mode="json", exclude_unset=True)


def notices(found):
    return "\n".join(map(translator_for("en").of, found.notices))


@pytest.mark.parametrize("layout", BLOCKS)
def test_a_block_gives_the_same_foe_in_any_layout(layout):
    found = read(BLOCKS[layout].replace("\n", "\r\n").encode("utf-16"))
    assert not found.errors
    (foe,) = found.foes
    assert foe.name in ("Chien de suie", "Soot hound")
    assert scores(foe) == HOUND


@pytest.mark.parametrize(
    "text",
    [
        " ".join(FRENCH.split()),
        "Chien de suie\nCA\tPV\tVitesse\n13 (cuir)\t19\t12 m\nMorsure : +4, 1d8+2",
        "| Nom | PV | CA | Dégâts |\n|---|:-:|---|---|\n| Chien de suie | 19 | 13 | 1d8+2 |",
    ],
    ids=["no line breaks", "two rows", "markdown table"],
)
def test_other_ways_to_paste_a_foe(text):
    (foe,) = read(text).foes
    found = foe.name, foe.sheet.full_hp, foe.sheet.base_armour_class, foe.sheet.attack_dice
    assert found == ("Chien de suie", 19, 13, "1d8+2")


def test_the_rest_of_a_block_is_in_the_notes():
    found = read(FRENCH)
    taken = "Chien", "Classe", "Points", "FOR", "14 ("
    rest = [line for line in FRENCH.splitlines() if not line.startswith(taken)]
    details = ["Classe d'armure: 13 (armure naturelle)", "Points de vie: 19 (3d8 + 6)"]
    assert found.foes[0].notes.splitlines() == rest + details
    assert not found.notices


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("first", BLOCKS)
def test_each_block_of_a_paste_is_a_foe_with_its_own_notes(first, between):
    alone = read(BLOCKS[first]).foes[0]
    for second in BLOCKS.values():
        other = second.replace("Chien de suie", "Autre").replace("Soot hound", "Autre")
        found = read(BLOCKS[first] + between + other)
        assert [(foe.name, scores(foe)) for foe in found.foes] == [(alone.name, HOUND), ("Autre", HOUND)], (
            other
        )
        assert found.foes[0].notes == alone.notes


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Bog orc: AC 6 [13], HD 1+1* (5hp), Att 1 × club (1d6), THAC0 18 [+1], ML 8", (13, 5, 1, "1d6", 1)),
        ("Bog orc (AC 12; MV 9; HD 2; hp 7; #AT 1; D 2-8; AL CE)", (12, 7, None, "2d4", 2)),
        (
            "Bog orc\nIt sleeps in peat.\nAC 7 [12], HD 2 (9hp), Att 2 × claw\n(1d4), ML 8",
            (12, 9, None, "1d4", 2),
        ),
        ("Bog orc — DV 3, PV 14, CA 14, Att. hache +3 (1d8+1), Moral 9", (14, 14, 3, "1d8+1", 3)),
        ("Bog orc. Init +1; Atk spear +2 melee (1d8); AC 11; HD 2d8+2; hp 11", (11, 11, 2, "1d8", 2)),
        (
            "Bog orc\nArmor Class: 14\nHit Dice: 2\nHP: 2d8 (9)\nAttacks: 1 axe\nDamage: 2-7",
            (14, 9, None, "1d6+1", 2),
        ),
    ],
)
def test_an_old_school_block(line, expected):
    (foe,), (patrolled,) = read(line).foes, read(line, "oltree").foes
    fields = "base_armour_class", "full_hp", "attack_bonus", "attack_dice"
    assert (foe.name, *map(scores(foe).get, fields), patrolled.sheet.hit_dice) == ("Bog orc", *expected)


@pytest.mark.parametrize("system", PLAYABLE)
def test_every_game_takes_what_fits_and_keeps_the_rest(system):
    (foe,) = read(FRENCH, system).foes
    assert foe.name == "Chien de suie"
    assert all(text in foe.notes for text in ("19 (3d8 + 6)", "1d8 + 2", "13 (armure naturelle)"))


def test_a_value_that_does_not_fit_is_told_and_an_attack_is_no_pool_of_dice():
    found = read(FRENCH, "aossyale")
    assert scores(found.foes[0]) == {"full_health": 19}
    assert "column Classe d'armure: that value does not fit" in notices(found)


def test_a_declared_game_takes_the_attack_and_the_modifiers():
    (foe,) = read(FRENCH, "d20").foes
    assert foe.sheet.fixed == {"hp": "19", "defence": "13", "attack": "4", "damage": "1d8+2"}
    assert foe.sheet.scores == {"might": 2}


def test_blocks_may_use_a_games_own_scores():
    found = read(
        "Bestiaire\n\nDrone\nPhysique 2, Mental 1\nArme : Matraque\n\nGarde : Physique 4, Mental 3",
        "soulstack",
    )
    assert [(foe.name, scores(foe)) for foe in found.foes] == [
        ("Drone", {"physique": 2, "mental": 1, "weapon": "baton"}),
        ("Garde", {"physique": 4, "mental": 3}),
    ]
    assert "from line 1: Bestiaire" in notices(found)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("CA 13\nPV 19", "Row 1: the name is missing"),
        ("Rat\nPV 4\n\nCA 13\nPV 19", "Row 4: the name is missing"),
        ("Rat\nCA 13\nPV 2d8", "'2d8' is not a whole number"),
        ("Rat: CA 13, PV 4\nRat: CA 12, PV 5", "Row 2: 'Rat' is already on row 1"),
    ],
)
def test_a_block_with_no_name_or_no_usable_health_is_refused(text, cause):
    assert cause in str(read(text).errors[0])


def test_a_table_whose_notes_hold_scores_is_still_a_table():
    (foe,) = read("Nom;PV;Notes\nLoup;6;Son petit : CA 11, PV 2").foes
    assert (foe.name, scores(foe)) == ("Loup", {"full_hp": 6})
