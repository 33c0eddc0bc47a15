"""Hit points, mana, corruption, dying and rests."""

from markupsafe import Markup

from rules.actions.travel import PassDays
from rules.core.phrase import msg
from rules.games.runeterra.care import GiveFirstAid
from rules.games.runeterra.health import DeathSave, is_dying
from rules.games.runeterra.rest import SpendHitDie, gains_from_short_rest
from rules.games.runeterra.settings import HouseRules
from rules.games.runeterra.sheet import MOST_CORRUPTION, Fighter, Hero
from rules.world.character import Status
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.runeterra.choices import overridable_number
from tablee.ui.games.runeterra.roll_options import action_panel, dice_panel
from tablee.ui.games.runeterra.settings import house_rules
from tablee.ui.games.runeterra.spellbook import spell_choice
from tablee.ui.games.runeterra.styles import pips
from tablee.ui.panels.characters.conditions import quick_health
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading, hint, show
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import pick_character, row
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box


def state_panel(client: SeatClient, character: CharacterView) -> None:
    sheet = character.full.sheet_as(Fighter)
    rules = house_rules(client)
    fields = Fields.of(client, character)
    quick_health(client, character)
    with row("grid-reserves"):
        fields.number("sheet.temporary_hp", msg("runeterra.field.temporary_hp"))
        if sheet.max_mana(rules).value:
            fields.number("sheet.mana_spent", msg("runeterra.field.mana_spent"))
    if not isinstance(sheet, Hero):
        fields.number("sheet.full_mana", msg("runeterra.field.full_mana"))
        with box():
            if sheet.max_mana(rules).value:
                spell_choice(client, character)
        return
    for part in _dying, _corruption, _rests:
        with box():
            part(client, character, sheet, rules)
    if client.view.is_gm:
        overridable_number(fields, "fixed_mana", sheet.max_mana(rules).value)


def death_saves(client: SeatClient, character: CharacterView) -> list[Markup]:
    rules = house_rules(client)
    if not is_dying(character.full, rules):
        return []
    hero = character.full.sheet_as(Hero)
    return [
        pips(msg("runeterra.dying.successes"), hero.saves_made, rules.death_saves, "made"),
        pips(msg("runeterra.dying.failures"), hero.saves_failed, rules.death_saves, "failed"),
    ]


def _dying(client: SeatClient, character: CharacterView, hero: Hero, rules: HouseRules) -> None:
    if is_dying(character.full, rules):
        show(*death_saves(client, character))
        if not client.view.fight:  # In a fight, each of their turns asks for one.
            action_panel(client, character, DeathSave, key="death")
    elif hero.hp(rules) and (dying := [one for one in client.view.heroes if is_dying(one.full, rules)]):
        patient = pick_character(t("fight.target"), dying, key="patient")
        action_panel(client, character, GiveFirstAid, key="tend", patient=patient.id)


def _corruption(client: SeatClient, character: CharacterView, hero: Hero, rules: HouseRules) -> None:
    if hero.corruption or any(spell.corrupts(spell.most_mana) for spell in hero.known_spells(rules).values()):
        show(pips(msg("runeterra.field.corruption"), hero.corruption, MOST_CORRUPTION, "corruption"))
        hint(t("runeterra.about.corruption"))


def _rests(client: SeatClient, character: CharacterView, hero: Hero, rules: HouseRules) -> None:
    if client.view.fight or character.status is not Status.ACTIVE:
        return
    heading(t("runeterra.rest.title"), 3)
    hint(msg("runeterra.rest.dice", count=hero.hit_dice, sides=hero.character_class(rules).hit_die))
    with box():
        if hero.hit_dice and gains_from_short_rest(hero, rules):
            dice_panel(client, character, SpendHitDie, key="rest")
    label = t("runeterra.rest.long")
    action = PassDays(as_of=client.view.party.day)
    command_button(client, label, action, key="long-rest", icon=":material/bedtime:")
