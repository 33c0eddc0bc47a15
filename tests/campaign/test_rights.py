"""Every command, action and field, tried from every kind of seat."""

from contextlib import suppress

import pytest

from rules.actions.characters import Hurt, RemoveCharacter
from rules.core.refusal import Refusal
from rules.engine.action import Action
from rules.engine.questions import Answer
from rules.games.oltree.checks import UseVocation
from rules.games.registry import GAMES
from rules.world.character import Template
from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.editing import Edit, FieldEdit
from tablee.campaign.commands.notes import AddNote
from tablee.campaign.commands.seats import RemoveSeat
from tablee.campaign.commands.undo import Undo
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.odds import first_check
from tablee.records.state import SINGLETON_ID, RecordKind
from tablee.store.campaigns import SeatKey
from tablee.transfer.campaign.file_format import export_campaign
from tests.rights import expected
from tests.rights.people import seat_everyone
from tests.rights.samples import every, sample


class CommitReachedError(Exception):
    pass


def stop_at_the_commit(monkeypatch, table):
    """So that every try finds the same campaign."""

    def save(*_, **__):
        raise CommitReachedError

    monkeypatch.setattr(table.gate.store, "save", save)


def admitted(table, people, command):
    """The kinds of seat that get past the check of rights, whatever the rules then say."""
    campaign, kinds = table.gm.key.campaign, set()
    before = table.gate.snapshot(campaign)
    for kind, person in people.items():
        with pytest.raises((Refusal, CommitReachedError)) as outcome:
            table.gate.submit(SeatKey(campaign, person.key.seat), command)
        if outcome.type is CommitReachedError or outcome.value.code not in ("not_allowed", "no_seat"):
            kinds.add(kind)
        assert table.gate.snapshot(campaign) is before
    return kinds


def things_of(table, people):
    """What the samples name: the player's hero, and what is around them."""
    hero, foe = people["player"].hero, table.gm.add_foe("Wolf")
    character = table.state.characters[hero]
    usual = table.state.game.usual_rolls(character, table.world.settings)[0]
    template = Template(name="Twin", sheet=character.sheet)
    return {
        **dict.fromkeys(("actor", "character", "hero", "patient", "drawer", "mouth"), hero),
        **dict.fromkeys(("target", "rival", "opponent", "foe", "combatant"), foe),
        **dict.fromkeys(("heroes", "targets"), (hero,)),
        **dict.fromkeys(("to", "helper", "healer", "heir"), people["other player"].hero),
        **dict.fromkeys(("at", "Move.to"), table.world.party.position),
        "template": template,
        "foes": (template,),
        "StageFoes.foes": (table.state.characters[foe],),
        "rolls": (usual,),
        "check": first_check(table.state, usual),
        "test": usual,
        "RollAndPass.roll": usual,
        "attackers": (foe,),
        "what": table.state.game.awards[0],
        "item": "thing",
        "GainItem.item": {"name": "Rope"},
        "map": "",
        **dict.fromkeys(("spots", "waypoints"), ((1, 1), (1, 2))),
        "steps": (table.world.party.position,),
        "into": "",
        "SetMapPicture.picture": None,
        "PointAt.at": {"x": 0.5, "y": 0.5},
        "MoveToken.to": {"x": 0.5, "y": 0.5},
        "MoveZone.to": {"x": 0.1, "y": 0.1, "width": 0.2, "height": 0.2},
        "seed": 1,
        "level": 2,
        "severity": None,
    }


def test_every_command_and_action_has_an_entry():
    assert {kind.__name__ for kind in every(Command)} == set(expected.COMMANDS)
    assert {kind.tag for kind in every(Action)} == set(expected.ACTIONS)


def test_each_action_is_open_to_those_who_may_start_it(monkeypatch, any_table):
    table = any_table
    people = seat_everyone(table)
    known = things_of(table, people)
    stop_at_the_commit(monkeypatch, table)
    others = tuple(f"{game}." for game in GAMES if game != table.state.game.id)
    found = {
        kind.tag: admitted(table, people, Play(action=sample(kind, known)))
        for kind in every(Action)
        if not kind.tag.startswith(others)
    }
    assert found == {tag: expected.ACTIONS[tag] for tag in found}
    foreign = [kind.model_construct(actor=known["actor"]) for kind in every(Action) if kind.tag not in found]
    assert not any(admitted(table, {"the GM": table.gm}, Play(action=action)) for action in foreign)


