import pytest

from rules.actions.characters import AddNpc, Hurt, RemoveCharacter
from rules.actions.fight import EndFight, JoinFight
from rules.actions.foes import DismissFoes
from rules.actions.maps import DeleteMap, DrawRegion
from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.engine.facts import Message
from rules.games.content import game_content
from tablee.campaign.commands import record_limits
from tablee.campaign.commands.bin import DeleteCampaign, RestoreRecord
from tablee.campaign.commands.editing import Edit, FieldEdit
from tablee.campaign.commands.notes import AddNote
from tablee.campaign.commands.random_tables import (
    AddStartingTables,
    DeleteTable,
    ResetTable,
    table_form_fields,
)
from tablee.campaign.commands.seats import IssueSeatLink
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.lobby import Lobby
from tablee.records.campaign import Encounter
from tablee.records.journal import ChangeKind
from tablee.records.state import RecordKind
from tablee.text.translator import translator_for
from tablee.ui.panels.campaign.house_rules import lists_of
from tests.campaign.test_random_tables import rewrite
from tests.store.saved_games import Furnish


class Tidy(Command):
    def run(self, uow):
        uow.put(RecordKind.NOTES, "mill", None)
        uow.put(RecordKind.RANDOM_TABLES, "omens", None)
        uow.journal("tidy", [Message(phrase=msg("journal.note", text="Tidied"))])


def names(table):
    return [str(one.name) for one in table.gm.seat.bin()]


def bring_everything_back(table):
    for one in table.gm.seat.bin():
        table.gm.do(RestoreRecord(kind=one.kind, id=one.id, path=one.path))
    table.answer_everything()


def delete_from_campaign(table, *path):
    before = table.state.campaign.model_dump(mode="json")
    for key in path:
        before = before[key]
    removal = FieldEdit(path=path, step=ChangeKind.REMOVE, before=before, label="it")
    table.gm.do(Edit(kind=RecordKind.CAMPAIGNS, id=table.state.campaign.id, edits=(removal,)))


def test_a_hero_deleted_in_a_fight_comes_back_when_it_is_too_late_to_undo(table):
    gm = table.gm
    anne = table.join("Anne", "ysolde")
    wolf = gm.add_foe("Wolf", count=3)
    table.start_fight()
    table.answer_everything()
    hero = table.state.characters[anne.hero]
    gm.do(RemoveCharacter(character=hero.id)).do(RemoveCharacter(character=wolf))
    for _ in range(3):
        table.answer_everything()
        gm.next_turn()
    table.restart()
    assert names(table) == ["Wolf 3", hero.name]
    gm.do(RestoreRecord(kind=RecordKind.CHARACTERS, id=hero.id))
    assert (table.state.characters[anne.hero], names(table)) == (hero, ["Wolf 3"])
    gm.do(JoinFight(actor=hero.id))
    table.answer_everything()
    assert hero.id in table.world.fight.places


def test_maps_notes_and_tables_come_back_one_by_one(table):
    table.gm.do(Furnish()).do(DrawRegion(seed=1, name="The Isles", replaces=None, brings_party=False))
    before = table.state
    table.gm.do(DeleteMap(map=list(before.maps)[-1])).do(Tidy())
    assert names(table) == ["The mill", "Omens", "The Isles"]
    for left, one in zip((2, 1, 0), table.gm.seat.bin(), strict=True):
        table.gm.do(RestoreRecord(kind=one.kind, id=one.id))
        assert len(names(table)) == left
    assert table.state == before


def test_the_bin_holds_the_last_version_of_what_is_still_deleted(table):
    anne = table.join("Anne", "ysolde")
    back, remove = (
        RestoreRecord(kind=RecordKind.CHARACTERS, id=anne.hero),
        RemoveCharacter(character=anne.hero),
    )
    table.gm.do(remove).undo()
    assert names(table) == []
    table.gm.do(remove).do(back).do(Hurt(actor=anne.hero, amount=2))
    hurt = table.sheet(anne.hero)
    table.gm.do(remove).do(back).undo()
    assert names(table) == ["Ysolde"]
    table.gm.do(back)
    assert table.sheet(anne.hero) == hurt
    with pytest.raises(Refusal, match="no longer there"):
        table.gm.do(back)


def test_a_full_party_has_no_room_for_a_hero_from_the_bin(table, monkeypatch):
    hero = table.join("Anne", "ysolde").hero
    table.gm.do(RemoveCharacter(character=hero))
    monkeypatch.setattr(record_limits, "MOST_HEROES", 0)
    with pytest.raises(Refusal, match="at most"):
        table.gm.do(RestoreRecord(kind=RecordKind.CHARACTERS, id=hero))


