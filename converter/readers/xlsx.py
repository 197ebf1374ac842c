"""Opening an xlsx file safely."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import cast
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell.read_only import EmptyCell, ReadOnlyCell
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from converter.errors import UnreadableFileError
from converter.readers.limits import MAX_UNPACKED_BYTES, MEGABYTE, read_capped

StreamedCell = ReadOnlyCell | EmptyCell

# An xlsx file is a zip. An encrypted one, like an xls file, is a compound document.
_COMPOUND_DOCUMENT = b"\xd0\xcf\x11\xe0"


@contextmanager
def opened(path: Path, *, values: bool = False) -> Iterator[Workbook]:
    """A workbook to stream from, which gives formulas, or with `values` their stored results."""
    content = read_capped(path, MAX_UNPACKED_BYTES)
    if content.startswith(_COMPOUND_DOCUMENT):
        raise UnreadableFileError(
            "The file is password-protected, or is an old .xls workbook under another name: "
            "save a copy as .xlsx, with no password"
        )
    try:
        _check_size(content)
        # openpyxl warns of features that it would lose on saving, and nothing is saved here.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            book = load_workbook(
                BytesIO(content), read_only=True, data_only=values, keep_links=False
            )
            with closing(book):
                yield book
    except (UnreadableFileError, MemoryError):
        raise
    except Exception as error:
        # Damage surfaces as whatever the zip, XML or number parser happens to raise.
        raise UnreadableFileError(
            "The file is cut off, damaged or not an xlsx workbook: "
            "open it in your spreadsheet and save it again, or fetch a fresh copy"
        ) from error


def _check_size(content: bytes) -> None:
    size = len(content)
    if size <= MAX_UNPACKED_BYTES:
        with ZipFile(BytesIO(content)) as parts:
            size = sum(part.file_size for part in parts.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise UnreadableFileError(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB: split it"
        )


def sheets_of(book: Workbook) -> list[ReadOnlyWorksheet]:
    sheets = cast("list[ReadOnlyWorksheet]", book.worksheets)
    for sheet in sheets:
        # Some programs record a size that is too small, which would cut rows off.
        sheet.reset_dimensions()
    return sheets
