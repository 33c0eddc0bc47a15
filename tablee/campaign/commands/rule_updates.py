"""Offering a game's updated default rules to campaigns created before the update."""

from rules.core.phrase import msg
from rules.core.refusal import gone
from rules.engine.facts import Message
from rules.games.content import RuleUpdate, game_content
from rules.world.character import Template
from rules.world.world import Settings
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork

BESTIARY = "bestiary."
"""The start of a path that names a shipped foe instead of a setting."""


def offered_updates(system: str, settings: Settings) -> dict[str, RuleUpdate]:
    """The updates that the GM has not answered and that would change something."""
    content = game_content(system)
    return {
        key: update
        for key, update in content.rule_updates.items()
        if key not in settings.answered_updates
        and (_foes(update) or _updated(settings, update, content.settings) != settings)
    }


def _updated(settings: Settings, update: RuleUpdate, shipped: Settings) -> Settings:
    """A list entry that the GM deleted stays deleted when the update changes only one of its fields."""
    fields, defaults = settings.model_dump(), shipped.model_dump()
    for path in (one for one in update.changes if not one.startswith(BESTIARY)):
        *parents, last = path.split(".")
        target, source = fields, defaults
        for key in parents:
            target, source = target.get(key, {}), source[key]
        target[last] = source[last]
    return settings.model_validate(fields)


def _foes(update: RuleUpdate) -> list[str]:
    return [path.removeprefix(BESTIARY) for path in update.changes if path.startswith(BESTIARY)]


def _updated_bestiary(bestiary: dict[str, Template], update: RuleUpdate, system: str) -> dict[str, Template]:
    """A foe keeps the name, notes and portrait that the GM gave it, and a deleted one stays deleted."""
    shipped, kept = game_content(system).foes, bestiary.keys() & _foes(update)
    return bestiary | {key: bestiary[key].but(sheet=shipped[key].sheet) for key in kept}


class AnswerRuleUpdate(Command):
    """The GM takes an update or keeps the campaign's own rule. Either way it is no longer offered."""

    key: str
    take: bool

    def run(self, uow: UnitOfWork) -> None:
        campaign = uow.state.campaign
        settings = campaign.settings
        if (update := offered_updates(campaign.system, settings).get(self.key)) is None:
            raise gone()
        if self.take:
            settings = _updated(settings, update, game_content(campaign.system).settings)
            uow.update_campaign(bestiary=_updated_bestiary(campaign.bestiary, update, campaign.system))
        settings = settings.but(answered_updates=settings.answered_updates | {self.key: self.take})
        uow.update_campaign(settings=settings)
        phrase = msg("rule_update.taken" if self.take else "rule_update.kept", rule=update.text)
        uow.journal("rule_update", [Message(phrase=phrase)], secret=not self.take, minor=not self.take)
