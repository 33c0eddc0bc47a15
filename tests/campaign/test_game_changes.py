"""A declared game that changes in mid-campaign."""

import pytest

from rules.actions.characters import Hurt, RemoveCharacter
from rules.actions.rolls import CallForRolls
from rules.core.refusal import Refusal
from rules.games.declared.editing.characters import GameChange
from rules.games.declared.game_file import read_game
from rules.games.declared.history import Rename
from rules.games.declared.perform import Perform, PerformOn
from rules.games.declared.values import values_of
from tablee.campaign.commands.bin import RestoreRecord
from tablee.campaign.commands.game_changes import ChangeGame
from tablee.campaign.commands.game_drafts import (
    AddToDraft,
    BringBackToDraft,
    MatchInDraft,
    MoveInDraft,
    RemoveFromDraft,
    RenameInDraft,
    SetInDraft,
    UpdateDraft,
    WriteDraft,
    possible_renames,
)
from tablee.campaign.commands.seats import AppointGm
from tablee.records.game_draft import working_draft
from tablee.records.state import RecordKind
from tests.evening import ENGLISH

SYSTEM = "d20"


@pytest.fixture
def anne(table):
    """She plays Brunehaut: Might 3, Heart 2, 16 HP, a sword and mail."""
    return table.join("Anne", "brunehaut")


def draft_of(gm):
    return working_draft(gm.view.game_draft, gm.view.settings)


def apply(gm):
    draft = draft_of(gm)
    return gm.do(ChangeGame(base=draft.base, source=draft.text, renames=draft.renames))


def rename(gm, path, key):
    return gm.do(RenameInDraft(path=path.split("."), key=key))


def write(gm, path, value):
    return gm.do(SetInDraft(path=path.split("."), value=value))


def values(table, character):
    return values_of(table.state.characters[character], table.world.settings.game)


def test_renamed_things_keep_their_values_the_journal_reads_the_same_and_it_is_one_undo(table, anne):
    anne.do(Perform(actor=anne.hero, action="check", picks={"stat": "might"}), [12])
    table.gm.do(Hurt(actor=anne.hero, amount=4))
    orc = table.gm.add_foe("Orc", table.content.foes["orc"].sheet)
    table.start_fight()
    before, journal = table.world, anne.journal()
    bestiary = table.state.campaign.bestiary
    for path, key in {
        "scores.might": "brawn",
        "gauges.hp": "life",
        "lists.weapon": "arm",
        "lists.arm.entries.sword": "blade",
        "lists.class.entries.warrior": "knight",
        "rolls.check.events.critical": "great",
    }.items():
        rename(table.gm, path, key)
    write(table.gm, "scores.brawn.name", "Brawn")
    apply(write(table.gm, "lists.arm.entries.blade.name", "Blade"))
    hero = values(table, anne.hero)
    assert (hero["brawn"], hero["life"], hero["class.knight"], hero.text("damage")) == (3, 12, 1, "1d8 + 3")
    assert "Blade" in [item.name for item in hero.character.items.values()]
    assert values(table, orc)["life.max"] == 15 and table.world.fight == before.fight
    assert table.state.campaign.bestiary["orc"].sheet.scores == {"brawn": 3}
    assert anne.journal().startswith(journal)
    table.gm.undo()
    assert (table.world, table.state.campaign.bestiary) == (before, bestiary)
    assert "brawn" in read_game(draft_of(table.gm).text).scores


def test_the_gm_is_told_what_happens_to_each_sheet(table, anne):
    table.gm.do(Hurt(actor=anne.hero, amount=9)).do(
        RemoveFromDraft(path=("lists", "armour", "entries", "mail"))
    )
    draft = draft_of(write(write(table.gm, "gauges.hp.max", 8), "scores.heart.name", "Soul"))
    change = GameChange(table.world.settings.game, read_game(draft.text), draft.renames)
    assert [ENGLISH.of(one) for one in change.differences(table.state.characters[anne.hero])] == [
        "Heart +2 → Soul +2",
        "Defence 15 → 11",
        "HP 7/16 → 0/8",
        "Set aside: Mail",
        "New: Dying 0/3",
        "Is now down",
    ]


def test_a_removed_score_comes_back_after_other_changes_with_its_values(table, anne):
    table.gm.do(AddToDraft(table=("scores",), name="Luck", content={"group": "stat"}))
    table.gm.do(MoveInDraft(path=("scores", "luck"), position=1))
    apply(write(table.gm, "heroes.aude.values.luck", 2))
    anne.edit(anne.hero, "sheet.scores.luck", 4)
    apply(table.gm.do(RemoveFromDraft(path=("scores", "luck"))))
    apply(rename(table.gm, "groups.stat", "trait"))
    with pytest.raises(Refusal, match="can be brought back"):
        rename(table.gm, "scores.wits", "luck")
    table.restart()
    apply(table.gm.do(BringBackToDraft(path=("scores", "luck"))))
    game = table.world.settings.game
    assert values(table, anne.hero)["luck"] == 4 and game.heroes["aude"].values["luck"] == "2"
    assert list(game.scores_of("trait"))[1] == "luck" and table.world.settings.removed == ()


