"""The campaign page: the game's editor, invitation, seats, house rules, lists, bestiary, export and bin."""

from rules.core.phrase import msg
from tablee.campaign.seat_client import SeatClient
from tablee.ui.pages.campaign.bestiary_import import bestiary_import
from tablee.ui.panels.bestiary import bestiary_editor
from tablee.ui.panels.campaign.bin import bin_contents, delete_campaign
from tablee.ui.panels.campaign.discord import discord_panel
from tablee.ui.panels.campaign.export import export_panel
from tablee.ui.panels.campaign.house_rules import house_rules_editor, list_editor, lists_of
from tablee.ui.panels.campaign.pictures import campaign_pictures
from tablee.ui.panels.campaign.rule_updates import rule_update_offer
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.seats.invitation import invitation, replace_invitation, seat_tools
from tablee.ui.session.assets import add_style_sheet
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading
from tablee.ui.widgets.controls import tabs
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box


def campaign_page(client: SeatClient) -> None:
    add_style_sheet("campaign.css")
    heading(client.view.name, 1)
    rule_update_offer(client)
    ui = game_ui(client)
    lists = ["lists"] if lists_of(client.view.settings) else []
    names = "invitation", "seats", "rules", *lists, "bestiary", "pictures", "discord", "export", "bin"
    tab = tabs(*["game"] * ui.has_editor, *names, key="campaign-tab", prefix="campaign.tab")
    with box(key=f"campaign-{tab}"):
        match tab:
            case "game":
                ui.editor(client)
            case "invitation":
                _invitation(client)
            case "seats":
                seat_tools(client)
            case "rules":
                house_rules_editor(client)
            case "lists":
                list_editor(client)
            case "bestiary":
                with box(key="columns-bestiary"):
                    with box():
                        bestiary_editor(client)
                    with box():
                        bestiary_import(client)
            case "pictures":
                campaign_pictures(client)
            case "discord":
                discord_panel(client)
            case "export":
                export_panel(client)
            case "bin":
                bin_contents(client)
                delete_campaign(client)


def _invitation(client: SeatClient) -> None:
    with box(key="columns-invitation"):
        with box():
            invitation(client)
        with box():
            replace_invitation(client)
            Fields.of_campaign(client).texts(t("campaign.rename"), {"name": msg("field.name")}, {})
