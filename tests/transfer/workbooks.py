"""xlsx files made for a test."""

import io

from openpyxl import Workbook


def workbook(**pages):
    """Each page is a list of rows, or a dictionary of cells by address."""
    book = Workbook()
    book.remove(book.active)
    for name, content in pages.items():
        page = book.create_sheet(name)
        if isinstance(content, dict):
            for address, value in content.items():
                page[address] = value
        else:
            for row in content:
                page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
