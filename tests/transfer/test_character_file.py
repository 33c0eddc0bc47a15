import json
from pathlib import Path
from random import Random

import pytest

from rules.actions.characters import SetStatus
from rules.actions.conditions import AddCondition
from rules.core.refusal import Refusal
from rules.games.aossyale.convalescence import PlaceInCare
from rules.games.oltree.health import campaign_hour
from rules.world.character import Role, Status
from tablee.campaign.commands.heroes import ImportHero
from tablee.transfer.character_file import read_character_file, write_character_file
from tests.evening import in_coded_games

RELEASED = Path(__file__).parents[1] / "store" / "released"


def file_of(table, hero):
    return write_character_file(table.state.characters[hero], table.state.game.id, table.world)


def take_in(person, content):
    """Returns the new character."""
    file = read_character_file(content, person.table.state.game.id)
    person.do(
        ImportHero(template=file.character, conditions=file.conditions, dead=file.dead, lists=file.lists)
    )
    return list(person.table.state.characters.values())[-1]


def first_hero(table):
    return table.join("Anne", next(iter(table.content.heroes))).hero


@pytest.fixture
def exported(table, anne):
    anne.edit(anne.hero, "notes", "Owes a toll").edit(anne.hero, "money", 12)
    table.gm.do(AddCondition(targets=(anne.hero,), name="Cursed"))
    return file_of(table, anne.hero)


def test_another_campaign_takes_a_character_in_whole(table, open_table, exported):
    after = take_in(open_table("oltree").join("Ben"), b"\xef\xbb\xbf" + exported)
    (before,) = table.state.characters.values()
    assert after == before.but(id=after.id, player=after.player, origin="")


def test_a_random_hero_reads_back_as_written(any_table):
    game, world = any_table.state.game, any_table.world
    for seed in range(5):
        template = game.random_hero(Random(seed), world.settings, "Fauve")
        content = write_character_file(template.to_character("hero", "Fauve", Role.HERO), game.id, world)
        assert read_character_file(content, game.id).character == template


def test_a_condition_that_ends_with_the_fight_stays_behind(table, anne, exported):
    table.gm.add_foe("Wolf")
    table.start_fight()
    table.answer_everything()
    table.gm.do(AddCondition(targets=(anne.hero,), name="Stunned", rounds=2))
    assert [one.name for one in take_in(anne, file_of(table, anne.hero)).conditions.values()] == ["Cursed"]


def test_the_dead_stay_dead_and_bring_the_party_nothing(any_table, open_table):
    any_table.gm.do(SetStatus(character=(hero := first_hero(any_table)), status=Status.DEAD))
    other = open_table(any_table.started_from)
    party = other.world.party
    assert (take_in(other.join("Ben"), file_of(any_table, hero)).status, other.world.party) == (
        Status.DEAD,
        party,
    )


HOUSE_SKILLS = {
    "aossyale": ("ranks", "novice"),
    "praedonis": ("skills", True),
    "runeterra": ("skills", True),
    "soulstack": ("skills", 2),
}


def file_with_a_house_skill(table):
    hero, (field, rank) = first_hero(table), HOUSE_SKILLS[table.state.game.id]
    usual = next(iter(table.world.settings.skills.values())).model_dump(mode="json")
    for key, name in ("juggling", "Jonglage"), ("unused", "Tricot"):
        table.gm.house_rule(f"skills.{key}", usual | {"name": name})
    table.gm.edit(hero, f"sheet.{field}.juggling", rank)
    return file_of(table, hero)


@pytest.mark.parametrize("system", HOUSE_SKILLS)
def test_a_gm_s_import_adds_the_house_skills_that_the_hero_has_and_one_undo_removes_them(open_table, system):
    content, other = file_with_a_house_skill(open_table(system)), open_table(system)
    before = other.world.settings
    assert take_in(other.gm, content).player is None
    assert other.world.settings.skills.keys() - before.skills.keys() == {"juggling"}
    assert "Jonglage" in other.gm.journal()
    other.gm.undo()
    assert (other.world.settings, other.state.characters) == (before, {})


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_player_s_file_adds_to_the_lists_only_if_the_gm_agrees(open_table, answer):
    content, other = file_with_a_house_skill(open_table("praedonis")), open_table("praedonis")
    assert take_in(other.join("Ben"), content).status is Status.ACTIVE
    other.restart()
    assert "juggling" not in other.world.settings.skills
    other.gm.answer(answer)
    assert ("juggling" in other.world.settings.skills) is (answer == "yes")


