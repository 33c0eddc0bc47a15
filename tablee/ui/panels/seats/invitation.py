"""The invitation link, and the GM's tools for each seat and for the shared display."""

import streamlit as st

from rules.core.phrase import Text, msg
from tablee.campaign.commands.seats import (
    AppointGm,
    CloseDisplay,
    IssueSeatLink,
    OpenDisplay,
    RemoveSeat,
    ReplaceInvitation,
    RestoreSeat,
    StepDown,
)
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.lobby import DISPLAY, INVITATION, SEAT_LINK
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import SeatView
from tablee.ui.panels.seats.links import issue_button, issued, link_to, show_link
from tablee.ui.panels.seats.my_seat import rename_form
from tablee.ui.panels.seats.recovery import recovery_link
from tablee.ui.panels.seats.sharing import sharing_controls
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import heading, hint
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import pick, row
from tablee.ui.widgets.scoped import box


def invitation(client: SeatClient) -> None:
    hint(t("campaign.invite_how"))
    sharing_controls(client)
    show_link(link_to(INVITATION, client.view.invitation or ""))


def replace_invitation(client: SeatClient) -> None:
    confirmed_button(
        client,
        t("campaign.replace_invitation"),
        ReplaceInvitation(),
        key="replace",
        warning=t("seats.replace_invitation.how"),
        confirm=t("seats.replace_invitation.sure"),
        icon=":material/autorenew:",
    )


def seat_tools(client: SeatClient) -> None:
    with box(key="columns-seats"):
        with box():
            _chosen_seat(client)
        with box(border=True):
            _display_tools(client)


def _chosen_seat(client: SeatClient) -> None:
    view = client.view
    seats = {seat.id: seat for seat in (*view.seats, *view.removed_seats)}
    names = {id_: _name(one) for id_, one in seats.items()}
    seat = seats[pick(t("campaign.tab.seats"), names, key="seat-chosen", default=view.me.id)]
    with box(key=f"seat-{seat.id}"):
        if seat.id == view.me.id:
            recovery_link(client)
        else:
            _seat_link_tools(client, seat)
        if not seat.removed:
            rename_form(client, seat)
            _role_buttons(client, seat)


def _name(seat: SeatView) -> Text:
    if seat.removed:
        return msg("seats.removed_named", name=seat.name)
    return msg("seats.gm_named", name=seat.name) if seat.is_gm and seat.name != t("seat.gm") else seat.name


def _seat_link_tools(client: SeatClient, seat: SeatView) -> None:
    command_type = RestoreSeat if seat.removed else IssueSeatLink
    hint(t("seats.restore_how") if seat.removed else t("campaign.seat_link_how"))
    label = t("seats.restore") if seat.removed else t("campaign.seat_link")
    issue_button(client, label, lambda token: command_type(seat=seat.id, token=token), key=seat.id)
    with box():
        if seat.has_link and (token := issued(seat.id)):
            show_link(link_to(SEAT_LINK, token))


def _role_buttons(client: SeatClient, seat: SeatView) -> None:
    def button(name: str, command: Command, icon: str) -> None:
        label, warning = t(f"seats.{name}.ask"), t(f"seats.{name}.how")
        confirm = plain_label(msg(f"seats.{name}.sure", name=seat.name))
        key, icon = f"{name}-{seat.id}", f":material/{icon}:"
        confirmed_button(client, label, command, key=key, warning=warning, confirm=confirm, icon=icon)

    with row():
        if not seat.is_gm:
            button("appoint", AppointGm(seat=seat.id), "shield_person")
        elif sum(other.is_gm for other in client.view.seats) > 1:
            button("step_down", StepDown(seat=seat.id), "person")
        if seat.id != client.view.me.id:
            button("remove", RemoveSeat(seat=seat.id), "person_remove")


def _display_tools(client: SeatClient) -> None:
    token = client.view.has_display and issued(DISPLAY)
    heading(t("display.name"), 3)
    hint(t("display.how"))
    with box():
        if token:
            link = link_to(DISPLAY, token)
            show_link(link)
            hint(t("display.keep"))
            st.link_button(t("display.here"), link, icon=":material/tv:", type="primary")
        elif client.view.has_display:
            hint(t("display.is_open"))
    with row():
        name = t("display.name")
        issue_button(
            client,
            t("display.open"),
            lambda token: OpenDisplay(name=name, token=token),
            key=DISPLAY,
            warning=t("display.replaces") if client.view.has_display else None,
        )
        if client.view.has_display:
            confirmed_button(
                client,
                t("display.close"),
                CloseDisplay(),
                key="close-display",
                warning=t("display.close_how"),
                confirm=t("display.close_sure"),
                icon=":material/tv_off:",
            )
