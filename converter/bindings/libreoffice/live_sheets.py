"""The sheets of live results for LibreOffice, and the named ranges that their formulas take.

They are sheets of their own, because Calc will not sort or insert rows across an array formula.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from converter.bindings.libreoffice.extension import long_name
from converter.functions import DAW_ARMIES, MUSTER_LOG, TABLE_FUNCTIONS
from converter.rules.terms import Game
from converter.tables.cells import MAX_COLUMNS
from converter.tables.log import LOG
from converter.tables.marks import COMPUTED
from converter.tables.table import Table
from converter.worksheet.spill import Spill, views_of
from converter.worksheet.values import Grid
from converter.writers.references import quoted_title
from converter.writers.xlsx import HEADING, INK, LAST_ROW, put

LIVE_ROWS = 500
HEIGHT = LIVE_ROWS + 1
RED = {"font_color": "#9C0006", "bg_color": "#FFD9DC"}
ARMIES_TITLE, EXTENTS_TITLE = "Armies results", "Live ranges"

EXTENTS_MARK = f"{COMPUTED}: how far each table is filled."

_TOP = 2
_AMBER = {"bg_color": "#FFF2CC"}
_NO_EXTENSION = "The Musterroll extension is missing. Run muster addin, and restart LibreOffice."


@dataclass(frozen=True, eq=False, slots=True)
class InputSheet:
    """A sheet that is typed on. `key` starts its ranges' names, and `tab` has its results."""

    title: str
    key: str
    tab: str
    grid: Grid
    # The functions that fill its tab, by what each shows.
    functions: Mapping[str, Callable[..., Spill]]
    header_row: int = 1

    @property
    def whole(self) -> str:
        return f"{quoted_title(self.title)}!$1:${LAST_ROW + 1}"

    @property
    def rows_name(self) -> str:
        return f"{self.key}_rows"

    @property
    def text_name(self) -> str:
        return f"{self.key}_text"


def range_key(title: str) -> str:
    return re.sub(r"\W|^(?=\d)", "_", title)


def functions_for(
    tables: Iterable[Table], games: frozenset[Game]
) -> dict[str, Callable[..., Spill]]:
    functions: dict[str, Callable[..., Spill]] = {}
    for table in tables:
        functions |= {view.title: TABLE_FUNCTIONS[view] for view in views_of(table, games)}
        functions |= {"which rows count": MUSTER_LOG} if table is LOG else {}
    return functions


def name_ranges(book: Workbook, inputs: Sequence[InputSheet], title: str = EXTENTS_TITLE) -> None:
    """Names each sheet's range from its corner, so that edits cannot resize it.

    Calc hands over a further range cell by cell, and not at all if one cell is an error. So each
    sheet has a second name, for its filled part with any error made text.
    """
    extents = book.add_worksheet(title)
    extents.hide()
    put(extents, 0, 0, EXTENTS_MARK, book.add_format())
    for row, each in enumerate(inputs, 1):
        sheet, rows = each.whole, each.rows_name
        book.define_name(rows, f"=INDEX({sheet},1,1):INDEX({sheet},{HEIGHT},{MAX_COLUMNS})")
        sizes = min(len(each.grid), HEIGHT), max(map(len, each.grid))
        for column, (axis, size) in enumerate(zip(("ROW", "COLUMN"), sizes, strict=True)):
            last = f"=MAX(2,SUMPRODUCT(MAX({axis}({rows})*(1-ISBLANK({rows})))))"
            extents.write_formula(row, column, last, None, max(2, size))
        corner = ",".join(
            f"'{extents.name}'!{xl_rowcol_to_cell(row, i, True, True)}" for i in (0, 1)
        )
        book.define_name(
            each.text_name, f'=IFERROR((INDEX({sheet},1,1):INDEX({sheet},{corner}))&"","#VALUE!")'
        )


def add_results(book: Workbook, own: InputSheet, inputs: Sequence[InputSheet]) -> None:
    """Adds the tab that has a row of results for each row of one sheet."""
    shown = ", ".join(own.functions)
    sheet = _new_tab(book, own.tab, f"from the {own.title} sheet: {shown}")
    sheet.freeze_panes(_TOP + own.header_row, 1)
    sheet.set_row(_TOP + own.header_row - 1, 48)
    left = 0
    for function in own.functions.values():
        spill = _add_call(book, sheet, left, function, own, inputs)
        if not left:
            _add_warning(book, sheet, [own], spill)
        left += len(spill[0])


