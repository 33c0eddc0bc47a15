"""Every text that the source asks for exists in both languages, with the same blanks."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from tablee.text.catalogue import LANGUAGES, catalogue

ROOT = Path(__file__).parents[2]
SOURCES = {
    path: ast.parse(path.read_text(encoding="utf-8"))
    for folder in ("rules", "tablee", "pages")
    for path in sorted((ROOT / folder).rglob("*.py"))
}


def blanks(entry):
    forms = [entry] if isinstance(entry, str) else entry.values()
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def calls(*names):
    for path, tree in SOURCES.items():
        for node in ast.walk(tree):
            if (
                isinstance(node, ast.Call)
                and isinstance(node.func, ast.Name)
                and node.func.id in names
                and node.args
            ):
                yield path.relative_to(ROOT), node


def patterns(node):
    """The keys that an expression can give. A computed part stands for any word."""
    match node:
        case ast.Constant(value=str(key)):
            yield re.escape(key)
        case ast.IfExp():
            yield from patterns(node.body)
            yield from patterns(node.orelse)
        case ast.JoinedStr():
            yield "".join(
                re.escape(part.value) if isinstance(part, ast.Constant) else ".+" for part in node.values
            )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_in_the_source_has_a_text_whose_blanks_are_given(language):
    texts, problems = catalogue(language), []
    for path, call in calls("msg", "t", "words"):
        given = {keyword.arg for keyword in call.keywords}
        for pattern in patterns(call.args[0]):
            found = [key for key in texts if re.fullmatch(pattern, key)]
            if not found:
                problems.append(f"{pattern.replace(chr(92), '')} {sorted(map(str, given))} ({path.name})")
            elif ".+" not in pattern and None not in given and not blanks(texts[found[0]]) <= given:
                problems.append(f"{found[0]} needs {blanks(texts[found[0]]) - given} ({path.name})")
    assert not problems, "\n".join(sorted(set(problems)))


def test_the_languages_have_the_same_texts_with_the_same_blanks():
    french, english = (
        {
            key: blanks(entry) - {"count"}
            for key, entry in catalogue(language).items()
            if not key.startswith("refusal.")
        }
        for language in ("fr", "en")
    )
    assert french == english


def test_every_refusal_has_its_french():
    french, problems = catalogue("fr"), []
    for path, call in calls("Refusal"):
        key, given = f"refusal.{ast.literal_eval(call.args[0])}", {keyword.arg for keyword in call.keywords}
        if key not in french or (None not in given and not blanks(french[key]) <= given):
            problems.append(f"{key} {sorted(map(str, given))} ({path.name})")
    assert not problems, "\n".join(sorted(set(problems)))


@pytest.mark.parametrize(
    ("ambiguous", "allowed"),
    [
        (r"\} tours?\b|\btours? \{|\btours\b(?<!ses tours)", ()),
        (r"\{(count|margin)(:\+)?\} (points?|pts?)(?! (de |d’))\b", ()),
        (r"\btables? (de départ|«|supprimée)|(nouvelle|une|les) tables?\b(?! a besoin)", ("frame.no_seat",)),
    ],
    ids=["a round is no tour", "points say of what", "a random table is a tirage"],
)
def test_a_french_word_has_one_meaning(ambiguous, allowed):
    found = {
        key
        for key, entry in catalogue("fr").items()
        for form in ([entry] if isinstance(entry, str) else entry.values())
        if re.search(ambiguous, form, re.IGNORECASE)
    }
    assert found == set(allowed)


def test_a_french_quotation_mark_is_never_left_alone_on_a_line():
    entries = catalogue("fr").items()
    forms = ((key, one if isinstance(one, str) else " ".join(one.values())) for key, one in entries)
    assert [key for key, text in forms if "« " in text or " »" in text] == []
