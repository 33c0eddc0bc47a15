"""One character's block: scores, attacks, notes, damage, conditions and place in the fight."""

from contextlib import suppress
from functools import partial

from markupsafe import Markup

from rules.actions.characters import Heal, Hurt
from rules.actions.foes import RevealFoe
from rules.actions.group_attacks import UsualAttack
from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.world.character import Role, Status
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView, CharacterView
from tablee.ui.panels.characters.conditions import conditions, new_condition
from tablee.ui.panels.characters.gm_tools import call_for_rolls
from tablee.ui.panels.characters.inventory import item_chips
from tablee.ui.panels.combat.tools import place_in_fight
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.portraits import PORTRAIT, portrait_button, portrait_editor, toggle_portrait_editor
from tablee.ui.panels.roll_panel import FRIENDLY_FIRE
from tablee.ui.session.language import t
from tablee.ui.session.markup import chips, show, tag
from tablee.ui.session.screen import key_scope
from tablee.ui.session.selection import Section, follow_turns, select_character, selection
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, value_of
from tablee.ui.widgets.character_cards import chance_rows, health, player_name, states
from tablee.ui.widgets.controls import drawer, row, switch
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable

_CLOSE = "close"


def character_block(client: SeatClient, character: CharacterView, section: Section) -> None:
    def tapped(value: str) -> None:
        if value == _CLOSE:
            follow_turns()
        elif value == PORTRAIT:
            # Or the block would follow the next turn in the middle of an upload.
            select_character(client.view, character.id, section)
            toggle_portrait_editor(character, "block")
        else:
            select_character(client.view, character.id, Section(value))

    offered = client.select(lambda view: _sections(view, character))
    section = section if section in offered else Section.PROFILE
    buttons = (
        tap_target("section", one, t(f"block.section.{one}"), aria_pressed=str(one is section).lower())
        for one in offered
    )
    tappable(_head(client, character), tag("div.sections", *buttons), key="block", on_tap=tapped)
    portrait_editor(client, character, "block")
    with box(key=f"block-{section}"):
        with key_scope("block"):
            _section(client, character, section)
        if section is Section.PLACE:
            switch(t("fight.friendly_fire"), key=FRIENDLY_FIRE)


def _sections(view: CampaignView, character: CharacterView) -> list[Section]:
    fight = view.fight
    is_fighting = fight and any(one.id == character.id for one, _ in fight.order)
    is_active = fight and fight.active and fight.active.id == character.id
    offered = {
        Section.PROFILE: True,
        Section.STATE: True,
        Section.CALL: character.role is Role.HERO and character.status is Status.ACTIVE,
        Section.ROLL: character.role is not Role.HERO,
        Section.ACT: is_fighting and character.can_act and not is_active,
        Section.PLACE: is_fighting,
        Section.SHEET: True,
    }
    return [section for section, applies in offered.items() if applies]


def _head(client: SeatClient, character: CharacterView) -> Markup:
    close = None
    if client.select(lambda view: selection(view).character):
        close = tap_target("glyph.close", _CLOSE, title=t("stage.close"), aria_label=t("stage.close"))
    role = tag("span.hint", msg(f"block.role.{character.role}", player=player_name(character)))
    return tag(
        f"div.block-top.is-{character.role}",
        tag("div.block-head", portrait_button(character), tag("h2", character.name), role, close),
        health(character),
        states(character),
    )


def _section(client: SeatClient, character: CharacterView, section: Section) -> None:
    match section:
        case Section.STATE:
            game_ui(client).state(client, character)
            conditions(client, character)
        case Section.CALL:
            call_for_rolls(client, character)
        case Section.ROLL:
            game_ui(client).rolls(client, character)
        case Section.PLACE if fight := client.view.fight:
            place_in_fight(client, fight, character)
        case _:
            _damage(client, character)
            show(*_profile(client, character), *_attacks(client, character))
            with box():
                if character.hidden:
                    command_button(client, t("fight.reveal"), RevealFoe(foe=character.id), key="reveal")
            conditions(client, character)
            with drawer(t("condition.add"), key="new-condition", icon="thunderstorm") as is_open:
                if is_open:
                    new_condition(client, [character])


def _damage(client: SeatClient, character: CharacterView) -> None:
    """A form, so that the number and the tap arrive together, and Enter deals the damage."""
    with scoped.form("damage", border=False, clear_on_submit=True), row("block-damage"):
        label = t("field.amount")
        scoped.number_input(
            label, value=None, step=1, key="damage-amount", placeholder=label, label_visibility="collapsed"
        )
        for word, kind in ("hurt", Hurt), ("heal", Heal):
            command_button(
                client,
                t(f"sheet.{word}"),
                partial(_by_hand, kind, character.id),
                key=f"{word}-{character.id}",
                submits=True,
            )


def _by_hand(kind: type[Hurt | Heal], character: str) -> Hurt | Heal:
    return kind(actor=character, amount=value_of("damage-amount") or 0)


def _profile(client: SeatClient, character: CharacterView) -> list[Markup | None]:
    """The summary's plain scores are left out, since the cells and the bars already give them."""
    view, scores = client.view, game_ui(client).main_scores(client, character)
    cells = (
        tag("li", tag("strong", value), tag("span", label))
        for label, value in filter(None, (scores.defence, *scores.others))
    )
    summary = view.game.summary(character.full, view.settings)
    traits = [one for one in summary if not (isinstance(one, Phrase) and one.key == "score")]
    notes = character.full.notes
    return [
        tag("ul.score-cells", *cells),
        chips(traits, "trait"),
        tag("p.written.block-notes", notes) if notes else None,
        item_chips(character.full.items) if character.full.items else None,
    ]


def _attacks(client: SeatClient, foe: CharacterView) -> list[Markup]:
    """The chance of its usual attack against each hero who is standing."""
    if foe.role is not Role.FOE or foe.is_down:
        return []
    rows = []
    for hero in client.select(lambda view: [one for one in view.heroes if not one.is_down]):
        with suppress(Refusal):  # It cannot act just now.
            if (odds := client.odds(UsualAttack(actor=foe.id, target=hero.id))) and odds.events:
                rows.append((hero.name, float(next(iter(odds.events.values()))), 0))
    return [tag("h3", t("block.attacks")), chance_rows(rows)] if rows else []
