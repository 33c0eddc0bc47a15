"""Reads stat blocks pasted from a book or a site: where each begins, its name, and its scores."""

import re
from collections.abc import Sequence

from rules.core.phrase import msg
from rules.core.typed_text import NAME_LIMIT
from rules.dice.parameters import quoted
from tablee.transfer.bestiary.attacks import ATTACK_WORDS, DAMAGE_WORDS, first_attack, weapon_in
from tablee.transfer.bestiary.columns import ARMOUR, HEALTH, FoeColumns
from tablee.transfer.bestiary.creatures import (
    HIT_DICE,
    OTHER_ARMOUR_CLASSES,
    SCORES,
    Creature,
    as_spreadsheet,
)
from tablee.transfer.bestiary.other_rules import convert_scores
from tablee.transfer.bestiary.stat_lines import Line, Pair, lines_of, pairs_in
from tablee.transfer.spreadsheets.cells import normalized
from tablee.transfer.spreadsheets.column_matching import NAME, NOTES, UNUSED
from tablee.transfer.spreadsheets.reader import Spreadsheet
from tablee.transfer.spreadsheets.rows import too_many_rows

_MOST_LINES = 100_000
_OTHER_LABELS = OTHER_ARMOUR_CLASSES | frozenset(
    re.findall(
        r"\w+", "mv move movement dp vd speed vitesse ml morale moral thac0 tac0 xp px nc lv at att atk"
    )
)
"""These show that a line holds scores, but stay in the notes."""

_SCORES_TITLE = re.compile(
    r"(?i)(?:abilit(?:y scores|ies)|attribut\w*|stats?|statisti\w+|carac\w*|scores|profil)\W*"
)
_ACTIONS = re.compile(r"(?i)(?:actions?|attacks|attaques)\W*")
_SECTION = re.compile(
    r"(?i)(?:(?:bonus |legendary |lair )?(?:r[eé])?actions?(?: bonus| légendaires| de repaire)?"
    r"|traits?|attacks|attaques"
    r"|capacités(?: spéciales)?|special abilities|defense|offense|statistics|description)\W*"
)
_TRAIT = re.compile(
    r"(?i)(?:speed|vitesse|senses|sens|languages?|langues?|skills|compétences|saving throws|saves?"
    r"|jets de sauvegarde|challenge|puissance|facteur de puissance|dangerosité|cr|fp"
    r"|(?:damage |condition )?(?:immunit|r[eé]sistanc|vuln[eé]rabilit)\w+"
    r"|gear|équipement|alignment|alignement|treasure|trésor|habitat|source)\b"
)
_SIZE_AND_TYPE = re.compile(
    r"(?:[A-Z]{1,2} )?(?i:(?:tiny|small|medium|large|huge|gargantuan)\b"
    r"(?:.*,| (?:aberration|beast|celestial|construct|fey|fiend|humanoid|monstrosity|undead)\b)"
    r"|[^.]{0,60}\b(?:taille (?:TP|P|M|G|TG|Gig|\w+,)|(?:petite|grande) taille,)(?!\w))"
)
_AFTER_NAME = re.compile(
    r"(?i)(?: \(\d[\dd+-]*\)| \(?(?:CR|FP|NC|creature|créature) -?[\d/]+\)?|[ :(\[.,;-])+$"
)
_IN_A_SENTENCE = re.compile(
    r"\w{3}\. | ?: |[-+]\d|\dd\d|(?<!qui)(?<!who)(?<!that) (?:is|are|can|has|have|sont|peut|possède|a une?)\b"
)
_NAME_END = re.compile(r" ?[:;(\[]|[.,] | - ")
_WORDED = re.compile(r"(?P<label>[^:=\d]{1,30}?) ?[:=] ?(?P<value>\S.*)")
_ATTACK_LABEL = re.compile(rf"(?i){ATTACK_WORDS}|{DAMAGE_WORDS}")
_UNKNOWN_SCORES = re.compile(r"(?:[A-ZÉ]{2,4}(?: ?:)? (?:[-+]?\d+|-)[,;]? )+")
_RANK = re.compile(r"\d{1,3}[.)] ")
_HEALTH_IN_BRACKETS = re.compile(r"(?i)\((\d+) ?(hp|pv)\)")
_MODIFIER_FIRST = re.compile(r"^([-+]\d) ?\((\d+)\)$")
_MODIFIERS = re.compile(r"(?<=\d) ([-+]\d+)(?: [-+]\d+)?$")
_FRENCH = re.compile(r"(?i)\b(?:pv|points de vie|nom)\b")
_SEPARATORS = " ,;.-•·/"


