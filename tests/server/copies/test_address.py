import sys

import pytest

from rules.core.refusal import Refusal
from tablee.server.copies import bucket
from tablee.server.copies.address import place_for

KEYS = {bucket.ENDPOINT: "http://127.0.0.1:1", bucket.KEY_ID: "an-id", bucket.SECRET: "hunter2"}


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """The library is taken away, so these cases can contact nothing."""
    monkeypatch.delattr(bucket, "S3Store")

    def of(address, **variables):
        for name, value in (KEYS | {f"{bucket.ENDPOINT}_S3": ""} | variables).items():
            monkeypatch.setenv(name, value)
        with pytest.raises(Refusal) as raised:
            place_for(tmp_path / "tablee.duckdb", address)
        assert "hunter2" not in str(raised.value)
        return str(raised.value)

    return of


@pytest.mark.parametrize("name", KEYS)
def test_the_library_is_never_left_to_find_keys_or_an_endpoint(refusal, name):
    assert refusal("s3://campaigns", **{name: " "}) == f"To keep copies in S3 storage, set {name}."


@pytest.mark.parametrize(
    "address", ["s3://", "s3://id:hunter2@campaigns", "s3://a/../b", "ftp://id:hunter2@a"]
)
def test_a_bad_address_is_refused_without_being_repeated(refusal, address):
    assert "s3://BUCKET/FOLDER" in refusal(address)


@pytest.mark.parametrize("endpoint", ["127.0.0.1:1", "http://id:hunter2@127.0.0.1:1", "http://127.0.0.1 1"])
def test_a_bad_endpoint_is_refused(refusal, endpoint):
    assert "must be an address" in refusal("s3://campaigns", AWS_ENDPOINT_URL=endpoint)


def test_a_missing_extra_is_named(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "obstore", None)
    assert 'pip install ".[s3]"' in refusal("s3://campaigns")


def test_copies_are_not_kept_inside_the_data_folder(refusal, tmp_path):
    assert "would be lost with the data folder" in refusal(str(tmp_path / "backups"))
