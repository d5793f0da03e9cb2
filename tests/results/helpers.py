import io

from openpyxl import Workbook

from numdino.engine.rules import PRINTED
from numdino.results.table_file import TableFile


def workbook(*sheets):
    """The bytes of an .xlsx file. Cells are given as text, and digits become numbers, as when typed."""
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(file)
    return file.getvalue()


def read(name, content, *, rules=PRINTED, picks=()):
    """The results of a file, which must be plain or be settled by `picks`."""
    file = TableFile(name, content)
    file.settle(picks)
    assert file.is_plain, list(file.questions())
    return file.results(rules)
