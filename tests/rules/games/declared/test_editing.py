"""Renaming, removing and merging the parts of a game file."""

import pytest

from rules.games.declared.editing.comments import rewritten
from rules.games.declared.editing.merging import are_the_same, merged
from rules.games.declared.editing.references import declared_things, new_key
from rules.games.declared.editing.removing import removal_of, with_thing_back, without_thing
from rules.games.declared.editing.renaming import renamed
from rules.games.declared.editing.tables import moved, value_at, with_value
from rules.games.declared.game_file import tables_of
from rules.games.declared.history import Rename
from rules.games.declared.mistakes import checked
from rules.games.declared.templates import TEMPLATES, template_source

D20 = tables_of(template_source("d20"))


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_key_of_a_template_can_be_renamed_and_renamed_back(template):
    tables = tables_of(template_source(template))
    paths = sorted(declared_things(tables), key=len, reverse=True)
    renames = [Rename(table=path[:-1], old=path[-1], new=f"{path[-1]}_2") for path in paths]
    changed = renamed(tables, renames)
    assert checked(changed)[1] == []
    assert all(path[-1].endswith("_2") for path in declared_things(changed))
    back = [one.but(old=one.new, new=one.old) for one in reversed(renames)]
    assert are_the_same(renamed(changed, back), tables)


def test_a_rename_spares_what_only_looks_like_it():
    tables = tables_of("""
        name = "x"
        scores = { luck = {}, lucky = {} }
        lists.charm.fields = { luck = 1 }
        derived.all.formula = "@luck + @lucky + @charm.luck +"
        rolls.try = { parameters = { luck = 0 }, dice = { d = "1d6 + @luck" }, sheet = { luck = "@luck" } }
        actions.hex.when = "@target.luck > 0"
    """)
    changed = renamed(tables, [Rename(table=("scores",), old="luck", new="fate")])
    assert list(changed["scores"]) == ["fate", "lucky"]
    assert changed["derived"]["all"]["formula"] == "@fate + @lucky + @charm.luck +"
    assert changed["rolls"]["try"] == tables["rolls"]["try"] | {"sheet": {"luck": "@fate"}}
    assert changed["actions"]["hex"]["when"] == "@target.fate > 0"


@pytest.mark.parametrize(
    "path",
    [("scores", "agility"), ("gauges", "mana"), ("lists", "weapon", "entries", "sword"), ("rolls", "check")],
)
def test_what_is_removed_comes_back_with_its_place_and_its_mentions(path):
    without = without_thing(D20, path)
    assert {one.refusal.code for one in checked(without)[1]} <= {"unknown_name", "declared.none_declared"}
    back = with_thing_back(without, removal_of(D20, path))
    assert back == D20
    assert list(value_at(back, path[:-1])) == list(value_at(D20, path[:-1]))


def test_a_new_key_resembles_the_name_and_is_free():
    names = "Points de vie", "Cœur !", "HP", "Level", "2 mains", "力"
    keys = [new_key(D20, ("scores",), name) for name in names]
    assert keys == ["points_de_vie", "coeur", "hp_2", "level_2", "n2_mains", "n"]


def test_two_sets_of_changes_are_joined_and_only_a_shared_place_conflicts():
    mine = moved(with_value(D20, ("gauges", "hp", "max"), 9), ("scores", "heart"), 0)
    theirs = with_value(with_value(D20, ("gauges", "hp", "max"), 7), ("scores", "luck"), {})
    joined, conflicts = merged(D20, mine, theirs)
    assert list(joined["scores"]) == ["heart", "might", "agility", "wits", "luck"]
    assert (joined["gauges"]["hp"]["max"], conflicts) == (9, [("gauges", "hp", "max")])


def test_a_form_keeps_the_comments_of_the_text():
    source = '''# By Morgane
name = "x # y"
rules = """
# A heading
"""
[scores.luck]  # not for dwarves
# gone soon
name = "Luck"
[gauges]
# tough
hp = { max = 3 }
# the end
'''
    tables = with_value(tables_of(source), ("scores", "luck", "name"), None)
    text = rewritten(source, tables)
    assert tables_of(text) == tables
    assert text.startswith("# By Morgane\n") and text.endswith("# tough\nhp = {max = 3}\n# the end\n")
    assert "# not for dwarves\n# gone soon\nluck" in text and text.count("# A heading") == 1
