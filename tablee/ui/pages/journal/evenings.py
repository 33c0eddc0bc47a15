"""Choosing an evening, and its recap."""

from collections.abc import Sequence

from markupsafe import Markup

from rules.core.phrase import Text, msg
from tablee.campaign.seat_client import SeatClient
from tablee.records.journal import Evening
from tablee.transfer.journal import WordedRecap, worded_recap
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t, time_zone, translator
from tablee.ui.session.markup import hint, show, tag
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import dropdown, switch
from tablee.ui.widgets.paper import printable


def pick_evening(evenings: Sequence[Evening], *, key: str, default: Evening | None = None) -> Evening | None:
    """Without a `default`, the first option is "all evenings", which returns `None`."""
    i18n, zone = translator(), time_zone()
    by_start = {evening.start.isoformat(): evening for evening in evenings}
    labels: dict[str, Text] = {} if default else {"": msg("journal.all_evenings")}
    labels |= {start: i18n.moment(evening.start, zone) for start, evening in by_start.items()}
    first = default.start.isoformat() if default else ""
    return by_start.get(dropdown(t("journal.evening"), labels, key=key, default=first))


def _last_played(client: SeatClient, evenings: Sequence[Evening]) -> Evening:
    """The latest evening with a roll or a public recap. Evenings of secret preparation are skipped."""

    def was_played(evening: Evening) -> bool:
        found = client.journal_reader.recap(evening)
        return found is not None and not found.is_empty

    return next((evening for evening in evenings if evening.has_dice or was_played(evening)), evenings[0])


def recap(client: SeatClient) -> None:
    evenings, evening = client.journal_reader.evenings(), None
    if evenings:
        evening = pick_evening(evenings, key="recap-evening", default=_last_played(client, evenings))
    secrets = switch(t("recap.secrets" if client.view.is_gm else "recap.my_secrets"), key="recap-secrets")
    found = evening and client.journal_reader.recap(evening, secrets=secrets)
    if not evening or not found:
        hint(t("recap.nothing"))
        return
    worded = worded_recap(found, client.view.name, evening.start, translator(), time_zone())
    data = {"text": worded.text, "copy": t("recap.copy"), "copied": t("recap.copied")}
    show(printable(_on_paper(worded)))
    scoped.component("copying", js=asset("copying.js"), isolate_styles=False)(key="recap", data=data)
    hint(t("recap.how"))


def _on_paper(recap: WordedRecap) -> Markup:
    sections = (
        tag("section", tag("h2", heading), tag("ul", *(tag("li", point) for point in points)))
        for heading, points in recap.sections.items()
    )
    return tag("article.paper-recap", tag("h1", recap.title), tag("p", recap.days), *sections)
