"""The summary of the odds page: a card for each variant, and the exact fractions."""

from collections.abc import Sequence
from math import sqrt

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.dice.odds import Odds
from rules.dice.roll import Roll
from tablee.ui.pages.odds.bins import odds_of
from tablee.ui.panels.odds.query import LETTERS, Query
from tablee.ui.panels.odds.wording import decimal, event_name, percent, variant_texts
from tablee.ui.session.language import t, translate, translator
from tablee.ui.session.markup import headline, show, tag

_SHORT_FRACTION = 10**7


def badge(variant: int) -> Markup:
    return tag(f"span.badge.{LETTERS[variant].lower()}", LETTERS[variant])


def summary(query: Query, rolls: Sequence[Roll]) -> None:
    texts = variant_texts(query)
    cards = [_card(query, variant, roll, texts[variant]) for variant, roll in enumerate(rolls)]
    show(tag("div.answers.compared" if query.changes else "div.answers", *cards, role="status"))


def _card(query: Query, variant: int, roll: Roll, texts: Sequence[Text]) -> Markup:
    odds, title = odds_of(roll), " · ".join(map(translate, texts))
    if query.changes:
        name = tag(
            "div.variant", badge(variant), title or (msg("odds.same") if variant else msg("odds.plain"))
        )
    else:
        name = tag("div.panel-title", tag("strong", title or query.kind.title))
    return tag(
        "div.card.selected" if query.changes and variant == query.selected else "div.card",
        name,
        _headline(query, odds),
        tag("div.figures", *(tag("span", remark) for remark in (*_remarks(query, odds), *roll.remarks()))),
    )


def _headline(query: Query, odds: Odds) -> Markup:
    i18n = translator()
    if query.event not in odds.events:
        return headline(decimal(i18n, odds.mean), t("roll.mean"))
    chance, event = odds.events[query.event], event_name(i18n, query.kind, query.event)
    caption = f"{event} · {chance}" if 1 < chance.denominator < _SHORT_FRACTION else event
    return headline(percent(i18n, chance), caption)


def _remarks(query: Query, odds: Odds) -> list[Text]:
    i18n = translator()
    others = [
        msg("score", label=event_name(i18n, query.kind, event), value=percent(i18n, chance))
        for event, chance in odds.events.items()
        if event != query.event
    ]
    mean = msg("odds.mean", mean=decimal(i18n, odds.mean))
    deviation = msg("odds.deviation", deviation=decimal(i18n, _deviation(odds)))
    if query.event not in odds.events:
        return [*others, deviation]
    return [*others, mean] if query.changes or others else [mean, deviation]


def _deviation(odds: Odds) -> float:
    return sqrt(sum((value - odds.mean) ** 2 * float(chance) for value, chance in odds.distribution.items()))


def exact_fractions(query: Query, rolls: Sequence[Roll]) -> None:
    """Collapsed by default, since they can have thousands of digits."""
    lines = [
        tag(
            "li",
            badge(variant) if query.changes else None,
            msg("odds.setting", name=event_name(translator(), query.kind, event), value=str(chance)),
        )
        for variant, roll in enumerate(rolls)
        for event, chance in odds_of(roll).events.items()
    ]
    collapsed = tag("details.fractions", tag("summary", t("odds.fractions")), tag("ul.ruled", *lines))
    show(collapsed if lines else None)
