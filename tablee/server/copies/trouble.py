"""What can be wrong with the copies. GMs are told only this much: the cause goes to the server's log."""

import errno
from enum import StrEnum

from rules.core.refusal import Refusal


class Trouble(StrEnum):
    UNREACHABLE = "unreachable"
    REFUSED = "refused"
    FULL = "full"
    SLOW = "slow"
    NEWER = "newer"
    DAMAGED = "damaged"
    OLDER_COPY = "older_copy"
    LOST_PICTURES = "lost_pictures"
    TWO_SERVERS = "two_servers"
    FAILED = "failed"


def trouble_of(error: Exception) -> Trouble:
    if isinstance(error, Refusal):
        return {"file_newer": Trouble.NEWER, "copies_damaged": Trouble.DAMAGED}.get(
            error.code, Trouble.FAILED
        )
    if not isinstance(error, OSError):
        return Trouble.FAILED
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Trouble.FULL
    return Trouble.REFUSED if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS) else Trouble.UNREACHABLE
