"""What the balance report varies in a declared game's hero: every list that creation offers."""

from functools import partial

from rules.engine.action import CharacterAction
from rules.engine.builds import Builds, Choice, Option, with_item, with_sheet, without_items
from rules.games.declared.advancement import Improve, LevelUp, award, raise_cost
from rules.games.declared.choices import offered
from rules.games.declared.creation import allowed_entries, cap, picks_left, points_left
from rules.games.declared.declaration import ListKind, ListRule
from rules.games.declared.perform import Perform, PerformOn
from rules.games.declared.scopes import values_in
from rules.games.declared.settings import DeclaredContext, DeclaredSettings
from rules.games.declared.sheet import DeclaredSheet, entry_key
from rules.games.declared.values import Values, values_of
from rules.world.character import Character, Role, Template

MOST_SPECIALISTS = 6
MOST_RAISES = 50
"""At one level, since a game may give points without end."""


class GameBuilds(Builds[DeclaredSettings]):
    @property
    def has_levels(self) -> bool:
        return self.rules.game.advancement.levels > 1

    def highest_level(self) -> int:
        game = self.rules.game
        if self.has_levels:
            return game.advancement.levels
        return super().highest_level() if any(group.xp for group in game.groups.values()) else 1

    def choices(self) -> list[Choice]:
        lists = self.rules.game.lists.items()
        return [self._choice(key, rule) for key, rule in lists if rule.kind is not ListKind.CONDITION]

    def specialists(self) -> list[Template]:
        """One who excels in each score of the first group, since a weapon may use any of them."""
        game = self.rules.game
        scores = list(game.scores_of(next(iter(game.groups), "")))
        excelling = [
            self._excelling(self.random_hero(n), score, scores)
            for n, score in enumerate(scores[:MOST_SPECIALISTS])
        ]
        return excelling + super().specialists()[len(excelling) :]

    def _excelling(self, hero: Template, best: str, among: list[str]) -> Template:
        """Swaps the score `best` with the highest of those `among`."""
        values = values_of(hero.to_character("", "?", Role.HERO), self.rules.game)
        highest = max(among, key=values.base)
        swapped = {highest: values.base(best), best: values.base(highest)}
        return with_sheet(scores=values.sheet.scores | swapped)(hero)

    def _choice(self, key: str, rule: ListRule) -> Choice:
        """The file does not say what an entry is for, so each is judged only if it changes a fight."""
        is_item = rule.kind is ListKind.ITEM
        options = {
            one: Option(
                entry.label(one),
                with_item(entry_key(key, one), entry.label(one))
                if is_item
                else partial(self._pick, key, (one,)),
                # Rivals set the same fields: a spell that heals does not compete with one that harms.
                family=None if is_item else (*sorted(entry.fields), *sorted(entry.modifiers)),
                is_for_fights=False,
            )
            for one, entry in rule.entries.items()
        }
        clear = without_items({entry_key(key, one) for one in options})
        return Choice(
            rule.label(key), options, clear if is_item else partial(self._pick, key, ()), protects=True
        )

    def _pick(self, key: str, picked: tuple[str, ...], hero: Template) -> Template:
        """The other lists lose what this no longer allows, such as the spells of a former class."""
        assert isinstance(hero.sheet, DeclaredSheet)
        picks = hero.sheet.picks | {key: picked}
        values = values_of(with_sheet(picks=picks)(hero).to_character("", "?", Role.HERO), self.rules.game)
        for other in picks.keys() & self.rules.game.lists.keys() - {key}:
            room = len(picks[other]) + min(0, picks_left(values, other) or 0)
            allowed = allowed_entries(values, other)
            picks[other] = tuple(one for one in picks[other] if one in allowed)[:room]
        return with_sheet(picks=picks)(hero)

    def rolls(self, hero: Character, foe: Character) -> list[CharacterAction]:
        usual = super().rolls(hero, foe)
        shown = {one.action for one in usual if isinstance(one, Perform)}
        return usual + [
            PerformOn(actor=hero.id, action=key, target=foe.id)
            if action.has_target
            else Perform(actor=hero.id, action=key)
            for key, action in offered(hero, self.rules.game).items()
            if action.roll and key not in shown
        ]

    def advance(self, ctx: DeclaredContext, hero: str) -> None:
        """A level, whose points go to the best scores; or, with no levels, one step in the best score."""
        if self.has_levels:
            award(ctx, hero, "level", 1)
            LevelUp(actor=hero).run(ctx)
            for group in self.rules.game.groups:
                _spend_points(ctx, hero, group)
            return
        values = values_in(ctx, hero)
        for score in sorted(values.game.scores, key=values.own, reverse=True):
            if (cost := raise_cost(values, score)) is not None:
                award(ctx, hero, "xp", cost)
                Improve(actor=hero, score=score).run(ctx)
                return


def _spend_points(ctx: DeclaredContext, hero: str, group: str) -> None:
    def raised(values: Values, score: str) -> Character | None:
        higher = values.base(score) + values.game.groups[group].step
        after = values.character.but(sheet=values.sheet.but(scores=values.sheet.scores | {score: higher}))
        is_legal = (
            higher <= cap(values, score) and (points_left(values_of(after, values.game), group) or 0) >= 0
        )
        return after if is_legal else None

    for _ in range(MOST_RAISES):
        values = values_in(ctx, hero)
        if (points_left(values, group) or 0) <= 0:
            return
        best_first = sorted(values.game.scores_of(group), key=values.base, reverse=True)
        if not (after := next(filter(None, (raised(values, score) for score in best_first)), None)):
            return
        ctx.put(after)
