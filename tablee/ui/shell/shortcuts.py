"""What the browser does by itself: keys, tumbling dice, the alert at a player's turn, and printing."""

from tablee.ui.session.assets import asset
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.widgets import scoped

_SCRIPTS = "shortcuts.js", "search.js", "feed.js", "turn_alert.js", "picture_url.js", "paper.js", "play.js"
_KEYS = {"next": "N", "roll": "R", "undo": "Ctrl Z", "search": "/"}


def play_scripts() -> None:
    scoped.component("play", js="".join(map(asset, _SCRIPTS)))(key="play-scripts")


def preferences() -> None:
    """For the menu. The browser keeps the choices, and ticks the boxes."""
    choices = (
        tag(f"label.{name}", tag("input", type="checkbox", data_alert=name), t(f"feed.alert.{name}"))
        for name in ("chime", "vibrate")
    )
    keys = (tag("li.spread", t(f"feed.key.{name}"), tag("kbd", key)) for name, key in _KEYS.items())
    show(
        tag("fieldset.alerts", tag("legend.hint", t("feed.alert.title")), *choices),
        tag("div.keys", tag("p.hint", t("feed.key.title")), tag("ul", *keys)),
    )
