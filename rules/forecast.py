"""How a fight is likely to go: it is played many times, by the actions that play it at the table."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from rules.actions.fight import StartFight, advance
from rules.character import Character, Role, Status
from rules.dice.source import Cup
from rules.game import AnyGame
from rules.play.action import Action
from rules.play.facts import Check
from rules.play.questions import Answer, Question
from rules.play.table import AnyTable, Table
from rules.refusal import Refusal
from rules.world import World

MOST_ROUNDS = 30
"""A fight that lasts longer is not a win."""

_Z = 1.96


class _Obliging:
    """`People` who take every suggestion."""

    listen = False

    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def settle(self, thrower: Character | None, check: Check, *, prompt: bool) -> Check:
        return check

    def cup(self, thrower: Character | None) -> Cup:
        return Cup(lambda sides, _role: self.lot(sides))

    def lot(self, among: int) -> int:
        return int(self._generator.random() * among) + 1

    def has_real_dice(self, thrower: Character | None) -> bool:
        return False

    def answer(self, asked: str, question: Question) -> Answer:
        return question.suggestion()


@dataclass
class Tally:
    fights: int = 0
    wins: int = 0
    rounds: int = 0
    falls: Counter[str] = field(default_factory=Counter)
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)
    """What each hero lost from each of their gauges, over all the fights."""

    def __add__(self, other: "Tally") -> "Tally":
        losses = self.losses.copy()
        losses.update(other.losses)  # `+` would drop the gains, which are negative.
        return Tally(
            self.fights + other.fights,
            self.wins + other.wins,
            self.rounds + other.rounds,
            self.falls + other.falls,
            losses,
        )

    @property
    def margin(self) -> float:
        """How far the 95 % Wilson interval of the chance to win reaches from the share of wins."""
        share, spread = self.wins / self.fights, _Z**2 / self.fights
        centre = (share + spread / 2) / (1 + spread)
        return abs(centre - share) + sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)


def forecast(game: AnyGame, world: World, fights: int, seed: int, change: Action | None = None) -> Tally:
    """Plays on from the fight under way, or starts one with the foes that are waiting, after `change`."""
    generator, tally = Random(seed), Tally()
    for _ in range(fights):
        bout = _Bout(Table(game, world, _Obliging(generator), "forecast"), generator)
        bout.play(change)
        bout.fight()
        bout.count(tally, world)
    return tally


class _Bout:
    def __init__(self, table: AnyTable, generator: Random) -> None:
        self._table = table
        self._generator = generator
        self._known: dict[str, tuple[Character, int | None]] = {}

    def _health(self, character: Character) -> int | None:
        """`None` for whoever is out. It is derived again only for those who have changed."""
        known = self._known.get(character.id)
        if known is None or known[0] is not character:
            game, settings = self._table.game, self._table.settings
            is_out = character.status is not Status.ACTIVE or game.is_down(character, settings)
            known = character, None if is_out else game.gauges(character, settings)[0].current
            self._known[character.id] = known
        return known[1]

    def _sides(self) -> tuple[list[Character], list[Character]]:
        fighting = map(self._table.character, self._table.fight.places)
        standing = [one for one in fighting if self._health(one) is not None]
        return [one for one in standing if one.role is not Role.FOE], [
            one for one in standing if one.role is Role.FOE
        ]

    def play(self, action: Action | None) -> None:
        """With its follow-ups. As at the table, an action that is refused changes nothing."""
        table = self._table
        table.follow_ups[:0] = [action] if action else []
        while table.follow_ups:
            before = table.world
            try:
                table.follow_ups.pop(0).run(table)
            except Refusal:
                table.world = before

    def fight(self) -> None:
        """The party gangs up on the weakest foe, and each foe picks a target at random."""
        table = self._table
        if table.world.fight is None:
            self.play(StartFight())
        while table.fight.marker.round <= MOST_ROUNDS and all(sides := self._sides()):
            (party, foes), active = sides, table.fight.marker.active
            if active and self._health(actor := table.character(active)) is not None:
                if actor.role is Role.FOE:
                    self._generator.shuffle(party)
                else:
                    foes.sort(key=lambda foe: self._health(foe) or 0)
                self.play(table.game.tactic(table, actor, party if actor.role is Role.FOE else foes))
            if table.fight.marker.active == active and all(self._sides()):
                advance(table, announced=False)
                self.play(None)

    def count(self, tally: Tally, start: World) -> None:
        table, (party, foes) = self._table, self._sides()
        tally.fights += 1
        tally.wins += bool(party) and not foes
        tally.rounds += min(table.fight.marker.round, MOST_ROUNDS) - (
            start.fight.marker.round - 1 if start.fight else 0
        )
        for hero in start.heroes:
            now = table.character(hero.id)
            tally.falls[hero.id] += self._health(now) is None
            gauges = zip(
                table.game.gauges(hero, table.settings), table.game.gauges(now, table.settings), strict=False
            )
            for n, (before, after) in enumerate(gauges):
                tally.losses[hero.id, n] += before.current - after.current
