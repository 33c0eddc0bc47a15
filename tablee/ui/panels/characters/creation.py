"""Getting a character: taking a ready-made one, or making one step by step."""

import secrets
from contextlib import suppress
from functools import partial

import streamlit as st
from markupsafe import Markup

from rules.actions.characters import FinishDraft
from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.world.character import Role, Template
from tablee.campaign.commands.heroes import AssignHero, BeginDraft, DiscardDraft, ImportHero, TakeReadyMade
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.server.startup import gate
from tablee.transfer.character_file import import_command, read_character_file
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.session.language import plain_label, t, translate
from tablee.ui.session.markup import chips, heading, show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, showing_refusals, state_setter, uploaded, value_of
from tablee.ui.widgets.character_cards import card, chance_rows, derived_values
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import drawer, row
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.unsaved import collecting_unsaved

_STEP = "creation-step"
_STEP_IN_ADDRESS = "step"
_CHANCES = "creation-chances"
UNNAMED = "…"
"""A draft's name until it is given one."""


def character_choice(client: SeatClient) -> None:
    view = client.view
    with row("grid-create"):
        command_button(
            client,
            t("create.guided"),
            BeginDraft(name=UNNAMED),
            key="guided",
            then=state_setter(**{_STEP: 0}),
            icon=":material/edit:",
            width="stretch",
        )
        command_button(
            client,
            t("create.random"),
            _random_draft,
            key="random",
            then=state_setter(**{_STEP: len(game_ui(client).creation_steps(client))}),
            icon=":material/shuffle:",
            width="stretch",
        )
    with box(horizontal=True, key="choices"):
        for key, template in view.ready_made.items():
            _ready_made(client, key, template)
        for hero in view.heroes:
            if hero.player is None and not view.is_gm:
                with box(border=True, key=f"offer-{hero.id}"):
                    show(card(hero))
                    label = plain_label(msg("create.take", name=hero.name))
                    action = AssignHero(character=hero.id, seat=view.me.id)
                    command_button(client, label, action, key=f"claim-{hero.id}", width="stretch")
    with drawer(t("create.import"), key="import", icon="upload") as is_open:
        if is_open:
            scoped.file_uploader(t("create.import_how"), type="json", key="character-file", max_upload_size=2)
            command_button(client, t("create.import_do"), lambda: _imported(client), key="import")


def _random_draft() -> BeginDraft:
    return BeginDraft(name=UNNAMED, seed=secrets.randbelow(10**9))


def _imported(client: SeatClient) -> ImportHero:
    file = read_character_file(uploaded("character-file"), client.view.game.id)
    return import_command(gate(), client.key, file)


def _ready_made(client: SeatClient, key: str, template: Template) -> None:
    hero = template.to_character(key, translate(template.name), Role.HERO)
    with box(border=True, key=f"offer-{key}", gap="xsmall"):
        show(
            tag("strong.name", template.name),
            tag("p.hint", template.blurb),
            chips(client.view.game.summary(hero, client.view.settings)),
        )
        label = plain_label(msg("create.take", name=template.name))
        command_button(
            client, label, TakeReadyMade(key=key), key=f"take-{key}", type="primary", width="stretch"
        )


def guided_creation(client: SeatClient, draft: CharacterView) -> None:
    """Each choice is saved in the draft, and the step in the URL, so a reload loses nothing."""
    steps = game_ui(client).creation_steps(client)
    at = _current_step(last=len(steps))
    title = steps[at].label if at < len(steps) else t("create.name_step")
    heading(msg("create.step", number=at + 1, count=len(steps) + 1, title=title), 1)
    budget_left(client, draft)
    with box(key=f"step-{at}"), collecting_unsaved() as save_typed:
        if at < len(steps):
            steps[at].draw(client, draft)
        else:
            _name_step(client, draft)

    def go_to(step: int) -> None:
        with showing_refusals():
            save_typed()
            ui_state[_STEP] = step

    # Drawn below the choices, so that they do not move when a warning appears.
    show(rule_violations(client, draft))
    with row("creation-buttons"):
        if at:
            scoped.button(
                t("button.back"),
                key=f"back-{at}",
                icon=":material/arrow_back:",
                on_click=go_to,
                args=(at - 1,),
            )
        if at < len(steps):
            scoped.button(
                t("button.next"),
                key=f"next-{at}",
                type="primary",
                width="stretch",
                on_click=go_to,
                args=(at + 1,),
            )
        else:
            _finish_button(client, draft)
    _odds_preview(client, draft, at)
    confirmed_button(
        client,
        t("create.discard"),
        DiscardDraft(character=draft.id),
        key=f"discard-{draft.id}",
        warning=t("create.discard_warning"),
        confirm=t("create.discard_sure"),
        then=_forget_step,
        type="tertiary",
        icon=":material/delete:",
    )


