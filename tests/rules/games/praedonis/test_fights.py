"""Praedonis at the table, in a fight."""

from fractions import Fraction
from random import Random

import pytest

from rules.actions.characters import AddNpc, Hurt
from rules.actions.fight import EndFight, LeaveFight
from rules.actions.travel import PassDays
from rules.actions.turns import EndTurn
from rules.core.refusal import Refusal
from rules.games.content import game_content
from rules.games.praedonis.attack import Strike
from rules.games.praedonis.boosts import TakeInitiative
from rules.games.praedonis.health import Rescue
from rules.games.praedonis.opposed_checks import Oppose
from rules.games.praedonis.sheet import Adventurer, Foe, Nature
from rules.games.registry import GAMES
from rules.simulation.forecast import forecast
from rules.world.character import Item, Role, Status, Template
from rules.world.world import Party, World
from tests.evening import ENGLISH

SYSTEM = "praedonis"
RAIDER = Foe(strength=3, armour=1, full_hp=12, weapon_class="one_handed_blunt")
"""Three dice and 6 points, armour 3, initiative 4, and 2 in any other stat."""
HIT = [9, 9, 2]
"""The raider's blow of strength 8, which is 4 damage through armour 4."""


def fight(table, foe=RAIDER):
    id_ = table.gm.add_foe("Raider", foe)
    table.start_fight()
    return id_


def hit(table, foe, player, dice=HIT):
    table.gm.do(Strike(actor=foe, target=player.hero), dice)
    return {option.key: option for option in player.question.options}


def banned(options):
    return {
        key: option.forbidden.key.rpartition(".")[2] for key, option in options.items() if option.forbidden
    }


def tags(player):
    return [ENGLISH.of(tag) for tag in player.view.characters[player.hero].tags]


def pass_a_round(table):
    round_ = table.world.fight.marker.round
    while table.world.fight.marker.round == round_:
        table.gm.next_turn()


def test_initiative_is_agility_and_will_and_dice_settle_a_tie(table, anne, ben, cleo):
    table.gm.add_foe("Raider", RAIDER)
    table.start_fight([1, 20, 80, 100])
    order = [(figure.name, initiative) for figure, initiative in anne.view.fight.order]
    assert order == [("Sahel", 6), ("Ione", 5), ("Brann", 5), ("Raider", 4)]


def test_damage_is_the_excess_over_armour_and_no_success_misses(table, anne):
    shot = Strike(actor=anne.hero, target=(foe := fight(table)))
    assert anne.odds(shot).events["success"] == Fraction(31, 32)
    anne.do(shot, [1, 2, 3, 4, 5]).do(shot, [6, 7, 1, 1, 1])
    assert table.sheet(foe).damage == 2 + 6 - 3


def test_an_attack_that_only_equals_the_armour_does_nothing(table, anne):
    foe = fight(table, RAIDER.but(armour=5))
    assert not anne.do(Strike(actor=anne.hero, target=foe), [6, 1, 1, 1, 1]).last_roll.success


def test_the_chance_to_drop_a_foe_waits_for_its_health_to_be_shown(table, anne):
    shot = Strike(actor=anne.hero, target=(foe := fight(table)))
    assert [remark.values for remark in anne.odds(shot).remarks] == [{"mean": 2.5 + 3 * 31 / 32}]
    table.gm.edit(foe, "health_shown", True)
    assert anne.odds(shot).remarks[1].values == {"chance": 0.5}


def test_a_hidden_armour_shows_in_neither_odds_damage_nor_parry(table, ben):
    foe = fight(table, RAIDER.but(endurance=4))
    table.gm.edit(foe, "defence_hidden", True)
    odds = ben.odds(blow := Strike(actor=ben.hero, target=foe))
    assert (odds.events, odds.goal, odds.remarks) == ({}, None, ())
    ben.do(blow, [6, 6, 6, 1, 1])
    table.gm.answer("parry", dice=[1, 1, 1, 1])
    assert ben.journal().endswith("The blow wounds Raider.")
    assert "Parry" not in ben.journal()
    assert "4 damage" in table.gm.journal()


