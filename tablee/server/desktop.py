"""Opens the app in the host's browser, on a machine that has a screen."""

import os
import sys
import threading
import webbrowser


def has_desktop() -> bool:
    """Containers and servers have no display, and Python would fall back on a text browser there."""
    if os.environ.get("BROWSER"):
        return True
    if os.environ.get("SSH_CONNECTION") or os.environ.get("CI"):
        return False
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def open_browser(address: str) -> None:
    """In a thread, since some browsers return only when they are closed."""
    if has_desktop():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
