"""A table for tests that read like an evening of play, on a real database and with loaded dice."""

from collections import deque

import pytest

from rules.actions.fight import StartFight
from rules.actions.foes import AddFoes
from rules.actions.turns import EndTurn
from rules.dice.source import random_faces
from rules.dice.throws import role_name
from rules.engine.questions import Answer
from rules.games.content import campaign_content
from rules.games.declared.templates import TEMPLATES
from rules.games.registry import PLAYABLE
from rules.world.character import Template
from tablee.campaign.commands.actions import Play, Reply
from tablee.campaign.commands.editing import Edit, FieldEdit
from tablee.campaign.commands.heroes import ImportHero, TakeReadyMade
from tablee.campaign.commands.undo import Undo
from tablee.campaign.gate import Gate
from tablee.campaign.lobby import Lobby
from tablee.campaign.rate_limits import RateLimits
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.journal import RollLine
from tablee.records.journal import ChangeKind
from tablee.records.state import SINGLETON_ID, RecordKind
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for

ENGLISH = translator_for("en")
CODED = [game for game in PLAYABLE if game not in TEMPLATES]
in_coded_games = pytest.mark.parametrize("any_table", CODED, indirect=True)
"""For a test of something that only the games written in code have."""


with_a_difficulty = pytest.mark.parametrize(
    "any_table", [game for game in PLAYABLE if game != "two-dice"], indirect=True
)
"""The rolls of that template have none to set or to hide."""


class Person:
    def __init__(self, table, key):
        self.table, self.key = table, key

    @property
    def seat(self):
        return SeatClient(self.table.gate, self.key)

    @property
    def view(self):
        return self.seat.view

    @property
    def hero(self):
        """The id of their character."""
        return next(figure.id for figure in self.view.characters.values() if figure.is_mine)

    @property
    def question(self):
        return next(one for one in sorted(self.view.questions, key=lambda one: not one.is_mine))

    def do(self, order, dice=(), command_id="", **options):
        """The `dice` given must all be thrown; any further ones are random.

        The GM allows an action out of turn, so that a test need not wait for one. `seat.do` does not.
        """
        self.table.loaded.extend(dice)
        self.seat.do(Play(action=order, **options) if options else order, command_id)
        for one in self.table.state.pending.values():
            if one.request and not one.script.steps:
                self.table.gm.seat.do(Reply(pending=one.id, step=0, answer=Answer(picks=("allow",))))
        assert not self.table.loaded, f"Not thrown: {list(self.table.loaded)}"
        self.table.word_everything()
        return self

    def answer(self, *picks, dice=(), real=False, **blanks):
        """With nothing given, the suggestion."""
        question = self.question
        texts = {key: value for key, value in blanks.items() if isinstance(value, str)}
        numbers = {key: value for key, value in blanks.items() if key not in texts}
        answer = Answer(picks=picks, texts=texts, numbers=numbers)
        if not picks and not blanks:
            answer = self.table.state.pending[question.pending].question.suggestion()
        return self.do(
            Reply(pending=question.pending, step=question.step, answer=answer.but(real=real)), dice
        )

    def odds(self, action):
        return self.seat.odds(action)

    def set(self, kind, id_, path, value):
        before = self.table.state.of(kind)[id_].model_dump(mode="json")
        *parents, last = path.split(".")
        for key in parents:
            before = before[key]
        step = ChangeKind.SET if last in before else ChangeKind.ADD
        edit = FieldEdit(path=(*parents, last), step=step, before=before.get(last), after=value, label=path)
        return self.do(Edit(kind=kind, id=id_, edits=(edit,)))

    def edit(self, character, path, value):
        return self.set(RecordKind.CHARACTERS, character, path, value)

    def edit_party(self, path, value):
        return self.set(RecordKind.PARTIES, SINGLETON_ID, path, value)

    def house_rule(self, name, value):
        return self.set(RecordKind.CAMPAIGNS, self.key.campaign, f"settings.{name}", value)

    def undo(self, entry=None):
        """By default the latest entry that follows from no other."""
        entry = entry or next(one for one in self.seat.journal(200) if one.may_undo and not one.parent)
        return self.do(Undo(entry=entry.id))

    def add_foe(self, name, sheet=None, dice=(), items=None, **options):
        """With no sheet, the first of the bestiary. Returns the id of the last one added."""
        template = (
            Template(name=name, sheet=sheet, items=items or {})
            if sheet
            else next(iter(self.view.bestiary.values()))
        )
        self.do(AddFoes(name=name, template=template, **options), dice)
        return list(self.table.state.characters)[-1]

    def next_turn(self, dice=()):
        return self.do(EndTurn(actor=self.table.world.fight.active), dice)

    @property
    def last_roll(self):
        lines = (line for entry in self.seat.journal(50) for line in reversed(entry.lines))
        return next(line for line in lines if isinstance(line, RollLine))

    def everything_seen(self):
        seat = self.seat
        return repr((seat.view, seat.map, seat.journal(1000)))

    def journal(self):
        """In English, the oldest first."""
        entries = reversed(self.seat.journal(1000))
        return "\n".join(text for entry in entries for line in entry.lines for text in _texts(line, ENGLISH))


