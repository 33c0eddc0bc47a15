"""The text of Discord messages. Everything goes through `escaped`, so what people typed stays text."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap

from rules.core.phrase import Text, msg
from rules.dice.throws import Die, Mark
from tablee.campaign.views.journal import EntryView, RollLine
from tablee.records.notes import CampaignNote
from tablee.text.markdown import readable_text
from tablee.text.translator import Translator
from tablee.transfer.journal import WordedRecap

CONTENT_LIMIT = 2000
HANDOUT_MESSAGES = 3
"""A longer handout is cut short, so that it does not flood the channel."""

_LINE_LIMIT = 900
"""Before escaping, which can double a line, as can the characters that Discord counts twice."""
_PART_LIMIT = 300
_MOST_DICE = 20
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]|:(?=[\w/])|^[-+]|(?<=\d)\.(?= )")


def escaped(line: str) -> str:
    # No mention pings in any case. The invisible space also keeps it from looking like one.
    return _MARKUP.sub(r"\\\g<0>", " ".join(line.split())).replace("@", "@\u200b")


def plain_lines(text: str) -> Iterator[str]:
    for line in text.splitlines():
        yield from map(escaped, wrap(line, _LINE_LIMIT) or [""])


def _short(text: str) -> str:
    return escaped(text if len(text) <= _PART_LIMIT else f"{text[:_PART_LIMIT]}…")


def packed(lines: Iterable[str]) -> list[str]:
    """As few messages as hold these lines."""
    messages = [""]
    for line in lines:
        if len(f"{messages[-1]}{line}".encode("utf-16-le")) // 2 > CONTENT_LIMIT:
            messages.append("")
        messages[-1] += f"{line}\n"
    return [message.strip() for message in messages if message.strip()]


def entry_lines(entry: EntryView, words: Translator) -> Iterator[str]:
    """Its rolls, and what came of them."""
    for line in entry.lines:
        if isinstance(line, RollLine):
            yield from _roll_lines(line, entry.author, words)
        else:
            yield from plain_lines(words.of(line.phrase))


def _roll_lines(roll: RollLine, author: str, words: Translator) -> Iterator[str]:
    def short(*texts: Text, between: str = " ") -> str:
        return _short(between.join(map(words.of, texts)))

    goal = [roll.goal_text] if roll.goal_text else []
    yield f"🎲 **{short(roll.who or author)}** · {short(roll.title, *goal)}"
    dice = ", ".join(_die(die, words) for die in roll.dice)
    if len(roll.dice) > _MOST_DICE or len(dice) > _PART_LIMIT:
        dice = short(msg("roll.heap", count=len(roll.dice)))
    remarks = [*roll.outcome(words), *([msg("roll.real_dice")] if roll.real else [])]
    result = f"({dice}) → " * bool(dice) + f"**{words.number(roll.value)}**"
    yield " · ".join(filter(None, [result, short(*remarks, between=" · ")]))


def _die(die: Die, words: Translator) -> str:
    faces = "+".join(map(words.number, die.shown))
    return f"~~{faces}~~" if die.mark is Mark.DROPPED else faces


def handout_texts(note: CampaignNote, words: Translator) -> list[str]:
    text = readable_text(note.text) if note.markdown else note.text
    texts = packed([f"📜 **{_short(note.title)}**", *plain_lines(text)])
    return texts[:HANDOUT_MESSAGES] + [escaped(words("discord.more"))] * (len(texts) > HANDOUT_MESSAGES)


def recap_lines(recap: WordedRecap) -> Iterator[str]:
    yield f"📖 **{_short(recap.title)}**"
    yield _short(recap.days)
    for heading, points in recap.sections.items():
        yield f"\n**{_short(heading)}**"
        for point in points:
            yield from plain_lines(f"• {point}")