def read_stat_blocks(text: str, columns: FoeColumns, most: int) -> Spreadsheet | None:
    """None if the text holds no score."""
    if text.count("\n") > _MOST_LINES:
        return None
    reader = _Reader(columns, most, "Nom" if _FRENCH.search(text) else "Name")
    for line in lines_of(text, reader.labels, columns.headers.keys()):
        reader.read(line)
    reader.end_paragraph()
    creatures = reader.creatures
    if not any(one.is_fighter or len(one.values) > 2 for one in creatures):
        return None
    creatures[-1].notes += [line.text for line in reader.prose]
    for creature in creatures:
        actions = next((n for n, line in enumerate(creature.notes) if _ACTIONS.fullmatch(line)), 0)
        attack = first_attack(" ".join(creature.notes[actions:]))
        weapons = (one for line in creature.notes if (one := weapon_in(line)).damage)
        creature.add_attack(attack if attack.damage else next(weapons, attack)._replace(bonus=attack.bonus))
    skipped = [msg("imports.above_blocks", row=one.number, text=quoted(one.text)) for one in reader.title[:1]]
    return as_spreadsheet(creatures, [*skipped, *convert_scores(creatures)])


def _as_name(text: str) -> str:
    """The name that a line gives, or nothing if it reads as a sentence or as part of a block."""
    name = _AFTER_NAME.sub("", text) if len(text) <= NAME_LIMIT else ""
    name += ")" * (name.count("(") - name.count(")"))
    is_sentence = (text.endswith(".") and len(text.split()) > 1) or _IN_A_SENTENCE.search(name)
    is_part = _SECTION.fullmatch(name) or _SCORES_TITLE.fullmatch(name) or _SIZE_AND_TYPE.match(name)
    is_trait = _TRAIT.match(name) and not name.istitle()
    return "" if is_sentence or is_part or is_trait or not re.search(r"[^\W\d]", name) else name


def _score_first(value: str) -> str:
    """`14 +2 +2` and `+2 (14)` both become `14 (+2)`."""
    return _MODIFIER_FIRST.sub(r"\2 (\1)", _MODIFIERS.sub(r" (\1)", value))


def _name_line(prose: Sequence[Line], *, is_first: bool) -> int | None:
    """Which of the lines above some scores names their creature."""
    for at in reversed(range(1, len(prose))):
        if _SIZE_AND_TYPE.match(prose[at].text) and _as_name(prose[at - 1].text):
            return at - 1
    names = [at for at, line in enumerate(prose) if _as_name(line.text)]
    if headings := [at for at in names if prose[at].is_heading]:
        return headings[-1]
    # The last line of a wrapped sentence is short too, but has no capital.
    names = [at for at in names if not prose[at].text[0].islower() or prose[at].follows_blank]
    if starts := [at for at in names if prose[at].follows_blank and len(prose[at].text.split()) < 8]:
        return starts[-1]
    if names and is_first:
        return names[0]
    return next((at for at in reversed(names) if not _TRAIT.match(prose[at].text)), None)