def test_each_command_is_open_to_those_who_may_give_it(monkeypatch, table):
    people = seat_everyone(table)
    player, known = people["player"], things_of(table, people)
    player.do(Hurt(actor=player.hero, amount=1), command_id="hurt")
    player.do(AddNote(topic="person", title="The miller"), command_id="note")
    player.do(UseVocation(actor=player.hero, calling="soldier"), real=True)
    known |= {
        "action": Hurt(actor=player.hero, amount=1),
        "pending": player.question.pending,
        "step": player.question.step,
        "answer": Answer(),
        "entry": "hurt",
        "ImportNotes.notes": ({"topic": "place", "title": "The mill"},),
        "id": "note",
        **dict.fromkeys(("Edit.kind", "FormEdit.kind"), RecordKind.CHARACTERS),
        **dict.fromkeys(("Edit.id", "FormEdit.id"), player.hero),
        "EditNote.edits": (FieldEdit(path=("text",), before="", after="Mine", label="Text"),),
        "edits": (FieldEdit(path=("notes",), before="", after="Mine", label="Notes"),),
        "key": next(iter(player.view.ready_made)),
        "seat": player.key.seat,
        "AssignHero.seat": None,
        "RestoreSeat.seat": people["removed"].key.seat,
        "StepDown.seat": people["second GM"].key.seat,
    }
    stop_at_the_commit(monkeypatch, table)
    found = {kind.__name__: admitted(table, people, sample(kind, known)) for kind in every(Command)}
    assert found == expected.COMMANDS | dict.fromkeys(expected.GAME_EDITING, expected.NOBODY)


def test_only_a_gm_edits_a_declared_game(monkeypatch, open_table):
    table = open_table("d20")
    people = seat_everyone(table)
    stop_at_the_commit(monkeypatch, table)
    kinds = [kind for kind in every(Command) if kind.__name__ in expected.GAME_EDITING]
    known = {"path": ("scores", "might"), "key": "brawn"}
    found = {kind.__name__: admitted(table, people, sample(kind, known)) for kind in kinds}
    assert found == {name: expected.COMMANDS[name] for name in expected.GAME_EDITING}


def test_each_field_is_open_to_those_who_may_edit_it(monkeypatch, table):
    people = seat_everyone(table)
    ids = {
        RecordKind.CAMPAIGNS: table.gm.key.campaign,
        RecordKind.SEATS: people["player"].key.seat,
        RecordKind.CHARACTERS: people["player"].hero,
        RecordKind.HEXES: table.world.party.position,
    }
    stop_at_the_commit(monkeypatch, table)
    for kind in RecordKind:
        rights = {name: who for names, who in expected.EDITS.get(kind, ()) for name in names.split()}
        for name in kind.model.model_fields:
            edit = Edit(
                kind=kind, id=ids.get(kind, SINGLETON_ID), edits=(FieldEdit(path=(name,), label=name),)
            )
            assert admitted(table, people, edit) == rights.get(name, expected.NOBODY), (kind, name)


def test_a_gm_reaches_nothing_of_another_campaign_from_their_own(table):
    people = seat_everyone(table)
    hero = people["player"].hero
    table.gm.do(Hurt(actor=hero, amount=1), command_id="hurt")
    before = table.state
    for order in Undo(entry="hurt"), Hurt(actor=hero, amount=1), RemoveSeat(seat=people["player"].key.seat):
        with pytest.raises(Refusal):
            people["GM elsewhere"].do(order)
    assert table.state == table.gate.store.load(table.gm.key.campaign) == before


@pytest.mark.parametrize("read", [export_campaign, lambda gate, key: SeatClient(gate, key).bin()])
def test_the_export_and_the_bin_are_for_the_gms_alone(table, read):
    people, readers = seat_everyone(table), set()
    table.gm.do(RemoveCharacter(character=people["player"].hero))
    for kind, person in people.items():
        with suppress(Refusal):
            if read(table.gate, SeatKey(table.gm.key.campaign, person.key.seat)):
                readers.add(kind)
    assert readers == expected.GM
