"""The controls of the odds page. Each function takes the query and returns it, updated."""

from collections.abc import Sequence

from rules.core.phrase import Text, msg
from rules.games.declared.game_file import read_game
from rules.games.declared.rolls import DECLARED
from rules.games.declared.settings import DeclaredSettings
from rules.games.declared.templates import TEMPLATES, template_source
from rules.lookup import NOTATION, SYSTEMS
from rules.world.world import Settings
from tablee.ui.pages.odds.query_state import CONTROLS, campaign_settings, change_query
from tablee.ui.panels.odds.parameter_controls import clamped, setting_controls
from tablee.ui.panels.odds.query import LETTERS, Display, Query, declared_rules, rolls_in
from tablee.ui.panels.odds.wording import event_name, roll_names
from tablee.ui.session.language import t, translator
from tablee.ui.session.state import clear_keys
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import dropdown, pick, row, switch, whole_number
from tablee.ui.widgets.scoped import box

_SETTINGS = f"{CONTROLS}-setting"


def choose_roll(query: Query) -> Query:
    campaign = campaign_settings()
    with row("odds-roll"):
        systems = _systems(query, campaign)
        system = dropdown(
            t("welcome.game"), systems, key=f"{CONTROLS}-system", default=query.system, titled=False
        )
        # A link may carry a roll of a game that this campaign does not play.
        is_linked = system == DECLARED and query.rule not in (None, declared_rules(campaign).get(query.roll))
        rolls = roll_names({query.roll: query.kind} if is_linked else rolls_in(system, campaign))
        roll = query.roll if system == query.system else next(iter(rolls))
        if len(rolls) > 1:
            roll = dropdown(t("odds.roll"), rolls, key=f"{CONTROLS}-roll", default=roll, titled=False)
    if (system, roll) == (query.system, query.roll):
        return query
    clear_keys(_SETTINGS)
    return Query.about(system, roll, campaign)


def _systems(query: Query, campaign: Settings | None) -> dict[str, Text]:
    own: dict[str, Text] = {DECLARED: msg("odds.linked_game")} if query.rule else {}
    if (
        isinstance(campaign, DeclaredSettings)
        and query.rule in (None, *declared_rules(campaign).values())
        and campaign.game.rolls
    ):
        own = {DECLARED: campaign.game.name}
    games = {system: msg(f"{system}.roll.system") for system in (NOTATION, *SYSTEMS)}
    return (
        own
        | games
        | {key: msg("odds.template", name=read_game(template_source(key)).name) for key in TEMPLATES}
    )


def choose_variant(query: Query) -> Query:
    with row("odds-variants"):
        if not query.changes:
            return query
        letters = dict(enumerate(LETTERS[: len(query.variants)]))
        selected = pick(
            t("odds.adjust"), letters, key=f"{CONTROLS}-variant", default=query.selected, titled=True
        )
        if selected != query.selected:
            clear_keys(_SETTINGS)
            query = query.but(selected=selected)
        scoped.button(
            t("odds.remove", letter=letters[selected]),
            key="remove-variant",
            icon=":material/close:",
            type="tertiary",
            on_click=change_query,
            args=(Query.without_selected,),
        )
    return query


def adjust_settings(query: Query) -> Query:
    with box():
        everywhere = bool(query.changes) and switch(t("odds.everywhere"), key=f"{CONTROLS}-everywhere")
    cells = row("grid-odds-settings")
    settings = setting_controls(query.kind, query.variants[query.selected], key=_SETTINGS, within=cells)
    query = query.edited(settings, everywhere=everywhere)
    with cells:
        if len(query.kind.events) > 1:
            events = {event: event_name(translator(), query.kind, event) for event in query.kind.events}
            key = f"{_SETTINGS}-event"
            query = query.but(event=dropdown(t("odds.event"), events, key=key, default=query.event))
        if query.settings and len(query.variants) < len(LETTERS):
            scoped.button(
                t("odds.compare"),
                key="add-variant",
                icon=":material/add:",
                width="stretch",
                on_click=change_query,
                args=(Query.with_copy,),
            )
    return query


def choose_display(query: Query) -> Query:
    displays = {display.value: msg(f"odds.display.{display}") for display in query.displays}
    with box(key="tabs-odds"):
        display = pick(t("nav.sections"), displays, key=f"{CONTROLS}-display", default=query.display.value)
    query = query.but(display=Display(display))

    def parameter(word: str, names: Sequence[str], current: str) -> str:
        options = {name: query.kind.parameter_names[name] for name in names}
        default = current if current in names else names[0]
        return dropdown(t(f"odds.{word}"), options, key=f"{_SETTINGS}-{word}", default=default)

    with row("grid-odds-study"):
        if query.display is Display.GRID:
            rows = parameter("rows", query.axes, query.rows)
            columns = parameter("columns", [name for name in query.axes if name != rows], query.columns)
            return query.but(rows=rows, columns=columns)
        if query.display is Display.NEEDED:
            chance = whole_number(t("odds.chance"), key=f"{CONTROLS}-chance", default=clamped(query.chance))
            return query.but(chance=chance, vary=parameter("vary", query.scales, query.vary))
    return query
