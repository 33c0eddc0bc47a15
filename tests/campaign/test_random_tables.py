import pytest

from rules.actions.random_tables import DrawFromTable
from rules.actions.travel import Move
from rules.core.phrase import Bilingual
from rules.core.refusal import Refusal
from rules.games.content import game_content
from rules.games.oltree.checks import UseVocation
from rules.games.oltree.patrol import CARD_TABLES
from rules.games.oltree.play_rolls import Danger
from rules.games.registry import GAMES
from rules.random_tables.reader import read_table
from rules.random_tables.table import ENCOUNTERS
from rules.world.hexes import TERRAINS
from tablee.campaign.commands.editing import FieldEdit
from tablee.campaign.commands.random_tables import (
    AddStartingTables,
    AddTable,
    DeleteTable,
    EditTable,
    table_form_fields,
)
from tablee.records.state import RecordKind
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for


@pytest.fixture
def anne(table):
    return table.join("Anne", next(iter(game_content("oltree").heroes)))


def rewrite(id_, before, after):
    edit = FieldEdit(path=("results",), before=before, after=after, label="Results")
    return EditTable(kind=RecordKind.RANDOM_TABLES, id=id_, edits=(edit,), language="fr")


def told_from(table, id_, journal):
    return sum(str(one.text) in journal for one in table.state.random_tables[id_].results)


@pytest.mark.parametrize("system", GAMES)
def test_every_game_starts_with_tables_that_can_be_edited_in_either_language(system):
    tables = game_content(system).random_tables
    assert {"weather", "names", ENCOUNTERS} <= tables.keys()
    for table in tables.values():
        for reader in map(translator_for, LANGUAGES):
            texts = table_form_fields(table, reader)
            read = read_table(texts["results"], texts["name"])
            assert read.results == tuple(one.but(text=reader.of(one.text)) for one in table.results)


def test_oltree_has_prompts_for_every_card_terrain_and_danger():
    wanted = {
        *CARD_TABLES.values(),
        *(f"terrain-{one}" for one in TERRAINS),
        *(f"danger-{one}" for one in Danger.events),
    }
    assert wanted <= game_content("oltree").random_tables.keys()


def test_the_gm_pastes_a_table_and_draws_in_secret_or_openly(table, anne):
    table.gm.do(AddTable(text="Omens\n2-6 Crows\n7 Comet\n8-12 Bells"), command_id="omens")
    table.gm.do(DrawFromTable(source="omens"), dice=[15], secret=True)
    assert "Omens: Crows" in table.gm.journal()
    assert "Omens" not in anne.journal() + repr(anne.view)
    table.gm.do(DrawFromTable(source="omens"), dice=[16])
    assert "Omens: Comet" in anne.journal()
    for order in DrawFromTable(source="omens"), DeleteTable(id="omens"), rewrite("omens", "", "Owls"):
        with pytest.raises(Refusal, match="cannot do that"):
            anne.do(order)


def test_lines_left_alone_keep_both_languages(table):
    old = table.state.random_tables["weather"]
    text = table_form_fields(old, translator_for("fr"))["results"]
    table.gm.do(rewrite("weather", text, text.replace("4x", "9x", 1) + "\nPluie de grenouilles"))
    table.restart()
    new = table.state.random_tables["weather"]
    assert isinstance(new.name, Bilingual)
    assert [one.text for one in new.results] == [*(one.text for one in old.results), "Pluie de grenouilles"]
    assert new.results[0].weight == 9
    with pytest.raises(Refusal, match="just changed"):
        table.gm.do(rewrite("weather", text, "Neige"))


def test_missing_tables_come_back_and_edited_ones_stay(table):
    text = table_form_fields(table.state.random_tables["weather"], translator_for("fr"))["results"]
    table.gm.do(rewrite("weather", text, "Neige")).do(DeleteTable(id="names")).do(AddStartingTables())
    assert table.state.random_tables["names"] == game_content("oltree").random_tables["names"]
    assert [one.text for one in table.state.random_tables["weather"].results] == ["Neige"]


@pytest.mark.parametrize("wanted", [True, False])
def test_a_resolved_card_gives_the_gm_alone_a_prompt(table, anne, wanted):
    table.gm.house_rule("card_prompts", wanted)
    here = table.world.hexes[table.world.party.position]
    anne.do(Move(to=here.key), dice=[21]).answer(dice=[7, 7])
    for source in "detours", f"terrain-{here.terrain}", "danger-immediate":
        assert told_from(table, source, table.gm.journal()) == wanted
        assert not told_from(table, source, anne.journal())


def test_a_player_naming_a_prowess_sees_examples_that_are_no_dice(table, anne):
    anne.do(UseVocation(actor=anne.hero, calling="soldier", difficulty=5, forced=2), dice=[7, 1])
    examples = next(blank for blank in anne.question.blanks if blank.key == "name").examples
    assert len(set(examples)) == 3
    assert set(examples) <= {one.text for one in table.state.random_tables["prowesses"].results}
    anne.answer(name="A leap", effect="story")
    assert not table.gate.snapshot(anne.key.campaign).recent[0].has_dice


def test_a_2d6_table_is_rewritten_by_its_ranges(table):
    pasted = "2d6\n2 Hail\n3-5 Rain\n6-12 Sun"
    table.gm.do(AddTable(name="Skies", text=pasted), command_id="skies")
    table.restart()
    assert table_form_fields(table.state.random_tables["skies"], translator_for("en"))["results"] == pasted