@pytest.mark.parametrize(("stance", "dice"), [("parry", 3), ("dodge", 2), ("riposte", 5)])
def test_neither_a_blow_nor_a_defence_gives_a_hidden_stat_away(table, cleo, stance, dice):
    table.gm.house_rule("bans_bind_target", True)
    table.gm.edit(foe := fight(table), "defence_hidden", True)
    offered = hit(table, foe, cleo)
    assert [ENGLISH.of(line.phrase) for line in cleo.question.so_far] == [
        "Raider aims a telling blow at Ione."
    ]
    assert ENGLISH.of(offered[stance].details[-1]) == f"{dice} dice, difficulty hidden"
    table.gm.edit(foe, "sheet.agility", 1).edit(foe, "sheet.endurance", 9)
    roll = cleo.answer(stance, dice=[1] * dice).last_roll
    assert (roll.goal, roll.chance) == (None, None)
    assert list(hit(table, foe, cleo).items()) == list(offered.items())


def test_a_hold_by_a_foe_whose_defence_is_hidden_shows_only_the_heros_dice(table, ben):
    table.gm.edit(foe := fight(table), "defence_hidden", True)
    table.gm.do(Oppose(actor=foe, opponent=ben.hero, stake="hold"))
    assert ben.question.odds.is_hidden
    assert len(ben.answer(dice=[6, 1, 1, 6, 6, 1, 1, 1]).last_roll.dice) == 5
    assert table.gm.journal().count("Strength") == ben.journal().count("Strength") + 1


def test_a_hunter_deals_more_to_creatures(table, anne):
    foe = fight(table, RAIDER.but(nature=Nature.CARNIVORE))
    anne.do(Strike(actor=anne.hero, target=foe), [6, 1, 1, 1, 1])
    assert table.sheet(foe).damage == 1 + 6 - 3 + 1


def test_the_defender_sees_what_each_defence_is_worth_the_best_first(table, ben):
    options = hit(table, fight(table), ben)
    expected = {key: one.details[0].values["mean"] for key, one in options.items() if not one.forbidden}
    assert list(expected.items()) == [("dodge", 1.25), ("parry", 2), ("endure", 4)]
    assert banned(options) == {"riposte": "wits"}


@pytest.mark.parametrize(("dice", "damage"), [([6, 6, 6, 1], 0), ([6, 6, 1, 1], 2), ([6, 1, 1, 1], 5)])
def test_a_parry_with_a_shield_stops_halves_or_fails(table, ben, dice, damage):
    hit(table, fight(table), ben, [9, 9, 9])
    ben.answer("parry", dice=dice)
    assert (ben.last_roll.goal, table.sheet(ben.hero).damage) == (3, damage)


def test_a_shot_is_parried_against_agility_and_a_firearm_is_never_dodged(table, ben):
    options = hit(table, fight(table, RAIDER.but(weapon_class="firearms")), ben, [9, 9])
    assert banned(options)["dodge"] == "against"
    assert ben.answer("parry").last_roll.goal == 2


def test_a_dodge_throws_the_higher_of_agility_and_intuition(table, anne):
    hit(table, fight(table), anne)
    anne.answer("dodge", dice=[1, 1, 1, 6, 6])
    assert (anne.last_roll.goal, table.sheet(anne.hero).damage) == (2, 0)


def test_a_token_adds_two_dice_to_a_defence(table, ben):
    ben.edit(ben.hero, "sheet.tokens", 1)
    hit(table, fight(table), ben)
    ben.answer("dodge_outdo", dice=[1, 1, 1, 6, 6])
    assert (table.sheet(ben.hero).damage, table.sheet(ben.hero).tokens) == (0, 0)


def test_a_token_adds_two_dice_to_a_riposte(table, cleo):
    cleo.edit(cleo.hero, "sheet.tokens", 1)
    hit(table, fight(table), cleo)
    cleo.answer("riposte_outdo", dice=[1] * 7)
    assert (len(cleo.last_roll.dice), table.sheet(cleo.hero).tokens) == (7, 0)


