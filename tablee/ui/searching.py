"""A long list: the field in which it is searched, and how much of it is on show."""

from dataclasses import dataclass

import streamlit as st

from rules.typed import LINE_LIMIT
from tablee.ui.commands import resetting
from tablee.ui.language import t


@dataclass(frozen=True)
class Listing:
    name: str
    page: int

    @property
    def _key(self) -> str:
        return f"{self.name}-length"

    @property
    def length(self) -> int:
        return int(st.session_state.get(self._key, self.page))

    def search_field(self) -> str:
        """A new search starts again at one page."""
        label = t(f"{self.name}.search")
        text = st.text_input(
            label,
            key=f"{self.name}-query",
            placeholder=label,
            max_chars=LINE_LIMIT,
            icon=":material/search:",
            label_visibility="collapsed",
            persist_state="session",
            on_change=resetting(**{self._key: self.page}),
        )
        return text.strip()

    def more_button(self, label: str, found: int) -> None:
        with st.container():
            if found > self.length:
                longer = resetting(**{self._key: self.length + 2 * self.page})
                st.button(label, on_click=longer, width="stretch")
