"""The pending questions, and the controls that answer them."""

import re
from collections.abc import Callable
from typing import Any

from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.dice.throws import Die
from rules.engine.questions import Answer, FormField, Option
from tablee.campaign.commands.actions import Cancel, Reply, TakeBackFace
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.odds import OddsView
from tablee.campaign.views.questions import QuestionView
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.journal_lines import dice_row, face_labels, line_markup
from tablee.ui.panels.map.proposals import proposal_costs
from tablee.ui.panels.roll_panel import odds_display, roll_buttons
from tablee.ui.session.language import plain_label, t, translate
from tablee.ui.session.markup import show, show_refusal, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, state_setter, value_of
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import pick, pick_many, row, switch, whole_number
from tablee.ui.widgets.scoped import box

MAX_FACE_BUTTONS = 20
MIN_DICE_TO_TYPE = 3

_ANSWERING_FOR = "standing-in"
_FOLDED = "folded-question"
MakeReply = Callable[..., Reply]


def waiting_questions(client: SeatClient) -> None:
    """One question at a time. The GM can open other people's, and answer in their place."""
    questions = client.view.questions
    opened = [question for question in questions if question.pending == ui_state.get(_ANSWERING_FOR)]
    mine = [question for question in questions if question.is_mine]
    asked = next(iter(opened or mine), None)
    is_folded = asked is not None and ui_state.get(_FOLDED) == _key(asked)
    with box(key="asking"):
        if asked and not is_folded:
            with box(key=f"question-{asked.pending}", gap="xsmall"):
                _question(client, asked, more=len(mine) - asked.is_mine)
    with row("awaited"):
        if asked and is_folded:
            scoped.button(
                plain_label(asked.prompt),
                key="unfold",
                icon=":material/keyboard_arrow_up:",
                width="stretch",
                on_click=state_setter(**{_FOLDED: None}),
            )
        for question in questions:
            if not question.is_mine and question not in opened:
                scoped.button(
                    plain_label(msg("ask.answer_for", who=question.asked)),
                    key=f"stand-in-{question.pending}",
                    icon=":material/hourglass_top:",
                    on_click=_answer_for,
                    args=(question.pending,),
                )
        if client.view.awaited and not client.view.is_gm:
            show(tag("p.hint", msg("ask.waiting_for", who=client.view.awaited)))


def _answer_for(pending: str | None) -> None:
    ui_state[_ANSWERING_FOR] = pending


def _key(question: QuestionView) -> str:
    return f"{question.pending}-{question.step}"


def _question(client: SeatClient, question: QuestionView, *, more: int) -> None:
    key = _key(question)

    def reply(**answer: object) -> Reply:
        return Reply(pending=question.pending, step=question.step, answer=Answer.model_validate(answer))

    asked = tag(
        "div.asked.central" if question.closes_fight and client.view.is_gm else "div.asked",
        *(line_markup(line, translate(question.asked)) for line in question.so_far[-3:]),
        tag(
            "div.spread",
            tag("h3", question.prompt),
            tag("span.chip", msg("ask.more", count=more)) if more else None,
        ),
        dice_row(question.dice) if question.dice else None,
        proposal_costs(client, question.pending) if question.asks_consent else None,
    )
    show(asked)
    if question.odds:
        _roll_prompt(client, question, question.odds, reply, key)
    elif question.sides:
        _face_input(client, question, reply, key)
    elif question.blanks:
        _form(client, question, reply, key)
    elif question.count == 1:
        _option_buttons(client, question, reply, key)
    else:
        picks = pick_many(
            t("button.choose"),
            {option.key: option.label for option in question.options},
            key=f"picks-{key}",
            titled=False,
        )
        command_button(
            client, t("button.confirm"), lambda: reply(picks=picks), key=f"confirm-{key}", type="primary"
        )
    _exit_buttons(client, question, key)
    fold, icon = state_setter(**{_FOLDED: key}), ":material/keyboard_arrow_down:"
    scoped.button(t("feed.fold"), key="iconic-fold", icon=icon, type="tertiary", on_click=fold)


def _roll_prompt(
    client: SeatClient, question: QuestionView, odds: OddsView, reply: MakeReply, key: str
) -> None:
    options: dict[str, Any] = {}
    with box(key="called-options"):
        if question.roller and question.roller in client.view.characters:
            if question.called:
                options = game_ui(client).roll_options(client, question.called, key)
            try:
                odds = client.called_odds(question, options) or odds
            except Refusal as refusal:
                show_refusal(refusal, client.view.game.id)
    odds_display(odds, key="question", is_small=True)
    with row("throw-question"):
        roll_buttons(
            client, lambda real: reply(real=real).but(options=options), key=key, label=t("roll.roll")
        )


