"""A picture that is drawn from a stored one when it is asked for, such as a masked map."""

from collections.abc import Callable
from typing import NamedTuple

from PIL.Image import Image


class Derived(NamedTuple):
    source: str
    """The id of the stored picture."""
    draw: Callable[[Image], Image]
    """Takes and returns RGB or RGBA pixels. It must not modify its argument, which is shared."""
