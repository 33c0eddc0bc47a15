import pytest

import tablee
from rules.actions.characters import Heal, Hurt
from rules.actions.fight import EndFight, LeaveFight
from rules.actions.group_attacks import UsualAttack
from rules.games.declared.perform import ChangeGauge
from rules.games.registry import PLAYABLE
from rules.games.runeterra.lists import Effect
from rules.games.runeterra.spells import Cast
from tablee.transfer.campaign.file_format import export_campaign
from tests.rules.games.fights import FREE_ORDER, line_up, seated
from tests.rules.games.praedonis.test_fights import fight, hit

FRAMES = "rolls", "characters", "fights", "harm"
in_every_game = pytest.mark.parametrize("any_table", PLAYABLE, indirect=True)


def opened(table):
    (file := table.path.with_suffix(".tablee")).write_bytes(export_campaign(table.gate, table.gm.key))
    return tablee.open(file)


def rows(frame, *columns):
    return [tuple(row) for row in frame[list(columns)].astype(object).fillna("").to_numpy()]


def latest(table):
    return table.gate.store.journal(table.gm.key.campaign).latest(1)[0].number


def attack_until_hurt(table, actor, target):
    """Returns the numbers of the entries that this took."""
    start, before = latest(table), table.sheet(target)
    for _ in range(20):
        table.gm.do(UsualAttack(actor=actor, target=target)).table.answer_everything()
        if target in set(opened(table).harm.query(f"entry > {start}").target_id):
            assert table.sheet(target) != before
            return range(start + 1, latest(table) + 1)
        table.gm.do(Heal(actor=actor, amount=99))
    pytest.fail("No attack did damage.")


@in_every_game
def test_damage_goes_to_whoever_dealt_it_in_its_fight_and_round(any_table):
    table = any_table
    empty, hero = opened(table), seated(table).hero
    name, blows = table.state.characters[hero].name, []
    for number, (foe_name, hero_attacks) in enumerate([("Wolf", True), ("Bear", False)], 1):
        foe = table.gm.add_foe(foe_name)
        if table.started_from == "soulstack":
            # The first foe of its bestiary cannot reach a hero's defence.
            table.gm.edit(foe, "sheet.body_modifier", 10)
        if table.started_from == FREE_ORDER:
            table.start_fight()
        else:
            line_up(table, foe, hero)
        source, target = (hero, foe) if hero_attacks else (foe, hero)
        blows.append((attack_until_hurt(table, source, target), source, target, number))
        blows[-1] += (table.world.fight.marker.round,)
        table.gm.do(LeaveFight(actor=foe)).do(EndFight()).table.answer_everything()
    campaign = opened(table)
    for entries, source, target, number, round_ in blows:
        harm = campaign.harm[campaign.harm.entry.isin(entries) & (campaign.harm.target_id == target)]
        assert set(rows(harm, "source_id", "fight", "round", "by_hand")) == {(source, number, round_, False)}
    by_roll = campaign.rolls.query("damage > 0").groupby(["character", "target", "fight"]).damage.sum()
    # In some games, foes never roll.
    rolled = campaign.harm[campaign.harm.source.isin(campaign.rolls.dropna(subset="target").character)]
    assert by_roll.to_dict() == rolled.groupby(["source", "target", "fight"]).damage.sum().to_dict() != {}
    assert (name, "hero", "Wolf", "foe") in rows(
        campaign.harm, "source", "source_role", "target", "target_role"
    )
    assert rows(campaign.fights, "fight", "heroes", "foe_names") == [(1, 1, "Wolf"), (2, 1, "Bear")]
    assert list(campaign.fights.rounds) == [blow[-1] for blow in blows]
    assert campaign.fights.ended.notna().all()
    assert rows(campaign.characters, "name", "player") == [(name, "Anne")]
    for frame in FRAMES:
        assert getattr(empty, frame).empty
        assert getattr(empty, frame).dtypes.equals(getattr(campaign, frame).dtypes)


@in_every_game
def test_damage_by_hand_has_no_source_and_neither_healing_nor_what_is_undone_counts(any_table):
    table, hero = any_table, seated(any_table).hero
    table.gm.do(Hurt(actor=hero, amount=1)).table.answer_everything()
    table.gm.do(Heal(actor=hero, amount=1)).do(Hurt(actor=hero, amount=1)).undo()
    table.gm.add_foe("Wolf")
    before = opened(table)
    table.start_fight()
    table.gm.undo()
    campaign = opened(table)
    assert rows(campaign.harm, "source", "target_id", "damage", "by_hand", "fight") == [
        ("", hero, 1, True, "")
    ]
    assert campaign.fights.empty
    assert campaign.rolls.equals(before.rolls)


