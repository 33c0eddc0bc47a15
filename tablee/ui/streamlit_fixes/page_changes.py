"""Keeps a panel's redraw from reaching a browser that has yet to draw the page around it.

Such a browser takes the redraw for another change of page, empties the screen, and stays blank.
"""

from dataclasses import replace
from urllib.parse import urlsplit

from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner

_run_script = ScriptRunner._run_script


def run_whole_page_if_new(runner: ScriptRunner, request: RerunData) -> None:
    pages = runner._pages_manager
    if request.fragment_id_queue and request.context_info and not _shows(request.context_info.url, pages):
        request = replace(request, fragment_id_queue=[], page_script_hash=pages.current_page_script_hash)
    _run_script(runner, request)


def _shows(address: str, pages: PagesManager) -> bool:
    """A browser changes its address once it has drawn the new page. The home page's path is empty."""
    paths = {key: page.get("url_pathname", "") for key, page in pages.get_pages().items()}
    last = urlsplit(address).path.rstrip("/").rpartition("/")[2]
    return paths.get(pages.current_page_script_hash, "") == (last if last in paths.values() else "")
