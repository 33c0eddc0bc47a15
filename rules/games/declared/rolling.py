"""Makes one of the game's rolls, with its options before and after the dice."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal, gone
from rules.dice.odds import Odds
from rules.dice.source import DiceRoller
from rules.dice.throws import Die, shown_faces
from rules.engine.context import Attempt
from rules.engine.facts import Check
from rules.engine.questions import ChoiceQuestion, Option
from rules.formulas import DiceFormula, Formula
from rules.games.declared.declaration import ONE, ZERO, GameRoll, RollOption, Timing
from rules.games.declared.effects import Consequences, costs_of, lacking, require_means
from rules.games.declared.rolls import DeclaredRoll
from rules.games.declared.scopes import ActionScope
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.values import bounded
from rules.world.character import Modifier

KEEP = "-keep"
"""The answer that takes no option. No option can have this key."""


class SecondChance(NamedTuple):
    """The options that are offered once the dice have fallen."""

    has_failed: bool
    costs: Mapping[str, Mapping[str, int]]
    """By option, then by gauge."""


class SecondLook(DeclaredRoll):
    """A roll that keeps dice from an earlier one, so the journal gives it no chance of its own."""

    tag = "declared.second_look"

    def odds(self) -> Odds:
        raise Refusal("declared.second_look", "These dice were kept from an earlier roll.")


class Rolling:
    """`given` are the parameters that the sheet and the roller set. `hidden` are those that players lack."""

    def __init__(
        self,
        ctx: DeclaredContext,
        thrower: str,
        rule: GameRoll,
        given: Mapping[str, int],
        hidden: Sequence[str] = (),
        picks: Mapping[str, str] = {},
    ) -> None:
        self._ctx, self._thrower, self._rule, self._hidden = ctx, thrower, rule, tuple(hidden)
        self._given = {name: bounded(value) for name, value in given.items()}
        self._parameters = {**rule.parameters, **self._given}
        self._throws: dict[str, set[DiceFormula]] = defaultdict(set)
        self._taken: Counter[str] = Counter()
        self._scope = ActionScope(ctx, thrower, picks=picks)
        self._scope.note("roll", self._parameters)
        self._results: dict[str, int] = {}

    def prepare(self, taken: Mapping[str, int], costs: Mapping[str, int] = {}) -> dict[str, int]:
        """Takes the chosen options and the forced ones. Returns all that must be paid."""
        options = {key: one for key, one in self._rule.options.items() if one.timing is Timing.BEFORE}
        if not taken.keys() <= options.keys():
            raise gone()
        owed = Counter(costs)
        for key, option in options.items():
            times = taken.get(key, 0)
            if times > option.most or (times and not self._scope.holds(option.when or ONE)):
                message = "{who} cannot take that option: {option}."
                who = self._ctx.who(self._thrower)
                raise Refusal("declared.option_refused", message, who=who, option=option.label(key))
            for _ in range(times or self._scope.holds(option.forced)):
                owed.update(costs_of(option.cost, self._scope) if times else {})
                self._take(key, option)
        require_means(self._scope.own, owed)
        return owed

    @property
    def roll(self) -> DeclaredRoll:
        rule = self._rule
        replaced = {name: next(iter(throws)) for name, throws in self._throws.items() if len(throws) == 1}
        return rule.but(dice=rule.dice | replaced, difficulty=self._goal).roll(self._parameters)

    @property
    def _goal(self) -> str | None:
        """What is hidden stands for the difficulty, so that the chance does not give it away.

        A difficulty that is 0 by default is a penalty and no number to reach, so it is listed by its name.
        """
        difficulty = self._rule.difficulty
        if self._hidden:
            return difficulty if difficulty in self._hidden else self._hidden[0]
        return difficulty if difficulty and self._rule.parameters[difficulty] else None

    def make(
        self, title: Text, consequences: Consequences, costs: Mapping[str, int], *, prompt: bool = True
    ) -> dict[str, int]:
        """Returns what formulas read as `@roll.<name>`."""
        attempt = self._attempt(title, self.roll, prompt=prompt)
        self._read(attempt)
        consequences.pay(self._thrower, costs)
        while key := self._ask():
            option = self._rule.options[key]
            costs = costs_of(option.cost, self._scope)
            self._take(key, option)
            attempt = self._again(title, option, attempt.dice.thrown)
            self._read(attempt)
            consequences.pay(self._thrower, costs)
        consequences.apply(self._rule.effects, self._scope)
        return self._results

    def _attempt(self, title: Text, roll: DeclaredRoll, *, prompt: bool) -> Attempt:
        """Simulated dice record nothing, so they go through a roller that does if a reroll may keep some."""
        attempt = self._ctx.attempt(self._thrower, self._check(title, roll), prompt=prompt)
        may_keep = any(option.timing is not Timing.BEFORE for option in self._rule.options.values())
        if may_keep and not self._ctx.responder.wants_messages:
            return replace(attempt, dice=DiceRoller(attempt.dice.die))
        return attempt

    def _take(self, key: str, option: RollOption) -> None:
        self._taken[key] += 1
        for name, formula in option.add.items():
            self._parameters[name] = bounded(self._parameters[name] + formula.evaluate(self._scope))
        for name, throw in option.dice.items():
            self._throws[name].add(throw)

    def _check(self, title: Text, roll: DeclaredRoll) -> Check:
        return Check(title=title, roll=roll, modifiers=tuple(self._modifiers()), hidden=self._hidden)

    def _modifiers(self) -> Iterator[Modifier]:
        rule = self._rule
        for name, value in self._given.items():
            if value and name != self._goal and name not in self._hidden:
                is_switch = isinstance(rule.parameters[name], bool)
                yield Modifier(
                    label=rule.label(name) if is_switch else msg("score", label=rule.label(name), value=value)
                )
        for key, times in self._taken.items():
            label = rule.options[key].label(key)
            yield Modifier(label=msg("belongings.pile", name=label, count=times) if times > 1 else label)

    def _read(self, attempt: Attempt) -> None:
        roll = attempt.roll(DeclaredRoll)
        # Thrown dice keep their rule, and the game may have gained throws and parameters since.
        rule = roll.rule.but(dice=self._rule.dice | roll.rule.dice)
        roll = roll.but(rule=rule, values=self._parameters | roll.values)
        outcome, counts = roll.read(attempt.dice, self._rule.counts)
        attempt.report(outcome)
        self._parameters = {name: roll.values[name] for name in self._parameters}
        events = {event: int(event in outcome.events) for event in roll.events}
        self._results = {**roll.values, **self._taken, **counts, **events, "value": outcome.value}
        self._scope.note("roll", self._results)

    def _ask(self) -> str | None:
        """Only heroes are asked."""
        character, options = self._ctx.character(self._thrower), self._rule.options
        if not character.is_hero:
            return None
        if not (offered := [key for key, option in options.items() if self._is_offered(key, option)]):
            return None
        costs = {key: costs_of(options[key].cost, self._scope) for key in offered}

        def question() -> ChoiceQuestion:
            offers = (self._offer(key, options[key]) for key in offered)
            return ChoiceQuestion(
                prompt=msg("declared.ask.option", who=character.who),
                options=(Option(key=KEEP, label=msg("declared.keep")), *offers),
            )

        situation = SecondChance(self._results.get("success") == 0, costs)
        answer = self._ctx.decide(self._thrower, situation, KEEP, question)
        return None if answer == KEEP else answer

    def _is_offered(self, key: str, option: RollOption) -> bool:
        if option.timing is Timing.BEFORE or self._taken[key] >= option.most:
            return False
        read = {name for formula in (*option.cost.values(), *option.add.values()) for name in formula.names}
        if any(f"roll.{name}" in read for name in self._hidden):
            return False
        is_wanted = self._scope.holds(option.when) if option.when else not self._results.get("success")
        return is_wanted and not lacking(self._scope.own, costs_of(option.cost, self._scope))

    def _offer(self, key: str, option: RollOption) -> Option:
        gauges = self._ctx.settings.game.gauges
        details = tuple(
            msg("modifier", label=gauges[gauge].label(gauge), amount=cost if gauges[gauge].rises else -cost)
            for gauge, cost in costs_of(option.cost, self._scope).items()
        )
        return Option(key=key, label=option.label(key), details=details)

    def _again(self, title: Text, option: RollOption, earlier: Sequence[Die]) -> Attempt:
        keep = option.keep if option.timing is Timing.REROLL else ONE
        roll = self.roll if keep == ZERO else SecondLook.unchecked(dict(self.roll))
        attempt = self._attempt(title, roll, prompt=False)
        return attempt if keep == ZERO else replace(attempt, dice=_keeping(earlier, keep, attempt.dice))


def _keeping(earlier: Sequence[Die], keep: Formula, fresh: DiceRoller) -> DiceRoller:
    """Gives each die its earlier face if that is to be kept, and otherwise throws it."""
    faces: dict[tuple[int, str], deque[int]] = defaultdict(deque)
    for die in earlier:
        faces[die.sides, die.role].extend(die.faces)

    def face(sides: int, role: str) -> int:
        old = faces[sides, role].popleft() if faces[sides, role] else 0
        is_kept = old and keep.evaluate({"face": shown_faces(sides, role)[old - 1]})
        return old if is_kept else fresh.die(sides, role)

    return DiceRoller(face)
