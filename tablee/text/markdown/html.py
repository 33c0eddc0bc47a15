"""Markdown as HTML that runs no script and loads nothing from another host."""

from collections.abc import Sequence

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup, escape

from tablee.text.markdown.parser import PARSER, tokens_of
from tablee.text.markdown.references import PICTURE_SCHEME

_WEB_SCHEMES = "http://", "https://", "mailto:"
_WEB_LINK = Markup('<a href="{}" target="_blank" rel="noopener noreferrer">')


class Embeds:
    """What stands for a picture, a `[[link]]` and dice. These are plain text, and a subclass does more."""

    def picture(self, id_: str, caption: str) -> Markup:
        return escape(caption)

    def link(self, target: str, label: str) -> Markup:
        return escape(label)

    def dice(self, expression: str) -> Markup:
        return escape(expression)


def markdown_html(text: str, embeds: Embeds | None = None) -> Markup:
    """A text that is too much work to read is shown as it was typed."""
    if (tokens := tokens_of(text)) is None:
        return Markup('<p class="written">{}</p>').format(text)
    html = _RENDERER.render(tokens, PARSER.options, {"embeds": embeds or Embeds()})
    return Markup(f'<div class="markdown">{html}</div>')


def _link_start(address: str) -> str:
    """A link that leads anywhere else than to the web keeps its text, and leads nowhere."""
    return str(_WEB_LINK.format(address)) if address.lower().startswith(_WEB_SCHEMES) else "<a>"


class _Renderer(RendererHTML):
    """Each public method renders the tokens of its name."""

    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return _link_start(str(tokens[idx].attrs["href"]))

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """A picture on another host becomes a link to it."""
        address, caption = str(tokens[idx].attrs["src"]), tokens[idx].content
        if address.startswith(PICTURE_SCHEME):
            return str(env["embeds"].picture(address.removeprefix(PICTURE_SCHEME), caption))
        return f"{_link_start(address)}{escape(caption or address)}</a>"

    def named_link(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return str(env["embeds"].link(tokens[idx].info, tokens[idx].content))

    def dice(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return str(env["embeds"].dice(tokens[idx].content))

    def table_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return '<div class="table-scroll"><table>'

    def table_close(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return "</table></div>"


_RENDERER = _Renderer()
