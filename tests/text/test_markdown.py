import re
from html.parser import HTMLParser

import pytest
from markupsafe import Markup, escape

from tablee.records.notes import TEXT_LIMIT
from tablee.text.markdown import Embeds, markdown_html, readable_text


class Marked(Embeds):
    def link(self, target, label):
        return Markup("⟦{}→{}⟧").format(label, target)

    def dice(self, expression):
        return Markup("⟨{}⟩").format(expression)


def html(text):
    return str(markdown_html(text, Marked()))


def rows(text):
    return [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in html(text).split("<tr>")[1:]]


def elements(text):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(html(text))
    return found


def test_headings_lists_and_line_breaks():
    names = [name for name, _ in elements("##\u00a0Rumours\n- one\n- **two**\n\n1. three\n\nfirst\nsecond")]
    assert names == ["div", "h2", "ul", "li", "li", "strong", "ol", "li", "p", "br"]


@pytest.mark.parametrize(
    "pasted",
    [
        "| Roll | Foe |\n|---|---|\n| 1 | Wolf |",
        "Roll | Foe\n--- | ---\n1 | Wolf",
        "| Roll | Foe |\n|---|\n| 1 | Wolf |",
        "| Roll | Foe |\n|:—:|—|\n| 1 | Wolf |",
        "| Roll | Foe |\n| 1 | Wolf |",
        "    | Roll | Foe |\n    |---|---|\n    | 1 | Wolf |",
        "| Roll | Foe |\r\n\r\n|---|---|\r\n\r\n| 1 | Wolf |",
        "By night:\n| Roll | Foe |\n|---|---|\n| 1 | Wolf |\nThen they flee.",
        "Roll\tFoe\n1\tWolf",
        "By night:\nRoll\tFoe\n1\tWolf\nThen they flee.",
        "> | Roll | Foe |\n> |---|---|\n> | 1 | Wolf |",
        "- By night\n  | Roll | Foe |\n  |---|---|\n  | 1 | Wolf |",
    ],
)
def test_a_table_is_read_however_it_was_pasted(pasted):
    assert rows(pasted) == [["Roll", "Foe"], ["1", "Wolf"]]
    assert ("Then they flee." in html(pasted)) == ("flee" in pasted)


def test_a_table_loses_no_cell():
    assert rows("| a |\n|---|\n| [[Orso|him]] | x \\| y |") == [["a"], ["⟦him→Orso⟧", "x | y"]]
    assert rows("\tDay\nRain\t2") == [["", "Day"], ["Rain", "2"]]
    assert rows("#\tFoe\n1\tWolf") == [["#", "Foe"], ["1", "Wolf"]]


@pytest.mark.parametrize(
    "text", ["a | b\nc | d", "1.\tOne\n2.\tTwo", "\tOne\n\tTwo", "a | b\n---", "```\na\tb\nc\td\n```", "|\n|"]
)
def test_other_text_is_no_table(text):
    assert not rows(text)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Take 2d6+1, then (d20) or 1D8 + 1d4 − 2.", ["2d6+1", "d20", "1D8 + 1d4 − 2"]),
        ("**4d6kh3**, 3d6! and d% or 4dF", ["4d6kh3", "3d6!", "d%", "4dF"]),
        ("2d6*10 or 3d6*10 coins", ["2d6*10", "3d6*10"]),
        ("`6x4d6kh3`, [[1d20+5]] and `dice: 1d4`", ["6x4d6kh3", "1d20+5", "1d4"]),
        ("1d4+1/level, 1d6/1d8, 2d6 + 10% and 1d6+2nd", ["1d4+1", "1d6", "1d8", "2d6", "1d6"]),
        ("R2D2, a 3d map, 1d0, 5000d6, `12`, [2d6](https://a.example) and [[D6 rumours]]", []),
    ],
)
def test_dice_are_found_in_running_text(text, dice):
    assert re.findall("⟨(.*?)⟩", html(text)) == dice


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <style>*{}</style>",
        "[a](javascript:alert(1)) [b](JaVaScRiPt&#58;x) [c](data:text/html,x) <javascript:x> [d](//a.test)",
        "![a](data:image/png;base64,AAAA) ![b](/api/x) ![<b>](picture:1) [e](vbscript:x) [f](/?seat=1)",
        '[[<b onclick="x">|<i>]]\n\n| <u> |\n|---|\n\n[g]: javascript:x\n\n[g]',
    ],
)
def test_nothing_runs_or_loads(text):
    for name, attributes in elements(text):
        assert name in {"div", "p", "a", "table", "thead", "tbody", "tr", "th"}
        assert attributes.keys() <= {"class"}


def test_a_picture_on_another_host_is_a_link_to_it():
    *_, (name, attributes) = elements('![The keep](https://a.example/k.png?"x)')
    assert (name, attributes["href"]) == ("a", "https://a.example/k.png?%22x")
    assert "noreferrer" in attributes["rel"]


def test_the_readable_text_keeps_only_what_a_reader_sees():
    text = "# Ferry\n**Ask** [[The traitor|the ferryman]] ![](picture:1)\n|a|b|\n|---|---|\n2d6*10"
    assert readable_text(text).split() == ["Ferry", "Ask", "the", "ferryman", "a", "b", "2d6*10"]


@pytest.mark.parametrize("unit", ["[", "![", "[a](", "**a*", "\n", "- a\n", "a\tb\n", "1d6 ", "<"])
def test_a_text_of_marks_alone_is_shown_as_it_was_typed(unit):
    text = unit * (TEXT_LIMIT // len(unit))
    assert html(text) == f'<p class="written">{escape(text)}</p>'


def test_a_reference_cannot_multiply_a_long_address():
    text = f"[a]: https://a.example/{'x' * 10_000}\n\n{'[a] ' * 1000}"
    assert len(html(text)) < 2 * len(text)


def test_the_longest_play_aid_is_formatted():
    part = (
        "## Rumours\n\nThe **old** ferryman, [[Orso]], asks 2d6+1 coins. He knows the marsh well, and "
        "tells of the lights seen there by night.\n\n- A lantern, half-buried\n- Tracks going east\n\n"
        "| d6 | Foe | Number |\n|---|---|---|\n| 1-2 | Grey wolves | 1d4 |\n| 3-6 | Bandits | a few |\n\n"
    )
    assert html(part * (times := TEXT_LIMIT // len(part))).count("<table>") == times