def _texts(line, reader):
    if not isinstance(line, RollLine):
        return [reader.of(line.phrase)]
    labels = [line.who or "", line.title, *line.notes, *(modifier.label for modifier in line.modifiers)]
    events = [reader.of(line.event_name(event, reader)) for event in line.events]
    return [
        " ".join(
            [
                *map(reader.of, labels),
                *events,
                *(reader.of(role_name(die.role)) for die in line.dice if die.role),
            ]
        )
    ]


class Table:
    def __init__(self, path, system, seed=1):
        self.path, self.gate = path, Gate(path, self._face)
        self.begin(system, seed)

    def begin(self, system, seed=1):
        """A new campaign, in the same database. `system` may be a template."""
        self.started_from = system
        self.loaded, self._fair, self.gate.limits = deque(), random_faces(seed), RateLimits()
        self.gm = Person(
            self, Lobby(self.gate, "the GM's browser").create_campaign("The Marches", system, "Morgane")
        )
        return self

    def _face(self, sides, role):
        face = self.loaded.popleft() if self.loaded else self._fair(sides, role)
        assert 1 <= face <= sides
        return face

    @property
    def state(self):
        return self.gate.snapshot(self.gm.key.campaign).state

    @property
    def world(self):
        return self.state.world

    @property
    def content(self):
        """The ready-made heroes, foes and demo of the game or the template that is played."""
        return campaign_content(self.state.campaign.system, self.world.settings)

    @property
    def active(self):
        return self.state.characters[self.world.fight.active].name

    def sheet(self, character):
        return self.state.characters[character].sheet

    def join(self, name, hero=None, **template):
        """`hero` is the key of a ready-made character, or a sheet for one who has the player's name."""
        player = Person(
            self, Lobby(self.gate, f"{name}'s browser").join(self.state.campaign.invitation, name)
        )
        if isinstance(hero, str):
            player.do(TakeReadyMade(key=hero))
        elif hero:
            player.do(ImportHero(template=Template(name=name, sheet=hero, **template)))
        return player

    def start_fight(self, dice=()):
        self.gm.do(StartFight(), dice)

    def answer_everything(self):
        while self.state.pending:
            self.gm.answer()

    def restart(self):
        self.gate.store.close()
        self.gate = Gate(self.path, self._face)

    def word_everything(self):
        """After each command, so that any test fails on a missing text."""
        view = self.gm.view
        for reader in map(translator_for, LANGUAGES):
            for entry in self.gm.seat.journal(6):
                for line in entry.lines:
                    _texts(line, reader)
            for figure in view.characters.values():
                for text in (*figure.tags, *(gauge.label for gauge in figure.gauges)):
                    reader.of(text)
            for question in view.questions:
                options = [*question.options, *(one for blank in question.blanks for one in blank.options)]
                details = (text for one in options for text in (one.label, one.forbidden or "", *one.details))
                for text in (question.prompt, *details, *(blank.label for blank in question.blanks)):
                    reader.of(text)
