"""Print buttons. What they print waits in an inert template, which `paper.js` lays out on the page."""

from markupsafe import Markup

from tablee.ui.session.language import t
from tablee.ui.session.markup import Content, tag


def printable(*content: Content, label: str | None = None, is_main: bool = True) -> Markup:
    """The browser's own Print command gives the last one on the page that `is_main`."""
    template = tag("template.main" if is_main else "template", *content)
    return tag("div.printable", _button(label or t("paper.print"), "template"), template)


def map_print_button() -> Markup:
    return tag("div.printable", _button(t("paper.print"), "map"))


def _button(label: str, source: str) -> Markup:
    return tag("button.print", tag("span", label), type="button", data_print=source, aria_label=label)
