"""A table with someone in every kind of seat."""

from tablee.campaign.commands.seats import AppointGm, OpenDisplay, RemoveSeat, StepDown
from tablee.campaign.lobby import Lobby
from tablee.store.campaigns import SeatKey
from tests.evening import Person


def open_display(table, browser="display's browser"):
    table.gm.do(OpenDisplay(name="Screen", token="display"))
    return Person(table, Lobby(table.gate, browser).take_seat("display"))


def seat_everyone(table):
    """The browser of each is "<kind>'s browser"."""
    gm, system = table.gm, table.state.game.id
    first, second, *_ = table.content.heroes
    people = {"player": table.join("player", first), "other player": table.join("other player", second)}
    for kind in "second GM", "former GM", "removed":
        people[kind] = table.join(kind)
        gm.do(AppointGm(seat=people[kind].key.seat))
    gm.do(StepDown(seat=people["former GM"].key.seat)).do(RemoveSeat(seat=people["removed"].key.seat))
    elsewhere = Lobby(table.gate, "GM elsewhere's browser").create_campaign("Elsewhere", system, "Merlin")
    return people | {
        "the GM": gm,
        "display": open_display(table),
        "GM elsewhere": Person(table, elsewhere),
        "nobody": Person(table, SeatKey(gm.key.campaign, "")),
    }
