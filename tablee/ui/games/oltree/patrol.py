"""The patrol's deck, its food and its animals."""

from markupsafe import Markup

from rules.oltree.aftermath import Aftermath
from rules.oltree.patrol import DrawCard, Hunt, cards_left, next_drawer
from rules.oltree.settings import HouseRules
from rules.oltree.supplies import Baggage, Barter, Beast, GainAnimal, LoseAnimal
from rules.phrase import say
from tablee.campaign.seated import Seated
from tablee.ui.commands import command_button, resetting, typed
from tablee.ui.controls import drawer, pick_figure, row, whole_number
from tablee.ui.fields import Fields
from tablee.ui.figures import chance_rows
from tablee.ui.games.oltree.rolls import effort_panel
from tablee.ui.games.oltree.state import unpaid_wounds
from tablee.ui.language import literal, t
from tablee.ui.markup import chips, hint, joined, show, tag


def summary(seat: Seated) -> Markup:
    baggage, world = Baggage.of(seat.view.party), seat.view.world
    mouths, drawer_ = baggage.mouths(world), next_drawer(baggage, world)
    facts = [
        say("oltree.summary.supplies", count=baggage.supplies, capacity=baggage.capacity(world)),
        *([say("oltree.summary.days", count=baggage.at_hand // mouths)] if mouths else []),
        say("oltree.summary.wealth", count=baggage.wealth),
        *([say("oltree.summary.drawer", who=drawer_.name)] if drawer_ else []),
    ]
    surplus = (
        tag("p.warning", say("oltree.supplies.surplus", count=baggage.surplus)) if baggage.surplus else None
    )
    return joined([chips(facts), surplus])


def debts(seat: Seated) -> None:
    with row():
        if seat.view.is_gm and Baggage.of(seat.view.party).fight_owed and not seat.view.questions:
            command_button(seat, t("oltree.settle"), Aftermath(), key="settle", type="primary")
        for hero in seat.view.heroes:
            unpaid_wounds(seat, hero, "debts")


def on_the_road(seat: Seated) -> None:
    debts(seat)
    for name, icon, draw in (
        ("deck", "style", _deck),
        ("hunt", "target", _hunt),
        ("baggage", "backpack", _supplies),
    ):
        with drawer(t(f"oltree.drawer.{name}"), key=name, icon=icon) as is_open:
            if is_open:
                draw(seat)


def _deck(seat: Seated) -> None:
    left = cards_left(Baggage.of(seat.view.party), seat.view.rules(HouseRules))
    size = sum(left.values())
    rows = [
        (say("oltree.card.left", card=say(f"oltree.card.{card}"), count=n), n / size, 0)
        for card, n in left.items()
    ]
    show(tag("p.hint", say("oltree.next_card", count=size)), chance_rows(rows))
    if seat.view.is_gm:
        Fields.of_campaign(seat).toggle("settings.real_deck", say("oltree.field.real_deck"))
        Fields.of_party(seat).number("stores.unrest", say("oltree.field.unrest"))


def _hunt(seat: Seated) -> None:
    hunters = [hero for hero in seat.view.heroes if hero.may_play]
    hint(t("oltree.about.hunt"))
    if hunters:
        hunter = pick_figure(t("fight.who"), hunters, key="hunter")
        effort_panel(seat, hunter, Hunt, key="hunt")
        command_button(
            seat,
            t("oltree.draw_for_action"),
            DrawCard(actor=hunter.id),
            key="draw",
            icon=":material/style:",
            wrap=True,
        )


def _supplies(seat: Seated) -> None:
    baggage = Baggage.of(seat.view.party)
    hint(say("oltree.about.supplies", count=baggage.mouths(seat.view.world)))
    with row("grid-barter"):
        whole_number(t("oltree.barter.supplies"), key="barter-supplies")
        whole_number(t("oltree.barter.wealth"), key="barter-wealth")
    command_button(
        seat,
        t("oltree.barter.apply"),
        lambda: Barter(supplies=typed("barter-supplies"), wealth=typed("barter-wealth")),
        key="barter",
        then=resetting(**{"barter-supplies": 0, "barter-wealth": 0}),
    )
    with row():
        for key, animal in baggage.animals.items():
            name = (
                say("oltree.animal.hungry", name=animal.name, count=animal.unfed)
                if animal.unfed
                else animal.name
            )
            command_button(
                seat, literal(name), LoseAnimal(animal=key), key=f"lose-{key}", icon=":material/close:"
            )
        for kind in Beast:
            command_button(
                seat,
                t(f"oltree.animal.add_{kind}"),
                GainAnimal(kind=kind),
                key=f"gain-{kind}",
                icon=":material/add:",
            )
