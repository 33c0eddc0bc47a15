"""Upgrades, and new skills."""

from enum import StrEnum

from rules.phrase import Bilingual, Name, say
from rules.play.action import Action, Deed, Right
from rules.play.questions import Asked
from rules.refusal import Refusal
from rules.soulstack.health import SoulTable, set_body
from rules.soulstack.settings import Skill
from rules.soulstack.sheet import GENIUS_DICE, Soul


class Graft(StrEnum):
    """The upgrades that go to the body, and stay with it."""

    LIFE = "life_upgrades"
    ENERGY = "energy_upgrades"
    WOUND = "wound_upgrades"


def _take_upgrade(table: SoulTable, hero: str) -> Soul:
    soul = table.sheet(hero, Soul)
    if not soul.upgrades_due:
        raise Refusal("soulstack.no_upgrade_due", "The GM has not granted an upgrade.")
    table.change_sheet(hero, upgrades_due=soul.upgrades_due - 1)
    return soul


class UpgradeBody(Deed):
    tag = "soulstack.upgrade_body"

    graft: Graft

    def run(self, table: SoulTable) -> None:
        table.require_standing(self.actor)
        body = _take_upgrade(table, self.actor).body
        set_body(table, self.actor, body.but(**{self.graft.value: getattr(body, self.graft) + 1}))
        what = say(f"soulstack.upgrade.{self.graft}")
        table.tell(say("soulstack.upgrade.taken", who=table.who(self.actor), what=what))


class UpgradeSkill(Deed):
    tag = "soulstack.upgrade_skill"

    skill: str

    def run(self, table: SoulTable) -> None:
        soul, name = _take_upgrade(table, self.actor), table.settings.skill_name(self.skill)
        if (dice := soul.dice(self.skill) + 1) > GENIUS_DICE:
            raise Refusal("soulstack.genius", "{skill} has all its dice already.", skill=name)
        skills = soul.skills | {self.skill: dice}
        table.change_sheet(self.actor, skills=skills, skill_upgrades=soul.skill_upgrades + 1)
        what = say("soulstack.dice.of", what=name, count=dice)
        table.tell(say("soulstack.upgrade.taken", who=table.who(self.actor), what=what))


def _spellings(name: Name) -> set[str]:
    names = (name.fr, name.en) if isinstance(name, Bilingual) else (name,)
    return {one.removesuffix(" †").casefold() for one in names}


def _require_new(table: SoulTable, skill: Skill) -> None:
    if any(_spellings(skill.name) & _spellings(one.name) for one in table.settings.skills.values()):
        raise Refusal("soulstack.listed", "{skill} is on the list already.", skill=skill.name)


class ProposeSkill(Action):
    tag = "soulstack.propose_skill"
    right = Right.PARTY

    proposal: Skill

    def run(self, table: SoulTable) -> None:
        _require_new(table, self.proposal)
        table.tell(say("soulstack.proposal.made", skill=self.proposal.name))
        table.then(AdmitSkill(proposal=self.proposal))


class AdmitSkill(Action):
    """With the GM's consent it joins the list, where every soul has it at the base."""

    tag = "soulstack.admit_skill"
    once = True

    proposal: Skill

    def run(self, table: SoulTable) -> None:
        _require_new(table, skill := self.proposal)
        prompt = say("soulstack.ask.skill", skill=skill.name, cap=say(f"soulstack.field.{skill.cap}"))
        if not table.agrees(Asked.GM, prompt):
            table.tell(say("soulstack.proposal.refused", skill=skill.name))
            return
        table.change_settings(skills=table.settings.skills | {table.new_id(): skill})
        table.tell(say("soulstack.proposal.admitted", skill=skill.name))
