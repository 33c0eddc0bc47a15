"""The heroes and the foes of a game's file, as templates of characters."""

from collections.abc import Mapping, Sequence

from rules.core.model import cache_by_identity
from rules.games.declared.declaration import Declaration, ListKind, ReadyMade
from rules.games.declared.sheet import DeclaredSheet, entry_key
from rules.games.declared.values import bounded
from rules.world.character import Item, Template


def items_of(game: Declaration, has: Mapping[str, Sequence[str]]) -> dict[str, Item]:
    """Each is equipped, and an entry that is given twice is one item with a quantity."""
    return {
        f"{key}-{entry}": Item(
            name=rule.entries[entry].label(entry),
            key=entry_key(key, entry),
            quantity=has[key].count(entry),
            equipped=True,
        )
        for key, rule in game.lists_of(ListKind.ITEM).items()
        for entry in has.get(key, ())
    }


def _template(game: Declaration, key: str, character: ReadyMade) -> Template:
    values = character.values
    scores = {
        one: bounded(n) for one in values if one in game.scores and isinstance(n := values[one].outcome, int)
    }
    diced = {
        one
        for one, score in game.scores.items()
        if score.group and (score.dice or game.groups[score.group].dice)
    }
    sheet = DeclaredSheet(
        scores=scores,
        rolled={one: value for one, value in scores.items() if one in diced},
        fixed={one: amount for one, amount in values.items() if one not in game.scores},
        picks={one: picks for one, picks in character.has.items() if game.lists[one].kind is ListKind.CHOICE},
        texts=character.texts,
        level=character.level,
    )
    items = items_of(game, character.has)
    return Template(
        name=character.label(key),
        blurb=character.description,
        sheet=sheet,
        items=items,
        money=character.money,
    )


@cache_by_identity
def heroes_of(game: Declaration) -> dict[str, Template]:
    return {key: _template(game, key, hero) for key, hero in game.heroes.items()}


@cache_by_identity
def foes_of(game: Declaration) -> dict[str, Template]:
    return {key: _template(game, key, foe) for key, foe in game.foes.items()}
