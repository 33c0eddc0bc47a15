import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile, PngImagePlugin

from rules.core.refusal import Refusal
from tablee.pictures import encoding
from tablee.pictures.encoding import HANDOUT, MAP, decoded, opened, reencoded, square
from tests.picture_files import file_of, noise, plain_file

KINDS = "JPEG", "PNG", "WEBP", "HEIF"
RED, BLUE = (220, 30, 30), (30, 30, 220)


def stored(content, quality=HANDOUT):
    return reencoded(opened(BytesIO(content)), quality).content


def halves(size=(128, 64)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def is_near(pixel, colour):
    return all(abs(one - other) < 16 for one, other in zip(pixel, colour, strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_a_phones_picture_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Model: "MarkCamera"})
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "MarkPlace"
    (text := PngImagePlugin.PngInfo()).add_text("Comment", "MarkComment")
    file = file_of(halves(), kind, exif=exif.tobytes(), xmp=b"<x>MarkXmp</x>", pnginfo=text)
    content = stored(file)
    image = decoded(content)
    assert b"MarkCamera" in file and b"Mark" not in content
    assert not image.getexif() and image.size == (64, 128)
    assert is_near(image.getpixel((32, 10)), RED) and is_near(image.getpixel((32, 118)), BLUE)


@pytest.mark.parametrize(
    ("size", "kept"), [((3000, 1500), (2048, 1024)), ((40, 30), (40, 30)), ((1, 30_000), (1, 2048))]
)
def test_a_picture_is_reduced_and_never_enlarged(size, kept):
    assert decoded(stored(file_of(Image.new("RGB", size), "JPEG"))).size == kept


def test_a_map_keeps_every_pixel_and_is_made_smaller_if_it_is_too_heavy(monkeypatch):
    assert decoded(stored(file_of(noise(1)), MAP)).tobytes() == noise(1).tobytes()
    monkeypatch.setattr(encoding, "MOST_STORED_BYTES", 20_000)
    assert 5000 < len(stored(file_of(noise(1)), MAP)) <= 20_000


@pytest.mark.parametrize(
    ("file", "colour"),
    [
        (lambda: file_of(Image.new("RGB", (16, 16), RED).convert("CMYK"), "JPEG"), RED),
        (lambda: file_of(Image.new("I;16", (16, 16), 128 * 257)), (128, 128, 128)),
        (lambda: file_of(Image.new("1", (16, 16), 1)), (255, 255, 255)),
        (lambda: file_of(halves().quantize(2)), RED),
        (lambda: file_of(halves(), "JPEG", icc_profile=b"no profile"), RED),
        (lambda: file_of(halves(), exif=b"Exif\0\0no metadata"), RED),
        *(
            (
                lambda kind=kind: file_of(halves(), kind, save_all=True, append_images=[noise(1, (128, 64))]),
                RED,
            )
            for kind in ("GIF", "PNG", "WEBP", "MPO")
        ),
    ],
    ids=["CMYK", "16-bit", "1-bit", "palette", "bad ICC", "bad EXIF", "GIF", "APNG", "animated WebP", "MPO"],
)
def test_unusual_pictures_keep_their_colours_and_their_first_frame(file, colour):
    image = decoded(stored(file()))
    assert is_near(image.getpixel((4, 4)), colour) and image.n_frames == 1


@pytest.mark.parametrize(("mode", "options"), [("RGBA", {}), ("LA", {}), ("P", {"transparency": 0})])
def test_transparency_is_kept(mode, options):
    assert decoded(stored(file_of(Image.new(mode, (8, 8), 0), **options))).getpixel((4, 4))[3] == 0


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    image = decoded(stored(file_of(halves().convert("RGBA"), icc_profile=swapped)))
    assert is_near(image.getpixel((4, 4))[:3], BLUE) and not image.info.get("icc_profile")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>",
        b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 5 5\n",
        b"\x89PNG\r\n\x1a\n<html>",
        file_of(noise(1), "TIFF"),
        *(file_of(noise(1), kind)[:2000] for kind in KINDS),
    ],
    ids=["empty", "SVG", "PostScript", "a signature alone", "TIFF", *(f"cut {kind}" for kind in KINDS)],
)
def test_what_is_no_whole_picture_is_refused(content):
    with pytest.raises(Refusal, match="or it is damaged"):
        stored(content)


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("kind", [*KINDS, "GIF"])
def test_an_altered_file_is_read_or_refused(kind):
    (exif := Image.Exif()).update({ExifTags.Base.Orientation: 6, ExifTags.Base.XResolution: 72})
    whole, random, outcomes = file_of(halves((32, 16)), kind, exif=exif.tobytes()), Random(1), set()
    for _ in range(150):
        file = bytearray(whole)
        file[random.randrange(len(file))] = random.randrange(256)
        try:
            outcomes.add(stored(bytes(file))[8:12])
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert {b"WEBP"} < outcomes <= {b"WEBP", "not_a_picture", "picture_too_large"}


def test_what_follows_a_picture_in_its_file_is_dropped():
    assert b"script" not in stored(plain_file() + b"<script>alert(1)</script>")


def claiming(width, height):
    """A PNG whose header gives that size."""
    file, header = plain_file(), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("file", "limit"),
    [
        *((lambda side=side: claiming(side, side), "80 million") for side in (9000, 12_000, 60_000)),
        (lambda: plain_file() + bytes(encoding.MOST_FILE_BYTES), "30 MB"),
    ],
)
def test_a_file_past_a_limit_is_refused_before_it_is_decoded(monkeypatch, file, limit):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    with pytest.raises(Refusal, match=limit):
        stored(file())


@pytest.mark.parametrize(("x", "zoom", "side", "colour"), [(0, 1, 512, RED), (0.9, 4, 200, BLUE)])
def test_a_crop_is_a_square_that_stays_inside_the_picture(x, zoom, side, colour):
    image = decoded(square(stored(file_of(halves((1800, 800)))), x, 1, zoom).content)
    assert image.size == (side, side)
    assert all(is_near(image.getpixel((at, at)), colour) for at in (0, side - 1))
