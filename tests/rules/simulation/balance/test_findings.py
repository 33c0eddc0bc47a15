"""The report finds the faults of the first defaults, and does not take noise for a fault."""

from dataclasses import replace
from random import Random

import pytest

from rules.games.content import game_content
from rules.games.declared.templates import TEMPLATES
from rules.games.praedonis.lists import Protection, Weapon
from rules.games.runeterra.lists import School, Spell
from rules.simulation.balance.bench import run_here
from rules.simulation.balance.duels import Tester as Duellist
from rules.simulation.balance.duels import varied_heroes
from rules.simulation.balance.encounters import USUAL, encounter_findings, play_encounters
from rules.simulation.balance.estimates import estimate
from rules.simulation.balance.findings import Fault
from rules.simulation.balance.levels import level_findings, play_levels
from rules.simulation.balance.options import hardship_findings
from rules.simulation.balance.toughness import find_toughest
from tests.evening import ENGLISH
from tests.rules.simulation.balance.benches import bench_of, entries, faults, former, judged, tiny


def fight_faults(bench, key=USUAL, **foes):
    return faults(encounter_findings(play_encounters(run_here, bench, {key: foes})))


def test_armours_that_add_up_make_a_hero_who_cannot_be_hurt():
    protections = {"jacket": Protection(name="Jacket", points=1), "plate": Protection(name="Plate", points=2)}
    bench = bench_of("praedonis", ["raider"], **former("praedonis"), protections=protections)
    raider = bench.foes["raider"]
    bench = replace(bench, foes={"raider": raider.but(sheet=raider.sheet.but(weapon_points=6))})
    toughest = find_toughest(run_here, bench, varied_heroes(bench), 3)
    assert faults(toughest.findings) == {(Fault.UNHURT, ""), (Fault.DUEL_STALLS, "")}
    assert all(word in ENGLISH.of(toughest.findings[0].text) for word in ("END 5", "Jacket", "Plate"))


def test_a_game_without_armour_has_no_such_hero():
    bench = bench_of(tiny(a="1d6"))
    assert find_toughest(run_here, bench, varied_heroes(bench), 1).findings == []


def test_a_polearm_beats_a_greatsword_of_as_many_points():
    """Except for a hero who has Endurance, which only the greatsword uses, and little else."""
    shipped = game_content("praedonis").settings.weapons
    weapons = {
        key: Weapon(name=key, weapon_class=shipped[key].weapon_class, points=points)
        for key, points in {"halberd": 8, "greatsword": 8, "dagger": 6}.items()
    }
    bench = bench_of("praedonis", ["raider", "captain"], **former("praedonis"), weapons=weapons)
    # Of the heroes who each excel in one stat, only one has more Endurance than Strength.
    specialists = [
        hero for hero in varied_heroes(bench) if hero.sheet.intellect > 1 and hero.sheet.strength > 1
    ]
    assert faults(judged(bench, "halberd", specialists).findings) == {(Fault.SELDOM_WORTH, "greatsword")}


def test_free_plate_and_a_free_shield_are_always_best():
    armours = entries("oltree", "armours", leather={"bonus": 2}, plate={"bonus": 6})
    bench = bench_of(
        "oltree", ["wolf", "bandit"], **former("oltree") | {"armours": armours, "shield_armour": 1}
    )
    assert faults(judged(bench, "plate").findings) == {(Fault.ALWAYS_BEST, "plate")}
    assert faults(judged(bench, "shield").findings) == {(Fault.ALWAYS_BEST, "shield")}


def test_a_void_spell_that_deals_less_for_its_mana_is_never_worth_taking():
    cheap = Spell(name="Bolt", sides=10, most_mana=3)
    dear = Spell(name="Maw", school=School.VOID, least_mana=4, most_mana=4, dice=4, sides=4)
    spells = {"bolt": cheap, "dart": cheap.but(name="Dart"), "maw": dear}
    bench = bench_of("runeterra", ["voidling", "cultist"], spells=spells)
    assert faults(judged(bench, "maw").findings) == {(Fault.NEVER_WORTH, "maw")}


@pytest.mark.parametrize(("dice", "found"), [(2, set()), (4, {(Fault.NEVER_WORTH, "bolt")})])
def test_a_bigger_spell_makes_a_small_one_pointless_only_if_it_does_as_much_for_its_mana(dice, found):
    bolt = Spell(name="Bolt", sides=8)
    spear = Spell(name="Spear", least_mana=2, most_mana=2, dice=dice, sides=6)
    spells = {"bolt": bolt, "spear": spear, "comet": game_content("runeterra").settings.spells["comet"]}
    bench = bench_of("runeterra", ["voidling", "cultist"], spells=spells)
    assert faults(judged(bench, "bolt").findings) == found


def test_an_option_is_not_flattered_by_heroes_who_can_take_no_other():
    """Only the mage can learn a spell, so the others say nothing about having none."""
    bench = bench_of("runeterra", ["cultist"], spells={"bolt": Spell(name="Bolt", sides=20, most_mana=3)})
    mage, warrior = bench.heroes["ilyane"], bench.heroes["torvald"]
    alone, among_others = (judged(bench, "bolt", [mage, *[warrior] * count]).scores for count in (0, 4))
    assert among_others == alone
    assert alone["bolt"].gain.mean == pytest.approx(-alone[""].gain.mean) != 0


