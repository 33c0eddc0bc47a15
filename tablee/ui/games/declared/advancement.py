"""Taking a level, and spending experience or what a level has brought."""

from collections.abc import Iterator

from rules.core.phrase import Text, msg
from rules.engine.action import CharacterAction
from rules.games.declared.advancement import Improve, Learn, LevelUp, can_level_up, learn_cost, raise_cost
from rules.games.declared.creation import allowed_entries, picks_left, points_left
from rules.games.declared.values import Values, displayed
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.declared.creation import entry_choice, group_scores
from tablee.ui.games.declared.settings import sheet_values
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import heading, hint
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import drawer, row
from tablee.ui.widgets.scoped import box


def level_offer(client: SeatClient, character: CharacterView) -> None:
    values = sheet_values(client, character)
    with box():
        if character.full.is_hero and can_level_up(values):
            command_button(
                client,
                plain_label(msg("own.take_level", who=character.name, level=values.sheet.level + 1)),
                LevelUp(actor=character.id),
                key=f"level-{character.id}",
                type="primary",
                icon=":material/military_tech:",
                width="stretch",
            )


def advancement(client: SeatClient, hero: CharacterView) -> None:
    values = sheet_values(client, hero)
    groups = [key for key in values.game.groups if (points_left(values, key) or 0) > 0]
    lists = [key for key in values.game.lists if (picks_left(values, key) or 0) > 0]
    purchases = list(_purchases(values))
    level_offer(client, hero)
    with box():
        if not (groups or lists or purchases):
            return
        with drawer(t("own.advance"), key=f"advance-{hero.id}", icon="trending_up") as is_open:
            if not is_open:
                return
            for key in groups:
                heading(
                    msg("own.left.points", name=values.label(key), count=points_left(values, key) or 0), 3
                )
                group_scores(key, client, hero)
            for key in lists:
                heading(msg("own.left.picks", name=values.label(key), count=picks_left(values, key) or 0), 3)
                entry_choice(key, client, hero)
            if purchases:
                hint(msg("own.xp_left", count=values["xp"]))
            with row("grid-purchases"):
                for key, label, action in purchases:
                    command_button(
                        client, plain_label(label), action, key=f"buy-{key}", width="stretch", wrap=True
                    )


def _purchases(values: Values) -> Iterator[tuple[str, Text, CharacterAction]]:
    """What the hero's experience can pay for."""
    hero, xp = values.character.id, values["xp"]
    for key in values.game.scores:
        if (cost := raise_cost(values, key)) is not None and cost <= xp:
            group = values.group_of(key)
            higher = msg(
                "score", label=values.label(key), value=displayed(values.own(key) + group.step, group.display)
            )
            yield key, msg("own.purchase", what=higher, cost=cost), Improve(actor=hero, score=key)
    for key, rule in values.game.lists.items():
        if (cost := learn_cost(values, key)) is not None and cost <= xp:
            for entry in allowed_entries(values, key):
                if entry not in values.owned(key):
                    label = msg("own.purchase", what=rule.entries[entry].label(entry), cost=cost)
                    yield f"{key}-{entry}", label, Learn(actor=hero, list=key, entry=entry)
