"""The implementation of `GameUI` for any declared game."""

from collections.abc import Sequence
from typing import Any

from rules.core.phrase import Text, msg
from rules.engine.action import CharacterAction
from rules.games.declared.perform import Perform
from rules.games.declared.settings import DeclaredSettings
from rules.games.declared.values import values_of
from rules.world.character import Character, Derived
from rules.world.world import Settings
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.declared import advancement, checks, creation, foes, health, paper, sheet, start
from tablee.ui.games.declared.editor.page import game_editor
from tablee.ui.games.declared.roll_options import taken_options
from tablee.ui.games.declared.rules_text import written_rules
from tablee.ui.games.declared.settings import declaration, sheet_values
from tablee.ui.panels.game_ui import Beginning, CreationStep, GameUI, MainScores, RulePassage
from tablee.ui.session.screen import key_scope
from tablee.ui.widgets.sheet_blocks import Block


class DeclaredUI(GameUI):
    has_editor = True

    rolls = staticmethod(checks.sheet_rolls)
    state = staticmethod(health.state_panel)
    fight = staticmethod(checks.turn)
    call = staticmethod(checks.call_form)
    every_value = staticmethod(sheet.every_value)
    foe_form = staticmethod(foes.foe_form)
    editor = staticmethod(game_editor)

    def beginning(self, system: str, *, with_file: bool) -> Beginning:
        return start.beginning(with_file=with_file)

    def written_rules(self, settings: Settings) -> list[RulePassage]:
        assert isinstance(settings, DeclaredSettings)
        return list(written_rules(settings.game))

    def creation_steps(self, client: SeatClient) -> Sequence[CreationStep]:
        return list(creation.creation_steps(declaration(client)))

    def budget(self, client: SeatClient, hero: CharacterView) -> list[Text]:
        return list(creation.budget(sheet_values(client, hero))) or [msg("own.left.nothing")]

    def derived(self, client: SeatClient, character: CharacterView) -> list[Derived]:
        return list(sheet.derived(sheet_values(client, character)))

    def main_scores(self, client: SeatClient, character: CharacterView) -> MainScores:
        return sheet.main_scores(sheet_values(client, character))

    def paper(self, client: SeatClient, character: Character) -> list[Block]:
        return list(paper.sheet_blocks(values_of(character, declaration(client))))

    def roll_options(self, client: SeatClient, called: CharacterAction, key: str) -> dict[str, Any]:
        if not isinstance(called, Perform):
            return {}
        values = sheet_values(client, client.view.characters[called.actor])
        return {"taken": taken_options(values, called.action, suffix=f"-{key}")}

    def aftermath(self, client: SeatClient) -> None:
        for hero in client.view.heroes:
            if hero.is_mine:
                with key_scope("aftermath"):
                    advancement.level_offer(client, hero)
