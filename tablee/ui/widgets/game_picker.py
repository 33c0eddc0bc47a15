"""The choice of a game, as tiles that each have their game's accent and emblem."""

from rules.core.phrase import Text, msg
from rules.games.registry import GAMES
from tablee.ui.session.game_look import look_rule
from tablee.ui.session.language import t
from tablee.ui.streamlit_fixes.elements import html
from tablee.ui.widgets.controls import pick
from tablee.ui.widgets.scoped import box


def pick_game(*, key: str, default: str | None = None, default_name: Text = "") -> str:
    """`default_name` is what the campaign calls its game."""
    names: dict[str, Text] = {
        game: (game == default and default_name) or msg(f"{game}.name") for game in GAMES
    }
    tiles = (look_rule(game, f".st-key-games button:nth-of-type({n})") for n, game in enumerate(GAMES, 1))
    with box(key="games", gap=None):
        html(f"<style>{''.join(tiles)}</style>")
        return pick(t("welcome.game"), names, key=key, default=default)
