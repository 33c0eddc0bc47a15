"""What a group's own game begins from: a template, or a file."""

from rules.core.refusal import Refusal
from rules.games.declared.game import Declared
from rules.games.declared.game_file import read_game, text_of
from rules.games.declared.templates import TEMPLATES, template_source
from tablee.ui.panels.game_ui import Beginning
from tablee.ui.session.language import t
from tablee.ui.session.markup import hint, show, show_refusal, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable

_FILE = "file"
_CHOSEN = "template"


def beginning(*, with_file: bool) -> Beginning:
    games = {key: read_game(template_source(key)) for key in TEMPLATES}
    cards = {key: (game.name, game.description) for key, game in games.items()}
    cards |= {_FILE: (t("own.start.file"), t("own.start.file_about"))} if with_file else {}
    chosen = next(one for one in (ui_state.get(_CHOSEN), *cards) if one in cards)
    tiles = (
        tap_target(
            "card", key, tag("strong", name), tag("span.hint", about), aria_pressed=str(key == chosen).lower()
        )
        for key, (name, about) in cards.items()
    )
    hint(t("own.start.how"))
    tappable(
        tag("div.cards.templates", *tiles),
        key="templates",
        on_tap=lambda key: ui_state.update({_CHOSEN: key}),
    )
    with box():
        return _from_file() if chosen == _FILE else Beginning(chosen)


def _from_file() -> Beginning:
    file = scoped.file_uploader(
        t("own.start.upload"), type=["toml", "txt"], key="game-file", max_upload_size=1
    )
    try:
        if file is None:
            return Beginning(Declared.id, has_demo=False, obstacle=Refusal("no_file", "Choose a file first."))
        game = read_game(source := text_of(file.getvalue()))
    except Refusal as refusal:
        show_refusal(refusal)
        hint(t("own.start.mend"))
        return Beginning(Declared.id, has_demo=False, obstacle=refusal)
    show(tag("div.card", tag("strong.name", game.name), tag("p.hint.written", game.description)))
    return Beginning(Declared.id, source, has_demo=False)
