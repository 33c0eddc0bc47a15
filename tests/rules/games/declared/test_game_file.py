"""Reading and writing a game's file."""

import re
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from pathlib import Path
from random import Random

import pytest

from rules.core.refusal import Refusal
from rules.games.content import declared_content
from rules.games.declared.amounts import Amount
from rules.games.declared.game_file import (
    SIZE_LIMIT,
    read_file,
    read_game,
    tables_of,
    text_of,
    write_game,
    write_tables,
)
from rules.games.declared.mistakes import checked
from rules.games.declared.names import formulas_of, names_at
from rules.games.declared.templates import TEMPLATES, template_source
from rules.games.registry import GAMES
from rules.simulation.forecast import forecast
from rules.world.character import Role
from rules.world.world import Party, World
from tablee.text.translator import translator_for
from tests.store.saved_games import RELEASED

FRENCH = translator_for("fr")
DOCS = Path(__file__).parents[4] / "docs"
ROLL = '[rolls.r]\nparameters = { n = 1 }\ndice = { die = "1d6" }\nvalue = "@die"\n'


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_round_trip_loses_nothing_not_even_the_order(template):
    game = read_game(template_source(template))
    assert read_game(write_game(game)).model_dump_json() == game.model_dump_json()


@pytest.mark.parametrize(
    "text", ['"""', "a\\b\n'''\n\"", "\nfirst\r\n\tlast\n", "<b>{x}</b>\x7f\x00", "é\n" * 3]
)
def test_any_text_and_any_key_are_written_back(text):
    tables = {"name": "A", "rules": text, "scores": {"dextérité": {"description": text}, text: {}}}
    assert tables_of(write_tables(tables)) == tables


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    source = template_source("d20")
    assert read_game(text_of(source.replace("\n", newline).encode(encoding))) == read_game(source)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("nane = 1", "nane: Unknown key 'nane'. Did you mean 'name'?"),
        ("scores.a.grup = 'g'", "scores.a.grup: Unknown key 'grup'. Did you mean 'group'?"),
        ("lists.l.entries.e.modifier = {}", "Did you mean 'modifiers'?"),
        ("fight.ordre = 'each'", "Did you mean 'order'?"),
        ("fight.order = 'side'", "fight.order: 'side' is not one of 'each', 'sides', 'free'."),
        (
            "groups.stats = {}\nscores.a.group = 'stat'",
            "scores.a.group: Unknown key 'stat'. Did you mean 'stats'?",
        ),
        ("scores.might = {}\nderived.d.formula = '1d6 + @mihgt'", "at character 7. Did you mean '@might'?"),
        ("derived = { a.formula = '@b', b.formula = '@a + 1' }", "a → b → a"),
        (
            "scores.a = {}\nlists.l.entries.e.modifiers.a = '@a'",
            "lists.l.entries.e.modifiers.a: 'a' is worked",
        ),
        ("gauges.hp.max = '@hp + 1'", "is worked out from itself"),
        ("derived.d.formula = '1d6'\ngauges.hp.max = '@d'", "gauges.hp.max: '@d' holds dice"),
        ("scores.a = {}\nfoes.f.values.a = '1d6'", "foes.f.values.a: '@a' holds dice"),
        ("scores.a = {}\ngauges.a = {}", "gauges.a: 'a' is already the key of scores.a."),
        ("scores.level = {}", "scores.level: Formulas already use the name 'level'."),
        ("groups.g = { min = 5, max = 1 }", "groups.g.max: The highest score"),
        ("groups.g = { max = 3, array = [4] }", "groups.g.array: The scores of this group go from 0 to 3."),
        ("groups.g.min = 1.5", "groups.g.min: A whole number is needed"),
        ("scores = 3", "scores: A table is needed"),
        ("gauges.hp.rises = 'oui'", "gauges.hp.rises: Write true or false"),
        ("texts.t.name = { de = 'a' }", "texts.t.name: Give a text"),
        (ROLL + "sheet.m = 1", "rolls.r.sheet.m: Unknown key 'm'. Did you mean 'n'?"),
        (ROLL + "options.o.cost.mana = 1", "rolls.r.options.o.cost.mana: The game declares no 'mana'."),
        (ROLL + "options.o.add.n = '@roll.value'", "rolls.r.options.o.add.n: Unknown name '@roll.value'"),
        (ROLL + "effects.e.on = 'target'", "Only an action has a target."),
        ("rolls.r.dice.a = '1d6'", "rolls.r.value: This must be given."),
        ("\n[derived.a]\nformula = 1 + 2", "Line 4 cannot be read."),
        ("rules = “a”", "Line 2 has curly quotes"),
        ("scores.dextérité = {}", "Line 2 has an accent outside quotes."),
        ("name = 'B'", "Line 2 gives a key or a table a second time"),
        ("version = 2\nnew = 1", "comes from a newer Tablée"),
        ("x = " + "[" * 5000, "nested too deep"),
        ("a." * 5000 + "a = 1", "nested too deep"),
        ("x = " + "9" * 5000, "a number too long"),
        ("#" * SIZE_LIMIT, "too big"),
        ("".join(f"scores.s{n} = {{}}\n" for n in range(201)), "scores: This is too long: the limit is 200."),
        (
            "".join(f"derived.d{n + 1}.formula = '@d{n}'\n" for n in range(30)) + "scores.d0 = {}",
            "more than 20",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_refused_with_its_place_and_its_cause(body, message):
    with pytest.raises(Refusal, match=re.escape(message)) as caught:
        read_game(f"name = 'A'\n{body}")
    french = FRENCH.refusal(caught.value)
    assert french != str(caught.value)
    assert french.startswith(caught.value.values.get("key_path", ""))


@pytest.mark.parametrize("name", ["{ fr = 'Été' }", "{ fr = 'Été', en = ' ' }", "' Été '"])
def test_a_name_in_one_language_serves_for_both(name):
    assert read_game(f"name = {name}").name == "Été"


def test_what_is_no_game_file_is_refused(tmp_path):
    with pytest.raises(Refusal, match="cannot be opened"):
        read_file(tmp_path)
    with pytest.raises(Refusal, match="not a game file"):
        text_of(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0")


def test_a_formula_is_offered_the_names_of_its_place():
    game = read_game(template_source("percentile"))
    assert {"target.roll.triumph", "roll.luck", "weapon.close"} <= {
        *names_at(game, ("actions", "attack", "hit"))
    }
    assert "target.hp" not in names_at(game, ("gauges", "hp", "max"))


@pytest.mark.parametrize("page", ["own-game.md", "own-game.fr.md"])
def test_the_manuals_example_is_a_game(page):
    example = re.search(r"```toml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)[1]
    assert len(read_game(example).playable) == 2


def test_the_released_game_file_opens_whole():
    source = (RELEASED / "game-1.toml").read_text(encoding="utf-8")
    game = read_game(source)
    assert tables_of(write_game(game)).keys() == tables_of(source).keys()
    assert (len(game.heroes), len(game.foes), game.fight.dying) == (4, 8, "struggle")


ODD_VALUES = [
    0,
    -1,
    10**7,
    True,
    1.5,
    "",
    "@",
    "@level",
    "1d6",
    "1 // 0",
    "@hp",
    "hp",
    [],
    ["x"],
    [[]],
    {},
    {"a": {}},
]


def damaged(tables, generator):
    """A copy with one value replaced, removed or moved to another key."""
    tables = holder = deepcopy(tables)
    key = generator.choice(list(holder))
    while isinstance(holder[key], dict) and holder[key] and generator.random() < 0.9:
        holder = holder[key]
        key = generator.choice(list(holder))
    value = holder.pop(key)
    if (draw := generator.random()) < 0.7:
        holder[key] = generator.choice(ODD_VALUES)
    elif draw < 0.85:
        holder[generator.choice(["level", "", "é", "a.b", "name", "{x}"])] = value
    return tables


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_damaged_file_is_read_or_refused_in_both_languages(template):
    generator, source, refused = Random(template), template_source(template), 0
    tables = tables_of(source)
    for n in range(40):
        cut = generator.randrange(len(source))
        text = source[:cut] + generator.choice("\"'[]{}=.,\n@é\\") + source[cut + 1 :]
        try:
            read_game(text if n % 2 else write_tables(damaged(tables, generator)))
        except Refusal as refusal:
            refused += 1
            assert FRENCH.has(f"refusal.{refusal.code}") and FRENCH.refusal(refusal)
    assert 15 < refused < 40


ODD_FORMULAS = [
    "1 // 0",
    "0",
    "-5",
    "999999999",
    "@level - 1",
    "1000000 * 1000000",
    "(@level - 2)d6",
    "1d(@level - 1)",
]


def with_odd_formulas(game, generator):
    tables = tables_of(write_game(game))
    for place in generator.sample([one for one in formulas_of(game) if one.scopes], 5):
        holder = reduce(lambda table, key: table.setdefault(key, {}), place.path[:-1], tables)
        holder[place.path[-1]] = generator.choice(
            ODD_FORMULAS[: None if isinstance(place.formula, Amount) else -2]
        )
    return tables


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_game_whose_formulas_fail_can_still_be_shown_and_forecast(template):
    generator, game, played = Random(template), GAMES["declared"], 0
    for _ in range(4):
        tables = with_odd_formulas(read_game(template_source(template)), generator)
        if checked(tables)[1]:
            continue
        content, played = declared_content(write_tables(tables)), played + 1
        rules, heroes = content.settings, list(content.heroes.values())[:2]
        with suppress(Refusal):
            heroes.append(game.random_hero(generator, rules, "Fauve"))
        sides = [(one, Role.HERO) for one in heroes] + [(next(iter(content.foes.values())), Role.FOE)]
        everyone = {str(n): one.to_character(str(n), "A", role) for n, (one, role) in enumerate(sides)}
        world = World(rules, Party(), everyone, {})
        for one in everyone.values():
            texts = *game.summary(one, rules), *game.rule_violations(one, rules), *game.tags(one, world)
            assert all(map(FRENCH.of, texts)) and game.gauges(one, rules)[0].maximum > 0
            assert game.usual_rolls(one, rules) is not None and game.named_scores(one, rules)
        assert forecast(game, world, 1, 0).fights == 1
    assert played
