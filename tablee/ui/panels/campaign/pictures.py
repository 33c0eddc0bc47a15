"""How much room the campaign's pictures take, and erasing those that are no longer used."""

from collections.abc import Sequence

from markupsafe import Markup

from rules.core.phrase import Phrase, msg
from tablee.campaign.commands.pictures import ErasePictures
from tablee.campaign.seat_client import SeatClient
from tablee.pictures import storing
from tablee.pictures.encoding import MILLION
from tablee.store.pictures import StoredPicture
from tablee.ui.session.assets import add_style_sheet
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading, hint, show, tag
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.pictures import picture_tag
from tablee.ui.widgets.scoped import box

SHOWN = 24


def campaign_pictures(client: SeatClient) -> None:
    add_style_sheet("campaign_pictures.css")
    used, unused = client.pictures()
    stored = [*used, *unused]
    pixels = sum(one.width * one.height for one in stored)
    room = {
        "count": (len(stored), storing.MOST_PICTURES),
        "megabytes": (round(sum(one.size for one in stored) / MILLION), storing.MOST_BYTES // MILLION),
        "pixels": (round(pixels / MILLION), storing.MOST_PIXELS // MILLION),
    }
    show(tag("ul.picture-room", *(_room(name, *figures) for name, figures in room.items())))
    with box():
        if unused:
            heading(t("picture.unused"))
            show(tag("p.hint", t("picture.unused_how")), *_gallery(unused))
            confirmed_button(
                client,
                t("picture.erase"),
                ErasePictures(pictures=tuple(one.id for one in unused)),
                key=f"erase-pictures-{len(unused)}",
                warning=msg("picture.erase_how", count=len(unused), size=_size(*unused)),
                confirm=t("picture.erase_sure"),
                icon=":material/delete:",
            )
    with box():
        if used:
            heading(t("picture.used"))
            show(tag("p.hint", t("picture.used_how")), *_gallery(used))
        elif not unused:
            hint(t("picture.none"))


def _room(name: str, taken: int, limit: int) -> Markup:
    track = tag("span.track", tag("span.fill.other", style=f"width:{min(1, taken / limit):.0%}"))
    return tag("li", msg(f"picture.room.{name}", taken=taken, limit=limit), track)


def _size(*pictures: StoredPicture) -> Phrase:
    size = sum(one.size for one in pictures)
    if size < MILLION:
        return msg("picture.kilobytes", size=max(1, size // 1000))
    return msg("picture.megabytes", size=round(size / MILLION))


def _gallery(pictures: Sequence[StoredPicture]) -> list[Markup | None]:
    """The heaviest ones."""
    shown, more = sorted(pictures, key=lambda one: -one.size)[:SHOWN], len(pictures) - SHOWN
    items = (
        tag("li", picture_tag(f"thumbnail-{one.id}", loading="lazy"), tag("span.hint", _size(one)))
        for one in shown
    )
    return [tag("ul.gallery", *items), tag("p.hint", msg("picture.more", count=more)) if more > 0 else None]
