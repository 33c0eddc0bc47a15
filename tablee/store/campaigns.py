"""Loading and saving campaigns, their journals and the browsers that hold their seats."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rules.engine.facts import RollReport
from tablee.records.ids import now
from tablee.records.journal import Entry, player_of, success_of
from tablee.records.state import RecordKind, State
from tablee.store.database import Database, Row, Transaction
from tablee.store.journal import Journal
from tablee.store.pictures import Pictures


class SeatKey(NamedTuple):
    campaign: str
    seat: str


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)

    def close(self) -> None:
        self.database.close()

    def load(self, campaign: str) -> State:
        records: dict[str, Any] = {}
        for kind in RecordKind:
            rows = self.database.select(kind, "WHERE campaign_id = ? ORDER BY id", campaign)
            records[kind] = {row["id"]: kind.model.model_validate(row, extra="ignore") for row in rows}
        return State(**records)

    def save(
        self,
        before: State,
        after: State,
        entries: Sequence[Entry] = (),
        undone: Sequence[str] = (),
        seated: Sequence[tuple[str, str]] = (),
    ) -> None:
        """Saves in one transaction. `seated` pairs a browser's hash with the seat that it now holds."""
        campaign = after.campaign.id
        stale: dict[RecordKind, list[str]] = defaultdict(list)
        fresh: dict[RecordKind, list[Row]] = defaultdict(list)
        for kind, id_, old, new in after.changed_since(before):
            if old is not None:
                stale[kind].append(id_)
            if new is not None:
                fresh[kind].append({"campaign_id": campaign, "id": id_, **new.model_dump(mode="json")})
        with self.database.transaction() as transaction:
            for kind, ids in stale.items():
                transaction.execute(f"DELETE FROM {kind} WHERE campaign_id = ? AND id IN ?", campaign, ids)
            for kind, rows in fresh.items():
                transaction.insert(kind, rows)
            transaction.insert(
                "journal", [{"campaign_id": campaign, **one.model_dump(mode="json")} for one in entries]
            )
            transaction.insert("rolls", [row for entry in entries for row in roll_rows(after, entry)])
            if undone:
                transaction.execute(
                    "UPDATE journal SET undone = true WHERE campaign_id = ? AND id IN ?",
                    campaign,
                    list(undone),
                )
            # Forget a removed or signed-out seat's browsers, so that they can never open it again.
            left = [
                id_
                for id_ in stale.get(RecordKind.SEATS, ())
                if after.seats[id_].removed or after.seats[id_].sign_outs != before.seats[id_].sign_outs
            ]
            if left:
                transaction.execute(
                    "DELETE FROM browsers WHERE campaign_id = ? AND seat IN ?", campaign, left
                )
            for browser, seat in seated:
                _sit(transaction, browser, SeatKey(campaign, seat))

    def journal(self, campaign: str) -> Journal:
        return Journal(self.database, campaign)

    def pictures(self, campaign: str) -> Pictures:
        return Pictures(self.database, campaign)

    def entry(self, campaign: str, id_: str) -> Entry | None:
        return next(iter(self._entries("campaign_id = ? AND id = ?", campaign, id_)), None)

    def follow_ups(self, campaign: str, parents: Sequence[str]) -> list[Entry]:
        return self._entries("campaign_id = ? AND parent IN ?", campaign, list(parents))

    def _entries(self, where: str, *parameters: object) -> list[Entry]:
        rows = self.database.select("journal", f"WHERE {where}", *parameters)
        return [Entry.model_validate(row, extra="ignore") for row in rows]

    def invited_to(self, invitation: str) -> str | None:
        rows = self.database.select(
            "(SELECT id, invitation FROM campaigns)", "WHERE invitation = ?", invitation
        )
        return rows[0]["id"] if rows else None

    def linked_seat(self, link_hash: str) -> SeatKey | None:
        rows = self.database.select(
            "seats", "WHERE ? IN (link_hash, return_link_hash) AND NOT removed", link_hash
        )
        return SeatKey(rows[0]["campaign_id"], rows[0]["id"]) if rows else None

    def seats_of(self, browser: str) -> list[SeatKey]:
        """The last used first."""
        rows = self.database.select("browsers", "WHERE browser_hash = ? ORDER BY used_at DESC", browser)
        return [SeatKey(row["campaign_id"], row["seat"]) for row in rows]

    def sit(self, browser: str, key: SeatKey) -> None:
        with self.database.transaction() as transaction:
            _sit(transaction, browser, key)


def _sit(transaction: Transaction, browser: str, key: SeatKey) -> None:
    transaction.execute("INSERT OR REPLACE INTO browsers VALUES (?, ?, ?, ?)", browser, *key, now())


def roll_rows(state: State, entry: Entry) -> Iterator[Row]:
    for fact in entry.facts:
        if isinstance(fact, RollReport):
            yield {
                "campaign_id": state.campaign.id,
                "entry": entry.id,
                "at": entry.at.isoformat(),
                "seat": entry.seat,
                "character_id": fact.who and fact.who.id,
                "character_name": fact.who and fact.who.name,
                "roll": fact.check.roll.tag,
                "faces": [face for die in fact.dice for face in die.faces],
                "value": fact.value,
                "events": fact.events,
                "chance": fact.chance,
                "real_dice": fact.real,
                "secret": entry.secret or fact.secret,
                "player": player_of(fact, entry.seat, state),
                "success": success_of(fact),
                "chance_hidden": fact.check.judged and not fact.check.goal_known,
            }
