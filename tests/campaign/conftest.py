import pytest


@pytest.fixture
def anne(table):
    """She plays Ysolde: Soldat 3, 11 hit points."""
    return table.join("Anne", "ysolde")


@pytest.fixture
def ben(table, anne):
    """He plays Bastien: Soldat 1, 9 hit points."""
    return table.join("Ben", "bastien")
