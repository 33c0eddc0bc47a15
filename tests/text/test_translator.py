from fractions import Fraction

import pytest

from rules.core.phrase import CharacterRef, msg
from tablee.text.translator import MissingText, language_for, translator_for


@pytest.mark.parametrize(
    ("chance", "english"),
    [(0, "0%"), (1, "100%"), (Fraction(1, 10**30), "< 0.1%"), (1 - Fraction(1, 10**30), "> 99.9%"),
     (0.004, "0.4%"), (0.996, "99.6%"), (Fraction(21, 32), "66%")],
)  # fmt: skip
def test_a_chance_is_never_nothing_or_certain_unless_it_is(chance, english):
    assert translator_for("en").chance(chance) == english


def test_plurals_lists_and_numbers_follow_the_language():
    who = CharacterRef(id="1", name="{count}"), CharacterRef(id="2", name="B")
    assert translator_for("fr").of(msg("fight.arrive", count=2, who=who)) == "{count} et B entrent en scène."
    assert [translator_for(language)("recap.rounds", count=-1.5) for language in ("fr", "en")] == [
        "−1,5 round",
        "−1.5 rounds",
    ]


def test_a_missing_text_fails_a_test():
    with pytest.raises(MissingText):
        translator_for("fr").of(msg("no.such.text"))


def test_the_browser_chooses_the_language():
    assert [language_for(locale) for locale in ("fr-CA", "FR", "de-DE", None)] == ["fr", "fr", "en", "en"]


@pytest.mark.parametrize(
    ("name", "french"), [("Orsin", "d’Orsin"), ("Éloi", "d’Éloi"), ("Sylve", "de Sylve")]
)
def test_french_elides_before_a_vowel(name, french):
    assert translator_for("fr")("aossyale.dying.too_late", who=name) == f"Le temps {french} est écoulé."


@pytest.mark.parametrize("value", [-0.04, -0.0, 0.0])
def test_a_number_that_rounds_to_zero_is_not_negative(value):
    assert (translator_for("en").number(value), translator_for("en")("luck.ahead", count=value)) == (
        "0",
        "+0 successes",
    )


def test_someone_takes_a_capital_only_where_a_sentence_begins():
    french, someone = translator_for("fr"), msg("ask.someone")
    assert french("ask.death.prompt", who=someone, cause=someone).startswith("Quelqu’un")
    assert french("ask.roll", who=someone) == "À quelqu’un de lancer"
    assert french("ask.death.prompt", who=CharacterRef(id="1", name="k9"), cause="").startswith("k9")
