"""Making a hero."""

from functools import partial

from rules.core.phrase import Text, msg
from rules.games.runeterra.creation import (
    LOWEST_BOUGHT,
    RollScores,
    scores_to_assign,
    spell_allowance,
    with_class,
    with_method,
    with_score,
)
from rules.games.runeterra.gear import armour_class, new_item, wielded
from rules.games.runeterra.lists import CharacterClass, Stat
from rules.games.runeterra.settings import HouseRules
from rules.games.runeterra.sheet import Hero, Method
from rules.world.character import Status
from tablee.campaign.commands.actions import Play
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.runeterra.choices import gear_pills, overridable_number, sheet_pills
from tablee.ui.games.runeterra.settings import house_rules
from tablee.ui.games.runeterra.spellbook import spell_choice
from tablee.ui.panels.roll_panel import roll_buttons
from tablee.ui.session.language import t
from tablee.ui.session.markup import chips, hint, show
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box


def character_class(client: SeatClient, hero: CharacterView) -> None:
    """In a draft, the scores move to where the class needs them."""
    sheet, rules = hero.full.sheet_as(Hero), house_rules(client)
    is_draft = hero.status is Status.DRAFT
    sheet_pills(
        Fields.of(client, hero),
        "class_key",
        msg("runeterra.field.class_key"),
        {key: class_.name for key, class_ in rules.classes.items()},
        lambda key: with_class(sheet, key, rules) if is_draft else sheet.but(class_key=key),
        label_visibility="collapsed",
    )
    class_ = sheet.character_class(rules)
    traits = [
        msg("runeterra.about.saves", stats=tuple(stat.short for stat in class_.saves)),
        msg("runeterra.about.hit_die", sides=class_.hit_die),
        msg("runeterra.about.main_stat", stat=class_.main_stat.label),
        msg("runeterra.about.casts" if class_.casts else "runeterra.about.no_mana"),
        *([msg("runeterra.about.martial")] if class_.martial else []),
        *_class_limits(class_, rules),
    ]
    show(chips(traits))


def _class_limits(class_: CharacterClass, rules: HouseRules) -> list[Text]:
    extras = {"skills": class_.extra_skills, "spells": class_.extra_spells}
    limits: list[Text] = [
        msg("modifier", label=msg(f"runeterra.field.{what}"), amount=n) for what, n in extras.items() if n
    ]
    if class_.most_protection < sum(one.protection for one in rules.armours.values()):
        limits.append(msg("runeterra.about.most_protection", limit=class_.most_protection))
    return limits


def scores(client: SeatClient, hero: CharacterView) -> None:
    sheet, rules, fields = hero.full.sheet_as(Hero), house_rules(client), Fields.of(client, hero)
    sheet_pills(
        fields,
        "method",
        msg("runeterra.field.method"),
        {method.value: msg(f"runeterra.field.{method}") for method in Method},
        lambda method: with_method(sheet, Method(method), rules),
        label_visibility="collapsed",
    )
    hint(msg(f"runeterra.about.{sheet.method}"))
    with box(key=f"scores-{sheet.method}"):
        if sheet.method is Method.ROLLED and not sheet.rolled_scores:
            roll_buttons(
                client,
                lambda real: Play(action=RollScores(actor=hero.id), real=real),
                key="scores",
                label=t("runeterra.roll_scores"),
            )
        elif sheet.method is Method.TYPED:
            with row("grid-scores"):
                for stat in Stat:
                    fields.number(
                        f"sheet.{stat}", msg("modifier", label=stat.label, amount=sheet.modifier(stat))
                    )
        else:
            for stat in Stat:
                with box(key=f"score-{stat}"):
                    _score(fields, sheet, stat, rules)


def _score(fields: Fields, sheet: Hero, stat: Stat, rules: HouseRules) -> None:
    label = msg("modifier", label=stat.short, amount=sheet.modifier(stat))
    if given := scores_to_assign(sheet, rules):
        options = {score: str(score) for score in sorted(given)}
        sheet_pills(fields, stat, label, options, partial(with_score, sheet, stat))
    else:
        options = {score: str(score) for score in range(LOWEST_BOUGHT, rules.highest_bought + 1)}
        sheet_pills(fields, stat, label, options, lambda score: sheet.but(**{stat.value: score}))


def skills(client: SeatClient, hero: CharacterView) -> None:
    listed = house_rules(client).skills
    labels = {f"sheet.skills.{key}": skill.label for key, skill in listed.items()}
    Fields.of(client, hero).flags(msg("runeterra.field.skills"), labels)


def spells(client: SeatClient, hero: CharacterView) -> None:
    sheet, rules = hero.full.sheet_as(Hero), house_rules(client)
    if rules.spells and (spell_allowance(sheet, rules) or sheet.known_spells(rules)):
        spell_choice(client, hero)
    else:
        hint(t("runeterra.about.no_spells"))


def gear(client: SeatClient, hero: CharacterView) -> None:
    sheet, rules, fields = hero.full.sheet_as(Hero), house_rules(client), Fields.of(client, hero)
    weapons: dict[str, Text] = {
        key: wielded(sheet, new_item(key, rules), weapon, rules).label
        for key, weapon in rules.weapons.items()
    }
    armours = {
        key: msg("modifier", label=one.name, amount=one.protection) for key, one in rules.armours.items()
    }
    gear_pills(client, hero, msg("runeterra.field.weapons"), weapons, partial(new_item, rules=rules))
    gear_pills(client, hero, msg("runeterra.field.armours"), armours, partial(new_item, rules=rules))
    hint(t("runeterra.about.armour"))
    overridable_number(fields, "fixed_armour_class", armour_class(hero.full, rules).value)
