import re
from pathlib import Path

import pytest

import tablee

SHEETS = sorted(Path(tablee.__file__).parent.rglob("*.css"))


def restyles_everything(selectors):
    """Whether a `:has()` is followed by a subject with no class, tag or attribute."""
    flat = selectors.replace(":is(", ".is(").replace(":has(", "!(")
    while "(" in flat:
        flat = re.sub(r"\(([^()]*)\)", lambda inner: "!" * ("!" in inner[1]), flat)
    return any(re.search(r"!.*[ >~+][*:][^ .]*$", one.strip()) for one in flat.split(","))


@pytest.mark.parametrize(
    ("selectors", "is_slow"),
    [
        (".a:has(.b) > :first-child", True),
        (".c, body:has(> #a) > :not(#a)", True),
        (".a:not(:has(.b)) *", True),
        (".a > :has(> .b, .c)", False),
        (".a:has(.b) :is(.c, .d), .e > *", False),
    ],
)
def test_a_slow_rule_is_told_from_a_quick_one(selectors, is_slow):
    assert restyles_everything(selectors) == is_slow


def test_no_rule_makes_the_browser_restyle_the_whole_page_at_each_redraw():
    css = re.sub(r"(?s)/\*.*?\*/", "", "".join(sheet.read_text(encoding="utf-8") for sheet in SHEETS))
    rules = [one for one in re.findall(r"([^{};]+)\{", css) if ":has(" in one]
    assert rules
    assert list(filter(restyles_everything, rules)) == []