class _Reader:
    """Prose waits until the scores under it show whether it ends one block or begins the next."""

    def __init__(self, columns: FoeColumns, most: int, name_header: str) -> None:
        self._columns, self._most, self._name_header = columns, most, name_header
        scores = {header for header, meaning in columns.headers.items() if meaning not in (NAME, NOTES)}
        self.labels = scores | SCORES | _OTHER_LABELS
        self.creatures: list[Creature] = []
        self.title: list[Line] = []
        self.prose: list[Line] = []
        self._scores: list[tuple[Line, list[Pair]]] = []
        self._has_actions = False

    def read(self, line: Line) -> None:
        if (rank := _RANK.match(line.text)) and self._name_before(line, self._pairs(line.text), rank.end()):
            line = line._replace(text=line.text[rank.end() :])
        pairs = [] if line.is_nested else self._pairs(line.text)
        before = _UNKNOWN_SCORES.sub("", line.text[: pairs[0].start]) if pairs else ""
        if pairs and (not before.strip(f"{_SEPARATORS}(#") or _SCORES_TITLE.fullmatch(before)):
            if self._columns.meaning_of(pairs[0].label) == NAME:
                self.end_paragraph()
                self._begin(line, pairs[0].value.strip('"'), len(self.prose))
                return
            earlier = [one for _, some in self._scores for one in some] if line.follows_blank else []
            if HEALTH in (self._columns.meaning_of(one.label) for one in earlier):
                self.end_paragraph()
            self._scores.append((line, pairs))
            return
        self.end_paragraph()
        if name := self._name_before(line, pairs):
            self._begin(line, name, len(self.prose))
            self._take(line, pairs, skip=len(name))
        else:
            self.prose.append(line)
            self._has_actions |= _SECTION.fullmatch(line.text) is not None and "ction" in line.text.lower()

    def _pairs(self, text: str) -> list[Pair]:
        """An attack in words is left to `first_attack`."""
        pairs = [
            one
            for one in pairs_in(text, self.labels)
            if not _ATTACK_LABEL.fullmatch(one.label)
            or normalized(one.label) in _OTHER_LABELS
            or not (
                re.match(r" ?[×(]| [^\W\d]+\b(?! ?:? ?[-+]?\d)", text[one.end :])
                or re.search(r"^\d+-|\(", one.value)
            )
        ]
        if (not pairs or pairs[0].start) and (found := _WORDED.fullmatch(text)):
            label = found["label"]
            meaning = self._columns.meaning_of(label)
            if meaning != UNUSED and not _ATTACK_LABEL.fullmatch(label) and not (meaning == NAME and pairs):
                return [Pair(label, found["value"], 0, len(text))]
        return pairs

    def _name_before(self, line: Line, pairs: Sequence[Pair], start: int = 0) -> str:
        """The name of a block on one line, such as `Orc: AC 6, HD 1, hp 4`."""
        labels = [normalized(one.label) for one in pairs]
        is_fighter = any(
            one in HIT_DICE or self._columns.meaning_of(one) in (HEALTH, ARMOUR) for one in labels
        )
        if not pairs or not (is_fighter or (pairs[1:] and all(one.value.isdigit() for one in pairs))):
            return ""
        before = line.text[start : pairs[0].start]
        if (found := _WORDED.match(before)) and self._columns.meaning_of(found["label"]) == NAME:
            return found["value"].strip(_SEPARATORS)
        name = _NAME_END.split(before, maxsplit=1)[0].strip()
        is_marked = before.rstrip().endswith((*":(-,;.",))
        is_alone = len(before.split()) < 8 and name == _AFTER_NAME.sub("", before) and not name[:1].islower()
        # An action may describe something that has an armour class of its own, such as a web.
        if self._has_actions and not (is_alone and pairs[1:] and (line.follows_blank or ":" in before)):
            return ""
        return _as_name(name) if (pairs[1:] and (is_marked or is_alone)) or (is_marked and is_alone) else ""

    def end_paragraph(self) -> None:
        """Gives the lines of scores that have just ended to the last creature, or to a new one."""
        scores, self._scores = self._scores, []
        if not scores:
            return
        if not self.creatures or self._begins_another(scores):
            at = _name_line(self.prose, is_first=not self.creatures)
            first = scores[0][0] if at is None else self.prose[at]
            self._begin(
                first, "" if at is None else _as_name(first.text), len(self.prose) if at is None else at
            )
            del self.prose[:1]
        self.creatures[-1].notes += [line.text for line in self.prose]
        self.prose = []
        for line, pairs in scores:
            self._take(line, [] if self._has_actions else pairs)

    def _begins_another(self, scores: Sequence[tuple[Line, list[Pair]]]) -> bool:
        last, at = self.creatures[-1], _name_line(self.prose, is_first=False)
        keys = {last.key(one.label) for _, pairs in scores for one in pairs}
        repeated = keys & last.values.keys()
        if at is None:
            return HEALTH in repeated and not self._has_actions and scores[0][0].follows_blank
        below = self.prose[at + 1 :]
        if self.prose[at].is_heading or (below and _SIZE_AND_TYPE.match(below[0].text)):
            return bool(repeated or keys & {HEALTH, ARMOUR})
        is_mid_sentence = below and not scores[0][0].follows_blank and below[-1].text[-1] not in ".!?»”"
        if self._has_actions:
            return not is_mid_sentence and bool(keys & {HEALTH, ARMOUR} or len(repeated) > 1)
        return bool(repeated & {HEALTH, ARMOUR} or len(repeated) > 1)

    def _begin(self, line: Line, name: str, earlier: int) -> None:
        """`earlier` is how many lines of the waiting prose come before this creature."""
        if len(self.creatures) == self._most:
            raise too_many_rows(self._most)
        if self.creatures:
            self.creatures[-1].notes += [one.text for one in self.prose[:earlier]]
        else:
            self.title = self.prose[:earlier]
        del self.prose[:earlier]
        self.creatures.append(Creature(line.number, self._columns))
        self.creatures[-1].add(self._name_header, name)
        self._has_actions = False

    def _take(self, line: Line, pairs: Sequence[Pair], skip: int = 0) -> None:
        """What the line says besides the scores goes in the notes."""
        creature, rest, at = self.creatures[-1], [], skip
        for pair in pairs:
            is_other = normalized(pair.label) in _OTHER_LABELS and creature.key(pair.label).startswith("?")
            if not is_other and creature.add(pair.label, _score_first(pair.value)):
                if normalized(pair.label) in HIT_DICE and (health := _HEALTH_IN_BRACKETS.search(pair.value)):
                    creature.add(health[2].upper(), health[1])
                rest.append(line.text[at : pair.start])
                at = pair.end
        parts = (part.strip(f"{_SEPARATORS}:") for part in (*rest, line.text[at:]))
        kept = ", ".join(
            part for part in parts if re.search(r"\w", part) and not _SCORES_TITLE.fullmatch(part)
        )
        if kept:
            creature.notes.append(kept if at else line.text)
