"""A campaign in which each secret carries a word found nowhere else. A picture's is its id."""

from rules.actions.characters import AddNpc, Hurt
from rules.actions.conditions import AddCondition
from rules.actions.maps import DrawRegion
from rules.actions.random_tables import DrawFromTable
from rules.actions.rolls import CallForRolls, FreeRoll
from rules.world.hexes import Visibility
from tablee.campaign.commands.bestiary import ImportFoes
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.notes import AddNote, ShowNote
from tablee.campaign.commands.pictures import SetPortrait
from tablee.campaign.commands.random_tables import AddTable
from tablee.campaign.views.journal import RollLine
from tablee.campaign.views.odds import first_check
from tablee.records.state import RecordKind
from tablee.text.markdown import picture_reference
from tablee.ui.panels.map.hex_selection import SELECTED
from tests.evening import ENGLISH
from tests.picture_files import upload

DIFFICULTIES = {
    "aossyale": ("required", 2, 7),
    "declared": ("difficulty", 2, 23),
    "oltree": ("difficulty", 11, 23),
    "praedonis": ("required", 2, 13),
    "runeterra": ("dc", 11, 23),
    "soulstack": ("difficulty", 2, 23),
}
"""The field of a game's first usual roll that holds its difficulty, an easy one and a hard one."""


def usual_roll(table, character):
    return table.state.game.usual_rolls(table.state.characters[character], table.world.settings)[0]


def veiled_roll(table, hero, *, hard=True, hidden=True):
    roll, (name, easy, difficult) = usual_roll(table, hero), DIFFICULTIES[table.state.game.id]
    (flag,) = (field for field in type(roll).model_fields if field.endswith("_hidden"))
    return roll.model_validate({**dict(roll), name: difficult if hard else easy, flag: hidden})


def hide_secrets(table, confidant):
    """Returns the marks, and where to look for those that the journal does not tell."""
    gm = table.gm
    foes, npc = _foes(table)
    marks = [*foes, *_notes(gm, confidant), *_land(table), *_rolls(table, confidant)]
    far = next(key for key, place in table.world.hexes.items() if place.name == "MarkUnknownHex")
    choices = [
        ("characters", {"sheet_of": confidant.hero, "sheet_tab": "notes"}),
        ("characters", {"sheet_of": npc, "sheet_tab": "notes"}),
        ("explore", {SELECTED: far}),
        ("explore", {SELECTED: table.world.party.position}),
        ("journal", {"journal_tab": "notes", "lore_open": "miller"}),
        ("combat", {}),
        ("campaign", {}),
    ]
    return [*marks, table.state.campaign.invitation], choices


def _foes(table):
    gm = table.gm
    template = next(iter(gm.view.bestiary.values()))
    gm.do(ImportFoes(foes=(template.but(name="MarkBestiary"),)))
    gm.do(AddNpc(name="MarkHiddenNpc", template=template, hidden=True))
    npc = list(gm.do(AddNpc(name="Innkeeper", template=template)).view.characters)[-1]
    gm.add_foe("Seen wolf")
    lurker = gm.add_foe("MarkHiddenFoe", hidden=True)
    gm.do(SetPortrait(character=lurker, picture=(face := upload(gm).id)))
    gm.edit(npc, "notes", "MarkNpcNotes")
    table.start_fight()
    table.answer_everything()
    gm.do(AddCondition(targets=(lurker,), name="MarkCondition", rounds=9)).do(Hurt(actor=lurker, amount=1))
    gm.do(usual_roll(table, lurker))
    table.answer_everything()
    return ["MarkBestiary", "MarkHiddenNpc", "MarkHiddenFoe", "MarkNpcNotes", "MarkCondition", face], npc


def _notes(gm, confidant):
    picture = upload(gm).id
    secret = f"MarkGmPart {picture_reference(picture)}"
    gm.do(WriteNote(text="MarkJournalNote", secret=True))
    gm.do(AddNote(topic="person", title="MarkHiddenNote", text="MarkHiddenText"))
    gm.do(
        AddNote(topic="person", title="The miller", text="Floury", secret=secret, shown_to_all=True),
        command_id="miller",
    )
    gm.do(AddNote(topic="person", title="MarkConfided"), command_id="confided")
    gm.do(ShowNote(id="confided", seat=confidant.key.seat))
    gm.do(AddTable(name="MarkTable", text="MarkDrawn"), command_id="table")
    gm.do(DrawFromTable(source="table"), secret=True)
    confidant.edit(confidant.hero, "notes", "MarkDiary")
    words = "JournalNote", "HiddenNote", "HiddenText", "GmPart", "Confided", "Table", "Drawn", "Diary"
    return [picture, *(f"Mark{word}" for word in words)]


def _land(table):
    gm, hexes = table.gm, table.world.hexes
    unknown = next(key for key, place in hexes.items() if place.sight is Visibility.UNKNOWN)
    glimpsed = next(key for key in reversed(hexes) if hexes[key].sight is not Visibility.VISITED)
    gm.set(RecordKind.HEXES, glimpsed, "sight", Visibility.SEEN)
    written = {
        "MarkUnknownHex": (unknown, "name"),
        "MarkHexNotes": (unknown, "notes"),
        "MarkTerrain": (unknown, "terrain"),
        "MarkGlimpsedHex": (glimpsed, "name"),
        "MarkHexSecret": (table.world.party.position, "secret"),
    }
    for mark, (key, field) in written.items():
        gm.set(RecordKind.HEXES, key, field, mark)
    gm.do(DrawRegion(seed=1, columns=3, rows=3, name="MarkOtherMap", replaces=None, brings_party=False))
    return [*written, "MarkOtherMap"]


def _rolls(table, confidant):
    check = first_check(table.state, usual_roll(table, confidant.hero))
    for roller, title in (table.gm, "MarkGmRoll"), (confidant, "MarkWhisperedRoll"):
        roller.do(FreeRoll(check=check.but(title=title)), secret=True)
    table.gm.do(CallForRolls(rolls=(veiled_roll(table, confidant.hero),)))
    table.answer_everything()
    lines = (line for entry in table.gm.seat.journal(9) for line in entry.lines)
    *_, hard = DIFFICULTIES[table.state.game.id]
    wordings = {
        ENGLISH.of(line.goal_text) for line in lines if isinstance(line, RollLine) and line.goal == hard
    }
    assert wordings or table.started_from == "two-dice", "Only that template has no difficulty."
    return ["MarkGmRoll", "MarkWhisperedRoll", *wordings]
