"""Wills and heirs."""

from rules.character import Character, Status
from rules.model import without
from rules.phrase import say
from rules.play.action import Deed
from rules.play.questions import Option
from rules.praedonis.scores import PraedonisTable
from rules.praedonis.sheet import MONEY, Adventurer
from rules.refusal import Refusal, gone


def mourn(table: PraedonisTable, dead: str) -> None:
    if isinstance(table.character(dead).sheet, Adventurer):
        table.change_sheet(dead, agony=None)
        table.then(ReadWill(actor=dead))


class ReadWill(Deed):
    tag = "praedonis.read_will"

    def run(self, table: PraedonisTable) -> None:
        sheet = table.sheet(self.actor, Adventurer)
        if sheet.succeeded or not sheet.heirs:
            return
        options = [
            Option(key=key, label=heir.name, details=(heir.bond,) if heir.bond else ())
            for key, heir in sheet.heirs.items()
        ]
        prompt = say("praedonis.ask.heir", who=table.who(self.actor))
        choice = table.choose(
            self.actor, prompt, [*options, Option(key="later", label=say("praedonis.later"))]
        )
        if choice in sheet.heirs:
            Inherit(actor=self.actor, heir=choice).run(table)


class Inherit(Deed):
    """The heir becomes the player's draft, with what the will leaves. The rest stays with the body."""

    tag = "praedonis.inherit"

    heir: str

    def run(self, table: PraedonisTable) -> None:
        dead, sheet = table.character(self.actor), table.sheet(self.actor, Adventurer)
        if dead.status is not Status.DEAD or sheet.succeeded:
            raise Refusal("not_for_them", "{who} cannot do that.", who=dead.who)
        if self.heir not in sheet.heirs:
            raise gone()
        items = {id_: item for id_, item in dead.items.items() if sheet.leaves_all or sheet.bequests.get(id_)}
        money = dead.money if sheet.leaves_all or sheet.bequests.get(MONEY) else 0
        heir = Character(
            id=table.new_id(),
            name=sheet.heirs[self.heir].name,
            status=Status.DRAFT,
            sheet=table.game.blank(table.settings).but(heirs=without(sheet.heirs, self.heir)),
            items=items,
            money=money,
            player=dead.player,
        )
        table.put(heir)
        table.change(dead.id, items=without(dead.items, *items), money=dead.money - money)
        table.change_sheet(dead.id, succeeded=True)
        if sheet.will:
            table.tell(say("praedonis.will.read", who=dead.who, text=sheet.will))
        table.tell(say("praedonis.will.inherits", heir=heir.name, who=dead.who))
