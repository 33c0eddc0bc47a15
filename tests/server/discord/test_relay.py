import gzip
import logging
from datetime import timedelta

import pytest

from rules.actions.rolls import FreeRoll
from rules.core.refusal import Refusal
from rules.dice.notation.expression import Expression
from rules.engine.facts import Check
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.notes import AddNote, ShowNote
from tablee.campaign.commands.talk import GM, Say
from tablee.records.ids import now
from tablee.server.discord import relay, webhook
from tablee.server.discord.controls import DiscordControls
from tablee.server.discord.relay import relay_of
from tablee.server.discord.webhook import Outcome, Webhook
from tablee.server.discord.wording import escaped
from tablee.store.discord_channels import Subject
from tablee.text.markdown.references import picture_reference
from tablee.transfer.campaign.file_format import export_campaign
from tests.discord import ADDRESS, THREAD, TOKEN
from tests.picture_files import fetch, plain_file, upload
from tests.rights.marks import hide_secrets, usual_roll, veiled_roll


def controls(table):
    return DiscordControls(table.gate, table.gm.key)


def settle(table):
    assert relay_of(table.gate).flush(30)
    view = controls(table).view()
    return view and view.outcome


def connect(table, address=ADDRESS, subjects=tuple(Subject), language="en"):
    controls(table).connect(address, subjects, language, timedelta())
    return settle(table)


def roll(person, title="A roll", expression="1d6", target=None, dice=(), **options):
    check = Check(title=title, roll=Expression(expression=expression, target=target))
    person.do(FreeRoll(check=check), dice, **options)


def hand_out(table, text="Come at dusk", id_="letter", **fields):
    note = AddNote(topic="handout", title="A letter", text=text, shown_to_all=True, is_handout=True)
    table.gm.do(note.but(**fields), command_id=id_)


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"])
def test_each_of_discords_names_is_accepted(host):
    assert Webhook.at(f" https://{host}/api/v10/webhooks/12/a-B_c/\n") == ("12", "a-B_c", "")
    assert Webhook.at(f"https://{host}/api/webhooks/12/a?wait=false&thread_id=34") == ("12", "a", "34")


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://notdiscord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://discord.com/channels/1/2",
        "https://discord.com/api/webhooks/١/a",
    ],
)
def test_any_other_address_is_refused(address):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        Webhook.at(address)


@pytest.mark.parametrize(
    ("language", "hello", "verdict"), [("en", "follows", "Success"), ("fr", "suit", "Réussite")]
)
def test_a_roll_is_posted_in_the_channels_language(table, anne, discord, language, hello, verdict):
    assert connect(table, language=language) is Outcome.POSTED and hello in discord.text
    roll(anne, "Climb", "3d6kh2+1", 7, dice=[5, 1, 2])
    settle(table)
    title, result = discord.posted[-1].payload["content"].splitlines()
    assert title.startswith("🎲 **Anne** · Climb") and result == f"(5, ~~1~~, 2) → **8** · {verdict}"
    assert discord.posted[-1].path == ADDRESS.removeprefix("https://discord.com")


def test_nothing_secret_is_posted(any_table, discord):
    table = any_table
    anne = table.join("Anne", next(iter(table.content.heroes)))
    connect(table)
    marks, _ = hide_secrets(table, anne)
    roll(anne, "MarkOwnSecretRoll", secret=True)
    anne.do(Say(text="MarkWhisper", to=GM)).do(WriteNote(text="MarkOwnNote", secret=True))
    hand_out(table, secret="MarkBehindTheLetter")
    table.gm.do(usual_roll(table, anne.hero))
    table.answer_everything()
    controls(table).send_recap()
    settle(table)
    assert all(sign in discord.text for sign in "🎲📜📖")
    assert not [mark for mark in ("Mark", *marks) if mark in discord.text]


def test_a_hidden_difficulty_is_not_posted(table, anne, discord):
    connect(table)
    for hidden in (True, False):
        table.gm.do(veiled_roll(table, anne.hero, hidden=hidden), dice=[1, 1])
        table.answer_everything()
        settle(table)
        assert ("23" in discord.text) != hidden


def test_only_the_chosen_subjects_are_posted(table, anne, discord):
    connect(table, subjects=[Subject.HANDOUTS])
    roll(anne, "Unwanted")
    anne.do(Say(text="Unwanted"))
    hand_out(table)
    settle(table)
    controls(table).choose([Subject.ROLLS], "en")
    hand_out(table, "Unwanted", "another")
    roll(anne, "Wanted")
    settle(table)
    controls(table).disconnect()
    roll(anne, "Unwanted")
    settle(table)
    assert "Come at dusk" in discord.text and "Wanted" in discord.text and "Unwanted" not in discord.text


