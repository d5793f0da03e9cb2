import io

from openpyxl import Workbook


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