def test_each_shipped_area_spell_has_its_use():
    spells = entries("runeterra", "spells", comet={}, blaze={}, rift={}, tide={})
    assert judged(bench_of("runeterra", spells=spells), "comet").findings == []


@pytest.mark.parametrize(("changes", "stalls"), [({"fuel": 12, "modifiers": {}}, True), ({}, False)])
def test_a_corsair_with_enough_fuel_finishes_its_fight(changes, stalls):
    bench = bench_of("soulstack", ["corsair"])
    corsair = bench.foes["corsair"]
    bench = replace(bench, foes={"corsair": corsair.but(sheet=corsair.sheet.but(**changes))})
    assert ((Fault.STALLS, "corsair") in fight_faults(bench, "corsair", corsair=1)) == stalls


def test_the_toughest_soul_learns_to_oppose_attacks():
    bench = bench_of("soulstack", ["scavenger", "mercenary", "hunter"])
    toughest = find_toughest(run_here, bench, varied_heroes(bench), 4)
    assert "Ranged 4 dice" in map(ENGLISH.of, toughest.hero)
    assert toughest.findings == []


def test_runeterra_duels_dragged_at_high_levels():
    bench = bench_of("runeterra", **former("runeterra"))
    assert faults(level_findings(play_levels(run_here, bench, []))) == {(Fault.SLOWER_WITH_LEVEL, "")}


def test_frail_gunners_fall_at_once():
    bench = bench_of("praedonis", ["gunner"], **former("praedonis"))
    gunner = bench.foes["gunner"]
    bench = replace(bench, foes={"gunner": gunner.but(sheet=gunner.sheet.but(full_hp=12, endurance=2))})
    assert fight_faults(bench, "gunner", gunner=4) == {(Fault.ENDS_AT_ONCE, "gunner")}


def test_a_fight_of_two_rounds_ends_at_once():
    bench = bench_of("oltree", **former("oltree"))
    assert fight_faults(bench, wolf=2, bandit=1) == {(Fault.ENDS_AT_ONCE, USUAL)}


def test_weak_foes_may_fall_at_once():
    assert fight_faults(bench_of("oltree"), "goblin", goblin=1) == set()


def test_a_fight_that_nobody_can_finish_stalls():
    bench = bench_of(tiny(a="0").replace('damage = "1d6"', 'damage = "0"'))
    assert fight_faults(bench, "rat", rat=1) == {(Fault.STALLS, "rat")}


def test_heroes_who_drop_only_when_maimed_fall_for_life():
    bench = bench_of("aossyale", **former("aossyale"), hero_drops_at="irreversible")
    bench = replace(bench, settings=bench.settings.model_validate(dict(bench.settings)))
    assert (Fault.LASTING_HARM, "") in fight_faults(bench, "ogre", ogre=1)


@pytest.mark.parametrize(("hp", "found"), [("12 * @level", {Fault.SLOWER_WITH_LEVEL}), ("12", set())])
def test_health_that_grows_while_damage_does_not_makes_duels_drag(hp, found):
    source = "advancement.levels = 5" + tiny(a="1d6").replace("max = 12", f'max = "{hp}"')
    assert {one.fault for one in level_findings(play_levels(run_here, bench_of(source), []))} == found


@pytest.mark.parametrize(("rules", "count"), [(former("soulstack"), 2), ({}, 0)])
def test_exhaustion_and_mental_wounds_that_change_no_fight_are_found(rules, count):
    bench = bench_of("soulstack", **rules)
    heroes = [Duellist(hero, 0, [[(bench.foes["scavenger"], 1)]]) for hero in bench.heroes.values()]
    assert [one.fault for one in hardship_findings(run_here, bench, heroes)] == [Fault.NO_HARDSHIP] * count


def test_a_declared_games_lists_are_judged():
    best = judged(bench_of(tiny(a="1d4", b="1d10", c="1d4")), "a")
    assert (faults(best.findings), next(iter(best.scores))) == ({(Fault.ALWAYS_BEST, "b")}, "b")
    assert faults(judged(bench_of(tiny(a="1d10", b="1d10", c="1d4")), "a").findings) == {
        (Fault.NEVER_WORTH, "c")
    }


@pytest.mark.parametrize("template", TEMPLATES)
def test_each_main_score_of_a_declared_game_has_a_legal_hero_who_excels_in_it(template):
    bench = bench_of(template)
    game = bench.settings.game
    scores = list(game.scores_of(next(iter(game.groups))))
    for score, hero in zip(scores, bench.builds.specialists(), strict=False):
        assert hero.sheet.scores[score] == max(hero.sheet.scores.get(one, 0) for one in scores)
        assert not bench.violations(hero)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_templates_demo_lasts_long_enough(template):
    bench = bench_of(template)
    assert fight_faults(bench, **bench.usual_fight) == set()


def test_options_that_differ_only_by_luck_make_no_finding():
    """Each deals 1d6, from dice that fall differently."""
    alike = {
        "a": "1d6",
        "b": "7 - 1d6",
        "c": "2 * 1d3 - 1d2 + 1",
        "d": "3 * 1d2 - 1d3 + 1",
        "e": "7 - 2 * 1d3 + 1d2 - 1",
    }
    result = judged(bench_of(tiny(**alike)), "a")
    assert len({one.gain.mean for one in result.scores.values()}) > 3
    assert result.findings == []


def test_a_threshold_is_seldom_cleared_by_chance():
    dice = Random(0)
    assert sum(estimate(dice.random() for _ in range(60)).is_above(1 / 2) for _ in range(1000)) <= 6