def test_a_file_never_rewrites_an_entry_that_the_campaign_has(open_table):
    content = file_with_a_house_skill(table := open_table("praedonis")).replace(b"Jonglage", b"Magie")
    take_in(table.gm, content)
    assert table.world.settings.skills["juggling"].name == "Jonglage"


def test_a_house_weapon_comes_with_the_house_class_that_it_names(open_table):
    hero = first_hero(table := open_table("praedonis"))
    table.gm.house_rule("classes.whips", {"name": "Fouets"})
    table.gm.house_rule("weapons.knout", {"name": "Knout", "weapon_class": "whips"})
    table.gm.edit(hero, "items.mine", {"name": "Knout", "key": "knout"})
    lists = read_character_file(file_of(table, hero), "praedonis").lists
    assert {name: list(entries) for name, entries in lists.items()} == {
        "weapons": ["knout"],
        "classes": ["whips"],
    }


@pytest.mark.parametrize(
    "lists", [{"recipes": {}}, {"answered_updates": {"x": True}}, {"skills": {"x": {"use": 3}}}]
)
def test_a_file_with_a_broken_list_is_refused_and_leaves_nothing(open_table, lists):
    content = json.loads(file_with_a_house_skill(open_table("praedonis"))) | {"lists": lists}
    other = open_table("praedonis")
    with pytest.raises(Refusal):
        take_in(other.join("Ben"), json.dumps(content).encode())
    assert not other.state.characters


@pytest.mark.parametrize(("version", "left"), [(2, 5), (1, 24)])
def test_an_unpaid_wound_keeps_the_hours_that_it_had_left(table, anne, open_table, version, left):
    table.gm.edit_party("day", 40)
    fatal_at = campaign_hour(table.world.party, table.world.settings) + 5
    table.gm.edit(anne.hero, "sheet.wounds.gash", {"fatal_at": fatal_at})
    content, other = json.loads(file_of(table, anne.hero)), open_table("oltree")
    if version == 1:
        content["character"]["sheet"]["wounds"]["gash"]["fatal_at"] = fatal_at
    other.gm.edit_party("day", 7)
    wound = take_in(other.gm, json.dumps(content | {"version": version}).encode()).sheet.wounds["gash"]
    assert wound.fatal_at - campaign_hour(other.world.party, other.world.settings) == left


def test_a_healer_stays_in_the_old_campaign(open_table):
    hero = first_hero(table := open_table("aossyale"))
    table.gm.edit(hero, "sheet.wounds.head", {"severity": "light", "worst": "light"})
    table.gm.do(PlaceInCare(patient=hero, healer="stranger"))
    sheet = take_in(open_table("aossyale").gm, file_of(table, hero)).sheet
    assert (sheet.healer, [wound.convalescent for wound in sheet.wounds.values()]) == (None, [False])


@in_coded_games
def test_files_of_version_2_open_whole(any_table):
    content = (RELEASED / f"character-2-{any_table.state.game.id}.json").read_bytes()
    hero, file = take_in(any_table.gm, content), json.loads(content)
    assert (hero.name, hero.conditions.keys()) == (file["character"]["name"], file["conditions"].keys())
    for name, entries in file["lists"].items():
        assert entries.keys() <= getattr(any_table.world.settings, name).keys()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:200], "damaged"),
        (lambda file: b"\x89PNG\r\n", "not a character file"),
        (lambda file: b"[" * 100_000, "not a character file"),
        (lambda file: file + b" " * 1_500_000, "limit is 1500 kB"),
        (lambda file: json.dumps(json.loads(file) | {"version": 4}).encode(), "newer"),
        (lambda file: json.dumps(json.loads(file) | {"system": "praedonis"}).encode(), "another game"),
        (lambda file: file.replace(b'"soldier": 3', b'"soldier": -3'), "soldier must be at least 0"),
        (lambda file: file.replace(b"oltree.patroller", b"oltree.settings"), "cannot be"),
    ],
)
def test_a_broken_or_foreign_file_is_refused_with_its_cause(exported, spoil, cause):
    with pytest.raises(Refusal, match=cause):
        read_character_file(spoil(exported), "oltree")


def test_a_foe_is_not_taken_in_as_a_hero(table):
    with pytest.raises(Refusal):
        table.gm.do(ImportHero(template=table.gm.view.bestiary["wolf"]))
    assert not table.state.characters
