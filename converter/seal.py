"""The mark that a results workbook carries, and whether anyone has edited it since.

The mark is a document property that holds a digest of the cells' values. It outlasts opening and
saving in a spreadsheet, as the file's bytes do not.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import cast
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell.read_only import ReadOnlyCell

from converter.errors import UnreadableFileError
from converter.readers.xlsx import StreamedCell, opened, sheets_of
from converter.tables.cells import Cell, text_of

PROPERTY = "Musterroll results"


def digest(sheets: Iterable[tuple[str, Iterable[Sequence[Cell]]]]) -> str:
    summed = sha256()
    for name, rows in sheets:
        summed.update(f"\f{name}".encode())
        for number, row in enumerate(rows):
            if line := "\t".join(map(text_of, row)).rstrip("\t"):
                summed.update(f"\n{number}\t{line}".encode())
    return summed.hexdigest()


def mark_of(book: Workbook) -> str | None:
    properties = book.custom_doc_props  # type: ignore[attr-defined]
    return next((str(each.value) for each in properties if each.name == PROPERTY), None)


def is_untouched_results(path: Path) -> bool:
    try:
        with opened(path) as book, ZipFile(path) as parts:
            mark = mark_of(book)
            if mark is None or _has_notes_or_drawings(parts):
                return False
            return mark == digest(
                (sheet.title, ([_as_edited(cell) for cell in row] for row in sheet.iter_rows()))
                for sheet in sheets_of(book)
            )
    except UnreadableFileError:
        return False


def _has_notes_or_drawings(parts: ZipFile) -> bool:
    # LibreOffice saves an empty drawing for each filtered sheet. Real shapes have anchors.
    return any(
        "comments" in name.lower() or ("drawings/" in name and b"Anchor" in parts.read(name))
        for name in parts.namelist()
    )


def _as_edited(cell: StreamedCell) -> Cell:
    """A cell's value, unless it has been shaded or struck out, as casualties are."""
    if isinstance(cell, ReadOnlyCell) and cell.row > 1:
        is_shaded = getattr(cell.fill, "fill_type", None)
        if is_shaded or (cell.font and cell.font.strike):
            return "edited"
    return cast("Cell", cell.value)
