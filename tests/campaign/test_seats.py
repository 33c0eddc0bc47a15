from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.actions.characters import Hurt
from rules.refusal import Refusal
from tablee.campaign.door import Door
from tablee.campaign.roster import BeginDraft, Entrust, TakeReadyMade
from tablee.campaign.seating import IssueSeatLink, RemoveSeat, ReplaceInvitation


def at_once(*tasks):
    """The code of each refusal, and `None` for each task that worked."""
    with ThreadPoolExecutor(len(tasks)) as pool:
        errors = [future.exception() for future in [pool.submit(task) for task in tasks]]
    return sorted((error and error.code for error in errors), key=str)


def test_a_browser_finds_its_seat_again_after_a_restart(table, anne):
    table.restart()
    assert [plate.key for plate in Door(table.gate, "Anne's browser").seats()] == [anne.key]
    assert Door(table.gate, "a stranger's browser").seats() == []
    with pytest.raises(Refusal):
        Door(table.gate, "a stranger's browser").switch_to(anne.key)


def test_the_same_name_never_leads_to_the_same_seat(table):
    invitation = table.state.campaign.invitation
    doors = {name: Door(table.gate, name) for name in ("Zoé", " zoÉ ", "Zoe\u0301")}
    joins = [lambda name=name: doors[name].join(invitation, name) for name in doors]
    assert at_once(*joins) == [None, "name_taken", "name_taken"]
    assert sorted(len(door.seats()) for door in doors.values()) == [0, 0, 1]


def test_two_players_who_take_one_character_at_once_do_not_share_it(table):
    players = table.join("Anne"), table.join("Ben")
    takes = [lambda one=one: one.seat.do(TakeReadyMade(key="ysolde")) for one in players]
    assert at_once(*takes) == [None, "character_taken"]
    (hero,) = table.state.characters
    table.gm.do(Entrust(character=hero, seat=None))
    claims = [lambda one=one: one.seat.do(Entrust(character=hero, seat=one.key.seat)) for one in players]
    assert at_once(*claims) == [None, "character_taken"]
    assert sorted(len(one.view.playable) for one in players) == [0, 1]


@pytest.mark.parametrize(
    ("name", "code"),
    [("", "empty_name"), (" \t", "empty_name"), ("\u200b", "empty_name"), ("x" * 81, "long_name")],
)
def test_an_impossible_name_is_refused(table, name, code):
    door = Door(table.gate, "new")
    for attempt in (
        lambda: door.join(table.state.campaign.invitation, name),
        lambda: door.found(name, "oltree", "GM"),
    ):
        with pytest.raises(Refusal) as refused:
            attempt()
        assert refused.value.code == code
    assert door.seats() == []


def test_a_link_gives_a_seat_back_once_and_looking_at_it_uses_nothing_up(table, anne):
    table.gm.do(IssueSeatLink(seat=anne.key.seat, token="once"))
    assert Door(table.gate, "a preview").seat_link("once").seat == "Anne"
    assert Door(table.gate, "a new phone").take_seat("once") == anne.key
    with pytest.raises(Refusal, match="no longer valid"):
        Door(table.gate, "a third phone").take_seat("once")


def test_the_recovery_link_lasts(table):
    table.gm.do(IssueSeatLink(seat=table.gm.key.seat, token="recovery"))
    assert {Door(table.gate, device).take_seat("recovery") for device in "ab"} == {table.gm.key}


def test_a_leaked_invitation_is_replaced_and_the_stranger_removed(table, anne):
    leaked, stranger = table.state.campaign.invitation, table.join("Stranger", "maelis")
    table.gm.do(ReplaceInvitation()).do(RemoveSeat(seat=stranger.key.seat))
    with pytest.raises(Refusal, match="no longer valid"):
        Door(table.gate, "again").join(leaked, "Stranger")
    with pytest.raises(Refusal, match="no longer have a seat"):
        table.gate.submit(stranger.key, TakeReadyMade(key="bastien"))
    assert Door(table.gate, "Stranger's browser").seats() == []
    assert [seat.name for seat in anne.view.seats] == ["Morgane", "Anne"]


def test_an_absent_players_character_is_played_by_the_gm_or_lent(table, anne, ben):
    ysolde = anne.hero
    table.gm.do(Hurt(actor=ysolde, amount=1))
    with pytest.raises(Refusal, match="cannot do that"):
        ben.do(Hurt(actor=ysolde, amount=1))
    table.gm.do(Entrust(character=ysolde, seat=ben.key.seat))
    ben.do(Hurt(actor=ysolde, amount=1))
    assert table.sheet(ysolde).damage == 2


def test_a_removed_seats_draft_goes_and_its_hero_passes_to_the_gm(table):
    stranger = table.join("Stranger", "maelis").do(BeginDraft(name="…"))
    view = table.gm.do(RemoveSeat(seat=stranger.key.seat)).view
    assert [(one.name, one.is_mine, one.player) for one in view.figures.values()] == [("Maëlis", True, None)]
    assert not table.gm.undo().view.figures
