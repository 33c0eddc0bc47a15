"""Playing declared games at a table."""

import pytest

from rules.actions.characters import Award, Heal, Hurt
from rules.actions.conditions import AddCondition
from rules.actions.fight import EndFight, StartFight
from rules.actions.rolls import CallForRolls
from rules.actions.travel import PassDays
from rules.core.refusal import Refusal
from rules.games.content import game_content
from rules.games.declared.advancement import Improve, Learn, LevelUp
from rules.games.declared.perform import ChangeGauge, Perform, PerformOn
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.templates import TEMPLATES, template_source
from rules.games.registry import GAMES
from rules.simulation.forecast import forecast
from rules.world.character import Role
from rules.world.world import Party, World
from tests.evening import ENGLISH
from tests.rules.games.fights import line_up


@pytest.fixture
def sit(open_table):
    def sit_(template, hero, foe=None):
        table = open_table(template)
        anne = table.join("Anne", hero)
        if foe is None:
            return table, anne
        stock = table.content.foes[foe]
        return table, anne, table.gm.add_foe("Foe", stock.sheet, items=stock.items)

    return sit_


@pytest.fixture
def own(open_table):
    def own_(body, **sheet):
        table = open_table("d20")
        table.gm.house_rule("source", f"name = 'Mine'\n{body}")
        return table, table.join("Anne", DeclaredSheet(**sheet))

    return own_


def gauges(table, character):
    return {ENGLISH.of(one.label): one.current for one in table.gm.view.characters[character].gauges}


def test_a_critical_hit_against_a_fixed_defence_rolls_its_dice_twice(sit):
    table, anne, ogre = sit("d20", "brunehaut", "ogre")
    line_up(table, ogre, anne.hero)
    strike = PerformOn(actor=anne.hero, target=ogre, action="strike")
    assert (anne.odds(strike).goal, float(anne.odds(strike).events["success"])) == (12, 0.75)
    anne.do(strike, [20, 8, 5])
    assert gauges(table, ogre) == {"HP": 40 - 8 - 3 - 5}
    assert "Foe: HP −16." in anne.journal()


def test_a_hidden_defence_and_a_hidden_difficulty_stay_hidden(sit):
    table, anne, wolf = sit("d20", "brunehaut", "wolf")
    table.gm.edit(wolf, "defence_hidden", True)
    line_up(table, wolf, anne.hero)
    odds = anne.odds(PerformOn(actor=anne.hero, target=wolf, action="strike"))
    assert (odds.goal, odds.events) == (None, {})
    called = Perform(actor=anne.hero, action="check", difficulty=1717, difficulty_hidden=True)
    table.gm.do(CallForRolls(rolls=(called,)))
    assert "=1717" not in anne.everything_seen() and " 1717" not in anne.everything_seen()
    anne.answer(dice=[10])
    assert (anne.last_roll.goal, anne.last_roll.chance, table.gm.last_roll.goal) == (None, None, 1717)


def test_players_get_neither_the_foes_nor_the_authors_comments(sit):
    table, anne = sit("d20", "aude")
    table.gm.house_rule("source", template_source("d20") + "# The duke is a ghoul\n")
    assert "Wyvern" in table.gm.view.settings.source
    assert not any(secret in anne.everything_seen() for secret in ("Wyvern", "ghoul"))


def test_a_condition_forces_disadvantage_which_advantage_cancels(sit):
    table, anne = sit("d20", "aude")
    table.gm.do(AddCondition(targets=(anne.hero,), name="Poisoned", key="condition.poisoned"))
    check = Perform(actor=anne.hero, action="check", picks={"stat": "agility"}, difficulty=11)
    chances = [anne.odds(one).events["success"] for one in (check, check.but(taken={"advantage": 1}))]
    assert chances == [0.25, 0.5]


def test_a_spell_costs_mana_and_is_refused_without_it(sit):
    table, anne = sit("d20", "aude")
    anne.do(Hurt(actor=anne.hero, amount=10))
    grace = PerformOn(actor=anne.hero, target=anne.hero, action="heal", picks={"spell": "grace"})
    anne.do(grace, [1, 1, 1])
    assert gauges(table, anne.hero) == {"HP": 9, "Mana": 2}
    with pytest.raises(Refusal, match="cannot pay that: Mana 4"):
        anne.do(grace)
    table.gm.do(PassDays())
    assert gauges(table, anne.hero) == {"HP": 13, "Mana": 6}


