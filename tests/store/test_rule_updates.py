"""A campaign that a release stored keeps its rules, and its GM is offered the newer ones."""

import pytest

from rules.core.refusal import Refusal
from rules.games.aossyale.rolls import Rank
from rules.games.content import game_content
from rules.games.oltree.attack import Strike
from rules.games.oltree.sheet import Foe
from rules.games.registry import GAMES
from tablee.campaign.commands.rule_updates import AnswerRuleUpdate, offered_updates
from tablee.campaign.lobby import Lobby
from tablee.transfer.campaign.file_format import import_campaign
from tests.store.saved_games import RELEASED, table_at
from tests.store.test_released import opened, unpacked
from tests.ui.screens import draw, text_of


def released(table, system):
    key = import_campaign(table.gate, (RELEASED / f"campaign-1-{system}.tablee").read_bytes())
    return table_at(table, Lobby(table.gate, "the importer's browser").take_seat(key))


def offered(table):
    return list(offered_updates(table.state.campaign.system, table.world.settings))


@pytest.mark.parametrize("system", [game for game in GAMES if game != "declared"])
def test_taking_every_update_gives_the_rules_of_a_new_campaign_but_for_its_own_house_rule(table, system):
    old = released(table, system)
    assert offered(old) == list(game_content(system).rule_updates)
    for key in offered(old):
        old.gm.do(AnswerRuleUpdate(key=key, take=True))
    assert old.world.settings == game_content(system).settings.but(moves_a_day=3)


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_database_keeps_the_rules_that_had_no_setting(table, tmp_path, version):
    server = opened(table, unpacked(version, tmp_path))
    plates = Lobby(server.gate, "the GM's browser").seats()
    rules = {plate.system: table_at(server, plate.key).world.settings for plate in plates}
    server.gate.store.close()
    oltree = rules["oltree"]
    assert (oltree.foes_earn_prowess, oltree.wound_weakens, oltree.wound_endangers) == (False, False, False)
    assert (oltree.armour_bonuses, list(oltree.prowess_effects)) == ([0, 1, 2, 3, 4, 6], ["roll", "armour"])
    assert rules["aossyale"].coma_healer_rank is Rank.NOVICE


def test_an_older_patrol_still_deals_its_damage_before_its_prowess(table):
    old = released(table, "oltree")
    old.answer_everything()
    bear = old.gm.add_foe("Bear", Foe(full_hp=30, base_armour_class=2))
    old.gm.do(Strike(actor=old.world.heroes[0].id, target=bear, forced=1), [7, 1])
    assert old.sheet(bear).damage == 7
    assert [option.key for option in old.gm.question.blanks[0].options] == ["story", "roll", "armour"]


@pytest.mark.parametrize("take", [True, False])
def test_an_answer_ends_the_offer_and_can_be_undone(table, take):
    old = released(table, "aossyale")
    before, answer = old.world.settings, AnswerRuleUpdate(key="coma_needs_experience", take=take)
    old.gm.do(answer)
    assert answer.key not in offered(old)
    assert old.world.settings.coma_healer_rank is (Rank.ADEPT if take else Rank.NOVICE)
    with pytest.raises(Refusal):
        old.gm.do(answer)
    old.gm.undo()
    assert old.world.settings == before


def test_nothing_is_offered_to_a_new_campaign_or_to_one_that_already_plays_that_way(table):
    table.gm.house_rule("wound_weakens", False)
    assert offered(table) == []
    old = released(table, "oltree")
    old.gm.house_rule("foes_earn_prowess", True)
    assert "foes_earn_prowess" not in offered(old)


@pytest.mark.parametrize("page", ["home", "campaign"])
def test_the_gm_alone_is_offered_an_update_on_screen(monkeypatch, table, page):
    old = released(table, "aossyale")
    assert "experienced healer" not in text_of(draw(monkeypatch, old, page, old.join("Zoe"), "en"))
    screen = draw(monkeypatch, old, page, old.gm, "en")
    assert "experienced healer" in text_of(screen)
    next(button for button in screen.button if button.label == "Take the new rule").click().run()
    assert old.world.settings.coma_healer_rank is Rank.ADEPT


@pytest.mark.parametrize("system", [game for game in GAMES if game != "declared"])
def test_the_rules_page_marks_the_bestiary_as_ours(monkeypatch, table, system):
    assert "not the author" in text_of(draw(monkeypatch, table, "rules", None, "en", rules_of=system))


@pytest.mark.parametrize(
    ("system", "former"),
    [
        (
            "oltree",
            {"hunt_takes_a_move": False, "trade_points": 120, "light_armour": 30, "starting_armour": 30},
        ),
        ("aossyale", {"hero_drops_at": "irreversible", "most_steps": 99, "convalescence_needs_rest": False}),
        ("oltree", {"levels_per_bonus": 0}),
        ("praedonis", {"armours_add_up": True, "levels_per_point": 0}),
    ],
)
def test_a_released_campaign_keeps_the_defaults_that_it_played_with(table, system, former):
    rules = released(table, system).world.settings
    assert {name: getattr(rules, name) for name in former} == former


@pytest.mark.parametrize(("take", "hit_points"), [(True, 19), (False, 12)])
def test_an_update_can_replace_a_shipped_foe_and_leaves_the_others(table, take, hit_points):
    old = released(table, "praedonis")
    before = old.state.campaign.bestiary
    old.gm.do(AnswerRuleUpdate(key="tougher_gunner", take=take))
    after = old.state.campaign.bestiary
    assert after["gunner"].sheet.full_hp == hit_points
    assert after | {"gunner": before["gunner"]} == before
    old.gm.undo()
    assert old.state.campaign.bestiary == before
