import shutil

import pytest

from tablee.campaign.gate import Gate
from tablee.records.ids import new_id
from tablee.server.copies.address import place_at
from tablee.server.copies.copier import Copier
from tests.evening import Table
from tests.s3 import BUCKET, s3_server


class Host(Table):
    """A server with copies on. It has a campaign of its own unless it is given another's."""

    def __init__(self, folder, place, same_as=None):
        self.place = place
        super().__init__(folder / "tablee.duckdb", "oltree")
        if same_as:
            self.gm.key = same_as.gm.key
            self.wipe()
        else:
            self.start()

    def start(self):
        self.copier = Copier(self.gate, self.place)
        self.copier.start()

    def restart(self):
        super().restart()
        self.start()

    def wipe(self):
        self.gate.store.close()
        shutil.rmtree(self.path.parent)
        self.gate = Gate(self.path, self._face)
        self.start()

    def copy(self):
        """Whether it all worked."""
        return self.copier.flush(30)

    @property
    def trouble(self):
        return self.copier.trouble(self.gm.key.campaign)

    def rows(self):
        database = self.gate.store.database
        return {table: sorted(map(repr, database.select(table))) for table in database.tables}


@pytest.fixture(scope="session")
def s3_variables(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as variables:
        yield variables


@pytest.fixture
def bucket(s3_variables, monkeypatch):
    """The address of an empty folder on a real S3 server."""
    monkeypatch.delenv("AWS_ENDPOINT_URL_S3", raising=False)
    for name, value in s3_variables.items():
        monkeypatch.setenv(name, value)
    return f"s3://{BUCKET}/club/{new_id()}"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "the GM's [other] disk"


@pytest.fixture
def open_host(tmp_path, folder):
    hosts = []

    def open_(place=None, same_as=None):
        hosts.append(Host(tmp_path / f"l'hôte [{len(hosts)}]", place or place_at(str(folder)), same_as))
        return hosts[-1]

    yield open_
    for host in hosts:
        host.gate.store.close()


@pytest.fixture
def table(open_host):
    return open_host()
