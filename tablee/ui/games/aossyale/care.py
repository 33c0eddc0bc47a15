"""A character's wounds, and all that can be done about them or about a companion's."""

from collections.abc import Iterator

import streamlit as st

from rules.aossyale.care import FirstAid, ResistPain, SaveLife, Treatment
from rules.aossyale.convalescence import PlaceInCare, can_tend
from rules.aossyale.hands import PLAINLY, hand_for
from rules.aossyale.harm import Afflict, Awaken, CountDown, Cure, SetWound, TakePoints
from rules.aossyale.rolls import Zone
from rules.aossyale.settings import HouseRules, Severity
from rules.aossyale.sheet import STRANGER, Affliction, Body, Special
from rules.character import Character, Role, Status
from rules.phrase import Text, say
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import command_button, resetting, typed
from tablee.ui.controls import drawer, pick, row, whole_number
from tablee.ui.games.aossyale.approach import hand_panel
from tablee.ui.games.aossyale.body import body
from tablee.ui.language import literal, t
from tablee.ui.markup import hint, show, tag


def _companions(seat: Seated, figure: Figure) -> list[Character]:
    """Those on the same side whose sheets this seat can read."""
    return [
        one.character
        for one in seat.view.figures.values()
        if one.character
        and one.id != figure.id
        and one.status is Status.ACTIVE
        and (one.role is Role.FOE) == (figure.role is Role.FOE)
    ]


def _healers(seat: Seated, figure: Figure) -> list[Character]:
    """The best first."""
    rules = seat.view.rules(HouseRules)
    able = [one for one in _companions(seat, figure) if can_tend(one, rules)]
    return sorted(able, key=lambda one: -hand_for(one, rules.healing_skill, rules).mean)


def _tasks(seat: Seated, figure: Figure) -> Iterator[tuple[str, Text, Treatment | ResistPain]]:
    """The most urgent first."""
    companions = [(one, one.sheet_as(Body)) for one in _companions(seat, figure)]
    for patient, sheet in companions:
        if sheet.agony:
            yield (
                patient.id,
                say("aossyale.care.rescue", who=patient.name),
                SaveLife(actor=figure.id, patient=patient.id),
            )
    for patient, sheet in companions:
        for zone, wound in sheet.wounds.items():
            if not wound.stabilised:
                label = say("aossyale.care.whose", who=patient.name, wound=wound.label(zone))
                yield f"{patient.id}-{zone}", label, FirstAid(actor=figure.id, patient=patient.id, zone=zone)
    for zone, wound in figure.full.sheet_as(Body).wounds.items():
        if wound.is_active and not wound.pain_tried:
            yield (
                zone.value,
                say("aossyale.care.pain", wound=wound.label(zone)),
                ResistPain(actor=figure.id, zone=zone),
            )


def treatments(seat: Seated, figure: Figure, key: str) -> None:
    tasks = {id_: (label, deed) for id_, label, deed in _tasks(seat, figure)}
    if not tasks:
        hint(t("aossyale.care.nothing"))
        return
    _, task = tasks[
        pick(t("aossyale.tab.care"), {id_: label for id_, (label, _) in tasks.items()}, key=f"task-{key}")
    ]
    roll: str = Special.RESILIENCE
    with st.container():
        if isinstance(task, Treatment):
            roll = seat.view.rules(HouseRules).healing_skill
            task = task.but(assistant=_pick_assistant(seat, figure, task, key))
    hand_panel(
        seat,
        figure,
        roll,
        lambda approach, _: task.but(approach=approach),
        key=key,
        threshold=PLAINLY.threshold,
    )


def _pick_assistant(seat: Seated, figure: Figure, task: Treatment, key: str) -> str | None:
    if isinstance(task, FirstAid):
        wound = seat.view.figures[task.patient].full.sheet_as(Body).wounds[task.zone]
        if wound.severity is Severity.LIGHT:
            hint(t("aossyale.care.automatic"))
            return None
    helpers: dict[str, Text] = {one.id: one.name for one in _healers(seat, figure) if one.id != task.patient}
    if not helpers:
        return None
    options = helpers | {"": t("aossyale.care.alone")}
    return pick(t("aossyale.care.assistant"), options, key=f"assistant-{key}", titled=True) or None


