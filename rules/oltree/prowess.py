"""What a player makes of a prowess: a turn in the story, or a bonus."""

from pydantic import Field

from rules.actions.drawing import ideas
from rules.oltree.chances import HIGHEST_PROWESS
from rules.oltree.settings import OltreeTable
from rules.oltree.sheet import Boon, Patroller
from rules.phrase import Phrase, say
from rules.play.action import Deed
from rules.play.questions import Blank, Fill, Option


def greatness_name(greatness: int) -> Phrase:
    return say(f"oltree.prowess.greatness_{greatness}")


class NameProwess(Deed):
    tag = "oltree.name_prowess"
    vetoable = True

    greatness: int = Field(ge=1, le=HIGHEST_PROWESS)
    certain: bool = True

    def run(self, table: OltreeTable) -> None:
        if not table.people.listen:
            return
        who, prowess = table.who(self.actor), greatness_name(self.greatness)
        answer = table.ask(self.actor, self._form(table, prowess))
        if answer.picks:
            return
        name, effect = answer.texts["name"], answer.texts["effect"]
        table.tell(say("oltree.prowess.named", who=who, prowess=prowess, name=name))
        if effect != "story":
            ally, bonus = answer.texts["ally"], answer.numbers["bonus"]
            boon = Boon(name=name, bonus=bonus, on_armour=effect == "armour")
            table.change_sheet(ally, boons=table.sheet(ally, Patroller).boons | {table.new_id(): boon})
            table.tell(say(f"oltree.prowess.gives_{effect}", who=table.who(ally), bonus=bonus))

    def _form(self, table: OltreeTable, prowess: Phrase) -> Fill:
        who = table.who(self.actor)
        allies = [who, *(hero.who for hero in table.world.heroes if hero.id != self.actor)]
        effects = (Option(key=key, label=say(f"oltree.prowess.{key}")) for key in ("story", "roll", "armour"))
        mechanical = "effect", ("roll", "armour")
        return Fill(
            prompt=say(
                "oltree.ask.prowess" if self.certain else "oltree.ask.prowess_if", who=who, prowess=prowess
            ),
            blanks=(
                Blank(key="name", label=say("oltree.prowess.name"), examples=ideas(table, "prowesses", 3)),
                Blank(key="effect", label=say("oltree.prowess.effect"), options=tuple(effects)),
                Blank(
                    key="ally",
                    label=say("oltree.prowess.ally"),
                    options=tuple(Option(key=ally.id, label=ally) for ally in allies),
                    only_if=mechanical,
                ),
                Blank(
                    key="bonus",
                    label=say("oltree.prowess.bonus"),
                    limits=(1, 10),
                    default=self.greatness,
                    only_if=mechanical,
                ),
            ),
            decline=Option(key="none", label=say("oltree.prowess.decline")),
        )
