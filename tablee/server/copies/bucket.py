"""S3-compatible storage, through obstore, which is the optional extra `s3`."""

import errno
import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, timedelta

from obstore.exceptions import BaseError
from obstore.store import S3Store

from rules.core.refusal import Refusal
from tablee.server.copies.place import Stored

ENDPOINT, KEY_ID, SECRET = "AWS_ENDPOINT_URL", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"

SMALL_FILE = 500_000
SHORT_TIMEOUT, LONG_TIMEOUT = timedelta(seconds=20), timedelta(minutes=5)
"""A request that hangs must not hold back the next copy for long, but a picture may take minutes."""

_ADDRESS = re.compile(r"s3://([A-Za-z0-9][\w.-]*)((?:/[\w-][\w.-]*)*)/?")
_ENDPOINT = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.-]+)*", re.ASCII)
_ERRORS = {
    errno.ENOSPC: re.compile(r"(?i)quota|storage ?full|cap exceeded|insufficient storage"),
    errno.EACCES: re.compile(r"NoSuchBucket|401 Unauthorized|403 Forbidden"),
}


class Bucket:
    def __init__(self, address: str) -> None:
        if not (parts := _ADDRESS.fullmatch(address)):
            # The address is not repeated, since people put their keys in it.
            message = "Write the place as s3://BUCKET or s3://BUCKET/FOLDER, with letters, digits and dashes."
            raise Refusal("bad_bucket", message)
        given = {name: os.environ.get(name, "").strip() for name in (ENDPOINT, KEY_ID, SECRET)}
        given[ENDPOINT] = (os.environ.get(f"{ENDPOINT}_S3", "").strip() or given[ENDPOINT]).rstrip("/")
        # Without keys the library would ask a cloud's metadata address, and without an endpoint, Amazon.
        if missing := [name for name, value in given.items() if not value]:
            message = "To keep copies in S3 storage, set {names}."
            raise Refusal("bucket_not_set", message, names=", ".join(missing))
        if not _ENDPOINT.fullmatch(given[ENDPOINT]):
            message = "{name} must be an address such as https://s3.eu-west-3.amazonaws.com."
            raise Refusal("bad_endpoint", message, name=ENDPOINT)
        self._address = address
        self._secrets = given[SECRET], given[KEY_ID], os.environ.get("AWS_SESSION_TOKEN", "")
        self._quick, self._patient = (
            S3Store(
                parts[1],
                prefix=parts[2].strip("/") or None,
                endpoint=given[ENDPOINT],
                access_key_id=given[KEY_ID],
                secret_access_key=given[SECRET],
                client_options={
                    "allow_http": given[ENDPOINT].startswith("http:"),
                    "connect_timeout": timedelta(seconds=5),
                    "timeout": timeout,
                },
                retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=10)},
            )
            for timeout in (SHORT_TIMEOUT, LONG_TIMEOUT)
        )

    def __str__(self) -> str:
        return self._address

    def files(self, folder: str) -> dict[str, Stored]:
        with self._os_errors():
            return {
                one["path"]: Stored(one["size"], one["last_modified"].astimezone(UTC).replace(tzinfo=None))
                for one in self._quick.list(folder).collect()
            }

    def read(self, name: str) -> bytes:
        with self._os_errors():
            return bytes(self._patient.get(name).bytes())

    def write(self, name: str, content: bytes) -> None:
        with self._os_errors():
            store = self._quick if len(content) < SMALL_FILE else self._patient
            store.put(name, content, use_multipart=False)

    def delete(self, names: Collection[str]) -> None:
        if names:
            with self._os_errors():
                self._quick.delete(list(names))

    @contextmanager
    def _os_errors(self) -> Iterator[None]:
        """A store's answer can repeat the keys, so they are taken out before it reaches a log."""
        try:
            yield
        except (BaseError, OSError) as error:
            cause = " ".join(str(error).partition("Debug source")[0].split())
            other = errno.ENOENT if isinstance(error, FileNotFoundError) else errno.EIO
            code = next((code for code, pattern in _ERRORS.items() if pattern.search(cause)), other)
            for secret in filter(None, self._secrets):
                cause = cause.replace(secret, "…")
            raise OSError(code, cause[:500]) from None
