"""The implementation of `GameUI` for Aossyale."""

from rules.core.phrase import Text, msg
from rules.games.aossyale.advancement import Budget
from rules.games.aossyale.attack import defences
from rules.games.aossyale.lists import Stat
from rules.games.aossyale.sheet import Adventurer, Body, Foe
from rules.world.character import Derived
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.aossyale import checks, convalescence, creation, health
from tablee.ui.games.aossyale.paper import sheet_blocks
from tablee.ui.games.aossyale.settings import house_rules
from tablee.ui.panels.game_ui import CreationStep, GameUI, MainScores


class AossyaleUI(GameUI):
    steps = (
        CreationStep("aossyale.step.stats", creation.stats),
        CreationStep("aossyale.step.domains", creation.domains),
        CreationStep("aossyale.step.skills", creation.skills),
        CreationStep("aossyale.step.techniques", creation.techniques),
        CreationStep("aossyale.step.gear", creation.gear),
    )
    foe_sheet = Foe
    foe_fields = ("hand", "defence", "weapon_bonus", "armour", "full_health", "minion", "ranged", "physician")

    rolls = staticmethod(checks.sheet_rolls)
    state = staticmethod(health.state_panel)
    fight = staticmethod(checks.turn)
    call = staticmethod(checks.call_form)
    paper = staticmethod(sheet_blocks)
    roll_options = staticmethod(checks.called_options)
    aftermath = staticmethod(convalescence.aftermath)
    travel = staticmethod(convalescence.patient_list)

    def budget(self, client: SeatClient, hero: CharacterView) -> list[Text]:
        training = Budget(hero.full.sheet_as(Adventurer), house_rules(client))
        left = {"stats": training.stats_left, "levels": training.levels_left, "xp": training.xp_left}
        return [msg(f"aossyale.left.{budget}", count=max(0, count)) for budget, count in left.items()]

    def main_scores(self, client: SeatClient, character: CharacterView) -> MainScores:
        sheet = character.full.sheet
        defence = msg("block.defence"), defences(character.full, house_rules(client), False, ())[0].dice
        if isinstance(sheet, Adventurer):
            return MainScores(defence, [(stat.short, sheet.score(stat)) for stat in Stat])
        fields = "hand", "weapon_bonus", "armour"
        return MainScores(defence, [(msg(f"aossyale.field.{one}"), getattr(sheet, one)) for one in fields])

    def derived(self, client: SeatClient, character: CharacterView) -> list[Derived]:
        return [character.full.sheet_as(Body).health_explained(house_rules(client))]
