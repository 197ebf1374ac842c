"""Driving Excel on Windows to make a copy of a workbook with the worksheet functions in it."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlwings

from converter import functions
from converter.army.documents import tables_by_sheet
from converter.bindings.excel.app import bring_forward, reason, style_headings
from converter.bindings.excel.computed_sheets import is_marked
from converter.bindings.excel.udfs import register
from converter.errors import MusterError
from converter.jobs.inputs import read_paths
from converter.tables.blocks import NO_TABLE, Block
from converter.tables.cells import MAX_COLUMNS, is_blank
from converter.tables.house_rules import HOUSE_RULES
from converter.tables.marks import COMPUTED, XLWINGS_SHEET
from converter.tables.problems import address, letters
from converter.tables.table import Table
from converter.worksheet.definitions import FURTHER_RANGES, definitions
from converter.worksheet.spill import RATINGS, View, views_of
from converter.writers.references import quoted_title

SPARE_ROWS = 500
# They keep Excel's Sort off the results, and are within the formulas' range for new columns.
_SPARE_COLUMNS = 2
_ARMIES_SHEET = "Armies (live)"
_VBA_MODULE = "xlwings"
# DISP_E_UNKNOWNNAME
_UNKNOWN_NAME = -2147352570

_NO_EXCEL = (
    "Excel could not be started. Install the desktop Excel, and open it once. For LibreOffice, "
    "run muster addin instead, and for any other spreadsheet, muster convert --watch."
)
_NO_TRUST = (
    "Excel does not let programs add functions to a workbook. In Excel, choose File > Options > "
    "Trust Center > Trust Center Settings > Macro Settings, tick 'Trust access to the VBA project "
    "object model', close Excel and try again. You can untick it afterwards."
)
_NO_SPILL = (
    "This Excel cannot spill a formula's results, as Excel 2021 and Microsoft 365 can. "
    "Open the workbook in Excel, and run muster watch on it instead."
)
_LIKELY_CAUSES = (
    "Check that Excel's Macro Settings let macros run, and that no cells are merged to the right "
    "of the table"
)
_ODD_PATH = f"{_LIKELY_CAUSES}. Failing that, install Musterroll in a folder named in A to Z alone"
_NO_ADD_IN = (
    "The xlwings add-in code, which lets Excel call Python, is missing from this Python. Install "
    "Musterroll in a .venv as its README says, or run: pip install --force-reinstall xlwings"
)


@dataclass(frozen=True, slots=True)
class _Placement:
    """Where one sheet's tables are. Rows and columns count from 1, as Excel's do."""

    sheet: str
    top: int
    bottom: int
    right: int
    # The row that each view is headed on.
    views: dict[View, int]
    tables: set[Table]

    @property
    def cells(self) -> str:
        return f"{address(self.top, 0)}:{address(self.bottom, self.right - 1)}"

    @property
    def reference(self) -> str:
        return f"{quoted_title(self.sheet)}!{self.cells}"


def copy_name(path: Path) -> Path:
    return path.with_suffix(".bound.xlsm" if path.suffix.lower() == ".xlsm" else ".xlsm")


def bound_copy(path: Path) -> bytes:
    placements = _placements(path)
    module = _vba_module()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Not the copy's own name: xlwings cannot describe functions in a book called Bob's army.
        draft = Path(folder, "musterroll-draft.xlsm")
        try:
            with _opened_in_excel(path) as book:
                _check_able(book)
                book.save(draft)
                _add_functions(book, module)
                for placement in (each for each in placements if each.views):
                    further = _further(placement, placements)
                    if not _renew_formulas(book, placement, further):
                        _add_formulas(book, placement, further)
                _add_armies(book, placements)
                book.save()
        except MusterError:
            raise
        except Exception as error:
            raise MusterError(
                f"Excel could not finish the copy, and nothing was written: {reason(error)}. "
                "If the workbook or a sheet is protected, unprotect it and try again."
            ) from error
        return draft.read_bytes()


def _placements(path: Path) -> list[_Placement]:
    (document,) = read_paths([path])
    if document.failure:
        raise MusterError(f"{path}: {document.failure}.")
    if document.workbook is None:
        raise MusterError(f"{path}: save it as an Excel Workbook (.xlsx) first.")
    found = tables_by_sheet(document.sheets)
    if not found:
        raise MusterError(f"{path}: {NO_TABLE}.")
    return list(map(_placement, found))


def _further(at: _Placement, placements: Sequence[_Placement]) -> list[str]:
    """Lists the other sheets' ranges that formulas need: house rules first, then rows to name."""
    others = [each for each in placements if each is not at]
    rules = [each for each in others if HOUSE_RULES in each.tables]
    rows = [each for each in others if each not in rules]
    if len(rules + rows) > FURTHER_RANGES:
        raise MusterError(
            f"The formulas on sheet {at.sheet} can look up rows on {FURTHER_RANGES} other sheets "
            "at most. Move some tables onto one sheet, or use muster watch instead."
        )
    return [each.reference for each in rules + rows]