def _exit_buttons(client: SeatClient, question: QuestionView, key: str) -> None:
    with row("ways-out"):
        if question.may_take_back:
            back = TakeBackFace(pending=question.pending, step=question.step)
            command_button(
                client,
                t("ask.take_back"),
                back,
                key=f"back-{key}",
                type="tertiary",
                icon=":material/backspace:",
            )
        if not question.is_mine:
            scoped.button(
                t("ask.leave_it"), key=f"leave-{key}", type="tertiary", on_click=_answer_for, args=(None,)
            )
        if question.may_cancel and not (question.asks_consent and client.view.is_gm):
            cancel = Cancel(pending=question.pending, step=question.step)
            label = t("ask.cancel")
            style: dict[str, Any] = {"key": f"cancel-{key}", "type": "tertiary", "icon": ":material/close:"}
            if question.has_app_dice:
                confirmed_button(
                    client, label, cancel, warning=msg("ask.cancel_warning"), confirm=label, **style
                )
            else:
                command_button(client, label, cancel, **style)


def _option_label(option: Option) -> str:
    details = [option.forbidden] if option.forbidden else option.details
    label = plain_label(option.label)
    return "  \n".join([f"**{label}**", *map(plain_label, details)]) if details else label


def _option_buttons(client: SeatClient, question: QuestionView, reply: MakeReply, key: str) -> None:
    suggested = next((option for option in question.options if not option.forbidden), None)
    is_advised = question.asks_consent or bool(suggested and suggested.details)

    def choose(option: Option) -> Callable[[], Reply]:
        return lambda: reply(picks=(option.key,), real=ui_state.get(f"really-{key}", False))

    with box(horizontal=True, key="options", gap="xsmall"):
        for option in question.options:
            command_button(
                client,
                _option_label(option),
                choose(option),
                key=f"option-{key}-{option.key}",
                type="primary" if option is suggested and is_advised else "secondary",
                disabled=option.forbidden is not None,
                width="stretch",
                wrap=True,
            )
    if question.throws:
        switch(t("ask.real_dice"), key=f"really-{key}")


def _all_faces_field(client: SeatClient, question: QuestionView, reply: MakeReply, key: str) -> None:
    """One field for all the faces. A phone's keypad may have no space bar, so faces up to 10 need none."""
    face, example = ("10|[0-9]", "4132…") if question.sides <= 10 else ("[0-9]+", "4 11 2…")
    with scoped.form(f"form-hand-{key}", border=False), row("whole-hand"):
        scoped.text_input(
            t("ask.whole_hand", count=question.hand),
            key=f"hand-{key}",
            type="phone",
            icon=":material/casino:",
            placeholder=example,
            autocomplete="off",
        )
        command_button(
            client,
            t("button.confirm"),
            lambda: reply(faces=re.findall(face, value_of(f"hand-{key}"))),
            key=f"confirm-hand-{key}",
            submits=True,
        )


def _face_input(client: SeatClient, question: QuestionView, reply: MakeReply, key: str) -> None:
    if question.hand >= MIN_DICE_TO_TYPE:
        _all_faces_field(client, question, reply, key)
    with box(horizontal=True, key="faces", gap="xsmall", vertical_alignment="bottom"):
        if question.sides > MAX_FACE_BUTTONS:
            whole_number(t("field.face"), key=f"face-{key}", default=1)
            command_button(
                client,
                t("button.confirm"),
                lambda: reply(numbers={"face": value_of(f"face-{key}")}),
                key=f"confirm-{key}",
            )
        else:
            for face in range(1, question.sides + 1):
                (label,) = face_labels(Die(question.sides, (face,), role=question.role))
                command_button(
                    client, plain_label(label), reply(numbers={"face": face}), key=f"face-{key}-{face}"
                )


def _examples(field: FormField, field_key: str) -> None:
    """Buttons that fill in the field, to save typing during a fight."""
    with row("examples"):
        for n, example in enumerate(field.examples):
            fill = state_setter(**{field_key: translate(example)})
            icon = ":material/lightbulb:"
            scoped.button(
                plain_label(example),
                key=f"example-{field_key}-{n}",
                type="tertiary",
                icon=icon,
                on_click=fill,
            )


def _form(client: SeatClient, question: QuestionView, reply: MakeReply, key: str) -> None:
    texts: dict[str, str] = {}
    shown: list[FormField] = []
    for field in question.blanks:
        if field.is_needed(texts):
            shown.append(field)
            label, field_key = plain_label(field.label), f"blank-{key}-{field.key}"
            if field.options:
                texts[field.key] = pick(
                    label, {option.key: option.label for option in field.options}, key=field_key
                )
            elif field.limits:
                whole_number(label, key=field_key, default=field.default)
            else:
                scoped.text_input(label, key=field_key, persist_state="session")
                _examples(field, field_key)

    def filled() -> Reply:
        values = {field.key: value_of(f"blank-{key}-{field.key}") for field in shown}
        numbers = {field.key: values.pop(field.key) or 0 for field in shown if field.limits}
        return reply(texts=values, numbers=numbers)

    with row("form-buttons"):
        command_button(
            client, t("button.confirm"), filled, key=f"confirm-{key}", type="primary", width="stretch"
        )
        if question.decline:
            command_button(
                client,
                plain_label(question.decline.label),
                reply(picks=(question.decline.key,)),
                key=f"decline-{key}",
            )