def test_a_riposte_takes_the_blow_then_strikes_back_and_all_is_undone_as_one(table, cleo):
    hit(table, foe := fight(table), cleo)
    cleo.answer("riposte", dice=[6, 6, 1, 1, 1, 6, 1, 1, 1, 1])
    assert banned({one.key: one for one in table.gm.question.options})["dodge"] == "against"
    table.gm.answer("endure")
    assert (table.sheet(cleo.hero).damage, table.sheet(foe).damage, table.sheet(foe).unconscious) == (
        4,
        6,
        True,
    )
    table.gm.undo()
    assert (table.sheet(cleo.hero).damage, table.sheet(foe)) == (0, RAIDER)


def test_no_riposte_follows_a_blow_that_fells(table, cleo):
    assert banned(hit(table, fight(table, RAIDER.but(weapon_points=11)), cleo))["riposte"] == "felled"


def test_a_weapons_bans_bind_its_wielder_or_by_house_rule_its_target(table):
    greatsword = {"sword": Item(name="Greatsword", key="greatsword", equipped=True)}
    vic = table.join("Vic", Adventurer(willpower=4, endurance=3), items=greatsword)
    archer = fight(table, RAIDER.but(weapon_class="thrown"))
    assert banned(hit(table, archer, vic, [9, 9])) == {"dodge": "wielding", "riposte": "wielding"}
    vic.answer("endure")
    table.gm.house_rule("bans_bind_target", True)
    assert banned(hit(table, archer, vic, [9, 9])) == {"parry": "against"}


def test_the_weapon_last_struck_with_is_the_one_in_hand(table, anne):
    foe = fight(table)
    assert banned(hit(table, foe, anne))["parry"] == "wielding"
    anne.answer("endure").do(Strike(actor=anne.hero, target=foe, weapon="dagger"), [1] * 5)
    assert "parry" not in banned(hit(table, foe, anne))


def test_steadying_adds_two_dice_to_one_shot(table, anne):
    shot = Strike(actor=anne.hero, target=fight(table))
    anne.edit(anne.hero, "sheet.steadied", True).do(shot, [1] * 7)
    assert anne.odds(shot).events["success"] == Fraction(31, 32)


def test_taking_the_initiative_steals_nobodys_turn(table, anne, ben):
    fight(table)
    ben.edit(ben.hero, "sheet.tokens", 2).do(TakeInitiative(actor=ben.hero))
    ben.do(TakeInitiative(actor=ben.hero))
    turns = [table.active, *(table.gm.next_turn().table.active for _ in range(6))]
    assert turns == ["Brann", "Sahel", "Raider", "Brann", "Sahel", "Raider", "Sahel"]


def test_the_pursuer_wins_a_tie(table, anne):
    flee = Oppose(actor=anne.hero, opponent=fight(table), stake="flight")
    assert anne.hero in anne.do(flee, [6, 1, 1, 1, 6, 1]).table.world.fight.places
    assert anne.hero not in anne.do(flee, [6, 6, 1, 1, 6, 1]).table.world.fight.places


def test_a_hold_is_force_against_force(table, ben):
    ben.do(Oppose(actor=ben.hero, opponent=(foe := fight(table)), stake="hold"), [6, 6, 1, 1, 1, 6, 1, 1])
    assert [one.key for one in table.state.characters[foe].conditions.values()] == ["held"]


def test_a_hold_ends_with_the_fight(table, anne):
    table.gm.do(Oppose(actor=fight(table), opponent=anne.hero, stake="hold"))
    assert anne.answer(dice=[6, 6, 1, 1]).table.state.characters[anne.hero].conditions
    assert not table.gm.do(EndFight()).table.state.characters[anne.hero].conditions


def test_half_the_maximum_in_one_blow_knocks_out_until_the_fight_ends(table, anne, ben):
    fight(table)
    anne.do(Hurt(actor=anne.hero, amount=8)).do(Hurt(actor=anne.hero, amount=8))
    ben.do(Hurt(actor=ben.hero, amount=9))
    assert (tags(anne), tags(ben)) == ([], ["Unconscious"])
    table.gm.do(EndFight())
    assert tags(ben) == []
    assert table.sheet(ben.do(PassDays()).hero).damage == 9 - 3


