"""Frees the pictures that nothing can use any more."""

from datetime import timedelta

from tablee.records.ids import now
from tablee.store.campaigns import Store
from tablee.store.pictures import campaigns_with_pictures

GRACE = timedelta(days=7)
"""A picture is stored before the note or the map that it is for has been saved."""
FREEING_INTERVAL = 3600.0
"""In seconds."""


def free_pictures(store: Store) -> None:
    for pictures in map(store.pictures, campaigns_with_pictures(store.database)):
        old = {one.id for one in pictures.all() if one.added_at < now() - GRACE}
        # The journal is long, so it is searched only for what no record holds.
        if (unused := old and old - pictures.in_records()) and (lost := unused - pictures.in_journal()):
            pictures.erase(lost)