def test_a_potion_heals_cures_and_is_used_up(sit):
    table, anne = sit("d20", "renaud")
    table.gm.do(AddCondition(targets=(anne.hero,), name="Poisoned", key="condition.poisoned"))
    drink = PerformOn(actor=anne.hero, target=anne.hero, action="drink")
    anne.do(Hurt(actor=anne.hero, amount=9)).do(drink, [1, 1]).do(drink, [1, 2])
    assert (gauges(table, anne.hero), table.state.characters[anne.hero].conditions) == ({"HP": 11}, {})
    with pytest.raises(Refusal, match="cannot do that"):
        anne.do(drink)


def test_a_hero_of_another_declared_game_is_refused(open_table):
    with pytest.raises(Refusal, match="another game"):
        open_table("d20").join("Anne", DeclaredSheet(scores={"fence": 3}))


def test_a_fallen_hero_struggles_each_round_until_the_gm_confirms_the_death(sit):
    table, anne, rat = sit("d20", "isidore", "rat")
    line_up(table, anne.hero, rat)
    table.gm.do(Hurt(actor=anne.hero, amount=99))
    for _ in range(3):
        table.gm.next_turn()
        anne.answer(dice=[2])
    table.gm.answer("dies")
    assert table.state.characters[anne.hero].status == "dead"


def test_foes_who_do_not_roll_make_their_target_dodge_and_damage_overflows(sit):
    table, anne, ghoul = sit("roll-under", "fouine", "ghoul")
    table.start_fight([2, 5])
    table.gm.do(PerformOn(actor=ghoul, target=anne.hero, action="assault"))
    anne.answer(dice=[14, 6])
    assert gauges(table, anne.hero) == {"Health": 2, "Breath": 0}
    table.gm.do(EndFight())
    assert gauges(table, anne.hero) == {"Health": 2, "Breath": 2}
    with pytest.raises(Refusal, match="cannot do that"):
        anne.do(PerformOn(actor=anne.hero, target=anne.hero, action="assault"))


def test_each_side_rolls_one_initiative(sit):
    table, _, _ = sit("roll-under", "fouine", "ghoul")
    table.join("Ben", "odile")
    table.gm.add_foe("Robber")
    table.start_fight([2, 5])
    assert [rank for _, rank in table.gm.view.fight.order] == [5, 5, 2, 2]


def test_one_player_rolls_for_the_whole_side(sit):
    table, anne, _ = sit("roll-under", "fouine", "ghoul")
    ben = table.join("Ben", "odile")
    table.gm.do(StartFight(players_roll=True), [2])
    assert not ben.view.questions
    anne.answer(dice=[5])
    assert ([rank for _, rank in table.gm.view.fight.order], table.active) == ([5, 5, 2], "Fouine")


def test_luck_buys_a_success_on_the_same_die(sit):
    table, anne = sit("percentile", "lucien")
    anne.do(Perform(actor=anne.hero, action="test", picks={"skill": "search"}), [67]).answer("luck")
    assert (anne.last_roll.value, anne.last_roll.success, anne.last_roll.chance) == (67, True, None)
    assert gauges(table, anne.hero)["Luck"] == 23


def test_an_option_whose_price_would_tell_a_hidden_difficulty_is_not_offered(sit):
    table, anne = sit("percentile", "lucien")
    table.gm.do(Perform(actor=anne.hero, action="test", difficulty=10, difficulty_hidden=True), [67])
    assert not table.state.pending


@pytest.mark.parametrize(("attack", "left"), [(40, 12), (3, 12 - 4 + 1)])
def test_the_target_chooses_a_defence_which_only_a_better_success_beats(sit, attack, left):
    table, anne, devotee = sit("percentile", "lucien", "devotee")
    table.start_fight()
    table.gm.do(PerformOn(actor=devotee, target=anne.hero, action="attack"), [attack])
    assert [one.key for one in anne.question.options] == ["dodge", "parry"]
    anne.answer("dodge", dice=[30] + [4] * (left < 12))
    assert gauges(table, anne.hero)["HP"] == left


