"""The text of a file, in the encodings that Windows, macOS and Linux write."""

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be"]


def decoded(content: bytes) -> str | None:
    """None for a file that is not text."""
    encodings = _WIDE_ENCODINGS if b"\0" in content else _ENCODINGS
    # A table is mostly punctuation, which the default threshold rejects as noise.
    match = from_bytes(content, cp_isolation=encodings, threshold=10, preemptive_behaviour=False).best()
    return None if match is None or "\0" in str(match) else str(match)