def state(seat: Seated, figure: Figure) -> None:
    sheet, healers = figure.full.sheet_as(Body), _healers(seat, figure)
    in_charge = [one for one in healers if one.id == sheet.healer]
    body(
        figure.full,
        None if sheet.healer == STRANGER else next(iter(in_charge or healers), None),
        seat.view.rules(HouseRules),
    )
    with st.container():
        _between_life_and_death(seat, figure, sheet)
    with st.container():
        if not seat.view.fight and (sheet.wounds or sheet.coma is not None):
            _convalescence(seat, figure, healers)
    drawers = {
        "care": ("healing", treatments),
        "points": ("personal_injury", _points),
        "afflictions": ("coronavirus", _afflictions),
    }
    for name, (icon, draw) in drawers.items():
        with drawer(t(f"aossyale.drawer.{name}"), key=f"state-{name}", icon=icon) as is_open:
            if is_open:
                draw(seat, figure, f"state-{figure.id}")


def _between_life_and_death(seat: Seated, figure: Figure, sheet: Body) -> None:
    if sheet.agony:
        show(tag("p.warning", say("aossyale.dying.advice", count=sheet.agony.rounds_left)))
    elif sheet.coma is not None:
        lasting = any(wound.is_permanent for wound in sheet.wounds.values())
        show(
            tag(
                "p.warning",
                say("aossyale.coma.lasting" if lasting else "aossyale.coma.advice", count=sheet.coma),
            )
        )
    else:
        return
    if seat.view.is_gm:
        with row():
            if sheet.agony:
                command_button(
                    seat,
                    t("aossyale.dying.count_down"),
                    CountDown(actor=figure.id),
                    key=f"count-down-{figure.id}",
                    type="primary",
                )
            command_button(seat, t("aossyale.coma.wake"), Awaken(actor=figure.id), key=f"wake-{figure.id}")


def _convalescence(seat: Seated, figure: Figure, healers: list[Character]) -> None:
    sheet = figure.full.sheet_as(Body)
    names = {one.id: one.name for one in healers}
    if seat.view.is_gm or sheet.healer == STRANGER:
        names[STRANGER] = t("aossyale.convalescence.stranger")
    if not names:
        hint(t("aossyale.convalescence.nobody"))
    covered = all(wound.convalescent for wound in sheet.wounds.values())
    with row():
        for healer, name in names.items():
            in_charge = covered and healer == sheet.healer
            command_button(
                seat,
                literal(
                    say(
                        "aossyale.convalescence.leave" if in_charge else "aossyale.convalescence.enter",
                        healer=name,
                    )
                ),
                PlaceInCare(patient=figure.id, healer=None if in_charge else healer),
                key=f"healer-{figure.id}-{healer}",
                icon=":material/close:" if in_charge else ":material/bed:",
            )


def _points(seat: Seated, figure: Figure, key: str) -> None:
    zones: dict[str, Text] = {"": t("aossyale.harm.anywhere"), **{zone.value: zone.label for zone in Zone}}
    chosen = pick(t("aossyale.harm.zone"), zones, key="struck-zone")
    zone = Zone(chosen) if chosen else None
    with row("quick-health"):
        whole_number(t("aossyale.harm.amount"), key="amount", default=1)
        command_button(
            seat,
            t("aossyale.harm.take"),
            lambda: TakePoints(actor=figure.id, amount=typed("amount"), zone=zone),
            key=f"hurt-{key}",
        )
    if not seat.view.is_gm:
        return
    hint(t("aossyale.harm.set" if zone else "aossyale.harm.pick_zone"))
    with row():
        for severity in (None, *Severity):
            command_button(
                seat,
                literal(severity.label) if severity else t("aossyale.harm.none"),
                SetWound(actor=figure.id, zone=zone or Zone.BODY, severity=severity),
                key=f"set-{key}-{severity}",
                disabled=zone is None,
            )


def _afflictions(seat: Seated, figure: Figure, key: str) -> None:
    with row():
        for id_, affliction in figure.full.sheet_as(Body).afflictions.items():
            label = literal(say("modifier", label=affliction.name, amount=-affliction.cost))
            command_button(
                seat, label, Cure(actor=figure.id, affliction=id_), key=f"cure-{id_}", icon=":material/close:"
            )
    with row("grid-affliction"):
        st.text_input(t("aossyale.affliction.name"), key="affliction-name")
        whole_number(t("aossyale.affliction.cost"), key="affliction-cost", default=1)
    command_button(
        seat,
        t("button.add"),
        lambda: Afflict(
            actor=figure.id,
            affliction=Affliction(name=typed("affliction-name"), cost=typed("affliction-cost")),
        ),
        key=f"afflict-{key}",
        then=resetting(**{"affliction-name": ""}),
    )