@pytest.mark.parametrize("any_table", ["runeterra"], indirect=True)
def test_a_spell_on_several_targets_counts_once_for_each_and_its_price_for_nobody(any_table):
    table = any_table
    caster, friend = seated(table).hero, seated(table, "Bastien", 1).hero
    key, spell = next(
        (key, one)
        for key, one in table.world.settings.spells.items()
        if one.area and one.effect is Effect.SAVE and one.formula(one.least_mana)
    )
    table.gm.house_rule(f"spells.{key}.hp_cost", 1)
    foe = table.gm.add_foe("Wolf")
    mage = table.gm.add_foe("Mage", table.sheet(foe).but(full_mana=50, spells={key: True}))
    for one in foe, mage:
        table.gm.edit(one, "sheet.full_hp", 200)
    line_up(table, caster, friend, foe, mage)
    table.gm.do(Cast(actor=mage, spell=key, mana=spell.least_mana, targets=(caster, friend, foe)), [6])
    table.answer_everything()
    campaign = opened(table)
    dealt = campaign.harm.query("source == 'Mage'")
    assert set(dealt.target_id) == {caster, friend, foe}
    assert dealt.set_index("target_id").damage[foe] == table.sheet(foe).damage
    assert rows(campaign.harm[campaign.harm.source.isna()], "target", "damage") == [("Mage", 1)]
    assert rows(campaign.rolls.dropna(subset="damage"), "character", "target", "damage") == [
        ("Mage", "", dealt.damage.sum())
    ]


@pytest.mark.parametrize("any_table", ["d20"], indirect=True)
def test_in_a_declared_game_only_the_gauges_that_blows_reach_take_damage(any_table):
    hero = seated(any_table).hero
    _, *others = any_table.world.settings.game.gauges
    assert others
    for amount, gauge in enumerate(any_table.world.settings.game.gauges, 2):
        any_table.gm.do(ChangeGauge(actor=hero, gauge=gauge, harm=amount))
    assert rows(opened(any_table).harm, "damage", "by_hand") == [(2, True)]


@pytest.mark.parametrize("any_table", ["praedonis"], indirect=True)
def test_after_a_riposte_each_side_has_the_damage_that_it_dealt(any_table):
    table, cleo = any_table, any_table.join("Cléo", "ione")
    cleo.edit(cleo.hero, "sheet.tokens", 0)
    hit(table, foe := fight(table), cleo)
    cleo.answer("riposte", dice=[6, 6, 1, 1, 1, 6, 1, 1, 1, 1])
    table.gm.answer("endure")
    campaign, expected = (
        opened(table),
        {foe: table.sheet(cleo.hero).damage, cleo.hero: table.sheet(foe).damage},
    )
    assert all(expected.values())
    assert campaign.harm.groupby("source_id").damage.sum().to_dict() == expected
    assert campaign.rolls.groupby("character_id").damage.sum().to_dict() == expected


def test_a_roll_has_its_target_difficulty_and_damage_under_the_last_names(table):
    hero, foe = seated(table).hero, table.gm.add_foe("Wolf")
    table.gm.edit(foe, "sheet.full_hp", 200)
    line_up(table, foe, hero)
    attack_until_hurt(table, hero, foe)
    table.gm.edit(hero, "name", "Renamed")
    armour = table.sheet(foe).armour_class(table.world.settings).value
    columns = "character", "player", "target", "difficulty", "success", "damage", "round"
    assert rows(opened(table).rolls.tail(1), *columns) == [
        ("Renamed", "Anne", "Wolf", armour, True, table.sheet(foe).damage, 2)
    ]


def test_the_campaign_draws_itself_with_peoples_text_escaped(table):
    hero = seated(table, "<i>Anne").hero
    table.gm.edit(hero, "name", "<script>x").set("campaigns", table.gm.key.campaign, "name", "<u>Marches")
    table.gm.add_foe("<img src=x>")
    table.start_fight()
    html = opened(table)._repr_html_()
    for text in "i>Anne", "script>x", "u>Marches", "img src=x>":
        assert f"<{text}" not in html
        assert f"&lt;{text.replace('>', '&gt;')}" in html
