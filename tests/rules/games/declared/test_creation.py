"""What a sheet is worth, and what creation allows."""

from random import Random

import pytest

from rules.core.refusal import Refusal
from rules.formulas import Formula
from rules.games.declared.advancement import raise_cost
from rules.games.declared.creation import RollScores, cap, points_left, random_hero, rule_violations
from rules.games.declared.game_file import read_game
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.values import Values
from rules.world.character import Character, Item, Role
from tablee.campaign.commands.heroes import BeginDraft
from tests.evening import ENGLISH

SCORES = "scores = { a.group = 'g', b.group = 'g', c.group = 'g' }\n"


def values(body, items=None, **sheet):
    hero = Character(id="hero", name="Hero", sheet=DeclaredSheet(**sheet), items=items or {})
    return Values(hero, read_game(f"name = 'A'\n{body}"))


@pytest.mark.parametrize(
    ("group", "scores", "left"),
    [
        ("min = 8, max = 15, points = 27, cost = '1 + (@score > 13)'", (15, 14, 8), 11),
        ("min = 4, max = 12, step = 2, points = 5", (8, 6, 4), 2),
        ("min = -2, max = 3, points = 2", (3, -1, 0), 0),
        ("min = -1, array = [2, 0, -1]", (-1, 2, 0), 0),
        ("min = -1, array = [2, 0, -1]", (0, 2, 0), -1),
        ("array = [4, 3]", (3, 0, 4), 0),
        ("array = [4, 3]", (3, 1, 4), -1),
        ("array = [4, 3, 1], points = '@level'", (2, 3, 4), 0),
        ("max = 9", (9, 9, 9), None),
    ],
)
def test_points_and_arrays_are_counted(group, scores, left):
    hero = values(f"{SCORES}groups.g = {{ {group} }}", scores=dict(zip("abc", scores, strict=True)))
    assert points_left(hero, "g") == left
    assert bool(list(rule_violations(hero))) == ((left or 0) < 0)


def test_rolled_scores_may_be_swapped_and_not_raised(open_table):
    table = open_table("roll-under")
    anne = table.join("Anne").do(BeginDraft(name="Anne"))
    anne.do(RollScores(actor=anne.hero, group="stat"), [4, 4, 1, 1, 2, 2, 3, 3])

    def violations():
        found = table.state.game.rule_violations(table.state.characters[anne.hero], table.world.settings)
        return [ENGLISH.of(one) for one in found]

    anne.edit(anne.hero, "sheet.scores.grace", 15)
    assert violations() == ["Stats: 6 points too many."]
    anne.edit(anne.hero, "sheet.scores.brawn", 9)
    assert violations() == []


GEAR = """
scores.might.start = 2
derived.damage.formula = "@weapon.dice + @might - 3"
derived.wild.formula = "1d(2 * @might)! if @might > 1 else 0"
[lists.weapon]
kind = "item"
most = 1
fields.dice = 1
entries.axe = { fields.dice = "1d8", modifiers.might = 1 }
entries.bow = { fields.dice = "1d6", modifiers.might = 5 }
"""


@pytest.mark.parametrize(
    ("items", "damage"),
    [
        ({}, "0"),
        ({"axe": {}}, "0"),
        ({"axe": {"equipped": True}}, "1d8"),
        ({"axe": {"equipped": True, "bonus": -2}, "bow": {"equipped": True}}, "1d8 − 2"),
        ({"axe": {}, "bow": {"equipped": True}, "gone": {"equipped": True}}, "1d6 + 4"),
    ],
)
def test_only_equipped_items_count_up_to_the_lists_limit(items, damage):
    carried = {key: Item(name=key, key=f"weapon.{key}", **fields) for key, fields in items.items()}
    assert values(GEAR, carried).text("damage") == damage


def test_a_score_can_be_the_size_of_a_die():
    assert [values(GEAR, scores={"might": might}).text("wild") for might in (1, 4)] == ["0", "1d8!"]


def test_a_gauge_has_a_start_below_its_maximum():
    body = "scores.will.start = 55\ngauges.sanity = { max = 99, start = '@will' }"
    assert [values(body, **sheet)["sanity"] for sheet in ({}, {"harm": {"sanity": 50}})] == [55, 49]


