"""HTML for characters: health bars, state chips and derived values."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.world.character import Derived, Gauge, Modifier, Status
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.session.language import t, translator
from tablee.ui.session.markup import chips, tag
from tablee.ui.widgets.portraits import portrait


def bar(gauge: Gauge, *, is_health: bool = True) -> Markup:
    share = min(1, max(0, gauge.current / gauge.maximum)) if gauge.maximum > 0 else 0
    left = 1 - share if gauge.rises else share
    tone = "other" if not is_health else "good" if left > 0.5 else "fair" if left > 0.25 else "bad"
    return tag(
        "div.gauge",
        tag("span.track", tag(f"span.fill.{tone}", style=f"width:{share:.0%}")),
        tag("span.reading", f"{gauge.current}/{gauge.maximum} ", gauge.label),
    )


def health(character: CharacterView, *, most: int | None = None) -> Markup:
    bars = [bar(gauge, is_health=n == 0) for n, gauge in enumerate(character.gauges[:most])]
    return tag("div.gauges", *bars) if bars else tag("div.shape", character.shape)


def states(character: CharacterView) -> Markup | None:
    status = [] if character.status in (Status.ACTIVE, Status.DRAFT) else [msg(f"status.{character.status}")]
    down = [msg("shape.down")] if character.is_down and character.gauges and not status else []
    return chips(
        [*([msg("field.hidden")] if character.hidden else []), *status, *down, *character.tags], "state"
    )


def player_name(character: CharacterView) -> str:
    return character.player or t("seat.the_gm")


def card(character: CharacterView) -> Markup:
    player = tag("span.hint", player_name(character))
    face = portrait(character.name, character.portrait)
    away = "away" if character.status in (Status.BENCHED, Status.DEAD) else ""
    return tag(
        f"div.card.{away}",
        tag("div.spread", tag("strong.name", face, character.name), player),
        health(character),
        states(character),
    )


def party_grid(heroes: Sequence[CharacterView]) -> Markup:
    return tag("div.cards", *map(card, heroes)) if heroes else tag("p.hint", t("home.no_party"))


def modifier_text(modifier: Modifier) -> Text:
    if modifier.amount is None:
        return modifier.label
    return msg("modifier", label=modifier.label, amount=modifier.amount)


def derived_values(values: Iterable[Derived]) -> Markup:
    """Each value expands to show how it was computed."""

    def item(value: Derived) -> Markup:
        parts = tag("ul", *(tag("li", modifier_text(part)) for part in value.parts))
        return tag("details", tag("summary", tag("strong", value.value), " ", value.label), parts)

    return tag("div.derived", *map(item, values))


def chance_rows(rows: Iterable[tuple[Text, float, float]]) -> Markup:
    """Each row is a label, a chance, and how much that chance has just changed."""

    def item(label: Text, chance: float, gain: float) -> Markup:
        track = tag("span.track", tag("span.fill.good", style=f"width:{chance:.0%}"))
        points = round(100 * gain)
        change = tag("small", translator().number(points, signed=True) if points else None)
        return tag("li", tag("span", label), track, tag("strong", translator().chance(chance)), change)

    return tag("ul.chance-rows", *(item(*row) for row in rows))