def test_a_handout_brings_its_own_pictures_and_not_those_of_its_secret(table, discord):
    connect(table)
    shown, hidden = upload(table.gm).id, upload(table.gm, plain_file("blue")).id
    hand_out(table, picture_reference(shown), secret=picture_reference(hidden))
    settle(table)
    assert [file for request in discord.posted for file in request.files] == [fetch(table.gm, shown)]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**a** __b__ ~~c~~ `d` ||e||", r"\*\*a\*\* \_\_b\_\_ \~\~c\~\~ \`d\` \|\|e\|\|"),
        ("@everyone <@&1> <#2>", "@\u200beveryone \\<@\u200b&1\\> \\<\\#2\\>"),
        ("[a](https://b.example) :skull:", r"\[a\](https\://b.example) \:skull:"),
        (" -# a\n> b \\", r"\-\# a \> b \\"),
        ("1. a", r"1\. a"),
        ("Épée : 2d6+3, c’est-à-dire 1.5", "Épée : 2d6+3, c’est-à-dire 1.5"),
    ],
)
def test_markdown_stays_text(typed, sent):
    assert escaped(typed) == sent


def test_names_are_escaped_and_long_texts_fit(table, discord):
    connect(table)
    roll(table.join("**@everyone**"), "||Clyde||", "100d6")
    hand_out(table, "😀" * 2500 + "<" * 9000)
    settle(table)
    assert "**\\*\\*@\u200beveryone\\*\\*** · \\|\\|Clyde\\|\\|" in discord.text
    assert discord.text.count("😀") == 2500 and discord.text.endswith("(The rest is in Tablée.)")


def test_play_goes_on_while_discord_hangs_and_what_piled_up_goes_together(table, anne, discord):
    connect(table)
    discord.answering.clear()
    discord.asked.clear()
    roll(anne, "Roll 0")
    assert discord.asked.wait(30)
    for n in range(1, 5):
        roll(anne, f"Roll {n}")
    hand_out(table, "Shown by mistake")
    table.gm.do(ShowNote(id="letter", shown=False))
    discord.answering.set()
    settle(table)
    assert len(discord.posted) == 3 and "mistake" not in discord.text
    assert [line[-1] for line in discord.text.splitlines() if "Roll" in line] == list("01234")


@pytest.mark.parametrize(
    "reply",
    [
        (429, {"retry_after": 0.2, "global": False}, {}),
        (429, {"retry_after": 0.2, "global": True}, {}),
        (429, "<html>", {"Retry-After": "0.2"}),
        (200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.2"}),
    ],
)
def test_the_next_request_waits_as_long_as_discord_asks(table, anne, discord, reply):
    discord.replies.append(reply)
    connect(table)
    roll(anne)
    assert settle(table) is Outcome.POSTED and len(discord.posted) == 2
    assert discord.requests[1].at - discord.requests[0].at >= 0.2


def test_a_webhook_that_is_gone_is_never_asked_again(table, anne, discord):
    discord.replies.append((404, {"code": 10015}, {}))
    assert connect(table) is Outcome.GONE
    table.restart()
    assert settle(table) is Outcome.GONE
    roll(anne)
    with pytest.raises(Refusal):
        controls(table).send_test()
    assert settle(table) is Outcome.GONE and len(discord.requests) == 1
    assert connect(table, ADDRESS + "2") is Outcome.POSTED


@pytest.mark.parametrize("status", [401, 403])
def test_after_a_refusal_only_the_gm_can_try_again_and_not_too_often(table, anne, discord, status):
    discord.replies.append((status, {}, {}))
    assert connect(table) is Outcome.FORBIDDEN
    roll(anne)
    assert settle(table) is Outcome.FORBIDDEN and len(discord.requests) == 1
    with pytest.raises(Refusal, match="too many"):
        for _ in range(20):
            controls(table).send_test()
    assert settle(table) is Outcome.POSTED


def test_an_outage_is_retried_a_few_times_and_the_gm_alone_is_told(table, anne, discord):
    discord.replies.append((502, "<html>", {}))
    assert connect(table) is Outcome.POSTED
    discord.replies.extend([(503, {}, {})] * 3)
    versions = table.gm.view.version, anne.view.version
    controls(table).send_test()
    assert settle(table) is Outcome.UNREACHABLE and len(discord.requests) == 5
    assert table.gm.view.version > versions[0] and anne.view.version == versions[1]


def test_a_post_that_got_no_answer_is_not_sent_twice(table, discord, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUTS", (5, 0.01))
    discord.answering.clear()
    assert connect(table) is Outcome.UNANSWERED
    assert discord.asked.wait(30) and len(discord.requests) == 1


def test_a_redirect_is_not_followed(table, discord):
    discord.replies.append((307, {}, {"Location": f"{discord.origin}/api/webhooks/1/elsewhere"}))
    assert connect(table) is Outcome.REJECTED and len(discord.requests) == 1


@pytest.mark.parametrize("query", ["", f"?thread_id={THREAD}"])
def test_a_forum_gets_one_thread(table, anne, discord, query):
    discord.is_forum = True
    assert connect(table, ADDRESS + query) is Outcome.POSTED
    roll(anne)
    settle(table)
    assert [one.payload.get("thread_name") for one in discord.posted] == [
        None if query else "The Marches",
        None,
    ]
    assert discord.posted[1].query["thread_id"] == THREAD


def test_the_recap_is_posted_once_when_the_evening_is_over(table, anne, discord, monkeypatch):
    connect(table, subjects=[Subject.RECAP])
    roll(anne)
    anne.do(WriteNote(text="We owe the miller"))
    for hours, recaps in ((3, 0), (5, 1), (30, 1)):
        monkeypatch.setattr(relay, "now", lambda hours=hours: now() + timedelta(hours=hours))
        relay_of(table.gate).add_due_recaps()
        settle(table)
        assert discord.text.count("We owe the miller") == recaps
        table.restart()


def test_the_address_is_kept_from_exports_views_the_journal_and_logs(table, anne, discord, caplog):
    caplog.set_level(logging.DEBUG)
    connect(table)
    discord.replies.extend([(None, None, None)] * 3)
    roll(anne)
    assert settle(table) is Outcome.UNREACHABLE
    seen = [
        gzip.decompress(export_campaign(table.gate, table.gm.key)).decode(),
        table.gm.everything_seen(),
        repr((controls(table).view(), table.gate.store.database.select("journal"))),
        caplog.text,
    ]
    assert not any(TOKEN in text for text in seen)
    with pytest.raises(Refusal, match="cannot do that"):
        DiscordControls(table.gate, anne.key)
