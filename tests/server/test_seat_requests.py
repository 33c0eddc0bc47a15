"""“I already have a seat”, without a screen."""

import pytest

from rules.core.refusal import Refusal
from tablee.campaign.commands.seats import RemoveSeat, ReplaceInvitation
from tablee.campaign.lobby import Lobby
from tablee.server import seat_requests
from tablee.server.seat_requests import LIFETIME, MOST_SHOWN, SeatRequests, Waiting
from tablee.store.gm_seats import gm_seats
from tests.rights.people import open_display


class Entrance:
    def __init__(self, table):
        self.table, self.requests = table, SeatRequests()

    def ask(self, browser, person):
        gate, lobby = self.table.gate, Lobby(self.table.gate, browser)
        self.requests.ask(gate, lobby, self.table.state.campaign.invitation, person.key.seat)
        return self.requests.made_by(gate, lobby, person.key.campaign).code

    def accept(self, code, by=None):
        self.requests.accept(self.table.gate, (by or self.table.gm).seat, code)

    def refuse(self, code=None, by=None):
        self.requests.refuse(self.table.gate, (by or self.table.gm).seat, code)

    @property
    def waiting(self):
        return self.requests.waiting(self.table.gate, self.table.gm.key.campaign)

    def seats_of(self, browser):
        return [one.seat for one in Lobby(self.table.gate, browser).seats()]


@pytest.fixture
def entrance(table):
    return Entrance(table)


def test_the_gm_lets_a_player_back_in_and_the_table_is_told(table, entrance, anne, ben):
    versions = table.gm.view.version, ben.view.version
    code = entrance.ask("new phone", anne)
    assert entrance.waiting == Waiting(shown=(("Anne", code),))
    assert (table.gm.view.version, ben.view.version) == (versions[0] + 1, versions[1])
    assert entrance.seats_of("new phone") == []
    entrance.accept(code)
    assert entrance.seats_of("new phone") == entrance.seats_of("Anne's browser") == ["Anne"]
    assert entrance.waiting == Waiting()
    assert "Anne is back in their seat" in ben.journal()


def test_a_tap_gives_the_seat_to_the_request_that_was_on_screen(entrance, anne):
    code = entrance.ask("new phone", anne)
    late = entrance.ask("stranger", anne)
    entrance.accept(code)
    with pytest.raises(Refusal, match="Nobody is waiting"):
        entrance.accept(late)
    assert (entrance.seats_of("new phone"), entrance.seats_of("stranger")) == (["Anne"], [])


def test_a_request_cannot_be_turned_to_another_seat_once_shown(table, entrance, anne):
    code = entrance.ask("stranger", anne)
    entrance.ask("stranger", table.gm)
    with pytest.raises(Refusal, match="Nobody is waiting"):
        entrance.accept(code)


def test_a_flood_neither_fills_the_gms_screen_nor_shuts_the_friend_out(table, entrance, anne):
    entrance.ask("first stranger", anne)
    code = entrance.ask("new phone", anne)
    version = table.gm.view.version
    for n in range(300):
        entrance.ask(f"stranger {n}", anne)
    assert (entrance.waiting, table.gm.view.version) == (Waiting(by_code=("Anne",)), version)
    entrance.accept(f" {code[:3]} {code[3:]} ")
    assert (entrance.seats_of("new phone"), entrance.waiting) == (["Anne"], Waiting())


def test_only_a_few_seats_get_a_button_and_a_gms_never_does(table, entrance):
    entrance.ask("laptop", table.gm)
    for n in range(MOST_SHOWN + 1):
        entrance.ask(f"phone {n}", table.join(f"Player {n}"))
    assert entrance.waiting.by_code == ("Morgane", f"Player {MOST_SHOWN}")
    entrance.refuse()
    entrance.refuse(entrance.waiting.shown[0].code)
    assert [one.name for one in entrance.waiting.shown] == [f"Player {n}" for n in range(1, MOST_SHOWN)]
    assert entrance.waiting.by_code == ()


def test_only_a_gm_of_that_table_answers(table, entrance, anne, ben):
    code, elsewhere = entrance.ask("new phone", anne), Lobby(table.gate, "Merlin's browser")
    merlin = type(anne)(table, elsewhere.create_campaign("Elsewhere", "oltree", "Merlin"))
    for someone in anne, ben, merlin:
        with pytest.raises(Refusal):
            entrance.accept(code, by=someone)
    with pytest.raises(Refusal):
        entrance.refuse(code, by=ben)
    entrance.refuse(code, by=merlin)
    assert entrance.waiting.shown == (("Anne", code),)


@pytest.mark.parametrize("end", ["time", "invitation", "seat"])
def test_a_request_ends_with_its_time_its_invitation_or_its_seat(table, entrance, anne, monkeypatch, end):
    code, later = entrance.ask("new phone", anne), seat_requests.monotonic() + LIFETIME
    if end == "time":
        monkeypatch.setattr(seat_requests, "monotonic", lambda: later)
    else:
        table.gm.do(ReplaceInvitation() if end == "invitation" else RemoveSeat(seat=anne.key.seat))
    assert entrance.waiting == Waiting()
    with pytest.raises(Refusal):
        entrance.accept(code)


def test_the_invitation_offers_the_people_at_the_table_and_nothing_else(table, entrance, anne, ben):
    display = open_display(table)
    table.gm.do(RemoveSeat(seat=ben.key.seat))
    names = Lobby(table.gate, "stranger").names_at(table.state.campaign.invitation)
    assert list(names.values()) == ["Anne", "Morgane"]
    for absent in ben, display:
        with pytest.raises(Refusal):
            entrance.ask("stranger", absent)


def test_the_host_takes_a_gms_seat_and_no_players(table, anne):
    (seat,) = gm_seats(table.gate.store.database)
    host = Lobby(table.gate, "a new browser")
    host.take_gm_seat(seat.key)
    with pytest.raises(Refusal):
        host.take_gm_seat(anne.key)
    assert [one.seat for one in host.seats()] == ["Morgane"]
