"""The roll panel: what is rolled, its odds, the buttons and the result."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup
from pydantic import ValidationError

from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.dice.notation.rewrites import rewrites_of
from rules.engine.action import Action, CharacterAction
from rules.world.character import Modifier
from tablee.campaign.commands.actions import Play
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.journal import EntryView, RollLine
from tablee.campaign.views.odds import OddsView
from tablee.ui.panels.journal_lines import entry_markup
from tablee.ui.panels.roll_and_pass import roll_and_pass_button
from tablee.ui.session.language import plain_label, t, translator
from tablee.ui.session.markup import chips, headline, show, show_refusal, tag
from tablee.ui.session.screen import panel
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import AnyCommand, command_button, last_command
from tablee.ui.widgets.character_cards import modifier_text
from tablee.ui.widgets.charts import odds_chart
from tablee.ui.widgets.controls import per_character, row, switch, text_field, whole_number
from tablee.ui.widgets.scoped import box

FRIENDLY_FIRE = "friendly-fire"
"""The key of the switch that offers allies as targets, for one roll."""


@panel
def roll_panel(
    client: SeatClient,
    action: Action | Callable[[], Action],
    *,
    key: str,
    then: Callable[[], object] | None = None,
    has_options: bool = True,
    rewrite: Callable[[str], AnyCommand] | None = None,
    on_rewrite: Callable[[str], object] = lambda _: None,
) -> None:
    """Give `action` as a function if making it may be refused. `then` runs once it has been started.

    `key` need not name the actor: a panel that stays in place when the turn passes is quicker to redraw.
    What the game's options would change is shown only if the actor `has_options`.
    A roll uses up friendly fire, and the `extra_modifier` whose key is `per_character(key, actor)`.
    If typed dice are ambiguous, each meaning is a button, which sends `rewrite` and then calls `on_rewrite`.
    """
    with box(border=True, key=f"panel-{key}", gap="xsmall"):
        try:
            chosen = action() if callable(action) else action
            odds = client.odds(chosen)
        except (Refusal, ValidationError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal.of(error)
            show_refusal(refusal, client.view.game.id)
            if rewrite:
                _rewrite_buttons(client, refusal, rewrite, on_rewrite, key=key)
            return
        theirs = per_character(key, chosen.actor) if isinstance(chosen, CharacterAction) else key
        entry, value = _result(client, theirs, odds)
        in_fight = client.select(lambda view: view.fight is not None)
        if odds:
            odds_display(odds, key=key, result=value, is_small=in_fight)

        def play(real: bool) -> Play:
            return Play(action=chosen, real=real, secret=ui_state.get(f"secret-{theirs}", False))

        def started() -> None:
            clear_extra_modifier(theirs)
            ui_state[FRIENDLY_FIRE] = False
            if then:
                then()

        reason = client.objection(chosen)
        show(None if reason is None else tag("p.hint", msg("fight.needs_consent", reason=reason)))
        with row(f"throw-{key}"):
            label = t("roll.roll" if odds else "button.confirm")
            roll_buttons(client, play, key=theirs, then=started, label=label)
        roll_and_pass_button(client, lambda: play(False), key=theirs, then=started)
        switch(t("roll.secret") if client.view.is_gm else t("roll.secret_with_gm"), key=f"secret-{theirs}")
        what_ifs = _what_ifs(odds, is_folded=in_fight) if odds and has_options else None
        show(entry_markup(entry) if entry else None, what_ifs)


def _result(client: SeatClient, key: str, odds: OddsView | None) -> tuple[EntryView, int] | tuple[None, None]:
    """This panel's last roll and its value, for as long as the panel shows that roll."""
    sent = last_command(f"roll-{key}"), last_command(f"real-{key}")
    for entry in client.select(lambda view: [one for one in view.latest if one.id in sent]):
        for n, roll in enumerate(line for line in entry.lines if isinstance(line, RollLine)):
            # In an opposed roll, an opponent who rolls first sets the goal.
            if odds and roll.title == odds.title and (n or roll.goal == odds.goal):
                return entry, roll.value
    return None, None


