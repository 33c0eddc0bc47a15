"""Reads the address of a place, as `--backups` gives it."""

from importlib.util import find_spec
from pathlib import Path

from rules.core.refusal import Refusal
from tablee.server.copies.place import Folder, Place


def place_at(address: str) -> Place:
    """Contacts nothing."""
    if address.startswith("s3://"):
        if find_spec("obstore") is None:
            message = 'S3 storage needs Tablée\'s extra `s3`. In its folder, run: pip install ".[s3]"'
            raise Refusal("no_s3_extra", message)
        from tablee.server.copies.bucket import Bucket

        return Bucket(address)
    if "://" in address:
        raise Refusal("bad_place", "Copies are kept in a folder, or at s3://BUCKET/FOLDER.")
    return Folder(Path(address).expanduser().resolve())


def place_for(database: Path, address: str) -> Place:
    place = place_at(address)
    if isinstance(place, Folder) and Path(str(place)).is_relative_to(database.parent.resolve()):
        message = "Copies in {place} would be lost with the data folder. Choose a folder outside it."
        raise Refusal("place_in_data", message, place=str(place))
    return place
