import pytest
from hypothesis import settings

from rules.games import GAMES
from tests.evening import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def open_table(tmp_path):
    tables = []

    def open_(system):
        tables.append(Table(tmp_path / f"{len(tables)}.duckdb", system))
        return tables[-1]

    yield open_
    for table in tables:
        table.gate.store.close()


@pytest.fixture
def table(open_table, request):
    """A campaign of the game named by the test module's `SYSTEM`, or else of Oltréé!."""
    return open_table(getattr(request.module, "SYSTEM", "oltree"))


@pytest.fixture(params=GAMES)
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
