"""Picture files for tests."""

from io import BytesIO
from random import Random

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


def noise(seed, size=(120, 120)):
    """Pixels that do not compress, and that no other seed gives."""
    return Image.frombytes("RGB", size, Random(seed).randbytes(3 * size[0] * size[1]))


def stored_ids(table):
    return {one.id for one in table.gate.store.pictures(table.gm.key.campaign).all()}