def add_armies(book: Workbook, inputs: Sequence[InputSheet], title: str = ARMIES_TITLE) -> None:
    """Adds the tab of each side's totals."""
    sheet = _new_tab(book, title, "from every sheet: each side's D@W units, hidden or not")
    sheet.set_row(_TOP, 48)
    # Any will do as the function's first range, as it counts them all.
    first = replace(next(each for each in inputs if each.functions), header_row=1)
    others = [each for each in inputs if each.title != first.title]
    _add_warning(book, sheet, inputs, _add_call(book, sheet, 0, DAW_ARMIES, first, others))


def _new_tab(book: Workbook, title: str, about: str) -> Worksheet:
    sheet = book.add_worksheet(title)
    sheet.set_tab_color("#3C8D5A")
    sheet.set_landscape()
    put(sheet, 0, 0, f"{COMPUTED} {about}.", book.add_format({"italic": True, "color": INK}))
    return sheet


def _add_call(
    book: Workbook,
    sheet: Worksheet,
    left: int,
    function: Callable[..., Spill],
    own: InputSheet,
    inputs: Sequence[InputSheet],
) -> Spill:
    """Adds a function's formula and its values, as Calc shows those until something changes."""
    further = [each for each in inputs if each is not own]
    cells = (own.grid + [[]] * HEIGHT)[:HEIGHT]
    spill = function(cells, *(each.grid[:HEIGHT] for each in further))
    arguments = ",".join([own.rows_name, *(each.text_name for each in further)])
    formula = f"{{={long_name(function.__name__)}({arguments})}}"
    _add_formula(book, sheet, left, formula, spill, own.header_row - 1)
    return spill


def _add_warning(
    book: Workbook, sheet: Worksheet, shown: Sequence[InputSheet], spill: Spill
) -> None:
    """Adds a cell that repeats the first error, as a row's own may be off the screen."""
    last = len(spill[0]) - 1
    problems = xl_range(_TOP, last, _TOP + len(spill) - 1, last)
    formula = f'IFERROR(INDEX({problems},MATCH("Error*",{problems},0))," ")'
    for each in shown:
        too_long = (
            f"The {each.title} sheet goes on past row {HEIGHT}, and those rows are not shown here. "
            "muster convert gives them all."
        ).replace('"', '""')
        formula = f'IF(COUNTA({each.whole})>COUNTA({each.rows_name}),"{too_long}",{formula})'
    formula = f'=IF(ISERROR({xl_rowcol_to_cell(_TOP, 0)}),"{_NO_EXTENSION}",{formula})'
    first = next((row[last] for row in spill if str(row[last]).startswith("Error")), " ")
    sheet.write_formula(1, 0, formula, book.add_format({"bold": True, "color": "red"}), first)


def _add_formula(
    book: Workbook, sheet: Worksheet, left: int, formula: str, spill: Spill, headed_at: int
) -> None:
    right, bottom = left + len(spill[0]) - 1, _TOP + len(spill) - 1
    # An array formula in a Text cell would become text as soon as it was edited.
    heading = {**HEADING, "num_format": "General", "text_wrap": True}
    corner = book.add_format({} if headed_at else heading)
    sheet.write_array_formula(_TOP, left, bottom, right, formula, corner, spill[0][0] or " ")
    for column, values in enumerate(zip(*spill, strict=True), left):
        align = {"align": "left" if column in (left, right) else "center"}
        style, head = book.add_format(align), book.add_format(heading | align)
        is_words = str(values[headed_at]).endswith(("Led By", "Remarks", "Special Rules", "Ratio"))
        width = 110 if column == right else 26 if column == left or is_words else 11
        sheet.set_column(column, column, width, style)
        for row, value in enumerate(values):
            if row or column > left:
                look = head if row == headed_at else style
                put(sheet, _TOP + row, column, None if value == "" else value, look)
    problems = xl_rowcol_to_cell(_TOP, right, col_abs=True)
    for start, marked in (("Error", RED), ("Note:", _AMBER)):
        rule = {"type": "formula", "criteria": f'=LEFT({problems},5)="{start}"'}
        sheet.conditional_format(
            _TOP, left, bottom, right, rule | {"format": book.add_format(marked)}
        )