def test_a_foes_rolled_defence_can_be_hidden(sit):
    table, anne, double = sit("percentile", "marius", "double")
    table.gm.edit(double, "defence_hidden", True)
    line_up(table, double, anne.hero)
    anne.do(PerformOn(actor=anne.hero, target=double, action="attack"), [40, 30])
    assert (anne.last_roll.modifiers, anne.last_roll.goal, anne.last_roll.chance) == ((), None, None)


def test_with_no_order_anyone_acts_and_a_miss_wounds_and_teaches(sit):
    table, anne, rider = sit("two-dice", "vigie", "rider")
    table.start_fight()
    clash = PerformOn(actor=anne.hero, target=rider, action="clash")
    anne.do(clash, [1, 1]).do(clash, [3, 3])
    assert anne.seat.objection(clash) is None
    assert (gauges(table, anne.hero)["Wounds"], gauges(table, rider), table.sheet(anne.hero).xp) == (
        4,
        {"Wounds": 3},
        1,
    )
    assert ENGLISH.of(anne.view.characters[rider].shape) == ENGLISH("shape.badly_hurt")


def test_a_reroll_keeps_some_dice_and_its_ones_cost(sit):
    table, anne = sit("successes", "mei")
    roll = Perform(actor=anne.hero, action="raw", picks={"attribute": "reflexes"}, difficulty=2)
    anne.do(roll, [1, 6, 3, 4]).answer("insist", dice=[5, 1])
    assert ([die.faces[0] for die in anne.last_roll.dice], anne.last_roll.success) == ([1, 6, 5, 1], True)
    assert (gauges(table, anne.hero)["Strain"], table.state.pending) == (3, {})


def test_stress_buys_dice_and_when_full_empties_into_a_crack(sit):
    table, anne = sit("best-die", "vespa")
    anne.do(ChangeGauge(actor=anne.hero, gauge="stress", harm=5))
    roll = Perform(actor=anne.hero, action="action", picks={"talent": "rig"})
    with pytest.raises(Refusal, match="cannot take that option"):
        anne.do(roll.but(taken={"dare": 3}))
    anne.do(roll.but(taken={"dare": 2}), [2, 6])
    assert (anne.last_roll.value, gauges(table, anne.hero)) == (6, {"Poise": 7, "Stress": 0, "Cracks": 1})
    table.gm.undo()
    assert gauges(table, anne.hero)["Stress"] == 5


def test_experience_buys_scores_and_entries_without_breaking_the_creation_rules(sit):
    table, anne = sit("two-dice", "miel")
    table.gm.do(Award(heroes=(anne.hero,), what="xp", amount=12))
    anne.do(Improve(actor=anne.hero, score="sly")).do(Learn(actor=anne.hero, list="knack", entry="tough"))
    with pytest.raises(Refusal, match="costs 5 XP, and Miel has 2"):
        anne.do(Improve(actor=anne.hero, score="warm"))
    assert table.state.game.rule_violations(table.state.characters[anne.hero], table.world.settings) == []
    assert anne.view.characters[anne.hero].gauges[0].maximum == 8


def test_a_granted_level_rolls_its_gains_once(sit):
    table, anne = sit("roll-under", "odile")
    table.gm.do(Award(heroes=(anne.hero,), what="level", amount=1))
    anne.do(LevelUp(actor=anne.hero), [3])
    assert gauges(table, anne.hero)["Breath"] == 4 + 3
    with pytest.raises(Refusal, match="has not earned"):
        anne.do(LevelUp(actor=anne.hero))


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_templates_demo_is_a_short_fight_that_the_heroes_usually_win(template):
    stock = game_content(template)
    heroes = [one.to_character(key, key, Role.HERO) for key, one in stock.heroes.items()][:-1]
    kinds = [key for key, count in stock.demo.foes.items() for _ in range(count)]
    foes = [stock.foes[key].to_character(str(n), key, Role.FOE) for n, key in enumerate(kinds)]
    world = World(stock.settings, Party(), {one.id: one for one in heroes + foes}, {})
    tally = forecast(GAMES[stock.system], world, 20, 0)
    assert tally.wins >= 15 and 2 < tally.rounds / tally.fights < 8 and sum(tally.losses.values()) > 0


