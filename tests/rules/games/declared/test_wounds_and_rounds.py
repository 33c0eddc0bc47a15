"""What a roll reads of its own value and of the chosen score, wounds by threshold, and lasting harm."""

from fractions import Fraction

import pytest

from rules.actions.conditions import AddCondition
from rules.core.refusal import Refusal
from rules.engine.facts import Check
from rules.games.declared.editing.renaming import renamed
from rules.games.declared.game_file import read_game, tables_of, write_tables
from rules.games.declared.history import Rename
from rules.games.declared.perform import Perform, PerformOn
from rules.games.declared.rolls import DeclaredRoll, RollRule
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.values import values_of
from rules.world.character import Condition, Item, Template
from tablee.campaign.commands.game_changes import ChangeGame
from tablee.campaign.commands.heroes import ImportHero
from tablee.campaign.views.odds import chance_of
from tests.rules.games.fights import line_up

SYSTEM = "d20"
GAME = """
name = "Marsh"
groups.stat.max = 5
scores = { body.group = "stat", mind.group = "stat" }
gauges = { wounds = { max = 6, rises = true }, nerve.max = 5 }
fight.armour = 3
lists.gear = { kind = "item", entries.rope = {} }
lists.state = { kind = "condition", entries = { bleeding.each_round = "bleed", dazed = {} } }
actions.bleed.effects.drip.harm.wounds = 1
actions.plain = { roll = "test", sheet.bonus = 0 }

[rolls.test]
parameters.bonus = 0
dice.die = "1d6"
value = "@die + @bonus"
events.success = "@value >= 6"
choose = ["stat"]
sheet.bonus = "@stat"
options.focus = { when = "@stat.mind", add.bonus = "@stat" }
effects.doubt = { when = "@stat.mind and not @roll.success", harm.nerve = 1 }

[actions.club]
damage = "1d20"
loss = "@blow.damage // 5"
effects.daze = { on = "target", when = "@blow.damage", condition = "dazed" }
"""


@pytest.fixture
def anne(table):
    table.gm.house_rule("source", GAME)
    return table.join("Anne", DeclaredSheet(scores={"body": 1, "mind": 2}))


def values(table, character):
    return values_of(table.state.characters[character], table.world.settings.game)


def roll(**fields):
    return RollRule.model_validate({"dice": {"die": "1d6"}, "value": "@die + 1", **fields}).roll()


def test_an_event_reads_the_value_unless_something_else_has_that_name():
    events = {"success": "2 * @value >= 12"}
    assert roll(events=events).chance("success") == Fraction(2, 6)
    assert roll(events=events, parameters={"value": 6}).chance("success") == 1
    assert roll(events=events, dice={"die": "1d6", "value": "1d6"}).chance("success") == Fraction(1, 6)


def test_naming_the_value_does_not_lift_the_limit_on_a_formula():
    value, event = (" + ".join([name] * 40) for name in ("@die", "@value"))
    with pytest.raises(Refusal, match=r"rolls\.a\.events\.b: .*500"):
        read_game(f"name = 'A'\nrolls.a = {{ dice.die = '1d6', value = '{value}', events.b = '{event}' }}")


@pytest.mark.parametrize(
    ("action", "stat", "nerve"), [("test", "mind", 4), ("test", "body", 5), ("plain", "", 5)]
)
def test_a_rolls_effect_knows_which_score_was_chosen(table, anne, action, stat, nerve):
    anne.do(Perform(actor=anne.hero, action=action, picks={"stat": stat}), [1])
    assert values(table, anne.hero)["nerve"] == nerve


def test_an_option_can_be_kept_for_one_score(anne):
    focused = Perform(actor=anne.hero, action="test", picks={"stat": "mind"}, taken={"focus": 1})
    anne.do(focused, [3])
    assert anne.last_roll.value == 3 + 2 + 2
    with pytest.raises(Refusal, match="cannot take that option"):
        anne.do(focused.but(picks={"stat": "body"}))


def test_a_renamed_score_is_followed_after_its_group():
    game = read_game(
        write_tables(renamed(tables_of(GAME), [Rename(table=("scores",), old="mind", new="wit")]))
    )
    assert game.rolls["test"].options["focus"].when == "@stat.wit"


@pytest.mark.parametrize(("die", "wounds", "dazed"), [(3, 0, 0), (7, 0, 1), (8, 1, 1), (19, 3, 1)])
def test_damage_that_gets_through_becomes_wounds(table, anne, die, wounds, dazed):
    foe = table.gm.add_foe("Foe", DeclaredSheet())
    line_up(table, foe, anne.hero)
    anne.do(PerformOn(actor=anne.hero, target=foe, action="club"), [die])
    assert (values(table, foe)["wounds"], values(table, foe)["state.dazed"]) == (wounds, dazed)


def test_a_condition_acts_each_round_and_tells_nothing_of_a_hidden_foe(table, anne):
    foe = table.gm.add_foe("Lurker", DeclaredSheet(), hidden=True)
    table.gm.add_foe("Foe", DeclaredSheet())
    table.gm.do(AddCondition(targets=(anne.hero, foe), name="Bleeding", key="state.bleeding"))
    table.start_fight()
    table.answer_everything()
    while table.world.fight.marker.round < 3:
        table.gm.next_turn()
    assert (values(table, anne.hero)["wounds"], values(table, foe)["wounds"]) == (2, 2)
    assert "Lurker" not in anne.everything_seen()


def test_what_happens_each_round_has_no_target():
    with pytest.raises(Refusal, match=r"bleeding\.each_round: Unknown key 'club'"):
        read_game(GAME.replace('each_round = "bleed"', 'each_round = "club"'))


def test_a_character_file_from_before_a_rename_keeps_its_values(table, anne):
    renames = (
        Rename(table=("scores",), old="mind", new="wit"),
        Rename(table=("lists", "gear", "entries"), old="rope", new="cord"),
        Rename(table=("lists", "state", "entries"), old="dazed", new="reeling"),
    )
    source = write_tables(renamed(tables_of(GAME), renames))
    table.gm.do(ChangeGame(base=GAME, source=source, renames=renames))
    rope = Item(name="Rope", key="gear.rope", equipped=True)
    filed = Template(name="Old", sheet=DeclaredSheet(scores={"mind": 4}), items={"a": rope})
    ben = table.join("Ben")
    ben.do(ImportHero(template=filed, conditions={"b": Condition(name="Dazed", key="state.dazed")}))
    assert [values(table, ben.hero)[name] for name in ("wit", "gear.cord", "state.reeling")] == [4, 1, 1]


def test_odds_that_are_too_much_work_are_tried_once(monkeypatch):
    tried = []

    def refuse(roll):
        tried.append(roll)
        raise Refusal("too_much_work", "Too much work.")

    monkeypatch.setattr(DeclaredRoll, "odds", refuse)
    check = Check(title="Heavy", roll=roll(events={"success": "@value > 1717"}))
    assert (chance_of(check), chance_of(check), len(tried)) == (None, None, 1)
