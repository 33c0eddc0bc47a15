"""Searches and summaries of the whole journal, limited to what one seat may read."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from rules.actions.fight import EndFight, StartFight
from rules.actions.travel import EndScene, Journey, Move, PassDays
from rules.engine.facts import Message
from rules.world.character import Role
from tablee.campaign.views.cards import CardView, card_on_the_table
from tablee.campaign.views.journal import EntryView, entry_views
from tablee.campaign.views.recap import Recap, recap_of
from tablee.campaign.views.search import Search
from tablee.records.campaign import Seat
from tablee.records.journal import TALK, Entry, Evening, Luck
from tablee.records.state import RecordKind, State
from tablee.store.journal import Journal

MILESTONES = [action.tag for action in (StartFight, EndFight, EndScene, Move, Journey, PassDays)]

_PUBLIC_READER = Seat(id="", name="anyone")
"""A reader who sees only public entries."""


class JournalReader:
    def __init__(self, journal: Journal, state: State, recent: Sequence[Entry], seat: Seat) -> None:
        self._journal = journal
        self._recent = recent
        self._state = state
        self._seat = seat

    def entries(self, search: Search) -> Iterator[EntryView]:
        """Newest first. Older entries are fetched lazily."""
        return self._entries(search, self._seat)

    def _entries(self, search: Search, reader: Seat) -> Iterator[EntryView]:
        oldest = self._recent[-1].number if self._recent else 0
        older = self._journal.before(oldest, reader, search.filters(self._state), search.evening)
        return filter(search.finds, entry_views(chain(self._recent, older), reader, self._state))

    def play(self) -> Iterator[EntryView]:
        """All but the talk, newest first."""
        return (entry for entry in self.entries(Search()) if not entry.is_talk)

    def whispers(self) -> Iterator[EntryView]:
        """The recent ones that were meant for this seat, newest first."""
        meant = entry_views(filter(self._is_for_me, self._recent), self._seat, self._state)
        return (entry for entry in meant if entry.is_talk)

    def _is_for_me(self, entry: Entry) -> bool:
        if entry.command != TALK or not entry.secret or entry.seat == self._seat.id:
            return False
        readers = [fact.reader for fact in entry.facts if isinstance(fact, Message) and fact.reader]
        return self._seat.id in readers if readers else self._seat.is_gm

    def aftermath(self) -> list[EntryView]:
        """The last fight's ending and its follow-ups, oldest first. Empty once the party has moved on."""
        if self._state.fights:
            return []
        recent = (entry for entry in self._recent if entry.command in MILESTONES and not entry.undone)
        last = next(recent, None) or self._journal.last_of(MILESTONES)
        if last is None or last.command != EndFight.tag:
            return []
        return list(entry_views(self._journal.with_follow_ups(last), self._seat, self._state))[::-1]

    def card(self) -> CardView | None:
        world = self._state.world
        return None if world.fight else card_on_the_table(self._recent, self._seat, world.party.position)

    def evenings(self) -> list[Evening]:
        """The latest first."""
        return self._journal.evenings(self._seat)

    def recap(self, evening: Evening, *, secrets: bool = False) -> Recap | None:
        """A recap is meant for sharing, so it uses only public entries unless `secrets` is set."""
        entries = list(self._entries(Search(evening=evening), self._seat if secrets else _PUBLIC_READER))
        characters = self._state.characters.values()
        non_foes = {one.id for one in characters if one.role is not Role.FOE}
        non_foes |= {one.id for one in self._journal.deletions([RecordKind.CHARACTERS]) if not one.is_foe}
        recap = recap_of(entries[::-1], {one.id for one in characters if one.is_hero}, non_foes)
        # Food can change with no line that counts it, so the latest evening reads it from the party.
        is_latest = not any(entry.at > evening.end for entry in islice(self.play(), 1))
        world = self._state.world
        if recap and is_latest and (food := self._state.game.food(world) or world.rations):
            recap.food = food.carried + food.surplus
        return recap

    def luck(self, evening: Evening | None = None) -> list[tuple[str, Luck]]:
        """Each person's name and luck, the GMs last."""
        found = {luck.player: luck for luck in self._journal.luck(self._seat, evening)}
        seats = sorted(self._state.seats.values(), key=lambda seat: seat.is_gm)
        return [(seat.name, found[seat.id]) for seat in seats if seat.id in found]
