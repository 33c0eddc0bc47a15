"""The whole party in one table."""

from markupsafe import Markup

from rules.world.character import Role, Status
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView, CharacterView
from tablee.ui.panels.game_ui import MainScores, game_ui
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import tag
from tablee.ui.session.screen import panel
from tablee.ui.session.selection import Section, select_character
from tablee.ui.widgets.character_cards import health, player_name, states
from tablee.ui.widgets.portraits import portrait
from tablee.ui.widgets.tappable import tap_target, tappable


def _heroes(view: CampaignView) -> list[CharacterView]:
    """Those in play first."""
    heroes = (one for one in view.characters.values() if one.role is Role.HERO)
    made = (one for one in heroes if one.status is not Status.DRAFT)
    return sorted(made, key=lambda one: one.status is not Status.ACTIVE)


@panel
def party_table(client: SeatClient) -> None:
    ui, heroes = game_ui(client), client.select(_heroes)

    def tapped(value: str) -> None:
        section, _, hero = value.partition(":")
        select_character(client.view, hero or None, Section(section))

    scores = [ui.main_scores(client, hero) for hero in heroes]
    rows = tag("tbody", *map(_row, heroes, scores))
    tappable(
        tag("div.party-head", tag("h2", t("home.party")), *_tools(client)),
        tag("table.party", _head(scores[0]), rows) if heroes else tag("p.hint", t("home.no_party")),
        key="party",
        on_tap=tapped,
    )


def _tools(client: SeatClient) -> list[Markup]:
    view = client.view
    table = "demo" if view.demo else "table" if view.me.has_recovery else "recovery"
    return [
        tap_target("tool", f"{Section.CALL}:", t("block.call")),
        tap_target("tool", f"{Section.PARTY}:", t("block.party")),
        tap_target(f"tool.{table}", f"{Section.TABLE}:", t(f"block.{table}")),
    ]


def _head(scores: MainScores) -> Markup:
    labels = (
        tag("th", label, scope="col", title=translate(label))
        for label, _ in filter(None, (scores.defence, *scores.others))
    )
    return tag("thead", tag("tr", tag("td", colspan="2"), *labels, tag("td")))


def _row(hero: CharacterView, scores: MainScores) -> Markup:
    def button(section: Section, text: str) -> Markup:
        label = t(text, who=hero.name)
        return tap_target(f"glyph.{section}", f"{section}:{hero.id}", title=label, aria_label=label)

    is_active, profile = hero.status is Status.ACTIVE, f"{Section.PROFILE}:{hero.id}"
    name = tap_target("hero-name", profile, hero.name, title=t("block.role.hero", player=player_name(hero)))
    face = portrait(hero.name, hero.portrait, "small")
    call = button(Section.CALL, "block.call_on") if is_active else None
    return tag(
        f"tr.{'' if is_active else 'away'}",
        tag("th", tag("div.with-portrait", face, tag("div.who", name, states(hero))), scope="row"),
        tag("td.health", health(hero)),
        tag("td", tag("span.shield", scores.defence[1])) if scores.defence else None,
        *(tag("td", value) for _, value in scores.others),
        tag("td.buttons", call, button(Section.SHEET, "block.open_sheet")),
        data_tap=profile,
    )
