"""Where copies are kept: a folder, or a bucket. Either one fails with an `OSError`."""

import os
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from tablee.records.ids import new_id


class Stored(NamedTuple):
    size: int
    at: datetime
    """In UTC."""


class Place(Protocol):
    """Names are paths with `/`. Its `str` is its address, which holds no secret."""

    def files(self, folder: str) -> dict[str, Stored]:
        """At any depth, by their whole name."""

    def read(self, name: str) -> bytes:
        """Raises `FileNotFoundError` if there is no such file."""

    def write(self, name: str, content: bytes) -> None:
        """Writes all of it or nothing."""

    def delete(self, names: Collection[str]) -> None: ...


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def __str__(self) -> str:
        return str(self._root)

    def files(self, folder: str) -> dict[str, Stored]:
        found: dict[str, Stored] = {}
        # `glob` would show a folder that cannot be read as an empty one.
        with suppress(FileNotFoundError):
            for path in (self._root / folder).iterdir():
                name = f"{folder}/{path.name}"
                with suppress(FileNotFoundError):
                    stat = path.stat()
                    at = datetime.fromtimestamp(stat.st_mtime, UTC).replace(tzinfo=None)
                    found |= self.files(name) if path.is_dir() else {name: Stored(stat.st_size, at)}
        return found

    def read(self, name: str) -> bytes:
        return (self._root / name).read_bytes()

    def write(self, name: str, content: bytes) -> None:
        path = self._root / name
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_name(f"{new_id()}.draft")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def delete(self, names: Collection[str]) -> None:
        for name in names:
            (self._root / name).unlink(missing_ok=True)
