"""Requests from the command line, run by whichever process has the database open."""

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path

from rules.core.model import Tagged
from rules.core.refusal import Refusal
from rules.games.registry import check_game
from tablee.campaign.commands.bin import RestoreCampaign
from tablee.campaign.commands.seats import IssueSeatLink
from tablee.campaign.demo import create_demo
from tablee.campaign.gate import Gate
from tablee.campaign.lobby import INVITATION, SEAT_LINK, Lobby
from tablee.records.ids import new_token
from tablee.store.backups import Reason
from tablee.store.campaign_list import campaigns
from tablee.store.campaigns import SeatKey
from tablee.text.translator import translator_for
from tablee.transfer.campaign.file_format import read_campaign, write_campaign

Report = dict[str, str]

PLAYER_PREFIX = "player:"
"""In a report, it comes before the name of the player whom a link is for."""


class AdminRequest(Tagged):
    @abstractmethod
    def run(self, gate: Gate) -> Report: ...


class AddDemo(AdminRequest):
    tag = "errand.add_demo"

    system: str
    language: str

    def run(self, gate: Gate) -> Report:
        check_game(self.system)
        tokens = create_demo(gate, self.system, translator_for(self.language))
        return {
            "gm": f"/?{SEAT_LINK}={tokens.gm}",
            "player": f"/?{SEAT_LINK}={tokens.player}",
            "invite": f"/?{INVITATION}={tokens.invitation}",
        }


class BackUp(AdminRequest):
    tag = "errand.back_up"

    def run(self, gate: Gate) -> Report:
        return {"file": gate.store.database.back_up(Reason.MANUAL).name}


class ListCampaigns(AdminRequest):
    tag = "errand.list_campaigns"

    def run(self, gate: Gate) -> Report:
        """A one-line description of each campaign, by id."""
        return {
            one.id: f"{one.name} ({one.system}{' demo' * one.demo}, started {one.created_at:%Y-%m-%d}"
            + (f", deleted {one.deleted_at:%Y-%m-%d})" if one.deleted_at else ")")
            for one in campaigns(gate.store.database)
        }


class RecoverSeat(AdminRequest):
    """A new recovery link for a GM, by default the first. A deleted campaign is brought back."""

    tag = "errand.recover_seat"

    campaign: str
    """Its name or its id."""
    gm: str | None = None

    def run(self, gate: Gate) -> Report:
        id_ = find_campaign(CampaignNames().run(gate), self.campaign, listed_by="tablee recover")
        state = gate.snapshot(id_).state
        campaign = state.campaign
        gms = [one for one in state.seats.values() if one.is_gm and not one.removed]
        named = (one for one in gms if self.gm is None or one.name.casefold() == self.gm.casefold())
        seat = next(named, None)
        if seat is None:
            message = "No GM is called '{name}'. The GMs are: {gms}."
            raise Refusal("unknown_gm", message, name=self.gm or "", gms=", ".join(one.name for one in gms))
        if campaign.deleted_at:
            gate.admit(campaign.id, seat, RestoreCampaign())
        token = new_token()
        gate.submit(SeatKey(campaign.id, seat.id), IssueSeatLink(seat=seat.id, token=token))
        return {"campaign": campaign.name, "gm": seat.name, "link": f"/?{SEAT_LINK}={token}"}


class CampaignNames(AdminRequest):
    tag = "errand.campaign_names"

    only_deleted: bool = False

    def run(self, gate: Gate) -> Report:
        """By id."""
        listed = campaigns(gate.store.database)
        return {one.id: one.name for one in listed if one.deleted_at or not self.only_deleted}


class ExportCampaign(AdminRequest):
    """Whoever imports the file takes the seat of the campaign's first GM."""

    tag = "errand.export_campaign"

    campaign: str
    file: Path
    brings_back: bool = False

    def run(self, gate: Gate) -> Report:
        state = gate.snapshot(self.campaign).state
        gm = next(seat for seat in state.seats.values() if seat.is_gm and seat.is_person)
        if state.campaign.deleted_at:
            if not self.brings_back:
                message = "{name} has been deleted. `tablee recover` brings it back."
                raise Refusal("export_deleted", message, name=state.campaign.name)
            gate.admit(self.campaign, gm, RestoreCampaign())
        with self.file.open("wb") as file:
            write_campaign(gate, SeatKey(self.campaign, gm.id), file, lambda _: None)
        return {}


class ImportCampaign(AdminRequest):
    tag = "errand.import_campaign"

    file: Path

    def run(self, gate: Gate) -> Report:
        """The GM's link is their recovery link. Each player's can be used once."""
        names = CampaignNames().run(gate).values()
        with self.file.open("rb") as file:
            gm = Lobby(gate, None).seat_link(read_campaign(gate, file, names, lambda _: None)).key
        state = gate.snapshot(gm.campaign).state
        report = {"invite": f"/?{INVITATION}={state.campaign.invitation}"}
        for seat in state.seats.values():
            if seat.is_person and (seat.id == gm.seat or not seat.is_gm):
                gate.submit(gm, IssueSeatLink(seat=seat.id, token=(token := new_token())))
                report["gm" if seat.is_gm else PLAYER_PREFIX + seat.name] = f"/?{SEAT_LINK}={token}"
        return report


def campaigns_called(names: Mapping[str, str], wanted: str) -> list[str]:
    # Match ids first, since anyone can name a campaign after another's id.
    if wanted in names:
        return [wanted]
    return [id_ for id_, name in names.items() if name.casefold() == wanted.casefold()]


def find_campaign(names: Mapping[str, str], wanted: str, *, listed_by: str) -> str:
    """The id of the campaign that has this id or name."""
    if not (found := campaigns_called(names, wanted)):
        message = "No campaign is called '{name}'. `{command}` lists them."
        raise Refusal("unknown_campaign", message, name=wanted, command=listed_by)
    if len(found) > 1:
        message = "Several campaigns are called '{name}'. Give its id, which `{command}` lists."
        raise Refusal("campaign_namesakes", message, name=wanted, command=listed_by)
    return found[0]