def test_a_game_of_rolls_alone_is_played(own):
    table, anne = own('[rolls.move]\nparameters.stat = 0\ndice.hand = "2d6 + @stat"\nvalue = "@hand"')
    anne.do(Perform(actor=anne.hero, action="move", numbers={"stat": 2}), [3, 4])
    assert (anne.last_roll.value, table.state.game.has_fights(table.world.settings)) == (9, False)
    assert anne.do(Hurt(actor=anne.hero, amount=1)).view.characters[anne.hero].is_down
    assert not anne.do(Heal(actor=anne.hero, amount=1)).view.characters[anne.hero].is_down


def test_an_attack_with_no_roll_wears_a_second_gauge_and_calls_for_a_save(own):
    table, anne = own("""
gauges = { guard = { max = 3, overflow = "body" }, body = { max = 10, end = "dead" } }
lists.state = { kind = "condition", entries.out.hinders = "down" }
fight.armour = 1
[rolls.save]
parameters.under = 0
dice.die = "1d20"
value = "@die"
events.success = "@die <= @under"
sheet.under = "@body"
effects.fall = { when = "not @roll.success", condition = "out" }
[actions.hit]
damage = "1d8"
effects.grave = { when = "@blow.damage and @target.guard == 0", on = "target", roll = "save" }
""")
    foe = table.gm.add_foe("Foe", DeclaredSheet())
    table.start_fight()
    table.gm.do(PerformOn(actor=foe, target=anne.hero, action="hit"), [6])
    assert gauges(table, anne.hero) == {"Guard": 0, "Body": 8}
    assert anne.answer(dice=[9]).view.characters[anne.hero].is_down


def test_a_formula_that_fails_is_refused_and_the_campaign_goes_on(own):
    table, anne = own(
        """
scores = { size = {}, pool.start = 100000 }
derived.speed.formula = "10 // @size"
gauges = { hp.max = "@speed", luck = { max = 3, night = "1 // @size" } }
rolls.r = { parameters.n = 1, dice.d = "(@n)d6", value = "@d", sheet.n = "@pool" }
actions.run = { roll = "r", sheet.n = "@speed" }
""",
        harm={"luck": 1},
    )
    with pytest.raises(Refusal, match="'@speed' cannot be worked out for Anne"):
        anne.do(Perform(actor=anne.hero, action="run"))
    with pytest.raises(Refusal, match="dice"):
        anne.do(Perform(actor=anne.hero, action="r"))
    table.gm.do(PassDays())
    assert "recovers nothing of Luck" in anne.journal()
    assert anne.edit(anne.hero, "sheet.scores.size", 2).view.characters[anne.hero].gauges[0].current == 5


def test_effects_that_feed_one_another_stop(own):
    table, _ = own("""
gauges.hp = { max = 1, effects.again = { restore.hp = 1, roll = "r" }, effects.more.harm.hp = 1 }
[rolls.r]
dice.d = "1d6"
value = "@d"
effects = { a.roll = "r", b.roll = "r", c.roll = "r", d.roll = "r" }
""")
    table.gm.do(Hurt(actor=table.gm.add_foe("Foe", DeclaredSheet()), amount=1))
    assert sum(entry.command == Perform.tag for entry in table.gm.seat.journal(99)) == 1 + 3 + 9


def test_a_removed_score_comes_back_with_its_value_and_the_journal_reads_the_same(sit):
    table, anne = sit("d20", "aude")
    check = Perform(actor=anne.hero, action="check", picks={"stat": "heart"})
    written = anne.do(check).journal()
    table.gm.house_rule("source", "name = 'Nothing'")
    with pytest.raises(Refusal, match="no longer there"):
        anne.do(check)
    assert anne.journal().startswith(written)
    table.gm.house_rule("source", template_source("d20"))
    assert anne.do(check, [10]).last_roll.value == 13
