"""Works out the armour class and the first attack of a fifth-edition actor, which Foundry does not save."""

import re
from collections.abc import Sequence
from typing import Any

from tablee.transfer.bestiary.attacks import DICE
from tablee.transfer.bestiary.json_values import attack_in, first_of, text_in

_ARMOUR_TYPES = "light", "medium", "heavy"


def worked_out(actor: dict[str, Any]) -> dict[str, Any]:
    """Any other creature is returned as it is."""
    system = _at(actor, "system")
    if not _at(system, "attributes", "ac", "calc"):
        return actor
    items = (
        [one for one in actor["items"] if isinstance(one, dict)]
        if isinstance(actor.get("items"), list)
        else []
    )
    attributes = system["attributes"] | {"ac": _armour_class(system, items)}
    weapons = (one for one in items if one.get("type") == "weapon")
    attack = next(filter(None, (_attack(system, one) for one in weapons)), {})
    rest = {key: value for key, value in actor.items() if key not in ("system", "data")}
    return attack | rest | {"system": system | {"attributes": attributes}}


def _at(node: Any, *path: str) -> Any:
    """Older versions say `data` for `system`."""
    for key in path:
        node = (
            node.get(key, node.get("data") if key == "system" else None) if isinstance(node, dict) else None
        )
    return node


def _number(value: Any, default: int = 0) -> int:
    text = text_in(value)
    return int(text) if re.fullmatch(r"[-+]?\d{1,4}", text) else default


def _modifier(system: Any, ability: str) -> int:
    return _number(_at(system, "abilities", ability, "value"), 10) // 2 - 5


def _armour_class(system: Any, items: Sequence[Any]) -> str:
    """Empty for a formula of the GM's own."""
    worn = {
        text_in(_at(one, "system", "type", "value") or _at(armour, "type")): armour
        for one in items
        if (armour := _at(one, "system", "armor")) and _at(one, "system", "equipped")
    }
    calc, flat = (text_in(_at(system, "attributes", "ac", key)) for key in ("calc", "flat"))
    shield, dexterity = _number(_at(worn, "shield", "value")), _modifier(system, "dex")
    if calc == "flat" or (calc == "natural" and not shield):
        return flat
    if calc == "natural":
        return str(_number(flat, 10) + shield)
    kind = next((one for one in _ARMOUR_TYPES if one in worn), "")
    dexterity = 0 if kind == "heavy" else min(dexterity, _number(_at(worn, kind, "dex"), dexterity))
    return str(_number(_at(worn, kind, "value"), 10) + dexterity + shield) if calc == "default" else ""


def _attack(system: Any, weapon: Any) -> dict[str, str]:
    """In a stat block's words. A description that states the attack is trusted."""
    if (stated := attack_in(weapon)).bonus and stated.damage:
        return {"attack": f"{stated.bonus} to hit. Hit: {stated.damage}"}
    own = _at(weapon, "system")
    activities = _at(own, "activities")
    rolls = [_at(one, "attack") for one in activities.values()] if isinstance(activities, dict) else []
    roll = next(filter(None, rolls), _at(own, "attack"))
    modifier = _modifier(
        system, text_in(_at(roll, "ability") or _at(own, "ability")) or _ability(system, own)
    )
    proficiency = 2 + max(_number(_at(system, "details", "cr")) - 1, 0) // 4
    bonus = _number(_at(roll, "bonus") or _at(own, "attackBonus"))
    bonus += 0 if _at(roll, "flat") else modifier + proficiency
    base = _at(own, "damage", "base")
    formula = text_in(_at(own, "damage", "parts")).partition(",")[0]
    if sides := _number(_at(base, "denomination")):
        formula = f"{_number(_at(base, 'number'), 1)}d{sides}+@mod+{_number(_at(base, 'bonus'))}"
    found = re.fullmatch(rf"(?P<dice>{DICE})(?P<mod> ?\+ ?@mod)?(?P<more>[-+]+\d+)?", formula)
    if not found:
        return {}
    extra = modifier * bool(found["mod"]) + _number((found["more"] or "").removeprefix("+"))
    return {"attack": f"{bonus:+} to hit. Hit: {found['dice']}" + (f"{extra:+}" if extra else "")}


def _ability(system: Any, weapon: Any) -> str:
    properties = _at(weapon, "properties")
    if first_of(properties, "fin") is True or "fin" in text_in(properties).split(", "):
        return max("str", "dex", key=lambda ability: _modifier(system, ability))
    is_ranged = _at(weapon, "actionType") == "rwak" or text_in(_at(weapon, "type", "value")).endswith("R")
    return "dex" if is_ranged else "str"
