"""Turns what happened into messages. It reads the campaign as the shared screen does, and no more."""

from collections.abc import Iterator, Sequence
from datetime import timedelta, timezone
from itertools import groupby
from typing import NamedTuple

from rules.engine.facts import RollReport
from tablee.campaign.gate import Gate
from tablee.campaign.views.journal import entry_views, visible_facts
from tablee.campaign.views.journal_reader import JournalReader
from tablee.campaign.views.notes import public_handout
from tablee.records.campaign import Seat
from tablee.records.journal import Entry, Evening
from tablee.records.state import State
from tablee.server.discord.webhook import Message
from tablee.server.discord.wording import entry_lines, handout_texts, packed, plain_lines, recap_lines
from tablee.store.discord_channels import Channel, Subject
from tablee.text.translator import translator_for
from tablee.transfer.journal import worded_recap

MOST_PICTURES = 10
PICTURE_LIMIT = 10 * 10**6
"""In bytes: what Discord takes from a server with no boost."""

SHARED_SCREEN = Seat(id="", name="Discord", is_display=True)


class Post(NamedTuple):
    subject: Subject | None
    """None for a test."""
    about: Entry | Evening | None = None


def post_of(entry: Entry, state: State) -> Post | None:
    if any(isinstance(fact, RollReport) for fact in visible_facts(entry, SHARED_SCREEN)):
        return Post(Subject.ROLLS, entry)
    return Post(Subject.HANDOUTS, entry) if public_handout(entry, state) else None


def last_evening(gate: Gate, campaign: str) -> Evening | None:
    """The last one in which the table saw dice."""
    return next((one for one in gate.store.journal(campaign).evenings(SHARED_SCREEN) if one.has_dice), None)


def messages_for(gate: Gate, channel: Channel, posts: Sequence[Post]) -> Iterator[Message]:
    """Rolls that follow one another share a message. A handout that was taken back meanwhile is left out."""
    campaign, words = channel.campaign_id, translator_for(channel.language, daggers=False)
    for subject, group in groupby(posts, lambda post: post.subject):
        snapshot, about = gate.snapshot(campaign), [post.about for post in group]
        state, entries = snapshot.state, [one for one in about if isinstance(one, Entry)]
        if subject is None:
            yield from map(Message, packed(plain_lines(words("discord.hello", name=state.campaign.name))))
        elif subject is Subject.ROLLS:
            views = (view for entry in entries for view in entry_views([entry], SHARED_SCREEN, state))
            yield from map(Message, packed(line for view in views for line in entry_lines(view, words)))
        elif subject is Subject.HANDOUTS:
            for note in filter(
                None, (public_handout(entry, gate.snapshot(campaign).state) for entry in entries)
            ):
                yield from map(Message, handout_texts(note, words))
                pictures = filter(
                    None, map(gate.store.pictures(campaign).content, note.pictures[:MOST_PICTURES])
                )
                yield from (Message(picture=one) for one in pictures if len(one) <= PICTURE_LIMIT)
        else:
            reader = JournalReader(gate.store.journal(campaign), state, snapshot.recent, SHARED_SCREEN)
            zone = timezone(timedelta(minutes=channel.utc_offset))
            for evening in about:
                if isinstance(evening, Evening) and (recap := reader.recap(evening)):
                    worded = worded_recap(recap, state.campaign.name, evening.start, words, zone)
                    yield from map(Message, packed(recap_lines(worded)))
