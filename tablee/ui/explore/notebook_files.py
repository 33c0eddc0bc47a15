"""A map's files: anyone exports what they know of it, and the GM imports a notebook or another map."""

import streamlit as st

from rules.actions.maps import map_name
from tablee.campaign.seated import Seated
from tablee.transfer.map_files import notebook_lines, text_mapper_file
from tablee.transfer.writing import csv_file, xlsx_file
from tablee.ui.controls import row, tabs
from tablee.ui.explore.notebook_import import notebook_import
from tablee.ui.language import reader, t
from tablee.ui.markup import hint
from tablee.ui.saving import save_button


def notebook_files(seat: Seated, map_id: str) -> None:
    ways = ("import", "export") if seat.view.is_gm else ("export",)
    chosen = tabs(*ways, key="notebook-files", prefix="imports.direction")
    with st.container():
        if chosen == "import":
            notebook_import(seat, map_id)
        else:
            _exports(seat, map_id)


def _exports(seat: Seated, map_id: str) -> None:
    chart, is_gm, words = seat.atlas.chart(map_id), seat.view.is_gm, reader()
    name = words.of(map_name(chart.name))
    files = {
        "xlsx": lambda: xlsx_file(notebook_lines(chart, is_gm=is_gm), words, words("imports.export.sheet")),
        "csv": lambda: csv_file(notebook_lines(chart, is_gm=is_gm), words),
        "txt": lambda: text_mapper_file(chart),
    }
    hint(t("imports.export.gm" if is_gm else "imports.export.player"))
    with row():
        for extension, content in files.items():
            label = t(f"imports.export.{extension}")
            save_button(label, f"{name}.{extension}", content, key=f"export-notebook-{extension}")