def test_medicine_saves_the_dying(table, anne, cleo):
    fight(table)
    anne.do(Hurt(actor=anne.hero, amount=17))
    assert tags(anne) == ["Dying: 3 rounds †"]
    cleo.do(Rescue(actor=cleo.hero, patient=anne.hero), [5])
    assert (tags(anne), table.sheet(anne.hero).damage) == (["Unconscious"], 16)


def test_after_three_whole_rounds_the_gm_decides_and_an_heir_steps_in(table, anne, cleo):
    fight(table)
    anne.do(Hurt(actor=(sahel := anne.hero), amount=17))
    for _ in range(4):
        assert not table.state.pending
        pass_a_round(table)
    table.gm.answer("dies")
    heir = anne.answer("tam").view.draft
    assert (table.state.characters[sahel].status, heir.name, len(heir.full.items)) == (Status.DEAD, "Tam", 3)


def test_first_aid_is_offered_after_the_fight_until_the_rounds_run_out(table, anne, ben, cleo):
    fight(table)
    anne.do(Hurt(actor=anne.hero, amount=17))
    table.gm.do(EndFight())
    for _ in range(3):
        assert [option.key for option in ben.question.options] == [cleo.hero, ben.hero, "later"]
        ben.answer(cleo.hero)
        cleo.answer(dice=[6])
    table.gm.answer("lives")
    assert (tags(anne), table.sheet(anne.hero).damage, table.state.pending) == ([], 16, {})


@pytest.mark.parametrize("switch", ["bans_bind_target", "halves_round_down", "failure_keeps_components"])
def test_the_odds_shown_are_those_of_the_roll_made_under_each_house_rule(table, rules, switch):
    game, generator = GAMES[SYSTEM], Random(switch)
    table.gm.house_rule(switch, not getattr(rules, switch))
    for number in "unknown_penalty", "cover_armour", "steady_dice", "hunting_damage", "unarmed_points":
        table.gm.house_rule(number, generator.randint(0, 4))
    hero = game.random_hero(generator, rules, "Nour")
    player = table.join("Nour", hero.sheet.but(steadied=True), items=hero.items)
    foe = fight(table, RAIDER.but(covered=True, nature=Nature.CARNIVORE))
    usual = game.usual_rolls(table.state.characters[player.hero], table.world.settings)
    for roll in Strike(actor=player.hero, target=foe), *usual[:7]:
        shown = player.odds(roll)
        player.do(roll).table.answer_everything()
        made = next(one for one in player.seat.journal(9) if one.command == roll.tag).lines[0]
        assert (made.title, made.chance) == (shown.title, float(shown.events["success"]))


def fought(heroes, foes, fights, seed=1):
    sides = [(one, Role.HERO) for one in heroes] + [(one, Role.FOE) for one in foes]
    characters = {str(n): one.to_character(str(n), "Someone", role) for n, (one, role) in enumerate(sides)}
    return forecast(
        GAMES[SYSTEM], World(game_content(SYSTEM).settings, Party(), characters, {}), fights, seed
    )


def test_two_new_characters_usually_settle_a_duel_in_two_to_seven_rounds(rules):
    heroes = [GAMES[SYSTEM].random_hero(Random(seed), rules, "Nour") for seed in range(60)]
    lengths = [fought([heroes[n]], [heroes[n + 1]], 5, seed=n).rounds / 5 for n in range(0, len(heroes), 2)]
    assert sum(2 <= rounds <= 7 for rounds in lengths) > len(lengths) / 2


def test_the_demos_fight_can_be_won():
    stock = game_content(SYSTEM)
    foes = [stock.foes[key] for key, count in stock.demo.foes.items() for _ in range(count)]
    assert fought(list(stock.heroes.values())[:3], foes, 40).wins > 30


