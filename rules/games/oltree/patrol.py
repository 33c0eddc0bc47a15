"""Patrol cards, the danger that they bring, and hunting."""

from rules.actions.cards import as_card, prompt_gm
from rules.actions.random_tables import draw_ideas
from rules.actions.travel import PartyTime, place_name, remember
from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.engine.action import CharacterAction, Permission
from rules.engine.facts import Check
from rules.engine.questions import Option
from rules.games.oltree.health import check_wound_deadlines
from rules.games.oltree.play_rolls import Danger
from rules.games.oltree.roll_options import RollAction
from rules.games.oltree.settings import Card, HouseRules, OltreeContext
from rules.games.oltree.sheet import Calling
from rules.games.oltree.supplies import Baggage, Barter
from rules.random_tables.table import ENCOUNTERS
from rules.world.character import Character, Modifier
from rules.world.world import World

CARD_TABLES = {Card.ENCOUNTER: ENCOUNTERS, Card.DETOUR: "detours", Card.DISCOVERY: "discoveries"}


def cards_left(baggage: Baggage, rules: HouseRules) -> dict[Card, int]:
    """The cards left in the deck. An empty deck counts as reshuffled."""
    left = {card: max(0, count - baggage.drawn.get(card, 0)) for card, count in rules.deck.items()}
    return left if any(left.values()) else rules.deck


def next_drawer(baggage: Baggage, world: World) -> Character | None:
    heroes = world.heroes
    return next((hero for hero in heroes if hero.id > baggage.last_drawer), heroes[0] if heroes else None)


def _card_name(card: Card) -> Phrase:
    return msg(f"oltree.card.{card}")


def _face(ctx: OltreeContext, told: Phrase, card: Card, key: str | None) -> Phrase:
    place = ctx.world.hexes.get(key or "")
    where = place_name(place) if place else ""
    return as_card(told, suit=card.value, title=_card_name(card), hex_key=key or "", place=where)


def _draw(ctx: OltreeContext, drawer: str) -> Card:
    left = cards_left(ctx.stores(Baggage), ctx.settings)
    if ctx.settings.real_deck:
        options = (Option(key=card, label=_card_name(card)) for card in Card)
        card = Card(ctx.choose(drawer, msg("oltree.ask.card", who=ctx.who(drawer)), options))
    else:
        pile = [card for card, count in left.items() for _ in range(count)]
        card = pile[ctx.draw_number(len(pile)) - 1]
    drawn = {one: count - left[one] + (one is card) for one, count in ctx.settings.deck.items()}
    ctx.change_stores(drawn=drawn)
    told = msg("oltree.card.drawn", who=ctx.who(drawer), card=_card_name(card))
    # Any other card is shown once its danger has been rolled.
    ctx.log(_face(ctx, told, card, ctx.party.position) if card is Card.NOTHING else told)
    if sum(left.values()) == 1:
        ctx.log(msg("oltree.card.reshuffled"))
    return card


def draw_card_for_move(ctx: OltreeContext) -> None:
    """Draws the card for a move."""
    place = ctx.world.hexes[ctx.party.position or ""]
    if place.cards >= ctx.settings.cards_to_secure:
        ctx.log(msg("oltree.no_card"))
        return
    drawer = next_drawer(ctx.stores(Baggage), ctx.world)
    if drawer is None:
        raise Refusal("oltree.nobody_draws", "The patrol needs a patroller before it sets out.")
    card = _draw(ctx, drawer.id)
    if card is Card.NOTHING:
        _count_card(ctx, drawer.id, place.key, _card_name(card))
    else:
        ctx.follow_up(ResolveCard(drawer=drawer.id, card=card, hex=place.key))


def _count_card(ctx: OltreeContext, drawer: str, key: str, what: Phrase) -> None:
    """Counts a resolved card toward securing its hex, and passes the turn to draw."""
    ctx.change_stores(last_drawer=drawer)
    if (place := ctx.world.hexes.get(key)) is None:
        return
    needed = ctx.settings.cards_to_secure
    cards = place.cards + (place.cards < needed)
    ctx.put_hexes([place.but(cards=cards)])
    remember(ctx, key, what)
    if cards > place.cards:
        phrase = "oltree.secured" if cards == needed else "oltree.progress"
        ctx.log(msg(phrase, place=place_name(place), count=cards, needed=needed))


def _suggest_event(ctx: OltreeContext, card: Card, band: str, key: str | None) -> None:
    """Gives the GM a secret idea for this card, terrain and danger."""
    place = ctx.world.hexes.get(key or "")
    sources = CARD_TABLES[card], f"terrain-{place.terrain if place else ''}", f"danger-{band}"
    prompt_gm(ctx, [idea for source in sources for idea in draw_ideas(ctx, source)], sources)


class ResolveCard(PartyTime):
    """The patrol roll for a card. It blocks moves and nights, and counts toward securing `hex`, if any."""

    tag = "oltree.resolve_card"
    right = Permission.NOBODY

    drawer: str
    card: Card
    hex: str | None = None

    def run(self, ctx: OltreeContext) -> None:
        modifier = ctx.stores(Baggage).unrest
        check = Check(
            title=msg("oltree.patrol_title", card=_card_name(self.card)),
            roll=Danger(bands=ctx.settings.bands, modifier=modifier),
            modifiers=(Modifier(label=msg("oltree.field.unrest"), amount=modifier),) if modifier else (),
        )
        (band,) = ctx.roll(self.drawer, check).events
        danger, where = msg(f"oltree.event.{band}"), self.hex or ctx.party.position
        told = msg(
            "patrol.resolved", title=_card_name(self.card), who=ctx.who(self.drawer), danger=danger, band=band
        )
        ctx.log(_face(ctx, told, self.card, where))
        what = msg("oltree.card.with_band", card=_card_name(self.card), band=danger)
        if self.hex:
            _count_card(ctx, self.drawer, self.hex, what)
        else:
            remember(ctx, where, what)
        if ctx.settings.card_prompts:
            _suggest_event(ctx, self.card, band, where)


class Hunt(RollAction):
    tag = "oltree.hunt"
    is_turn_action = True

    def as_proposal(self, ctx: OltreeContext) -> Phrase:
        return msg("proposal.hunt", who=ctx.who(self.actor))

    def run(self, ctx: OltreeContext) -> None:
        ctx.require_standing(self.actor)
        if ctx.settings.hunt_takes_a_move:
            _spend_a_move(ctx)
        difficulty = ctx.settings.hunt_difficulty
        reading = self.make(
            ctx, self.check(ctx, msg("oltree.hunt"), Calling.TRAVELLER, difficulty=difficulty)
        )
        if reading.success and reading.quality > 0:
            Barter(supplies=reading.quality).run(ctx)
        ctx.follow_up(DrawCard(actor=self.actor))
        check_wound_deadlines(ctx)


def _spend_a_move(ctx: OltreeContext) -> None:
    ctx.require_no_fight()
    if ctx.party.moves >= ctx.settings.moves_a_day:
        raise Refusal("day_is_over", "The day's moves are spent: it is time to make camp.")
    ctx.change_party(moves=ctx.party.moves + 1)


class DrawCard(CharacterAction):
    """Draws a card for an action other than a move: even in a secured hex, and never toward securing it."""

    tag = "oltree.draw_card"

    def as_proposal(self, ctx: OltreeContext) -> Phrase:
        return msg("proposal.draw", who=ctx.who(self.actor))

    def run(self, ctx: OltreeContext) -> None:
        if (card := _draw(ctx, self.actor)) is not Card.NOTHING:
            ctx.follow_up(ResolveCard(drawer=self.actor, card=card))
