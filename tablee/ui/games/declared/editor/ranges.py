"""The warning about characters whose scores a draft leaves outside their range."""

from collections.abc import Iterator

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.games.declared.editing.characters import GameChange
from rules.games.declared.values import Values, displayed
from rules.world.character import Character
from tablee.ui.games.declared.editor.draft import Draft
from tablee.ui.session.markup import chips, tag

_MOST_LISTED = 12


def range_warning(draft: Draft) -> Markup | None:
    change = GameChange(draft.settings.game, draft.game, draft.kept.renames)
    characters = draft.client.view.characters.values()
    found = [score for one in characters for score in _newly_outside(change, one.full)]
    if not found:
        return None
    if (more := len(found) - _MOST_LISTED) > 0:
        found[_MOST_LISTED:] = [msg("editor.review.more", count=more)]
    return tag("div.warning", tag("p", msg("editor.range.warning")), chips(found))


def _newly_outside(change: GameChange, character: Character) -> Iterator[Text]:
    was, now = Values(character, change.before), Values(change.holder(character), change.after)
    already = {change.new_key("scores", key) for key in _outside(was)}
    for key in _outside(now):
        if key not in already:
            value = displayed(now.own(key), now.group_of(key).display)
            yield msg("editor.range.score", who=character.who, label=now.label(key), value=value)


def _outside(values: Values) -> list[str]:
    """What levels have added counts. What gear adds does not, since it may exceed the range."""
    groups = {key: values.group_of(key) for key in values.game.scores}
    return [key for key, group in groups.items() if not group.min <= values.own(key) <= group.max]
