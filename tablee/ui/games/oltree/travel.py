"""The patrol's deck, its food and its animals."""

from markupsafe import Markup

from rules.core.phrase import msg
from rules.games.oltree.aftermath import Aftermath
from rules.games.oltree.patrol import DrawCard, Hunt, cards_left, next_drawer
from rules.games.oltree.supplies import Baggage, Barter, Beast, GainAnimal, LoseAnimal
from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.oltree.health import unpaid_wounds
from tablee.ui.games.oltree.roll_options import action_panel
from tablee.ui.games.oltree.settings import house_rules
from tablee.ui.panels.map.proposals import must_propose
from tablee.ui.panels.map.tools import map_tool
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import chips, hint, joined, show, tag
from tablee.ui.widgets.buttons import command_button, state_setter, value_of
from tablee.ui.widgets.character_cards import chance_rows
from tablee.ui.widgets.controls import pick_character, row, whole_number
from tablee.ui.widgets.fields import Fields


def summary(client: SeatClient) -> Markup:
    baggage, world = Baggage.of(client.view.party), client.view.world
    mouths, drawer_ = baggage.mouths(world), next_drawer(baggage, world)
    facts = [
        msg("oltree.summary.supplies", count=baggage.supplies, capacity=baggage.capacity(world)),
        *([msg("oltree.summary.days", count=baggage.at_hand // mouths)] if mouths else []),
        msg("oltree.summary.wealth", count=baggage.wealth),
        *([msg("oltree.summary.drawer", who=drawer_.name)] if drawer_ else []),
    ]
    surplus = (
        tag("p.warning", msg("oltree.supplies.surplus", count=baggage.surplus)) if baggage.surplus else None
    )
    return joined([chips(facts), surplus])


def unpaid_costs(client: SeatClient) -> None:
    with row():
        if client.view.is_gm and Baggage.of(client.view.party).fight_owed and not client.view.questions:
            command_button(client, t("oltree.settle"), Aftermath(), key="settle", type="primary")
        for hero in client.view.heroes:
            unpaid_wounds(client, hero, "debts")


def travel_panel(client: SeatClient) -> None:
    unpaid_costs(client)
    for name, icon, draw in (
        ("deck", "style", _deck),
        ("hunt", "target", _hunt),
        ("baggage", "backpack", _supplies),
    ):
        with map_tool(t(f"oltree.drawer.{name}"), key=name, icon=icon) as is_open:
            if is_open:
                draw(client)


def _deck(client: SeatClient) -> None:
    left = cards_left(Baggage.of(client.view.party), house_rules(client))
    size = sum(left.values())
    rows = [
        (msg("oltree.card.left", card=msg(f"oltree.card.{card}"), count=n), n / size, 0)
        for card, n in left.items()
    ]
    show(tag("p.hint", msg("oltree.next_card", count=size)), chance_rows(rows))
    if client.view.is_gm:
        Fields.of_campaign(client).toggle("settings.real_deck", msg("oltree.field.real_deck"))
        Fields.of_party(client).number("stores.unrest", msg("oltree.field.unrest"))


def _hunt(client: SeatClient) -> None:
    hunters = [hero for hero in client.view.heroes if hero.may_play]
    hint(t("oltree.about.hunt"))
    if house_rules(client).hunt_takes_a_move:
        hint(t("oltree.about.hunt_time"))
    if hunters:
        if must_propose(client):
            hint(t("proposal.about"))
        hunter = pick_character(t("fight.who"), hunters, key="hunter")
        action_panel(client, hunter, Hunt, key="hunt")
        label = t("oltree.draw_for_action")
        action = DrawCard(actor=hunter.id)
        command_button(client, label, action, key="draw", icon=":material/style:", wrap=True)


def _supplies(client: SeatClient) -> None:
    baggage = Baggage.of(client.view.party)
    hint(msg("oltree.about.supplies", count=baggage.mouths(client.view.world)))
    with row("grid-barter"):
        whole_number(t("oltree.barter.supplies"), key="barter-supplies")
        whole_number(t("oltree.barter.wealth"), key="barter-wealth")
    command_button(
        client,
        t("oltree.barter.apply"),
        lambda: Barter(supplies=value_of("barter-supplies"), wealth=value_of("barter-wealth")),
        key="barter",
        then=state_setter(**{"barter-supplies": 0, "barter-wealth": 0}),
    )
    with row():
        for key, animal in baggage.animals.items():
            name = (
                msg("oltree.animal.hungry", name=animal.name, count=animal.unfed)
                if animal.unfed
                else animal.name
            )
            command_button(
                client, plain_label(name), LoseAnimal(animal=key), key=f"lose-{key}", icon=":material/close:"
            )
        for kind in Beast:
            label = t(f"oltree.animal.add_{kind}")
            command_button(client, label, GainAnimal(kind=kind), key=f"gain-{kind}", icon=":material/add:")
