"""Each game in brief, with our readings and † defaults."""

from rules.games import GAMES
from rules.phrase import say
from tablee.campaign.seated import Seated
from tablee.campaign.shelf import shelf
from tablee.ui.campaign.house_rules import defaults_table, rules_in_brief
from tablee.ui.controls import pick
from tablee.ui.frame import open_page
from tablee.ui.language import t


def rules_page(seat: Seated | None) -> None:
    played = seat.view.game.id if seat else None
    system = pick(
        t("welcome.game"), {game: say(f"{game}.name") for game in GAMES}, key="rules-of", default=played
    )
    rules_in_brief(system)
    defaults_table(system, seat.view.settings if seat and system == played else shelf(system).settings)


open_page("rules", rules_page)