def _placement(blocks: Sequence[Block]) -> _Placement:
    sheet = blocks[0].sheet
    results = {index for block in blocks for index in block.header.results}
    filled = {i for _, cells in sheet.rows for i, cell in enumerate(cells) if not is_blank(cell)}
    header_rows = {
        view: block.header_row for block in blocks[::-1] for view in views_of(block.header.table)
    }
    return _Placement(
        sheet=sheet.name or "",
        top=blocks[0].header_row,
        bottom=sheet.rows[-1][0] + SPARE_ROWS,
        right=min(results, default=max(filled) + 1 + _SPARE_COLUMNS),
        views={view: header_rows[view] for b in blocks for view in views_of(b.header.table)},
        tables={block.header.table for block in blocks},
    )


def _vba_module() -> Path:
    """Finds xlwings' standalone module, which spares the referee from installing its add-in."""
    module = Path(xlwings.__file__).with_name("xlwings.bas")
    # The two places where that module looks for its library.
    folders = Path(sys.executable).parents[:2]
    library = f"xlwings64-{xlwings.__version__}.dll"
    if not module.is_file() or not any((folder / library).is_file() for folder in folders):
        raise MusterError(_NO_ADD_IN)
    return module


@contextmanager
def _opened_in_excel(path: Path) -> Iterator[xlwings.Book]:
    """Opens a workbook in an Excel of our own, so that the referee's are not touched."""
    try:
        app = xlwings.App(visible=False)
    except Exception as error:
        raise MusterError(_NO_EXCEL) from error
    try:
        app.display_alerts = False
        # Or a macro that runs on opening would run without anyone's leave.
        app.enable_events = False
        yield app.books.open(path, update_links=False, read_only=True)
    finally:
        with suppress(Exception):
            for book in list(app.books):
                book.close()
        # App.quit also kills every Excel that shows no workbook, whoever started it.
        with suppress(Exception):
            app.api.Quit()


def _check_able(book: xlwings.Book) -> None:
    # Read first, as xlwings retries for ever to set it where an older Excel lacks it. A trial
    # formula would not tell an old Excel from one in another language.
    try:
        _ = book.sheets[0].range("A1").formula2
    except Exception as error:
        if isinstance(error, AttributeError) or getattr(error, "hresult", None) == _UNKNOWN_NAME:
            raise MusterError(_NO_SPILL) from error
        raise
    try:
        _ = book.api.VBProject.VBComponents.Count
    except Exception as error:
        raise MusterError(_NO_TRUST) from error


def _add_functions(book: xlwings.Book, module: Path) -> None:
    active = book.sheets.active
    if XLWINGS_SHEET in (sheet.name for sheet in book.sheets):
        settings = book.sheets[XLWINGS_SHEET]
        settings.clear()
    else:
        settings = book.sheets.add(XLWINGS_SHEET, after=book.sheets[-1])
    settings.range("A1:B3").number_format = "@"
    settings.range("A1").value = [
        ["Interpreter_Win", sys.executable],
        ["UDF Modules", functions.__name__],
        # Or any converter.py that lay beside the workbook would be run in place of ours.
        ["Add_Workbook_To_PYTHONPATH", "false"],
    ]
    bring_forward(active)
    settings.visible = False

    components = book.api.VBProject.VBComponents
    for component in list(components):
        if component.Name == _VBA_MODULE:
            components.Remove(component)
    components.Import(str(module))
    register(definitions(functions))
    import_udfs: Any = xlwings.import_udfs
    with redirect_stdout(StringIO()):
        import_udfs(functions.__name__, book.api)


