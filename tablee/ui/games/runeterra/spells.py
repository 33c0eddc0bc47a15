"""Casting a spell: its targets, its mana, and what more mana would buy."""

from typing import Any

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.games.runeterra.lists import Effect, Spell, rank_of
from rules.games.runeterra.settings import HouseRules
from rules.games.runeterra.sheet import Fighter
from rules.games.runeterra.spells import Cast, prices, would_drop
from rules.games.runeterra.tactics import CAUGHT_IN_AN_AREA
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.runeterra.roll_options import action_panel, dice_panel
from tablee.ui.games.runeterra.settings import house_rules
from tablee.ui.games.runeterra.spellbook import description
from tablee.ui.games.runeterra.styles import compact_pills, tile, tiles
from tablee.ui.games.shared.targets import known_others
from tablee.ui.panels.combat.targets import aims_on_tiles, target_of, targets_of
from tablee.ui.panels.roll_panel import FRIENDLY_FIRE, roll_panel
from tablee.ui.session.language import t, translator
from tablee.ui.session.markup import hint, show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import state_setter
from tablee.ui.widgets.controls import pick, pick_many, switch
from tablee.ui.widgets.scoped import box

_NOBODY = ""


def usual_first(sheet: Fighter, rules: HouseRules) -> dict[str, Spell]:
    """The known spells: damaging ones first, then by cost."""

    def rarity(spell: Spell) -> tuple[bool, int]:
        return not (spell.is_hostile and spell.dice), spell.least_mana

    return dict(sorted(sheet.known_spells(rules).items(), key=lambda pair: rarity(pair[1])))


def spell_rolls(client: SeatClient, character: CharacterView) -> None:
    known = usual_first(character.full.sheet_as(Fighter), house_rules(client))
    names = {key: spell.name for key, spell in known.items()}
    with compact_pills("spells"):
        key = pick(t("runeterra.tab.spells"), names, key=f"spell-{character.id}")
    cast_form(client, character, key)


def cast_form(client: SeatClient, character: CharacterView, key: str) -> None:
    sheet, rules = character.full.sheet_as(Fighter), house_rules(client)
    spell, slot = sheet.known_spells(rules)[key], f"{character.id}-{key}"
    inputs: dict[str, Any] = {
        "spell": key,
        "targets": _targets(client, character, spell),
        "mana": _mana(spell, sheet.mana(rules), slot),
    }
    once = f"fatal-{slot}"
    with box():
        if would_drop(sheet, spell, rules):
            inputs["even_if_fatal"] = switch(t("runeterra.spell.anyway"), key=once)
    with box(key=f"casting-{spell.effect}"):
        if spell.effect is Effect.ATTACK:
            inputs = action_panel(client, character, Cast, key="cast", once=once, **inputs)
        elif spell.formula(inputs["mana"]):
            dice_panel(client, character, Cast, key="cast", once=once, **inputs)
        else:
            roll_panel(
                client, Cast(actor=character.id, **inputs), key="cast", then=state_setter(**{once: False})
            )
    hint(description(spell, rules))
    show(*_mana_table(client, spell, Cast(actor=character.id, **inputs | {"extra_dice": None})))


def _mana(spell: Spell, left: int, slot: str) -> int:
    def label(mana: int) -> str:
        dice = spell.formula(mana) or "—"
        gain = msg("runeterra.spell.corrupting", dice=dice) if spell.corrupts(mana) else dice
        return tile(msg("runeterra.spell.mana", cost=mana), gain)

    affordable = {mana: label(mana) for mana in spell.costs if mana <= left}
    with tiles("mana"):
        if len(affordable) <= 1:
            return spell.least_mana
        return pick(t("runeterra.mana"), affordable, key=f"mana-{slot}")


def _candidates(client: SeatClient, caster: CharacterView, spell: Spell) -> list[CharacterView]:
    """The likeliest targets first: opponents for a hostile spell, downed allies for a helpful one."""
    others = known_others(client, caster)
    if not spell.is_hostile:
        return sorted(filter(caster.is_ally_of, [caster, *others]), key=lambda one: not one.is_down)
    if client.view.fight is None:
        return list(filter(caster.is_ally_of, others))
    return [
        one for one in targets_of(client, caster) if ui_state.get(FRIENDLY_FIRE) or not caster.is_ally_of(one)
    ]


def _targets(client: SeatClient, caster: CharacterView, spell: Spell) -> tuple[str, ...]:
    """Outside a fight, a hostile spell has no target by default."""
    names = {one.id: one.name for one in _candidates(client, caster, spell)}
    aimless = not names or (spell.is_hostile and client.view.fight is None)
    if spell.is_hostile and not spell.area and aims_on_tiles() and (aimed := target_of(client, caster)):
        return (aimed.id,)
    key = f"{caster.id}-{spell.is_hostile}-{aimless}"
    with compact_pills("aims"):
        if spell.area:
            likely = [] if aimless else list(names)[:CAUGHT_IN_AN_AREA]
            if (caught := ui_state.get(f"caught-{key}")) and names.keys().isdisjoint(caught):
                # All who were chosen have fallen or left.
                del ui_state[f"caught-{key}"]
            return tuple(
                pick_many(
                    t("runeterra.spell.targets"), names, key=f"caught-{key}", default=likely, titled=aimless
                )
            )
        options = {_NOBODY: t("runeterra.spell.no_target")} | names if aimless else names
        is_plain = len(options) == 1 and spell.is_hostile
        target = next(iter(options)) if is_plain else pick(t("fight.target"), options, key=f"aimed-{key}")
    return (target,) if target != _NOBODY else ()


def _mana_table(client: SeatClient, spell: Spell, cast: Cast) -> list[Markup]:
    """What each further point of mana buys, and where it starts to corrupt."""
    if len(spell.costs) == 1:
        return []
    rungs = (
        tag(
            f"li.{'chosen' if mana == cast.mana else ''}.{'corrupts' if spell.corrupts(mana) else ''}",
            tag("div", tag("strong", msg("runeterra.spell.mana", cost=mana)), tag("p.hint", rank_of(mana))),
            tag(
                "div",
                *(
                    tag("p", line)
                    for line in _expected_effect(client, spell, cast.but(mana=mana, even_if_fatal=True))
                ),
                *(tag("p.price", price) for price in prices(spell, mana)),
            ),
        )
        for mana in spell.costs
    )
    return [tag("h3", t("runeterra.spell.ladder")), tag("ul.ladder", *rungs)]


def _expected_effect(client: SeatClient, spell: Spell, cast: Cast) -> list[Text]:
    dice = msg("runeterra.spell.mean", dice=spell.formula(cast.mana) or "—", mean=spell.mean(cast.mana))
    try:
        odds = client.odds(cast)
    except Refusal as refusal:
        return [dice, translator().refusal(refusal, client.view.game.id)]
    return [dice, *(odds.remarks if odds else ())]
