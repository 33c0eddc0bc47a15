"""Making a hero, in the steps that the game's groups and lists call for."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.games.declared.creation import RollScores, allowed_entries, cap, dice_of, picks_left, points_left
from rules.games.declared.declaration import Declaration, ListKind
from rules.games.declared.ready_made import items_of
from rules.games.declared.sheet import entry_key
from rules.games.declared.values import Values, displayed
from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.editing import FieldEdit
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.declared.settings import sheet_values
from tablee.ui.games.declared.wording import entry_traits, how_chosen
from tablee.ui.games.shared.gear import counted, put_back_one, with_key
from tablee.ui.panels.game_ui import CreationStep
from tablee.ui.panels.roll_panel import roll_buttons
from tablee.ui.session.language import plain_label, t, translate
from tablee.ui.session.markup import chips, hint, show, tag
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import choice_widget, row, unique_labels
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box

_MOST_PILLS = 9


def creation_steps(game: Declaration) -> Iterator[CreationStep]:
    """A single choice, such as a class, comes before the scores, and the other lists after them."""
    lists = {key: one for key, one in game.lists_of(ListKind.CHOICE).items() if one.entries}
    steps = {key: CreationStep(key, partial(entry_choice, key), one.label(key)) for key, one in lists.items()}
    yield from (step for key, step in steps.items() if lists[key].most == "1")
    for key, group in game.groups.items():
        if game.scores_of(key):
            yield CreationStep(key, partial(group_scores, key), group.label(key))
    if _loose_scores(game):
        yield CreationStep("own.step.scores", loose_scores)
    yield from (step for key, step in steps.items() if lists[key].most != "1")
    if any(one.entries for one in game.lists_of(ListKind.ITEM).values()):
        yield CreationStep("own.step.gear", gear)
    if game.texts:
        yield CreationStep("own.step.texts", texts)


def budget(values: Values) -> Iterator[Text]:
    for key in values.game.groups:
        name = values.label(key)
        if unrolled := _unrolled(values, key):
            yield msg("own.left.dice", name=name, count=unrolled)
        elif unplaced := _unplaced(values, key):
            shown = " ".join(displayed(one, values.game.groups[key].display) for one in unplaced)
            yield msg("own.left.array", name=name, count=len(unplaced), values=shown)
        elif (points := points_left(values, key) or 0) > 0:
            yield msg("own.left.points", name=name, count=points)
    for key in values.game.lists:
        open_ = len(set(allowed_entries(values, key)) - set(values.owned(key)))
        if (picks := min(picks_left(values, key) or 0, open_)) > 0:
            yield msg("own.left.picks", name=values.label(key), count=picks)


def _unrolled(values: Values, group: str) -> int:
    """A score that was typed, or made before the group had dice, counts as rolled."""
    return len(dice_of(values.game, group).keys() - values.sheet.rolled.keys() - values.sheet.scores.keys())


def _unplaced(values: Values, group: str) -> list[int]:
    """The values of the array that no score reaches yet."""
    scores = sorted((values.base(one) for one in values.game.scores_of(group)), reverse=True)
    unplaced = []
    for value in sorted(values.game.groups[group].array, reverse=True)[: len(scores)]:
        if scores[0] >= value:
            scores.pop(0)
        else:
            unplaced.append(value)
    return unplaced


def group_scores(key: str, client: SeatClient, hero: CharacterView) -> None:
    values, fields = sheet_values(client, hero), Fields.of(client, hero)
    group, scores = values.game.groups[key], values.game.scores_of(key)
    show(
        tag("p.hint.written", group.description) if group.description else None,
        tag("p.hint", how_chosen(values, key)),
    )
    with box():
        if _unrolled(values, key) and not values.sheet.rolled.keys() & scores.keys():
            roll = RollScores(actor=hero.id, group=key)
            roll_buttons(client, lambda real: Play(action=roll, real=real), key=key, label=t("roll.roll"))
            return
    given = group.array or [values.sheet.rolled[one] for one in scores if one in values.sheet.rolled]
    pool = Counter(() if values.attempt(group.points) else given)
    is_short = pool or len(range(group.min, group.max + 1, group.step)) <= _MOST_PILLS
    with box(key=f"own-scores-{key}") if is_short else row(f"grid-scores-{key}"):
        for score in scores:
            if is_short:
                _score_pills(fields, values, score, pool)
            else:
                _score_number(fields, values, score)


def _score_number(fields: Fields, values: Values, score: str) -> None:
    path, label = f"sheet.scores.{score}", values.label(score)
    bound = fields.binding(path, values.base(score), lambda value: [fields.change(path, value, label)])
    scoped.number_input(
        plain_label(label), value=values.base(score), step=values.group_of(score).step, **bound
    )


def _score_pills(fields: Fields, values: Values, score: str, pool: Counter[int]) -> None:
    """With values to share out, taking one that another score has is a swap."""
    group, base = values.group_of(score), values.base(score)
    others = values.game.scores_of(values.game.scores[score].group or "").keys() - {score}
    offered = {*pool} if pool else {*range(group.min, cap(values, score) + 1, group.step)}
    if pool and pool.total() <= len(others):
        with suppress(Refusal):  # The sheet reports a formula that fails.
            offered.add(values.start(score))

    def edit(value: int) -> list[FieldEdit]:
        holders = sorted(one for one in others if values.sheet.scores.get(one) == value)
        swapped = holders[:1] if 0 < pool[value] <= len(holders) else []
        changes = {score: value} | dict.fromkeys(swapped, base)
        return [fields.change(f"sheet.scores.{one}", to, values.label(one)) for one, to in changes.items()]

    labels = {value: displayed(value, group.display) for value in sorted({*offered, base})}
    bound = fields.binding(f"sheet.scores.{score}", base, edit, labels.values())
    about = values.game.scores[score].description
    choice_widget(plain_label(values.label(score)), labels, **bound, help=plain_label(about) or None)


def _loose_scores(game: Declaration) -> list[str]:
    """Those in no group that no formula fills in."""
    loose = (key for key, score in game.scores.items() if not (score.group or score.start))
    return [key for key in loose if key not in game.advancement.gains]


def loose_scores(client: SeatClient, hero: CharacterView) -> None:
    values = sheet_values(client, hero)
    with row("grid-scores"):
        for score in _loose_scores(values.game):
            _score_number(Fields.of(client, hero), values, score)


def entry_choice(key: str, client: SeatClient, hero: CharacterView) -> None:
    values, fields = sheet_values(client, hero), Fields.of(client, hero)
    rule, owned, path = values.game.lists[key], values.owned(key), f"sheet.picks.{key}"
    allowed = {*owned, *allowed_entries(values, key)}
    names = {one: entry.label(one) for one, entry in rule.entries.items() if one in allowed}
    room = picks_left(values, key)
    if hero.full.is_hero and not owned and (room == 0 or not names):
        hint(msg("own.nothing_to_choose", name=rule.label(key)))
        return
    is_single = room is not None and room + len(owned) == 1 and len(owned) <= 1

    def edit(chosen: str | list[str]) -> list[FieldEdit]:
        picks = [chosen] if isinstance(chosen, str) else chosen
        # An entry that the game no longer has stays, in case it comes back.
        kept = [one for one in values.sheet.picks.get(key, ()) if one not in rule.entries]
        reads = msg("own.all_of", names=tuple(names[one] for one in picks)) if picks else msg("form.none")
        return [fields.change(path, [*picks, *kept], rule.label(key), reads)]

    labels = unique_labels(names)
    bound = fields.binding(
        f"{path}-{is_single}", next(iter(owned), None) if is_single else owned, edit, labels.values()
    )
    show(tag("p.hint.written", rule.description) if rule.description else None)
    choice_widget(plain_label(rule.label(key)), labels, many=not is_single, **bound)
    _entry_cards(values, key, owned)


def _entry_cards(values: Values, key: str, entries: list[str]) -> None:
    rule = values.game.lists[key]
    cards = (
        tag(
            "div.card",
            tag("strong", rule.entries[one].label(one)),
            tag("p.hint.written", rule.entries[one].description),
            chips(entry_traits(values.game, key, one)),
        )
        for one in entries
    )
    show(tag("div.cards", *cards) if entries else None)


def gear(client: SeatClient, hero: CharacterView) -> None:
    values = sheet_values(client, hero)
    for key, rule in values.game.lists_of(ListKind.ITEM).items():
        if rule.entries:
            _gear_pills(Fields.of(client, hero), values, key)
            _entry_cards(values, key, values.owned(key))


def _gear_pills(fields: Fields, values: Values, key: str) -> None:
    rule, carried = values.game.lists[key], values.owned(key)
    allowed = {*carried, *allowed_entries(values, key)}
    held = {
        one: with_key(values.character.items, entry_key(key, one)) for one in rule.entries if one in allowed
    }

    def edit(chosen: list[str]) -> list[FieldEdit]:
        added = items_of(values.game, {key: [one for one in chosen if one not in carried]})
        return [
            *(fields.change(f"items.{id_}", item, item.name) for id_, item in added.items()),
            *(put_back_one(fields, held[one]) for one in carried if one not in chosen),
        ]

    labels = unique_labels({one: counted(rule.entries[one].label(one), items) for one, items in held.items()})
    bound = fields.binding(f"items-{key}", carried, edit, labels.values())
    choice_widget(plain_label(rule.label(key)), labels, many=True, **bound)


def texts(client: SeatClient, hero: CharacterView) -> None:
    """Each is saved as it is left, so that going on to the next step loses nothing."""
    values, fields = sheet_values(client, hero), Fields.of(client, hero)
    for key, rule in values.game.texts.items():
        written_field(fields, f"sheet.texts.{key}", rule.label(key), rule.description)


def written_field(fields: Fields, path: str, label: Text, placeholder: Text) -> None:
    text = fields.value(path, "")
    bound = fields.binding(path, text, lambda typed: [fields.change(path, typed, label)])
    scoped.text_area(plain_label(label), text, placeholder=translate(placeholder), height=68, **bound)
