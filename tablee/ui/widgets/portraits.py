"""A character's portrait, or else a coloured monogram."""

import re
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from rules.world.character import without_number
from tablee.ui.session.markup import tag
from tablee.ui.widgets.pictures import picture_address, picture_tag


class Portrait(NamedTuple):
    address: str | None
    letters: str
    colour: str


def monogram(name: str) -> tuple[str, str]:
    """Its letters and its colour. Numbered foes share a colour, and each shows its number."""
    stem = without_number(name)
    first, *others = [word[0] for word in re.findall(r"\w+", stem)] or [stem[:1]]
    second = name[len(stem) + 1 :][-2:] or "".join(filter(str.isupper, others))[-1:]
    # At this lightness, white letters are legible on any hue.
    return first.upper() + second, f"oklch(.5 .11 {crc32(stem.encode()) % 360})"


def portrait_data(name: str, picture: str) -> Portrait:
    """For a component that draws it itself."""
    return Portrait(picture_address(picture) if picture else None, *monogram(name))


def portrait(name: str, picture: str, size: str = "") -> Markup:
    """`size` is "small", "large" or empty. A picture that was erased also gives way to the monogram."""
    letters, colour = monogram(name)
    image = picture_tag(picture, data_letters=letters) if picture else None
    look = {"data_letters": letters, "style": f"background-color:{colour}", "aria_hidden": "true"}
    return tag(f"span.portrait.{size}", image, **look)
