"""Turns an untrusted picture file into an upright WebP of a sensible size, with no metadata."""

import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from rules.core.refusal import Refusal

MILLION = 10**6
MOST_FILE_BYTES = 30 * MILLION
MOST_FILE_PIXELS = 80 * MILLION
MOST_STORED_BYTES = 20 * MILLION

_FORMATS = "JPEG", "PNG", "WEBP", "HEIF", "GIF"
_ORIENTATION = ExifTags.Base.Orientation
_DECODING_ERRORS = OSError, ValueError, SyntaxError, RuntimeError, EOFError, struct.error

one_at_a_time = threading.RLock()
"""Held while pixels are in memory, since the largest file takes several hundred megabytes."""

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class Quality(NamedTuple):
    side: int
    """The longest side that is kept, in pixels."""
    lossless: bool = False


PORTRAIT = Quality(512)
HANDOUT = Quality(2048)
MAP = Quality(4096, lossless=True)
"""Lossy compression would blend what is hidden into the pixels beside it, before they are masked."""


class Encoded(NamedTuple):
    content: bytes
    width: int
    height: int


def check_file_size(size: int) -> None:
    if size > MOST_FILE_BYTES:
        message = "This picture's file is too big: the limit is {limit} MB."
        raise Refusal("picture_too_heavy", message, limit=MOST_FILE_BYTES // MILLION)


def _too_many_pixels() -> Refusal:
    message = "This picture has too many pixels: the limit is {limit} million."
    return Refusal("picture_too_large", message, limit=MOST_FILE_PIXELS // MILLION)


@contextmanager
def _decoding_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except _DECODING_ERRORS as error:
        message = "This is not a JPEG, PNG, WebP, HEIC or GIF picture, or it is damaged."
        raise Refusal("not_a_picture", message) from error


def opened(file: IO[bytes]) -> Image.Image:
    """Reads the header alone, and refuses a file that is past the limits."""
    check_file_size(file.seek(0, 2))
    file.seek(0)
    with _decoding_refusals():
        image = Image.open(file, formats=_FORMATS)
    if image.width * image.height > MOST_FILE_PIXELS:
        raise _too_many_pixels()
    return image


def reduced_size(image: Image.Image, side: int) -> tuple[int, int]:
    scale = min(1, side / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def reencoded(image: Image.Image, quality: Quality) -> Encoded:
    """Decodes what `opened` returned. An animation keeps its first frame."""
    with one_at_a_time, _decoding_refusals():
        # A JPEG can be decoded at a fraction of its size, which is faster and takes less memory.
        image.draft(None, reduced_size(image, quality.side))
        image.load()
        small = reduced(_resizable(image), quality.side)
        # The orientation alone is copied: broken metadata is no reason to refuse a picture.
        small.info.clear()
        with suppress(*_DECODING_ERRORS):
            small.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
        ImageOps.exif_transpose(small, in_place=True)
        return encoded(_in_srgb(small, image.info.get("icc_profile")), lossless=quality.lossless)


def reduced(image: Image.Image, side: int) -> Image.Image:
    return image.resize(reduced_size(image, side), Image.Resampling.LANCZOS, reducing_gap=3)


def _resizable(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit greys to white, and not scale them.
        return image.point(lambda grey: grey / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else image.mode if image.mode in ("L", "CMYK") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The colour profile is dropped with the metadata, so it is applied first, unless it is broken."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)


def encoded(image: Image.Image, *, lossless: bool = False) -> Encoded:
    """Only the pixels are written. A picture that compresses badly is made smaller until it fits."""
    options = {"lossless": True, "quality": 10, "method": 1} if lossless else {"quality": 82, "method": 2}
    image.save(file := BytesIO(), "WEBP", exif=b"", icc_profile=b"", xmp=b"", **options)
    if file.tell() > MOST_STORED_BYTES:
        return encoded(reduced(image, max(image.size) * 3 // 4), lossless=lossless)
    return Encoded(file.getvalue(), *image.size)


def decoded(content: bytes) -> Image.Image:
    """A stored picture's pixels, in RGB or RGBA."""
    with _decoding_refusals():
        image = Image.open(BytesIO(content), formats=["WEBP"])
        image.load()
    return image


def is_stored_form(content: bytes, width: int, height: int) -> bool:
    """Whether its header is one that `encoded` could have written."""
    if len(content) > MOST_STORED_BYTES or max(width, height) > MAP.side:
        return False
    image = opened(BytesIO(content))
    return (image.format, image.size) == ("WEBP", (width, height))


def square(content: bytes, x: float, y: float, zoom: float) -> Encoded:
    """A portrait, centred as near as it can be to (`x`, `y`), which are fractions of the picture's sides."""
    with one_at_a_time:
        image = decoded(content)
        side = max(1, round(min(image.size) / zoom))
        left, top = (
            min(max(0, round(centre * length - side / 2)), length - side)
            for centre, length in zip((x, y), image.size, strict=True)
        )
        return encoded(reduced(image.crop((left, top, left + side, top + side)), PORTRAIT.side))
