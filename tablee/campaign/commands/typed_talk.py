"""Reads a line of the talk box: words, or a command as it is spelt in Roll20."""

import re

from rules.core.refusal import Refusal
from rules.core.typed_text import NAME_LIMIT, check_characters
from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.talk import GM, TABLE, Say
from tablee.campaign.commands.typed_rolls import TypedRoll
from tablee.campaign.views.campaign import CampaignView
from tablee.records.campaign import Shortcut
from tablee.text.names import leading_words, name_key, nearest_name

ROLLS = "r", "roll", "jet"
SECRET_ROLLS = "gr", "gmroll", "gmr", "sr"
WHISPERS = "w", "whisper", "msg"
_ACTS = "me", "em", "emote"
_SAYINGS = "ooc", "o", "say"
_GM_NAMES = "GM", "MJ", "DM"

# A backslash is a slip for a slash, and must not make a whisper public.
_COMMAND = re.compile(r"[/\\]\s*(?P<word>[^\W\d_]+)\s*(?P<rest>.*)", re.S)
_QUOTED = re.compile(r"[\"“«]\s*(?P<name>[^\"”»]+?)\s*[\"”»]")


def read_line(line: str, to: str, view: CampaignView, actor: str | None, rewrite: str = "") -> Say | Play:
    """`to` is the recipient chosen beside the box, and `actor` the character whose scores `@` reads."""
    word, rest = _split(line)
    if word in WHISPERS:
        to, rest = _recipient(rest, view)
        if not rest:
            raise Refusal("empty_whisper", "Write the message after the name.")
        return (
            read_line(rest, to, view, actor, rewrite)
            if _split(rest)[0] not in WHISPERS
            else Say(text=rest, to=to)
        )
    if word in (*ROLLS, *SECRET_ROLLS):
        return TypedRoll(rest, view, actor).play(secret=_is_secret(word, to, view), rewrite=rewrite)
    if word and word not in (*_ACTS, *_SAYINGS):
        message = "'/{word}' is not a command. Use /r to roll, /gr to roll for the GM, /w to whisper, or /me."
        raise Refusal("unknown_command", message, word=word[:NAME_LIMIT])
    if not rest:
        raise Refusal("empty_message", "Write something to say.")
    return Say(text=rest, to=to, acted=word in _ACTS)


def read_favourite(line: str, to: str, view: CampaignView, actor: str | None) -> Shortcut:
    """A roll to keep as a button, named by its comment. Its scores are read anew at each tap."""
    word, rest = _split(line)
    if word not in (*ROLLS, *SECRET_ROLLS):
        raise Refusal("not_a_roll", "Only a roll can be kept as a button, such as '/r 2d6+3 # Sword'.")
    rest = " ".join(rest.split())
    comment = TypedRoll(rest, view, actor).comment
    dice = rest.removesuffix(comment).rstrip(" #")
    return Shortcut(name=(comment or rest)[:NAME_LIMIT], expression=dice, secret=_is_secret(word, to, view))


def _split(line: str) -> tuple[str, str]:
    """The command in lower case, if there is one, and what follows it."""
    line = check_characters(line).strip()
    command = _COMMAND.fullmatch(line)
    return (command["word"].lower(), command["rest"]) if command else ("", line)


def _is_secret(word: str, to: str, view: CampaignView) -> bool:
    if word in SECRET_ROLLS or to in (GM, *(seat.id for seat in view.seats if seat.is_gm)):
        return True
    if to != TABLE:
        message = "A roll is for the whole table or for the GM. Choose one of them, or type /gr."
        raise Refusal("whispered_roll", message)
    return False


def _recipient(text: str, view: CampaignView) -> tuple[str, str]:
    """Who is named at the start of the text, and the rest of it. No guess is made between two people."""
    names = _names(view)
    quoted = _QUOTED.match(text)
    for start in [quoted[0]] if quoted else leading_words(text, NAME_LIMIT // 2):
        key = name_key(quoted["name"] if quoted else start)
        # A word with no letters, such as a smiley, belongs to the message.
        if not quoted and key != name_key(start.split()[-1]) and key == name_key(start.rsplit(None, 1)[0]):
            continue
        for rank in names:
            seats = {seat for name, seat in rank if name_key(name) == key}
            if len(seats) > 1:
                message = "Several people answer to '{name}'. Choose one in the list beside the box."
                raise Refusal("unclear_recipient", message, name=start)
            if seats:
                return seats.pop(), text[len(start) :].strip()
    typed = (quoted["name"] if quoted else next(leading_words(text, 1), ""))[:NAME_LIMIT]
    if not typed:
        raise Refusal("no_recipient", "Write a name after /w, and then the message.")
    nearest = nearest_name(typed, (name for name, _ in names[0] + names[1]))
    message = "Nobody here is called '{name}', so nothing was sent. Did you mean {nearest}?"
    raise Refusal("unknown_recipient", message, name=typed, nearest=nearest)


def _names(view: CampaignView) -> list[list[tuple[str, str]]]:
    """Names with their seats, in order of precedence: people, their heroes, and the first word of either."""
    people = [(seat.name, GM if seat.is_gm else seat.id) for seat in view.seats]
    seats = dict(people)
    heroes = [(hero.name, seats[hero.player] if hero.player else GM) for hero in view.heroes]
    first_words = [(name.split()[0], seat) for name, seat in people + heroes]
    return [[*((name, GM) for name in _GM_NAMES), *people], heroes, first_words]
