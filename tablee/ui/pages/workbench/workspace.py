"""The two versions of the rules that a tab is working on. They belong to no campaign."""

from dataclasses import dataclass, replace
from typing import Any

from rules.core.refusal import Refusal
from rules.engine.action import Action
from rules.games.content import GameContent, declared_content
from rules.games.declared.editing.characters import GameChange
from rules.games.declared.game_file import read_game
from rules.games.declared.settings import DeclaredSettings
from rules.games.registry import GAMES
from rules.simulation.balance.bench import Bench
from rules.world.character import Template
from rules.world.world import Settings
from tablee.campaign.commands.editing import Edit
from tablee.campaign.commands.game_changes import bestiary_after
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.views.campaign import CampaignView
from tablee.records.ids import new_id
from tablee.records.journal import ChangeKind

LETTERS = "A", "B"


def bench_of_content(content: GameContent) -> Bench:
    return Bench(GAMES[content.system], content.settings, content.heroes, content.foes, content.demo.foes)


def bench_of_campaign(view: CampaignView) -> Bench:
    heroes = {
        hero.id: Template(name=hero.name, sheet=hero.full.sheet, items=hero.full.items)
        for hero in view.heroes
    }
    return Bench(view.game, view.settings, heroes, view.bestiary, {})


@dataclass
class Version:
    settings: Settings
    """The last that were free of mistakes."""
    typed: str | None = None
    """A declared game's text, while it has a mistake."""
    mistake: Refusal | None = None

    def do(self, request: Command | Action, command_id: str = "") -> None:
        """Takes an edit from the campaign's own forms, whose paths begin with `settings`."""
        assert isinstance(request, Edit)
        record: dict[str, Any] = {"settings": self.settings.model_dump(mode="json")}
        for edit in request.edits:
            holder = record
            for key in edit.path[:-1]:
                holder = holder[key]
            if edit.step is ChangeKind.REMOVE:
                holder.pop(edit.path[-1], None)
            else:
                holder[edit.path[-1]] = edit.after
        self.settings = self.settings.model_validate(record["settings"])

    def write(self, text: str) -> None:
        """Replaces a declared game's text. One with a mistake is kept, to be mended."""
        try:
            read_game(text)
        except Refusal as refusal:
            self.typed, self.mistake = text, refusal.with_traceback(None)
        else:
            self.reset(self.settings.but(source=text))

    def reset(self, settings: Settings) -> None:
        self.settings, self.typed, self.mistake = settings, None, None


def rules_of(settings: Settings) -> object:
    """A declared game's settings also hold its history, which applying a version extends."""
    return settings.source if isinstance(settings, DeclaredSettings) else settings


class Workspace:
    def __init__(self, start: Bench) -> None:
        self.id, self.start = new_id(), start
        self.versions = {letter: Version(start.settings) for letter in LETTERS}
        self.campaign: Bench | None = None
        """The campaign as it now is, if that is where the rules came from."""
        self.applied: list[Settings] = []

    @property
    def is_untouched(self) -> bool:
        return all(one == Version(self.start.settings) for one in self.versions.values())

    def knows(self, settings: Settings) -> bool:
        """False if someone has given the campaign these rules from elsewhere."""
        return rules_of(settings) in map(rules_of, (self.start.settings, *self.applied))

    @property
    def compared(self) -> list[Settings]:
        """Two versions, or one if they are alike."""
        first, second = (one.settings for one in self.versions.values())
        return [first] if first == second else [first, second]

    def benches(self) -> list[Bench]:
        for version in self.versions.values():
            if version.mistake:
                raise version.mistake
        return [self._bench(settings) for settings in self.compared]

    def _bench(self, settings: Settings) -> Bench:
        """A game file brings its own heroes and foes, and a campaign's follow it as they would in play."""
        start = self.campaign or self.start
        if not (isinstance(settings, DeclaredSettings) and isinstance(start.settings, DeclaredSettings)):
            return replace(start, settings=settings)
        if not self.campaign:
            return replace(bench_of_content(declared_content(settings.source)), settings=settings)
        change = GameChange(start.settings.game, settings.game, ())
        heroes = {id_: change.holder(hero) for id_, hero in start.heroes.items()}
        return replace(start, settings=settings, heroes=heroes, foes=bestiary_after(start.foes, change))
