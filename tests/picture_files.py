"""Picture files for tests."""

from io import BytesIO

from PIL import Image

from tablee.pictures.encoding import HANDOUT
from tablee.pictures.serving import picture_for
from tablee.pictures.storing import add_picture


def file_of(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def plain_file(colour="red", size=(60, 40)):
    return file_of(Image.new("RGB", size, colour))


def upload(person, content=None, quality=HANDOUT):
    """Returns the stored `Picture`."""
    return add_picture(person.table.gate, person.key, content or plain_file(), quality)


def fetch(person, name):
    """The bytes that this seat is served, or None."""
    return picture_for(person.table.gate, person.key, name)
