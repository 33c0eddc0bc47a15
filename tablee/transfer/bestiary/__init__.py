"""The bestiary import, from a spreadsheet, stat blocks or JSON. To add a column, see `columns.py`."""
