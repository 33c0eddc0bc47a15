"""Under the defaults that Tablée assumes, a fall is seldom a maiming, and healing takes rest."""

from statistics import fmean

import pytest

from rules.actions.characters import SetStatus
from rules.actions.travel import Move, PassDays
from rules.games.aossyale.attack import Strike, attack_profile, mean_points
from rules.games.aossyale.convalescence import PlaceInCare
from rules.games.aossyale.roll_options import DEFAULT_OPTIONS
from rules.games.aossyale.sheet import OUTSIDE_HEALER, Foe
from rules.games.content import game_content
from rules.simulation.fights import play_fights
from rules.world.character import Item, Role, Status
from tests.rules.games.aossyale.faces import BODY, HEAD, hand, inflict, severities, sheet
from tests.rules.simulation.strategies import party_against

SYSTEM = "aossyale"


def maims(fight):
    return any(
        wound.is_permanent for id_ in fight.costs for wound in fight.end.characters[id_].sheet.wounds.values()
    )


def march_for_a_day(player, dice=()):
    player.do(Move(to=player.table.world.party.position)).do(PassDays())
    if dice:
        player.answer(dice=dice)


def test_most_falls_to_the_ogre_leave_nobody_maimed():
    fights = play_fights(*party_against(SYSTEM, ogre=1), 80, seed=1)
    assert sum(map(maims, fights)) < sum(bool(fight.fallen) for fight in fights) / 4


def test_the_demos_fight_lasts_three_rounds_and_seldom_maims():
    fights = play_fights(*party_against(SYSTEM, **game_content(SYSTEM).demo.foes), 150, seed=1)
    assert 3 <= fmean(fight.rounds for fight in fights) <= 5
    assert fmean(map(maims, fights)) < 0.06


@pytest.mark.parametrize(("before", "after"), [(None, "critical"), ("light", "irreversible")])
def test_one_attack_maims_only_a_zone_that_was_already_wounded(table, anne, before, after):
    inflict(anne, head=before)
    ogre = table.gm.add_foe("Ogre", Foe(hand=10, weapon_bonus=6))
    table.start_fight()
    table.answer_everything()
    table.gm.do(Strike(actor=ogre, target=anne.hero), [*hand(10, 10), HEAD])
    anne.answer()
    assert (severities(anne), sheet(anne).shocked) == ({"head": after}, True)


def test_a_day_of_marching_mends_nothing_and_may_worsen_a_convalescent_wound(table, anne):
    inflict(anne, arms="serious")
    table.gm.do(PlaceInCare(patient=anne.hero, healer=OUTSIDE_HEALER)).do(PassDays())
    assert sheet(anne).wounds["arms"].days_mended == 1
    march_for_a_day(table.gm, [*hand(6, 6), BODY])
    assert sheet(anne).wounds["arms"].days_mended == 1
    assert "A day of marching does not count" in anne.journal()
    march_for_a_day(table.gm, [*hand(6, 0), BODY])
    assert severities(anne) == {"arms": "critical"}


@pytest.mark.parametrize("stays_behind", [True, False])
def test_a_march_counts_for_a_patient_left_behind_or_under_the_house_rule(table, anne, ben, stays_behind):
    inflict(anne, arms="serious")
    table.gm.do(PlaceInCare(patient=anne.hero, healer=OUTSIDE_HEALER))
    if stays_behind:
        table.gm.do(SetStatus(character=anne.hero, status=Status.BENCHED))
    else:
        table.gm.house_rule("convalescence_needs_rest", False)
    march_for_a_day(table.gm)
    assert sheet(anne).wounds["arms"].days_mended == 1


@pytest.mark.parametrize(("light", "heavy"), [("dagger", "axe"), ("sling", "crossbow")])
def test_a_heavy_weapon_deals_a_little_more_than_a_light_one_that_hits_more_often(rules, light, heavy):
    stock = game_content(SYSTEM)
    deserter = stock.foes["deserter"].to_character("foe", "Deserter", Role.FOE)

    def mean(key):
        armed = stock.heroes["garance" if light == "dagger" else "sylve"].but(
            items={key: Item(name=key, key=key)}
        )
        attack = attack_profile(armed.to_character("hero", "Hero", Role.HERO), key, rules, DEFAULT_OPTIONS)
        return mean_points(attack, deserter, rules)

    assert mean(light) < mean(heavy) < 1.25 * mean(light)
