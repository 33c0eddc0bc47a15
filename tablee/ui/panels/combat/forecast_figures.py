"""The figures of a forecast, as HTML."""

from collections.abc import Callable, Iterator
from functools import partial

from markupsafe import Markup

from rules.core.phrase import Phrase, Text, msg
from rules.engine.tactics import Cost
from rules.simulation.sizing import MOST_FOES, sizes
from rules.simulation.tally import Tally, wilson_margin
from tablee.campaign.views.campaign import CampaignView
from tablee.forecast.pool import Estimate, Sizing
from tablee.ui.session.markup import Content, tag

_PLAYS = "careless", "good"


def fight_outlook(estimate: Estimate, view: CampaignView) -> Markup:
    """Careless play and good play side by side, then what each member of the party risks."""
    plays = careless, good = estimate.careless, estimate.tally
    title = tag("h3", msg("forecast.title"))
    if estimate.failed or not (good.fights and careless.fights):
        waiting = tag("p.hint", msg("forecast.failed" if estimate.failed else "forecast.starting"))
        return tag("div.forecast", title, waiting)
    return tag(
        "div.forecast",
        tag(
            "table",
            tag("tr", tag("td", title), *(tag("th", msg(f"forecast.{one}"), scope="col") for one in _PLAYS)),
            _row(msg("forecast.wins"), plays, _chance, "wins"),
            *_outcomes(plays),
        ),
        tag("p.hint", _precision(plays)),
        None if estimate.is_settled else _progress(estimate.progress),
        tag("p", view.game.meaning_of_a_fall(view.settings)) if any(one.falls for one in plays) else None,
        tag("h4", msg("forecast.each")),
        tag("ul.ruled", *(_member(id_, view, good) for id_ in good.members if id_ in view.characters)),
        tag(
            "details",
            tag("summary", msg("forecast.how")),
            *(tag("p.hint", one) for one in _method(view.game.id)),
        ),
    )


def _precision(plays: tuple[Tally, ...]) -> Phrase:
    return msg(
        "forecast.margin",
        count=sum(one.fights for one in plays),
        margin=round(100 * max(one.margin for one in plays)),
        falls=round(100 * max(wilson_margin(one.with_a_fall / one.fights, one.fights) for one in plays)),
    )


def _method(game: str) -> list[Phrase]:
    return [
        msg("forecast.careless_is"),
        msg("forecast.good_is", tactics=msg(f"{game}.tactics")),
        msg("forecast.tactics"),
    ]


def _percent(share: float) -> Phrase:
    """Never shows 0 % or 100 %, since a simulation cannot prove certainty."""
    if 0.01 <= share <= 0.99:
        return msg("chance.about", figure=round(100 * share))
    return msg("chance.under", figure=1) if share < 0.01 else msg("chance.over", figure=99)


def _number(value: float) -> Phrase:
    return msg("forecast.number", figure=round(value, 1))


def _bar(share: float, look: str) -> Markup:
    return tag("span.track", tag(f"span.fill.{look}", style=f"width:{share:.0%}"))


def _progress(share: float) -> Markup:
    return tag("div.gauge", tag("span.reading.hint", msg("forecast.refining")), _bar(share, "other"))


def _chance(tally: Tally) -> Markup:
    chance = tally.chance
    look = "bad" if chance < 1 / 2 else "fair" if chance < 3 / 4 else "good"
    return tag(f"div.{look}", tag("strong", _percent(chance)), _bar(chance, look))


def _row(label: Text, plays: tuple[Tally, ...], cell: Callable[[Tally], Content], look: str = "") -> Markup:
    return tag(f"tr.{look}", tag("th", label, scope="row"), *(tag("td", cell(one)) for one in plays))


def _outcomes(plays: tuple[Tally, ...]) -> Iterator[Markup]:
    """What never happens is left out, except a fall. The party's costs come last, the lasting ones first."""
    yield _row(msg("forecast.length"), plays, lambda one: _number(one.rounds / one.fights))
    if any(one.stalemates for one in plays):
        yield _row(msg("forecast.stalemates"), plays, lambda one: _percent(one.stalemates / one.fights))
    yield _row(msg("forecast.a_fall"), plays, lambda one: _percent(one.with_a_fall / one.fights))
    if any(one.with_a_death for one in plays):
        yield _row(
            msg("forecast.a_death"), plays, lambda one: _percent(one.with_a_death / one.fights), "grave"
        )
    costs = {name: cost for one in plays for name, cost in one.costs.items()}
    for name, cost in sorted(costs.items(), key=lambda pair: not pair[1].lasting):
        if any(round(one.mean_cost(name), 1) for one in plays):
            cell = partial(_change, cost)
            yield _row(msg("forecast.of_the_party", label=cost.label), plays, cell, "grave" * cost.lasting)


def _signed(cost: Cost, tally: Tally, member: str | None = None) -> float:
    amount = round(tally.mean_cost(cost.name, member), 1)
    return amount if cost.rises else 0 - amount


def _change(cost: Cost, tally: Tally) -> Phrase:
    amount = _signed(cost, tally)
    return msg("forecast.change", amount=amount) if amount else _number(0)


def _member(id_: str, view: CampaignView, tally: Tally) -> Markup:
    losses = [
        msg("modifier", label=cost.label, amount=amount)
        for cost in tally.costs.values()
        if (amount := _signed(cost, tally, id_))
    ]
    risks = [msg("forecast.falls", share=_percent(tally.falls[id_] / tally.fights))]
    if tally.deaths[id_]:
        risks.append(msg("forecast.dies", share=_percent(tally.deaths[id_] / tally.fights)))
    return tag(
        "li",
        tag("div.spread", tag("strong", view.characters[id_].name), _listed("span", risks)),
        _listed("div.hint", losses) if losses else None,
    )


def _listed(selector: str, parts: list[Phrase]) -> Markup:
    return tag(selector, parts[0], *(piece for part in parts[1:] for piece in (" · ", part)))


def foe_counts(sizing: Sizing, name: str, *, with_others: bool) -> Markup:
    if sizing.failed or not sizing.is_settled:
        return tag("p.hint", msg("forecast.failed" if sizing.failed else "forecast.sizing.searching"))

    def line(size: str, count: int | None) -> Markup:
        if count is None:
            found = tag("span.hint", msg("forecast.sizing.none"))
        else:
            wins = msg("forecast.sizing.wins", share=_percent(sizing.chances[count]))
            found = tag("div", tag("strong", f"{name} × {count}"), tag("div.hint", wins))
        return tag("li", tag("span", msg(f"forecast.sizing.{size}")), found)

    return tag(
        "div.forecast",
        tag("ul.ruled.sizes", *(line(*one) for one in sizes(sizing.chances)._asdict().items())),
        tag(
            "p.hint",
            msg("forecast.sizing.method", most=MOST_FOES),
            " ",
            msg("forecast.sizing.with_others") if with_others else None,
        ),
    )
