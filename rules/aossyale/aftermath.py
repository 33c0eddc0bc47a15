"""After a fight, first aid is offered to whoever is best placed to give it."""

from rules.aossyale.care import FirstAid
from rules.aossyale.convalescence import can_tend
from rules.aossyale.hands import AossyaleTable, hand_for
from rules.aossyale.settings import Severity
from rules.aossyale.sheet import Adventurer, Body
from rules.aossyale.stakes import Aid, chance_to_pass
from rules.phrase import Text, say
from rules.play.action import Deed, Right
from rules.play.questions import Choose, Option

_ENOUGH = "enough"


def close_fight(table: AossyaleTable) -> None:
    for character in table.world.characters.values():
        if isinstance(sheet := character.sheet, Adventurer):
            table.change_sheet(
                character.id, shocked=False, agony=sheet.agony and sheet.agony.but(round_ends=None)
            )
    for healer in dict.fromkeys(aid.actor for aid in _aid_due(table)):
        table.then(OfferAid(actor=healer))


def _aid_due(table: AossyaleTable) -> list[FirstAid]:
    """For each untended wound, the worst first, the best healer and the next best as assistant."""
    rules, heroes = table.settings, table.world.heroes
    standing = [hero for hero in heroes if not hero.sheet_as(Body).is_down(rules)]
    standing.sort(key=lambda hero: -hand_for(hero, rules.healing_skill, rules).mean)
    due = []
    for patient in heroes:
        sheet, others = patient.sheet_as(Body), [hero for hero in standing if hero is not patient]
        assistant = next((hero.id for hero in others[1:] if can_tend(hero, rules)), None)
        due += [
            (
                wound.severity.step,
                FirstAid(actor=others[0].id, patient=patient.id, zone=zone, assistant=assistant),
            )
            for zone, wound in sheet.wounds.items()
            if others and not (sheet.agony or wound.aid_tried or wound.stabilised)
        ]
    return [aid for _, aid in sorted(due, key=lambda pair: -pair[0])]


class OfferAid(Deed):
    """One wound at a time, so that each can be undone."""

    tag = "aossyale.offer_aid"
    right = Right.NOBODY

    def run(self, table: AossyaleTable) -> None:
        due = {f"{aid.patient}-{aid.zone}": aid for aid in _aid_due(table) if aid.actor == self.actor}
        if not due:
            return
        options = (
            *(_as_option(table, key, aid) for key, aid in due.items()),
            Option(key=_ENOUGH, label=say("aossyale.option.enough")),
        )
        question = Choose(
            prompt=say("aossyale.ask.aid", who=table.who(self.actor)), options=options, throws=True
        )
        (picked,) = table.ask(self.actor, question).picks
        if picked != _ENOUGH:
            due[picked].run(table)
            table.then(self)


def _as_option(table: AossyaleTable, key: str, aid: FirstAid) -> Option:
    wound, roll = table.sheet(aid.patient, Body).wounds[aid.zone], aid.check(table).roll
    assert isinstance(roll, Aid)
    details: list[Text] = [wound.label(aid.zone)]
    if wound.severity is Severity.LIGHT:
        details.append(say("aossyale.care.automatic"))
    else:
        details.append(say("roll.had_chance", chance=chance_to_pass(roll)))
        details += [say("aossyale.care.assisted_by", who=table.who(aid.assistant))] if aid.assistant else []
    return Option(key=key, label=table.who(aid.patient), details=tuple(details))