@pytest.mark.parametrize("seed", range(8))
def test_a_random_hero_meets_requirements_and_spends_points_that_depend_on_other_scores(seed):
    game = read_game("""name = 'A'
groups = { stat = { min = 3, max = 18, dice = "3d6" }, skill = { points = "@wits * 4", cap = 60 } }
scores = { wits.group = "stat", lore.group = "skill", dodge = { group = "skill", start = "@wits // 2" } }
lists.class = { most = 1, entries = { sage.requires = "@wits > 10", fool.requires = "@wits <= 10" } }
""")
    hero = Values(random_hero(Random(seed), game, "Hero").to_character("", "Hero", Role.HERO), game)
    assert (list(rule_violations(hero)), points_left(hero, "skill"), hero["class"]) == ([], 0, 1)


@pytest.mark.parametrize(
    ("formula", "texts"),
    [
        ("1d(@size) if @size else 0", ["0", "1d4"]),
        ("@share if @size else 1", ["1", "3"]),
        ("1d6 + (@share if @size else 0)", ["1d6", "1d6 + 3"]),
        ("1d6 + @share", ["?", "1d6 + 3"]),
    ],
)
def test_only_the_chosen_side_of_a_formula_can_fail(formula, texts):
    body = f"scores.size = {{}}\nderived = {{ share.formula = '12 // @size', it.formula = '{formula}' }}"
    assert [values(body, scores={"size": size}).text("it") for size in (0, 4)] == texts


def test_the_longest_chain_of_the_deepest_formulas_is_worked_out():
    chain = (f"scores.s{n + 1}.start = '{'abs(' * 28}@s{n}{')' * 28}'" for n in range(19))
    assert values("\n".join(["scores.s0.start = -7", *chain]))["s19"] == 7


def test_a_price_and_a_cap_can_depend_on_the_score_that_is_bought():
    body = """
    scores = { wits = {}, lore = { group = 'skill', linked = '@wits' }, climb.group = 'skill' }
    [groups.skill]
    max = 5
    points = 10
    cost = '1 if @score <= @skill.linked else 2'
    cap = '5 if @skill.lore else 2'
    xp = '10 * @score - @skill.linked'
    """
    hero = values(body, scores={"wits": 3, "lore": 4, "climb": 1})
    assert points_left(hero, "skill") == 10 - (1 + 1 + 1 + 2) - 2
    assert (cap(hero, "lore"), cap(hero, "climb")) == (5, 2)
    assert (raise_cost(hero, "lore"), raise_cost(hero, "climb")) == (47, 20)
    with pytest.raises(Refusal, match="100 steps"):
        values(body.replace("max = 5", "max = 101"))


def test_a_step_is_priced_once_however_many_scores_take_it(monkeypatch):
    scores = "".join(f"scores.s{n}.group = 'g'\n" for n in range(200))
    hero = values(
        f"{scores}groups.g = {{ max = 1000, points = 0, cost = '1 + @score // 1000' }}",
        scores={f"s{n}": 1000 for n in range(200)},
    )
    worked_out, evaluate = [], Formula.evaluate
    monkeypatch.setattr(Formula, "evaluate", lambda *given: worked_out.append(1) or evaluate(*given))
    assert points_left(hero, "g") == -200 * 1001
    assert len(worked_out) < 2000


def test_conditions_that_would_rework_a_whole_sheet_for_each_choice_are_refused():
    body = "groups.g = {}\n" + "".join(f"scores.s{n}.group = 'g'\n" for n in range(200))
    body += f"derived.long.formula = '{' + '.join(['@level'] * 50)}'\n"
    actions = [f"actions.a{n} = {{ choose = ['g'], when = '@g > @long' }}\n" for n in range(100)]
    assert len(values(body + "".join(actions[:5])).game.actions) == 5
    with pytest.raises(Refusal, match=r"actions\.a\d+\.when: .*too much work"):
        values(body + "".join(actions))


def test_a_list_is_not_read_again_for_each_of_its_modifiers(monkeypatch):
    entries = "".join(f"lists.gift.entries.e{n}.modifiers.a = 1\n" for n in range(500))
    hero = values(f"scores.a = {{}}\n{entries}", picks={"gift": [f"e{n}" for n in range(500)]})
    read, held = [], Values.held
    monkeypatch.setattr(Values, "held", lambda *given: read.append(1) or held(*given))
    assert (hero["a"], len(read)) == (500, 1)
