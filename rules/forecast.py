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
from rules.world import World

MOST_ROUNDS = 30
"""A fight that lasts longer is not a win."""

_Z = 1.96


class _Obliging:
    """`People` who take every suggestion."""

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

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.rounds += other.rounds
        self.falls.update(other.falls)
        self.losses.update(other.losses)

    @property
    def margin(self) -> float:
        """How far the 95 % Wilson interval of the chance to win reaches from the share of wins."""
        share, spread = self.wins / self.fights, _Z**2 / self.fights
        centre = (share + spread / 2) / (1 + spread)
        return abs(centre - share) + sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)


def forecast(game: AnyGame, world: World, fights: int, seed: int) -> Tally:
    """Plays on from the fight under way, or starts one with the foes that are waiting."""
    generator, tally = Random(seed), Tally()
    people = _Obliging(generator)
    for _ in range(fights):
        table = Table(game, world, people, "forecast")
        if world.fight is None:
            _play(table, StartFight())
        _fight(table, generator)
        _count(tally, world, table)
    return tally


def _play(table: AnyTable, action: Action | None) -> None:
    if action:
        action.run(table)
    while table.follow_ups:
        table.follow_ups.pop(0).run(table)


def _stands(table: AnyTable, id_: str) -> bool:
    character = table.world.characters.get(id_)
    return (
        character is not None
        and character.status is Status.ACTIVE
        and not table.game.is_down(character, table.settings)
    )


def _sides(table: AnyTable) -> tuple[list[Character], list[Character]]:
    standing = [table.character(id_) for id_ in table.fight.places if _stands(table, id_)]
    return [one for one in standing if one.role is not Role.FOE], [
        one for one in standing if one.role is Role.FOE
    ]


def _fight(table: AnyTable, generator: Random) -> None:
    """The party gangs up on the weakest foe, and each foe picks a target at random."""
    while table.fight.marker.round <= MOST_ROUNDS:
        party, foes = _sides(table)
        if not party or not foes:
            return
        if (active := table.fight.marker.active) and _stands(table, active):
            actor = table.character(active)
            if actor.role is Role.FOE:
                opponents = generator.sample(party, len(party))
            else:
                opponents = sorted(foes, key=lambda foe: table.game.gauges(foe, table.settings)[0].current)
            _play(table, table.game.tactic(table, actor, opponents))
            if not all(_sides(table)):
                return
        if table.fight.marker.active == active:
            advance(table, announced=False)
            _play(table, None)


def _count(tally: Tally, start: World, table: AnyTable) -> None:
    party, foes = _sides(table)
    tally.fights += 1
    tally.wins += bool(party) and not foes
    tally.rounds += min(table.fight.marker.round, MOST_ROUNDS) - (
        start.fight.marker.round - 1 if start.fight else 0
    )
    for hero in start.heroes:
        tally.falls[hero.id] += not _stands(table, hero.id)
        before = table.game.gauges(hero, table.settings)
        after = table.game.gauges(table.character(hero.id), table.settings)
        for n, (was, now) in enumerate(zip(before, after, strict=False)):
            tally.losses[hero.id, n] += was.current - now.current
