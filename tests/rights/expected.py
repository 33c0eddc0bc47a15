"""Who may do what. It is written out, and never derived from the code that it checks."""

GM = {"the GM", "second GM"}
OWNER = GM | {"player"}
"""The character, the question, the entry or the seat that is named is the player's."""
PARTY = OWNER | {"other player", "former GM"}
NOBODY = set()


def _actions(game="", *, gm, owner, party):
    groups = (gm, GM), (owner, OWNER), (party, PARTY)
    return {f"{game}.{name}".lstrip("."): who for names, who in groups for name in names.split()}


ACTIONS = {
    **_actions(
        gm="""add_npc award remove_character set_status call_for_rolls draw_from_table
            add_condition add_foes stage_foes reorder reveal_foe
            start_fight roll_initiative open_fight end_fight
            delete_map draw_region draw_way erase_hexes import_hexes paint end_scene place_party
            admit_imported_hero propose_list_entries dismiss_foes give_turn_back
            meet_foes redraw_prompts set_map_picture add_hexes
            group_attack later_attack end_group_turn end_turn_after_roll roll_and_pass usual_attack""",
        owner="""drop_item gain_item give take_from_stash finish_draft heal hurt
            delay end_condition end_turn join_fight leave_fight set_initiative""",
        party="stash_loot free_roll move journey pass_days",
    ),
    **_actions(
        "aossyale",
        gm="offer_aid endure answer_call awaken count_down set_wound succumb",
        owner="first_aid resist_pain save_life strike oppose use_skill afflict cure take_points",
        party="place_in_care",
    ),
    **_actions(
        "declared",
        gm="die_at_end dying_roll roll_initiative",
        owner="perform perform_on change_gauge roll_scores level_up improve learn",
        party="",
    ),
    **_actions(
        "oltree",
        gm="aftermath fester mark_wound resolve_card starve",
        owner="strike gain_level make_save name_prowess use_vocation draw_card hunt",
        party="tend_wound barter gain_animal lose_animal",
    ),
    **_actions(
        "praedonis",
        gm="first_aid succumb",
        owner="""raise_stat specialise train take_initiative work_miracle strike swing oppose craft_item
            use_skill use_stat guard rescue inherit read_will hack steal tame""",
        party="",
    ),
    **_actions(
        "runeterra",
        gm="succumb perish rescue tend resist seize_initiative",
        owner="""strike roll_scores ask_for_help contest make_check make_save death_save give_first_aid
            gain_level raise_score cast spend_hit_die""",
        party="",
    ),
    **_actions(
        "soulstack",
        gm="mark_wound end_session lose_stack add_body scrap_body admit_skill",
        owner="""treat give_first_aid strike oppose roll_effect use_skill toil roll_failure transfer
            run_generator spend_token upgrade_body upgrade_skill""",
        party="service restock propose_skill",
    ),
}

GAME_EDITING = (
    *("ChangeGame", "WriteDraft", "SetInDraft", "AddToDraft", "MoveInDraft", "RemoveFromDraft"),
    *("BringBackToDraft", "RenameInDraft", "MatchInDraft", "UpdateDraft"),
)
"""Open to nobody in a campaign whose game is not declared."""

COMMANDS = {
    **dict.fromkeys(GAME_EDITING, GM),
    "Play": OWNER,
    "Reply": OWNER,
    "TakeBackFace": OWNER,
    "Cancel": OWNER,
    "Undo": OWNER,
    "Edit": OWNER,
    "FormEdit": OWNER,
    "Say": PARTY,
    "WriteNote": PARTY,
    "TakeReadyMade": PARTY,
    "ImportHero": PARTY,
    "BeginDraft": PARTY,
    "DiscardDraft": OWNER,
    "AssignHero": OWNER,
    "ImportFoes": GM,
    "AnswerRuleUpdate": GM,
    "AddNote": PARTY,
    "EditNote": OWNER,
    "ShowNote": OWNER,
    "DeleteNote": OWNER,
    "ImportNotes": GM,
    "ShowAgain": GM,
    "PutAway": GM,
    "CloseHandout": PARTY,
    "SetPortrait": OWNER,
    "ErasePictures": GM,
    "OpenSketch": GM,
    "RemoveSketch": GM,
    "AddZone": GM,
    "MoveZone": GM,
    "RemoveZone": GM,
    "MoveToken": OWNER,
    "PointAt": PARTY,
    "AddTable": GM,
    "EditTable": GM,
    "DeleteTable": GM,
    "ResetTable": GM,
    "AddStartingTables": GM,
    "RestoreRecord": GM,
    "DeleteCampaign": GM,
    "RestoreCampaign": GM,
    "RecordImport": GM,
    "JoinCampaign": GM,
    "CreateCampaign": GM,
    "UseSeatLink": GM,
    "IssueSeatLink": OWNER,
    "ReplaceInvitation": GM,
    "SignOutOtherDevices": PARTY,
    "RenameSeat": OWNER,
    "LeaveTable": PARTY,
    "RemoveSeat": GM,
    "RestoreSeat": GM,
    "LetBackIn": GM,
    "AppointGm": GM,
    "StepDown": GM,
    "OpenDisplay": GM,
    "CloseDisplay": GM,
}

EDITS = {
    "characters": [("name notes sheet items money", OWNER), ("excused health_shown defence_hidden", GM)],
    "hexes": [("name notes cards", PARTY), ("terrain landmark sight secret", GM)],
    "parties": [("stash money rations", PARTY), ("day moves peril stores", GM)],
    "maps": [("name ways", GM)],
    "seats": [("shortcuts", OWNER)],
    "campaigns": [("name settings bestiary encounters", GM)],
}
"""The fields that `Edit` may set, by kind of record. Nobody may set any other."""

ROUTES = dict.fromkeys(
    ["/api/seats/{seat}/live", "/api/seats/{seat}/pictures/{name}"], PARTY | {"display", "GM elsewhere"}
)
"""Each opens for one's own seat alone."""

SEATED = PARTY | {"GM elsewhere"}
EVERYONE = SEATED | {"removed", "nobody"}
PAGES = {
    "home": EVERYONE,
    "odds": EVERYONE,
    "rules": EVERYONE,
    "workbench": EVERYONE,
    "characters": SEATED,
    "roll": SEATED,
    "combat": SEATED,
    "explore": SEATED,
    "journal": SEATED,
    "campaign": GM | {"GM elsewhere"},
}
"""A display gets its one screen at every address, and the GM of another campaign gets their own."""