def test_a_key_changed_in_the_text_is_a_rename_once_the_gm_says_so(table, anne):
    table.gm.do(WriteDraft(text=table.world.settings.source.replace("\nmight =", "\nbrawn =")))
    assert possible_renames(draft_of(table.gm)) == {("scores", "might"): ["brawn"]}
    apply(table.gm.do(MatchInDraft(renames=[Rename(table=("scores",), old="might", new="brawn")])))
    assert (values(table, anne.hero)["brawn"], values(table, anne.hero)["hp.max"]) == (3, 16)


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_called_roll_waits_through_a_rename(table, anne, is_undone):
    called = Perform(actor=anne.hero, action="check", picks={"stat": "might"}, numbers={"modifier": 2})
    table.gm.do(CallForRolls(rolls=(called,)))
    for path, key in (
        ("scores.might", "brawn"),
        ("rolls.check.parameters.modifier", "more"),
        ("rolls.check", "test"),
    ):
        rename(table.gm, path, key)
    apply(table.gm)
    if is_undone:
        table.gm.undo()
    assert anne.answer(dice=[10]).last_roll.value == 15


def test_an_attack_whose_dice_are_half_thrown_ends_after_a_rename(table, anne):
    orc = table.gm.add_foe("Orc", table.content.foes["orc"].sheet)
    anne.do(PerformOn(actor=anne.hero, action="strike", target=orc), real=True).answer(face=20)
    for path, key in (
        ("rolls.check.dice.die", "d"),
        ("rolls.check.events.critical", "great"),
        ("gauges.hp", "life"),
    ):
        rename(table.gm, path, key)
    apply(table.gm)
    anne.answer(face=1).answer(face=2)
    assert values(table, orc)["life"] == 15 - (1 + 2 + 3)


def test_a_draft_with_a_mistake_outlasts_a_restart_and_reaches_no_player(table, anne):
    seen = anne.everything_seen()
    table.gm.do(WriteDraft(text="name = [oops"))
    assert anne.everything_seen() == seen
    with pytest.raises(Refusal, match="Line 1"):
        apply(table.gm)
    table.restart()
    assert draft_of(table.gm).text == "name = [oops"


def test_a_change_to_the_foes_reaches_the_bestiary_and_no_player(table, anne):
    table.gm.set(RecordKind.CAMPAIGNS, table.gm.key.campaign, "bestiary.orc.sheet.fixed.defence", "19")
    seen = anne.everything_seen()
    write(write(table.gm, "foes.orc.values.hp", 30), "foes.lich", {"values": {"hp": 50}})
    apply(table.gm.do(RemoveFromDraft(path=("foes", "rat"))))
    bestiary = table.gm.view.bestiary
    assert (bestiary["orc"].sheet.fixed["hp"], bestiary["orc"].sheet.fixed["defence"]) == ("30", "19")
    assert "lich" in bestiary and "rat" not in bestiary
    assert anne.everything_seen() == seen


@pytest.mark.parametrize(("mine_win", "health"), [(True, 23), (False, 10)])
def test_two_gms_do_not_overwrite_each_other(table, anne, mine_win, health):
    ben = table.join("Ben")
    table.gm.do(AppointGm(seat=ben.key.seat))
    write(write(ben, "gauges.hp.max", "20 + @might"), "derived.speed", {"formula": "2 * @might"})
    apply(write(rename(table.gm, "scores.might", "brawn"), "gauges.hp.max", 10))
    with pytest.raises(Refusal, match="has changed since"):
        apply(ben)
    apply(ben.do(UpdateDraft(seen=table.world.settings.source, mine_win=mine_win)))
    hero = values(table, anne.hero)
    assert (hero["brawn"], hero["speed"], hero["hp.max"]) == (3, 6, health)
    assert not draft_of(table.gm).has_changes


def test_a_hero_who_was_in_the_bin_during_a_rename_keeps_their_values(table, anne):
    hero = anne.hero
    table.gm.do(RemoveCharacter(character=hero))
    apply(rename(table.gm, "scores.might", "brawn"))
    table.gm.do(RestoreRecord(kind=RecordKind.CHARACTERS, id=hero))
    assert values(table, hero)["brawn"] == 3


def test_a_foe_made_after_a_rename_keeps_its_values_when_that_is_undone(table):
    change = apply(rename(table.gm, "scores.might", "brawn")).seat.journal(1)[0]
    orc = table.gm.add_foe("Orc", table.content.foes["orc"].sheet)
    table.gm.undo(change)
    assert values(table, orc)["might"] == 3


def test_an_attack_whose_dice_are_half_thrown_ends_after_its_roll_has_gained_a_number(table, anne):
    orc = table.gm.add_foe("Orc", table.content.foes["orc"].sheet)
    anne.do(PerformOn(actor=anne.hero, action="strike", target=orc), real=True).answer(face=15)
    table.gm.do(AddToDraft(table=("rolls", "check", "parameters"), name="Help", content=0))
    apply(table.gm.do(AddToDraft(table=("rolls", "check", "dice"), name="Omen", content="1d6")))
    anne.answer(face=2)
    assert values(table, orc)["hp"] == 15 - (2 + 3)


def test_a_called_roll_whose_score_is_removed_is_cancelled_and_an_undo_asks_again(table, anne):
    apply(table.gm.do(AddToDraft(table=("scores",), name="Luck", content={"group": "stat"})))
    called = Perform(actor=anne.hero, action="check", picks={"stat": "luck"})
    table.gm.do(CallForRolls(rolls=(called,))).do(RemoveFromDraft(path=("scores", "luck")))
    assert not GameChange(table.world.settings.game, read_game(draft_of(table.gm).text), ()).still_has(called)
    assert not apply(table.gm).view.questions
    table.gm.undo()
    assert anne.answer(dice=[10]).last_roll.value == 10
