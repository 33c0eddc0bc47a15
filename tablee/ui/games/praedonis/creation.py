"""Making an adventurer."""

from rules.character import Item
from rules.phrase import Name, Text, say
from rules.praedonis.defences import Stance
from rules.praedonis.lists import Handling, Stat
from rules.praedonis.sheet import CAP, CREATION_CAP, Adventurer
from tablee.campaign.editing import Edit
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.records.ids import new_id
from tablee.ui.commands import command_button
from tablee.ui.controls import drawer, row
from tablee.ui.fields import Fields
from tablee.ui.games.praedonis.effort import scores_of
from tablee.ui.language import literal, t
from tablee.ui.markup import chips, heading, hint, show, tag

SUGGESTED_WEAPONS = 6


def stats(seat: Seated, hero: Figure) -> None:
    fields, level = Fields.of(seat, hero), hero.full.sheet_as(Adventurer).level(scores_of(seat, hero).rules)
    values = range(1, min(CAP, CREATION_CAP + level - 1) + 1)
    for stat in Stat:
        fields.scale(f"sheet.{stat}", stat.label, values, caption=say(f"praedonis.about.{stat}"))
    fields.toggle("sheet.native", say("praedonis.field.native"))


def skills(seat: Seated, hero: Figure) -> None:
    scores = scores_of(seat, hero)
    hint(say("praedonis.about.skills", penalty=scores.rules.unknown_penalty))
    best_first = sorted(scores.rules.skills.items(), key=lambda entry: -scores.value(*entry[1].stats))
    flags: dict[str, Text] = {
        f"sheet.skills.{key}": say("score", label=skill.name, value=scores.value(*skill.stats))
        for key, skill in best_first
    }
    Fields.of(seat, hero).flags(say("praedonis.step.skills"), flags, label_visibility="collapsed")


def gear(seat: Seated, hero: Figure) -> None:
    scores = scores_of(seat, hero)
    rules, arm = scores.rules, scores.arm
    dice = {key: scores.value(*rules.handling(key).stats) for key in rules.weapons}
    best_first = sorted(dice, key=dice.__getitem__, reverse=True)

    def weapon_buttons(keys: list[str]) -> None:
        with row():
            for key in keys:
                weapon = rules.weapons[key]
                label = say("praedonis.arm", weapon=weapon.name, count=dice[key], points=weapon.points)
                _gear_button(seat, hero, key, weapon.name, label)

    hint(t("praedonis.about.weapons"))
    weapon_buttons(best_first[:SUGGESTED_WEAPONS])
    with drawer(t("praedonis.other_weapons"), key="other-weapons") as is_open:
        if is_open:
            weapon_buttons(best_first[SUGGESTED_WEAPONS:])
    show(tag("p", say("praedonis.in_hand", weapon=arm.name)), chips(_traits(arm.handling), "state"))
    heading(t("praedonis.field.protections"), 3)
    with row():
        for key, worn in rules.protections.items():
            effect = "praedonis.gear.shield" if worn.shield else "praedonis.gear.armour"
            _gear_button(seat, hero, key, worn.name, say(effect, name=worn.name, points=worn.points))
        for key, kit in rules.kits.items():
            _gear_button(seat, hero, key, kit.name, kit.name)


def _traits(kind: Handling) -> list[Text]:
    bans = [f"no_{stance}" for stance in Stance]
    return [
        say(f"praedonis.field.{trait}") for trait in ("ranged", "undodgeable", *bans) if getattr(kind, trait)
    ]


def _gear_button(seat: Seated, hero: Figure, key: str, name: Name, label: Text) -> None:
    """One tap takes it, and another puts it back. A new weapon is the one in hand."""
    fields, scores = Fields.of(seat, hero), scores_of(seat, hero)
    held = next((id_ for id_, item in hero.full.items.items() if item.key == key), None)

    def order() -> Edit:
        if held:
            return fields.edit(fields.removal(f"items.{held}", name))
        sheathed = [
            fields.change(f"items.{id_}.equipped", False, say("belongings.equip", name=item.name))
            for id_, item in scores.weapons.items()
            if item.equipped and key in scores.rules.weapons
        ]
        taken = Item(name=name, key=key, equipped=True)
        return fields.edit(*sheathed, fields.change(f"items.{new_id()}", taken, name))

    icon = ":material/check:" if held else ":material/add:"
    command_button(
        seat, literal(label), order, key=f"gear-{key}", icon=icon, type="primary" if held else "secondary"
    )
