"""Adding foes to a fight, and saving them as an encounter."""

from collections import defaultdict
from collections.abc import Callable

from rules.actions.characters import RemoveCharacter
from rules.actions.fight import RollInitiative, StageFoes
from rules.actions.foes import AddFoes, DismissFoes
from rules.core.phrase import msg
from rules.world.character import Role, Template
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.records.campaign import Encounter
from tablee.ui.panels.bestiary import foe_choice
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import chips, show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import command_button, state_setter, value_of
from tablee.ui.widgets.controls import pick, row, switch, text_field, whole_number
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box

_PLAYERS_ROLL = "players-roll"


def add_foes(client: SeatClient, then: Callable[[], object] | None = None) -> None:
    template = foe_choice(client, "fight")
    with row("apart-foes"):
        hidden = switch(t("field.hidden"), key="foes-hidden")
        together = switch(t("fight.one_initiative"), key="foes-together", default=True)

    def command() -> AddFoes:
        foe = template()
        return AddFoes(
            name=translate(foe.name),
            template=foe,
            count=value_of("foe-count"),
            hidden=hidden,
            one_initiative=together,
        )

    with row():
        whole_number(t("field.count"), key="foe-count", default=1)
        command_button(client, t("fight.add"), command, key="add-foes", then=then, icon=":material/add:")


def foes_by_kind(client: SeatClient) -> dict[str, list[CharacterView]]:
    kinds = defaultdict(list)
    for character in client.view.characters.values():
        if character.role is Role.FOE:
            kinds[character.full.plain_name].append(character)
    return kinds


def one_more(name: str, foes: list[CharacterView]) -> AddFoes:
    source = max(foes, key=lambda foe: foe.gauges[0].left).full
    copied = {field: getattr(source, field) for field in ("sheet", "items", "money", "notes", "portrait")}
    template = Template(name=name, **copied)
    return AddFoes(
        name=name,
        template=template,
        hidden=source.hidden,
        one_initiative=bool(source.origin),
        group=source.origin,
    )


def waiting_foes(client: SeatClient) -> None:
    with box(key="waiting-foes"):
        for name, foes in foes_by_kind(client).items():
            with box(horizontal=True, wrap=False, vertical_alignment="center", key=f"kind-{foes[0].id}"):
                hidden = sum(foe.hidden for foe in foes)
                show(
                    tag("strong", f"{name} × {len(foes)}"),
                    chips([msg("fight.hidden_count", count=hidden)] if hidden else [], "state"),
                )
                fewer, more = RemoveCharacter(character=foes[-1].id), one_more(name, foes)
                for word, command, icon in ("fewer", fewer, "remove"), ("more", more, "add"):
                    key = f"iconic-{word}-{foes[0].id}"
                    command_button(
                        client, t(f"fight.one_{word}"), command, key=key, icon=f":material/{icon}:"
                    )


def players_roll(client: SeatClient) -> bool:
    """The switch shows only in a game that rolls for initiative."""
    with box():
        is_rolled = any(client.odds(RollInitiative(actor=hero.id)) for hero in client.view.heroes)
        return is_rolled and switch(t("fight.players_roll"), key=_PLAYERS_ROLL)


def saved_encounters(client: SeatClient) -> None:
    encounters = client.view.encounters
    with box(key="encounters"):
        if not encounters:
            return
        key = pick(
            t("field.encounters"),
            {key: one.name for key, one in encounters.items()},
            key="encounter",
            titled=True,
        )
        foes = encounters[key].foes
        with row():
            if not (has_foes := bool(foes_by_kind(client))):
                command_button(
                    client,
                    t("fight.start_encounter"),
                    StageFoes(foes=foes, at_once=True, players_roll=ui_state.get(_PLAYERS_ROLL, False)),
                    key="encounter-start",
                    icon=":material/swords:",
                )
            label = t("fight.add_encounter" if has_foes else "fight.stage_encounter")
            command_button(client, label, StageFoes(foes=foes), key="encounter-stage")
            Fields.of_campaign(client).remove_button(f"encounters.{key}", encounters[key].name)


def keep_encounter(client: SeatClient) -> None:
    foes = tuple(foe.full for kind in foes_by_kind(client).values() for foe in kind)
    with row():
        text_field(t("fight.encounter_name"), key="encounter-name")
        command_button(
            client,
            t("fight.keep_encounter"),
            lambda: Fields.of_campaign(client).adding(
                "encounters",
                Encounter(name=value_of("encounter-name"), foes=foes),
                value_of("encounter-name"),
            ),
            key="keep-encounter",
            then=state_setter(**{"encounter-name": ""}),
            icon=":material/bookmark_add:",
        )
        command_button(client, t("fight.dismiss"), DismissFoes(), key="dismiss-foes", icon=":material/close:")