def _renew_formulas(book: xlwings.Book, at: _Placement, further: Sequence[str]) -> bool:
    """Enters an earlier bind's formulas again, with any sheets that they lack. Says if any were."""
    sheet = book.sheets[at.sheet]
    formulas = sheet.range((at.top, 1), (at.top, at.right + MAX_COLUMNS)).formula2[0]
    starts = tuple(f"={each.__name__}(" for each in functions.TABLE_FUNCTIONS.values())
    ours = {column: each for column, each in enumerate(formulas, 1) if each.startswith(starts)}
    for column, formula in ours.items():
        sheet.range((at.top, column)).formula2 = _with_ranges(formula, further)
    book.app.calculate()
    return bool(ours)


def _with_ranges(formula: str, references: Sequence[str]) -> str:
    """Adds the ranges of any sheets that a call lacks, unless the referee has added to the call."""
    # Excel drops the quotes from a sheet's name where it can.
    named = formula.replace("'", "")
    sheets = {each: each.replace("'", "").rpartition("!")[0] for each in references}
    lacking = [each for each, sheet in sheets.items() if f",{sheet}!" not in named]
    is_one_call = re.fullmatch(r"=\w+\((?:'[^']*'|[^'()])*\)", formula)
    return f"{','.join([formula[:-1], *lacking])})" if is_one_call else formula


def _add_armies(book: xlwings.Book, placements: Sequence[_Placement]) -> None:
    """Puts each side's totals on a sheet of their own, unless the referee has one of its name."""
    first = next((each for each in placements if RATINGS in each.views), None)
    if first is None:
        return
    if _ARMIES_SHEET.casefold() not in (sheet.name.casefold() for sheet in book.sheets):
        active = book.sheets.active
        added = book.sheets.add(_ARMIES_SHEET, after=book.sheets[first.sheet])
        added.range("A1").value = f"{COMPUTED} from every sheet: each side's units, hidden or not."
        bring_forward(active)
    if is_marked(sheet := book.sheets[_ARMIES_SHEET]):
        arguments = ",".join([first.reference, *_further(first, placements)])
        sheet.range("A3").formula2 = f"={functions.DAW_ARMIES.__name__}({arguments})"
        book.app.calculate()
        style_headings(sheet.range("A3:H3"))
        sheet.range("A3:H3").column_width = 20


def _add_formulas(book: xlwings.Book, at: _Placement, further: Sequence[str]) -> None:
    sheet = book.sheets[at.sheet]
    arguments = ",".join([at.cells, *further])
    left = at.right + 1
    for view, header_row in at.views.items():
        titles = view.headings
        right = left + len(titles) - 1
        # In a Text cell, a formula would be stored as text. "General" is its name in English only.
        sheet.range((at.top, left), (at.bottom + 1, right)).clear_formats()
        sheet.range(
            (at.top, left)
        ).formula2 = f"={functions.TABLE_FUNCTIONS[view].__name__}({arguments})"
        book.app.calculate()
        header = sheet.range((header_row, left), (header_row, right))
        shown = header.options(err_to_str=True).value
        if shown != titles:
            said = sheet.range((at.top, left)).options(err_to_str=True).value
            raise MusterError(
                f"The formulas do not work on sheet {at.sheet}, and nothing was written. Excel "
                f"shows: {said}. {_LIKELY_CAUSES if sys.executable.isascii() else _ODD_PATH}. "
                "Or use muster watch instead."
            )
        style_headings(header)
        sheet.range((at.top, left)).column_width = 26
        sheet.range((at.top, right)).column_width = 80
        left = right + 1
    columns = f"A:{letters(at.right - 1)}"
    covered = f"A1:{address(at.bottom, at.right - 1)}"
    sheet.range((at.bottom + 1, at.right + 1)).formula2 = (
        f"=IF(COUNTA({columns})>COUNTA({covered}),"
        '"Rows from here down get no results. Insert rows higher up instead.","")'
    )