def _current_step(*, last: int) -> int:
    """The step, from 0. The URL is read only after a reload, since a quick tap can send an outdated one."""
    steps = {str(step + 1): step for step in range(last + 1)}
    at: int = ui_state.setdefault(_STEP, steps.get(st.query_params.get(_STEP_IN_ADDRESS, ""), 0))
    at = min(at, last)  # A declared game may lose a step while a hero is being made.
    if st.query_params.get(_STEP_IN_ADDRESS) != str(at + 1):
        st.query_params[_STEP_IN_ADDRESS] = str(at + 1)
    return at


def _forget_step() -> None:
    ui_state[_STEP] = 0
    st.query_params.pop(_STEP_IN_ADDRESS, None)


def _name_step(client: SeatClient, draft: CharacterView) -> None:
    name = "" if draft.name == UNNAMED else draft.name
    scoped.text_input(
        t("field.name"), name, key=f"name-{draft.id}", on_change=_keep_name, args=(client, draft)
    )
    show(chips(client.view.game.summary(draft.full, client.view.settings)))


def _finish_button(client: SeatClient, draft: CharacterView) -> None:
    """Asks for confirmation if some of the budget is unspent."""
    budget = game_ui(client).budget(client, draft)
    unspent = tuple(one for one in budget if isinstance(one, Phrase) and one.values.get("count"))
    button = command_button
    if unspent:
        warning = msg("create.unspent", what=" · ".join(map(translate, unspent)))
        button = partial(confirmed_button, warning=warning, confirm=t("create.finish_anyway"))
    button(
        client,
        t("create.finish"),
        lambda: FinishDraft(actor=draft.id, name=value_of(f"name-{draft.id}"), unowned=client.view.is_gm),
        key="finish",
        then=_forget_step,
        type="primary",
        width="stretch",
    )


def _keep_name(client: SeatClient, draft: CharacterView) -> None:
    fields = Fields.of(client, draft)
    with suppress(Refusal):  # The finish button reports an invalid name.
        client.do(fields.edit(fields.change("name", value_of(f"name-{draft.id}"), msg("field.name"))))


def budget_left(client: SeatClient, hero: CharacterView) -> None:
    show(chips(game_ui(client).budget(client, hero), "budget"))


def rule_violations(client: SeatClient, hero: CharacterView) -> Markup | None:
    found = [] if hero.full.excused else client.view.game.rule_violations(hero.full, client.view.settings)
    if not found:
        return None
    return tag(
        "div.warning", *(tag("p", violation) for violation in found), tag("p.hint", t("create.breach"))
    )


def _odds_preview(client: SeatClient, draft: CharacterView, step: int) -> None:
    """Shows the odds of the usual rolls, and how the last choice in this step changed them."""
    chances: dict[str, float] = {}
    for roll in client.view.game.usual_rolls(draft.full, client.view.settings):
        with suppress(Refusal):  # A half-made character cannot make every roll.
            if (odds := client.odds(roll)) and odds.events:
                goal = f" {translate(odds.goal_text)}" if odds.goal_text else ""
                chances[translate(odds.title) + goal] = float(next(iter(odds.events.values())))
    before, last = ui_state.get(_CHANCES, {}).get((draft.id, step), (chances, chances))
    before = before if chances == last else last
    ui_state[_CHANCES] = {(draft.id, step): (before, chances)}
    rows = [(title, chance, chance - before.get(title, chance)) for title, chance in chances.items()]
    show(
        derived_values(game_ui(client).derived(client, draft)), tag("h3", t("create.odds")), chance_rows(rows)
    )
