"""What people are shown of damage and of the dying."""

from rules.games.aossyale.convalescence import PlaceInCare
from rules.games.aossyale.health import Afflict, TakePoints
from rules.games.aossyale.sheet import Affliction, Foe
from tests.evening import ENGLISH
from tests.rules.games.aossyale.faces import BODY, inflict, sheet
from tests.rules.games.fights import line_up

SYSTEM = "aossyale"


def tags(person, character):
    return [ENGLISH.of(tag) for tag in person.view.characters[character].tags]


def test_the_undo_of_damage_names_the_damage_and_not_its_die(table, anne):
    table.gm.do(TakePoints(actor=anne.hero, amount=2), [BODY]).undo()
    assert anne.journal().splitlines()[-1] == "Undone: Garance takes 2 damage (Body)."


def test_damage_under_the_threshold_shows_beside_the_name_unless_it_would_reveal_an_armour(table, anne):
    wolf = table.gm.add_foe("Wolf")
    table.start_fight()
    for one in anne.hero, wolf:
        table.gm.do(TakePoints(actor=one, amount=2, zone="arms"))
        assert tags(anne, one) == tags(table.gm, one) == ["Arms 2/3"]
    table.gm.edit(wolf, "defence_hidden", True)
    assert tags(anne, wolf) == []


def test_a_hero_who_falls_on_a_hidden_foes_turn_does_not_give_it_away(table, anne, ben):
    wolf, lurker = table.gm.add_foe("Wolf"), table.gm.add_foe("Lurker", hidden=True)
    line_up(table, anne.hero, ben.hero, wolf, lurker)
    table.gm.do(Afflict(actor=anne.hero, affliction=Affliction(name="Hemlock", cost=99)))
    assert sheet(anne).agony.round_ends.combatant == lurker
    for player in anne, ben:
        assert lurker not in player.everything_seen()


def test_a_hidden_healer_is_a_stranger_to_the_players(table, anne):
    barber = table.gm.add_foe("Barber", Foe(physician=True), hidden=True)
    inflict(anne, arms="serious")
    table.gm.do(PlaceInCare(patient=anne.hero, healer=barber))
    assert sheet(anne).healer == barber
    assert barber not in anne.everything_seen()
