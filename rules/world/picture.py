"""How a record refers to a picture, whose bytes are stored elsewhere."""

import re
from typing import Annotated

from pydantic import Field

from rules.core.model import Model

PICTURE_ID = re.compile(r"picture-[0-9a-f]{32}")
"""Distinctive enough that a search of any record or text finds the pictures that it uses."""

OptionalPictureId = Annotated[str, Field(pattern=f"^({PICTURE_ID.pattern})?$")]
"""Empty for no picture."""


class Picture(Model):
    id: str = Field(pattern=f"^{PICTURE_ID.pattern}$")
    width: int = Field(ge=1, le=10_000)
    height: int = Field(ge=1, le=10_000)
