"""The fight forecast, which shows the GM how dangerous a fight is."""

from markupsafe import Markup

from rules.actions.characters import RemoveCharacter
from rules.core.phrase import Phrase, msg
from rules.engine.action import Action
from rules.simulation.tally import Tally
from rules.world.character import Role
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.panels.combat.foes import foes_by_kind, one_more
from tablee.ui.session.language import t
from tablee.ui.session.markup import headline, hint, show, tag
from tablee.ui.widgets.controls import pick
from tablee.ui.widgets.timer import refresh_soon


def forecast_panel(client: SeatClient, change: Action | None = None) -> None:
    view = client.view
    if not view.heroes or not any(character.role is Role.FOE for character in view.characters.values()):
        hint(t("forecast.needs_sides"))
        return
    estimate = client.forecast(change)
    tally = estimate.tally
    if not estimate.is_settled:
        refresh_soon("forecast")
    if estimate.failed or not tally.fights:
        hint(t("forecast.failed") if estimate.failed else t("forecast.starting"))
        return
    stalled = tally.stalemates / tally.fights
    outlook = tag(
        "div",
        tag("h3", t("forecast.title")),
        tag("p", msg("forecast.rounds", count=round(tally.rounds / tally.fights, 1))),
        tag("p", msg("forecast.stalemates", share=_percent(stalled))) if stalled else None,
    )
    chance = tag(
        "div.forecast-chance",
        headline(_percent(tally.chance), t("forecast.wins"), is_feared=tally.chance < 1 / 2),
        tag("p.hint", msg("forecast.margin", margin=100 * tally.margin, count=tally.fights)),
    )
    progress = tag(
        "div.gauge",
        tag("span.reading.hint", t("forecast.refining")),
        tag("span.track", tag("span.fill.other", style=f"width:{estimate.progress:.0%}")),
    )
    show(
        tag("div.odds-head.forecast", outlook, chance),
        None if estimate.is_settled else progress,
        tag("ul.ruled", *(_hero_outcome(hero, tally) for hero in view.heroes)),
        tag("p.hint", t("forecast.tactics"), " ", t(f"{view.game.id}.tactics")),
    )


def _percent(share: float) -> Phrase:
    """Never shows 0 % or 100 %, since a simulation cannot prove certainty."""
    if 0.01 <= share <= 0.99:
        return msg("chance.about", figure=round(100 * share))
    return msg("chance.under", figure=1) if share < 0.01 else msg("chance.over", figure=99)


def _hero_outcome(hero: CharacterView, tally: Tally) -> Markup:
    losses = [
        msg("modifier", label=cost.label, amount=amount if cost.rises else -amount)
        for name, cost in tally.costs.items()
        if (amount := round(tally.mean_cost(name, hero.id), 1))
    ]
    cost = tag("span.hint", msg("forecast.losses", losses=tuple(losses))) if losses else None
    falls = msg("forecast.falls", share=_percent(tally.falls[hero.id] / tally.fights))
    return tag("li.spread", tag("span", tag("strong", hero.name), " ", cost), tag("span", falls))


def what_if_forecast(client: SeatClient) -> None:
    """The forecast of the current fight, optionally with one foe more or fewer. It changes nothing."""
    changes: dict[str, Action | None] = {"": None}
    labels = {"": msg("forecast.as_it_is")}
    for name, foes in foes_by_kind(client).items():
        if standing := [foe for foe in foes if not foe.is_down]:
            changes |= {
                f"+{name}": one_more(name, standing),
                f"-{name}": RemoveCharacter(character=standing[-1].id),
            }
            labels |= {sign + name: msg("modifier", label=name, amount=int(f"{sign}1")) for sign in "+-"}
    forecast_panel(client, changes[pick(t("forecast.title"), labels, key="supposed")])
