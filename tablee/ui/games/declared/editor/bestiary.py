"""Copies into the draft the foes that were added or changed in the bestiary, so that the file has them."""

from typing import Any

from rules.games.declared.declaration import ListKind
from rules.games.declared.editing.characters import GameChange
from rules.games.declared.editing.references import new_key
from rules.games.declared.editing.tables import table_at, with_value
from rules.games.declared.ready_made import foes_of
from rules.games.declared.values import Values
from rules.world.character import Role, Template
from tablee.campaign.commands.game_drafts import SetInDraft
from tablee.ui.games.declared.editor.draft import Draft
from tablee.ui.games.declared.editor.labels import thing_name
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import hint
from tablee.ui.widgets.buttons import command_button


def bestiary_copy(draft: Draft) -> None:
    played, tables, count = foes_of(draft.settings.game), draft.tables, 0
    change = GameChange(draft.settings.game, draft.game, draft.kept.renames)
    keys = {thing_name(tables, ("foes", key)): key for key in table_at(tables, ("foes",))}
    for id_, foe in draft.client.view.bestiary.items():
        if id_ not in played or (foe.sheet, foe.items) != (played[id_].sheet, played[id_].items):
            name = translate(foe.name)
            key = (
                change.new_key("foes", id_)
                if id_ in played
                else keys.get(name) or new_key(tables, ("foes",), name)
            )
            old = table_at(tables, ("foes", key))
            new = {"name": name, **old, **_declared(change.holder(foe), draft)}
            if (new := {field: value for field, value in new.items() if value}) != old:
                tables, count = with_value(tables, ("foes", key), new), count + 1
    if count and not draft.mistakes:
        hint(t("editor.bestiary.about", count=count))
        copying = SetInDraft(path=("foes",), value=dict(tables["foes"]))
        command_button(draft.client, t("editor.bestiary.copy"), copying, key="copy-bestiary")


def _declared(foe: Template, draft: Draft) -> dict[str, Any]:
    game = draft.game
    values = Values(foe.to_character("", "?", Role.FOE), game)
    fixed = {key: str(one) for key, one in values.sheet.fixed.items() if key in (*game.derived, *game.gauges)}
    scores = {key: values.own(key) for key in values.sheet.scores if key in game.scores}
    had = {key: values.owned(key) for key, one in game.lists.items() if one.kind is not ListKind.CONDITION}
    return {"values": {**fixed, **scores}, "has": {key: entries for key, entries in had.items() if entries}}