def roll_buttons(
    client: SeatClient,
    command: Callable[[bool], AnyCommand],
    *,
    key: str,
    label: str,
    then: Callable[[], object] | None = None,
) -> None:
    """`command` is called with True for real dice."""
    command_button(
        client,
        label,
        lambda: command(False),
        key=f"roll-{key}",
        then=then,
        type="primary",
        icon=":material/casino:",
        width="stretch",
    )
    command_button(client, t("roll.real"), lambda: command(True), key=f"real-{key}", then=then)


def _rewrite_buttons(
    client: SeatClient,
    refusal: Refusal,
    command: Callable[[str], AnyCommand],
    then: Callable[[str], object],
    *,
    key: str,
) -> None:
    with row(f"rewrites-{key}"):
        for name, text in rewrites_of(refusal).items():
            label, icon = plain_label(str(text)), ":material/casino:"
            command_button(
                client,
                label,
                partial(command, str(text)),
                key=f"rewrite-{key}-{name}",
                then=partial(then, str(text)),
                icon=icon,
            )


def odds_display(odds: OddsView, *, key: str, result: int | None = None, is_small: bool = False) -> None:
    goal = tag("span.hint", " ", odds.goal_text) if odds.goal_text else None
    title = tag(
        "div",
        tag("div.panel-title", tag("strong", odds.title), goal),
        chips(map(modifier_text, odds.modifiers)),
    )
    if odds.refusal:
        show(title, tag("p.hint", translator().refusal(odds.refusal, odds.system)))
        return
    others = [
        msg(
            "roll.event_chance",
            event=translator().event(odds.system, event, odds.event_labels),
            chance=float(chance),
        )
        for event, chance in list(odds.events.items())[1:]
        if chance
    ]
    remarks = [*others, *odds.remarks, *([msg("roll.hidden")] if odds.is_hidden else [])]
    odds_chart(
        odds.bars,
        tag("div.odds-head", title, _headline(odds)),
        tag("div.remarks", *(tag("span", remark) for remark in remarks)),
        key=f"chart-{key}",
        result=result,
        is_feared=odds.is_feared,
        is_small=is_small,
    )


def _headline(odds: OddsView) -> Markup:
    for event, chance in odds.events.items():
        return headline(
            translator().chance(chance),
            translator().event(odds.system, event, odds.event_labels),
            is_feared=odds.is_feared,
        )
    return headline(translator().number(odds.mean), t("roll.mean"))


def _what_ifs(odds: OddsView, *, is_folded: bool) -> Markup | None:
    rows = [
        tag(
            "li.spread",
            tag("span", label),
            tag("strong", msg("roll.points", count=round(100 * float(gain), 1))),
        )
        for label, gain in odds.variants
    ]
    if not rows:
        return None
    title, lines = t("roll.what_if"), tag("ul", *rows)
    if is_folded:
        return tag("details.what-ifs", tag("summary.hint", title), lines, data_fold="what-ifs")
    return tag("div.what-ifs", tag("div.hint", title), lines)


def extra_modifier(key: str, *, label: str | None = None, shown: bool = True) -> Modifier | None:
    """A labelled bonus or penalty typed by hand. It still applies when not `shown`."""
    if shown:
        with row(f"grid-extra-{key}"):
            whole_number(label or t("roll.extra"), key=f"extra-{key}")
            text_field(t("roll.extra_reason"), key=f"reason-{key}", max_chars=80)
    amount, reason = ui_state.get(f"extra-{key}"), ui_state.get(f"reason-{key}", "").strip()
    return Modifier(label=reason or msg("roll.circumstances"), amount=amount) if amount else None


def clear_extra_modifier(key: str) -> None:
    ui_state.update({f"extra-{key}": 0, f"reason-{key}": ""})
