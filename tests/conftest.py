import gc
from pathlib import Path

import pytest
from hypothesis import settings

from rules.games.registry import PLAYABLE
from tablee.server.discord import webhook
from tests.evening import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# No test can reach Discord: without the stand-in, a post has no address to go to.
webhook.ORIGIN = ""

SHARING = Path(__file__).with_name("rules")
"""These look no further than their campaign, and a new database would take longer than the test."""


def _close(tables):
    for table in tables:
        table.gate.store.close()


@pytest.fixture(scope="module")
def spare_tables():
    yield (tables := [])
    _close(tables)


@pytest.fixture
def open_table(tmp_path, spare_tables, request):
    tables = []

    def open_(system):
        path = tmp_path / f"{len(tables)}.duckdb"
        tables.append(spare_tables.pop().begin(system) if spare_tables else Table(path, system))
        return tables[-1]

    yield open_
    if request.path.is_relative_to(SHARING):
        spare_tables.extend(tables)
    else:
        _close(tables)


@pytest.fixture
def table(open_table, request):
    """A campaign of the game named by the test module's `SYSTEM`, or else of Oltréé!."""
    return open_table(getattr(request.module, "SYSTEM", "oltree"))


@pytest.fixture(params=PLAYABLE)
def any_table(open_table, request):
    return open_table(request.param)


@pytest.fixture
def anne(table):
    """She plays Ysolde: Soldat 3, Voyageur 1, 15 hit points, armour class 14."""
    return table.join("Anne", "ysolde")


@pytest.fixture
def ben(table, anne):
    """He plays Bastien: Soldat 1, Voyageur 3, 13 hit points."""
    return table.join("Ben", "bastien")


def pytest_configure():
    """As in the server, since Python's default goes over all that the tests have loaded far too often."""
    gc.set_threshold(10_000, 1, 100)
