"""Any roll of the campaign's game, with a control for each parameter."""

from rules.actions.rolls import FreeRoll
from rules.engine.facts import Check
from rules.lookup import no_rolls
from rules.world.character import Modifier
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.odds.parameter_controls import setting_controls
from tablee.ui.panels.odds.query import house_rules, rolls_in, starting_settings
from tablee.ui.panels.odds.wording import roll_names, setting_text
from tablee.ui.panels.roll_panel import roll_panel
from tablee.ui.session.language import t, translator
from tablee.ui.session.markup import hint
from tablee.ui.widgets.controls import dropdown, row


def any_game_roll(client: SeatClient) -> None:
    if not (rolls := rolls_in(client.view.game.id, client.view.settings)):
        hint(translator().refusal(no_rolls()))
        return
    name = dropdown(
        t("odds.roll"), roll_names(rolls), key="game-roll", default=next(iter(rolls)), titled=False
    )
    kind = rolls[name]
    # Reset the controls when the GM changes a house rule.
    key = "-".join(["game", *map(str, house_rules(kind, client.view.settings).values())])
    start = starting_settings(kind, client.view.settings)
    settings = setting_controls(kind, start, key=key, within=row("grid-game"))

    def action() -> FreeRoll:
        # List the non-default parameters in the journal. The goal is shown separately.
        stated = [
            Modifier(label=setting_text(kind, parameter, settings[parameter.name]))
            for parameter in kind.parameters.values()
            if parameter.name != kind.goal and settings[parameter.name] != parameter.default
        ]
        return FreeRoll(check=Check(title=kind.title, roll=kind.build(settings), modifiers=tuple(stated)))

    roll_panel(client, action, key="game")