def test_players_see_nothing_of_the_bin(table):
    anne = table.join("Anne")
    table.gm.do(
        AddNpc(name="The spy", template=next(iter(game_content("oltree").foes.values())), hidden=True)
    )
    (spy,) = table.state.characters
    table.gm.do(RemoveCharacter(character=spy))
    assert anne.seat.bin() == []
    table.gm.do(RestoreRecord(kind=RecordKind.CHARACTERS, id=spy))
    assert "The spy is back" in table.gm.journal()
    assert "spy" not in anne.journal()


def test_a_deleted_campaign_is_closed_until_its_gm_brings_it_back(table):
    anne = table.join("Anne", "ysolde")
    table.gm.do(IssueSeatLink(seat=anne.key.seat, token="for Anne"))
    before, hero = table.state, anne.hero
    table.gm.seat.do(DeleteCampaign())
    table.restart()
    gm_door, her_door = Lobby(table.gate, "the GM's browser"), Lobby(table.gate, "Anne's browser")
    assert gm_door.seats() == her_door.seats() == her_door.deleted() == []
    for attempt in (
        lambda: anne.do(Hurt(actor=hero, amount=1)),
        lambda: her_door.take_seat("for Anne"),
        lambda: her_door.join(before.campaign.invitation, "Bob"),
        lambda: her_door.bring_back(anne.key),
        lambda: her_door.bring_back(table.gm.key),
    ):
        with pytest.raises(Refusal):
            attempt()
    gm_door.bring_back(gm_door.deleted()[0].key)
    assert table.state == before
    assert anne.journal().endswith("Morgane brings the campaign back.")


def test_what_was_undone_away_comes_back(table):
    table.gm.do(AddNote(topic="quest", title="The mill", text="Weeks of preparation"))
    written = table.state.notes
    table.gm.undo()
    assert (table.state.notes, names(table)) == ({}, ["The mill"])
    table.gm.do(RestoreRecord(kind=RecordKind.NOTES, id=next(iter(written))))
    assert table.state.notes == written


def test_a_foe_of_the_bestiary_an_encounter_and_an_entry_of_each_list_come_back_whole(any_table):
    table = any_table
    wolf = table.gm.add_foe("Wolf")
    ambush = Encounter(name="Ambush", foes=(table.state.characters[wolf],))
    table.gm.set(
        RecordKind.CAMPAIGNS, table.gm.key.campaign, "encounters.ambush", ambush.model_dump(mode="json")
    )
    before = table.state.campaign
    lists = {
        name: entries for name in lists_of(before.settings) if (entries := getattr(before.settings, name))
    }
    paths = [("bestiary", next(iter(before.bestiary))), ("encounters", "ambush")]
    paths += [("settings", name, max(entries)) for name, entries in lists.items()]
    for path in paths:
        delete_from_campaign(table, *path)
    table.restart()
    assert [one.path for one in table.gm.seat.bin()] == paths[::-1]
    bring_everything_back(table)
    assert (table.state.campaign, names(table)) == (before, [])


def test_a_foe_deleted_in_a_fight_comes_back_into_it_as_it_was(any_table):
    table, gm = any_table, any_table.gm
    anne = table.join("Anne", next(iter(table.content.heroes)))
    gm.add_foe("Wolf")
    spy = gm.add_foe("Spy", hidden=True)
    gm.edit(spy, "notes", "Knows the way")
    table.start_fight()
    table.answer_everything()
    before = table.state.characters[spy]
    gm.do(RemoveCharacter(character=spy))
    assert names(table) == ["Spy"]
    bring_everything_back(table)
    assert (table.state.characters[spy], spy in table.world.fight.places) == (before, True)
    assert "Spy" not in anne.everything_seen()
    gm.do(EndFight())
    assert names(table) == []


def test_dismissed_foes_go_to_the_bin(table):
    table.gm.add_foe("Wolf", count=2)
    before = table.state.characters
    table.gm.do(DismissFoes())
    bring_everything_back(table)
    assert table.state.characters == before


def test_an_edited_starting_table_stays_in_the_bin_when_the_missing_ones_are_added(table):
    shipped = table.state.random_tables
    table.gm.do(
        rewrite("weather", table_form_fields(shipped["weather"], translator_for("fr"))["results"], "Neige")
    )
    edited = table.state.random_tables
    table.gm.do(DeleteTable(id="weather")).do(DeleteTable(id="names")).do(AddStartingTables())
    assert [one.id for one in table.gm.seat.bin()] == ["weather"]
    bring_everything_back(table)
    assert table.state.random_tables == edited
    table.gm.do(ResetTable(id="weather"))
    assert table.state.random_tables == shipped


def test_the_bin_does_not_pass_the_limit_of_notes(table, monkeypatch):
    table.gm.do(AddNote(topic="quest", title="The mill")).undo()
    monkeypatch.setattr(record_limits, "MOST_NOTES", 0)
    with pytest.raises(Refusal, match="at most"):
        bring_everything_back(table)
