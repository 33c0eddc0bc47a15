import pytest

from rules.actions.characters import AddNpc
from rules.actions.foes import AddFoes, RevealFoe
from rules.core.refusal import Refusal
from rules.world.character import Template
from tablee.campaign.commands.heroes import ImportHero
from tablee.campaign.commands.notes import AddNote, ShowNote
from tablee.campaign.commands.pictures import SetPortrait
from tablee.campaign.commands.seats import RemoveSeat
from tablee.text.markdown import picture_reference
from tablee.ui.panels.combat.foes import foes_by_kind, one_more
from tablee.ui.widgets.portraits import monogram
from tests.picture_files import fetch, upload
from tests.rights.marks import usual_roll
from tests.rights.people import open_display


def give_portrait(person, character):
    person.do(SetPortrait(character=character, picture=(picture := upload(person).id)))
    return picture


def test_a_heros_portrait_is_seen_by_the_table_while_they_have_it(table, anne, ben):
    display, picture = open_display(table), upload(anne).id
    assert fetch(anne, picture) and not fetch(ben, picture)
    anne.do(SetPortrait(character=anne.hero, picture=picture)).do(usual_roll(table, anne.hero))
    assert fetch(ben, picture) == fetch(display, picture) == fetch(anne, picture)
    assert ben.view.characters[anne.hero].portrait == ben.last_roll.portrait == picture
    anne.do(SetPortrait(character=anne.hero))
    assert not fetch(ben, picture) and picture not in ben.everything_seen()


def test_foes_of_one_name_share_a_portrait_which_their_entry_keeps(any_table):
    gm = any_table.gm
    key, entry = next(iter(gm.view.bestiary.items()))
    other, foe = gm.add_foe("Someone else"), gm.add_foe(entry.name.fr, count=2)
    picture = give_portrait(gm, foe)
    gm.do(one_more(entry.name.fr, foes_by_kind(gm.seat)[entry.name.fr]))
    gm.do(AddFoes(name="Cousin", template=gm.view.bestiary[key]))
    portraits = {id_: one.portrait for id_, one in gm.view.characters.items()}
    assert portraits.pop(other) == "" and list(portraits.values()) == [picture] * 4


def test_an_entry_with_its_own_portrait_keeps_it(table):
    key, entry = next(iter(table.gm.view.bestiary.items()))
    foe, own = table.gm.add_foe(entry.name.en), upload(table.gm).id
    table.gm.set("campaigns", table.gm.key.campaign, f"bestiary.{key}.portrait", own)
    give_portrait(table.gm, foe)
    assert table.gm.view.bestiary[key].portrait == own


def test_a_hidden_portrait_leaks_nowhere_until_it_is_revealed(table, anne):
    gm, display = table.gm, open_display(table)
    entry = next(iter(gm.view.bestiary.values()))
    npc = list(gm.do(AddNpc(name="Spy", template=entry, hidden=True)).view.characters)[-1]
    seen, lurker = gm.add_foe(entry.name.en), gm.add_foe(entry.name.en, hidden=True)
    table.start_fight()
    version = anne.view.version
    secrets = give_portrait(gm, lurker), give_portrait(gm, npc)
    gm.add_foe(entry.name.en, hidden=True)
    assert anne.view.version == version
    gm.do(usual_roll(table, lurker))
    assert gm.last_roll.portrait == secrets[0]
    for person in anne, display:
        assert not [one for one in secrets if fetch(person, one) or one in person.everything_seen()]
    assert not gm.view.characters[seen].portrait
    assert not any(one.portrait for one in gm.view.bestiary.values())
    gm.do(RevealFoe(foe=lurker))
    assert fetch(anne, secrets[0]) and not fetch(anne, secrets[1])
    gm.undo()
    assert not fetch(anne, secrets[0])


def test_a_foes_portrait_waits_for_the_fight(table, anne):
    picture = give_portrait(table.gm, table.gm.add_foe("Wolf"))
    assert not fetch(anne, picture) and not fetch(anne, f"thumbnail-{picture}")
    assert fetch(table.gm, f"thumbnail-{picture}")
    table.start_fight()
    assert fetch(anne, picture)
    table.gm.do(RemoveSeat(seat=anne.key.seat))
    with pytest.raises(Refusal, match="no longer have a seat"):
        fetch(anne, picture)


def test_a_player_cannot_keep_a_handout_by_wearing_it(table, anne):
    picture = upload(table.gm).id
    table.gm.do(AddNote(topic="place", title="Letter", text=picture_reference(picture)), command_id="letter")
    table.gm.do(ShowNote(id="letter", seat=anne.key.seat))
    assert fetch(anne, picture)
    twin = Template(name="Twin", sheet=table.sheet(anne.hero), portrait=picture)
    for command in SetPortrait(character=anne.hero, picture=picture), ImportHero(template=twin):
        with pytest.raises(Refusal, match="no longer there"):
            anne.do(command)
    table.gm.do(ShowNote(id="letter", seat=anne.key.seat, shown=False))
    assert not fetch(anne, picture)


@pytest.mark.parametrize(
    ("name", "letters"),
    [("élise", "É"), ("Jean de la Lune", "JL"), ("Loup des neiges", "L"), ("Loup 12", "L12"), ("???", "?")],
)
def test_a_monogram_has_the_initials_or_the_number(name, letters):
    assert monogram(name)[0] == letters


def test_numbered_foes_share_a_colour():
    assert monogram("Loup 1")[1] == monogram("Loup 2")[1] != monogram("Brigand")[1]
