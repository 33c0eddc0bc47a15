"""The evening's bivouac: who eats, who rests, and who starves."""

from math import ceil

from rules.actions.characters import gm_confirms_death, gm_decides_death
from rules.actions.meals import who_goes_hungry
from rules.oltree.health import heal
from rules.oltree.settings import OltreeTable
from rules.oltree.sheet import Patroller
from rules.oltree.supplies import Baggage, LoseAnimal, stow
from rules.phrase import Text, say
from rules.play.action import Action
from rules.play.questions import Option


def bivouac(table: OltreeTable) -> None:
    baggage = table.stores(Baggage)
    mouths = [
        *(Option(key=key, label=animal.name) for key, animal in baggage.animals.items()),
        *(Option(key=hero.id, label=hero.who) for hero in table.world.heroes),
    ]
    hungry = who_goes_hungry(table, "oltree.ask.hungry", mouths, baggage.at_hand)
    eaten = len(mouths) - len(hungry)
    stow(table, -eaten)
    if eaten:
        table.tell(say("oltree.supplies.eaten", count=eaten, left=table.stores(Baggage).at_hand))
    for hero in table.world.heroes:
        if hero.id in hungry:
            _go_hungry(table, hero.id)
        else:
            _rest(table, hero.id)
    for key, animal in baggage.animals.items():
        unfed = animal.unfed + 1 if key in hungry else 0
        table.change_stores(animals=table.stores(Baggage).animals | {key: animal.but(unfed=unfed)})
        _note_hunger(table, key, animal.name, unfed)


def _go_hungry(table: OltreeTable, hero: str) -> None:
    unfed = table.sheet(hero, Patroller).unfed + 1
    table.change_sheet(hero, unfed=unfed)
    _note_hunger(table, hero, table.who(hero), unfed)


def _note_hunger(table: OltreeTable, mouth: str, name: Text, unfed: int) -> None:
    if unfed:
        table.tell(say("oltree.supplies.hungry", who=name, count=unfed))
    if unfed >= table.settings.days_to_starve:
        table.then(Starve(mouth=mouth))


def _rest(table: OltreeTable, hero: str) -> None:
    sheet, rules = table.sheet(hero, Patroller), table.settings
    unpaid = {key: wound for key, wound in sheet.wounds.items() if wound.fresh or wound.fatal_at}
    table.change_sheet(hero, unfed=0, wounds=unpaid)
    if sheet.damage:
        heal(table, hero, ceil(sheet.max_hp(rules).value * rules.night_healing / 100))


class Starve(Action):
    tag = "oltree.starve"
    once = True

    mouth: str

    def run(self, table: OltreeTable) -> None:
        if animal := table.stores(Baggage).animals.get(self.mouth):
            if gm_decides_death(table, animal.name, say("oltree.cause.hunger")):
                LoseAnimal(animal=self.mouth).run(table)
        elif any(hero.id == self.mouth for hero in table.world.heroes):
            gm_confirms_death(table, self.mouth, say("oltree.cause.hunger"))