def test_a_fights_end_wakes_a_friend_and_takes_cover_from_whoever_fled(table, anne):
    table.gm.do(AddNpc(name="Guide", template=Template(name="Guide", sheet=RAIDER)))
    guide = list(table.state.characters)[-1]
    fight(table)
    anne.edit(anne.hero, "sheet.covered", True).do(LeaveFight(actor=anne.hero))
    assert table.gm.do(Hurt(actor=guide, amount=6)).table.sheet(guide).unconscious
    table.gm.do(EndFight())
    assert (table.sheet(guide).unconscious, table.sheet(anne.hero).covered) == (False, False)


def wrestle(table, player, foe, stake, dice=()):
    table.gm.do(Oppose(actor=player.hero, opponent=foe, stake=stake), dice)
    return table.sheet(foe)


def test_only_a_held_foe_can_be_knocked_out_and_its_endurance_resists(table, ben):
    foe = fight(table)
    for stake in "knockout", "strangle":
        with pytest.raises(Refusal, match="Raider must be held first"):
            wrestle(table, ben, foe, stake)
    wrestle(table, ben, foe, "hold", [6] * 5 + [1] * 3)
    assert not wrestle(table, ben, foe, "knockout", [6, 6, 1, 1, 1, 1, 1, 1, 6, 6]).unconscious
    sheet = wrestle(table, ben, foe, "knockout", [6, 6, 6, 1, 1, 1, 1, 1, 6, 6])
    assert (sheet.unconscious, sheet.damage, ben.view.characters[foe].is_down) == (True, 0, True)


def test_strangling_ignores_armour_and_keeps_a_hidden_strength_secret(table, ben):
    foe = fight(table, RAIDER.but(armour=9))
    wrestle(table, ben, foe, "hold", [6] * 5 + [1] * 3)
    assert wrestle(table, ben, foe, "strangle", [6, 6, 6, 1, 1, 6, 1, 1]).damage == 3 + 2
    table.gm.edit(foe, "defence_hidden", True)
    assert wrestle(table, ben, foe, "strangle", [6, 1, 1, 1, 1, 1, 1, 1]).damage == 5 + 3 + 1
    assert "4 damage" not in ben.journal()


def test_two_handed_weapons_have_the_most_points_that_a_new_hero_can_buy(rules):
    points = {True: set(), False: set()}
    for key, weapon in rules.weapons.items():
        if rules.cost(key) <= rules.starting_gear:
            points[weapon.weapon_class.startswith("two_handed")].add(weapon.points)
    assert min(points[True]) > max(points[False])


def test_gear_has_a_dagger_unless_the_author_names_it(rules):
    gear = rules.gear()
    missiles = {key for key, weapon in rules.weapons.items() if weapon.weapon_class == "thrown"}
    named = missiles | {"dagger", "spear", "halberd", "pike", "shield"}
    assert {key for key, name in gear.items() if "†" not in name.fr or "†" not in name.en} == named
    assert "†" not in rules.classes["staves"].name.fr
    assert all(
        item.name == gear[item.key]
        for hero in game_content(SYSTEM).heroes.values()
        for item in hero.items.values()
    )


def test_taking_the_initiative_comes_before_a_hidden_foe_who_opens_the_round(table, anne):
    table.gm.add_foe("Lurker", RAIDER.but(agility=9), hidden=True)
    fight(table, RAIDER.but(agility=5))
    anne.edit(anne.hero, "sheet.tokens", 1)

    def pass_turn():
        table.gm.do(EndTurn(actor=table.world.fight.active))
        return table.state.characters[table.world.fight.active].name

    assert [pass_turn(), pass_turn()] == ["Raider", "Sahel"]
    anne.do(TakeInitiative(actor=anne.hero))
    assert [pass_turn() for _ in range(4)] == ["Sahel", "Lurker", "Raider", "Lurker"]


def test_tokens_stay_beside_the_name_during_a_fight(table, anne):
    anne.edit(anne.hero, "sheet.tokens", 2)
    fight(table)
    assert [tag.values["count"] for tag in table.gm.view.characters[anne.hero].tags] == [2]
