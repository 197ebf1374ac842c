"""The results workbook: values only, fit to send to the group."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import chain

from xlsxwriter import Workbook

from converter.army.columns import FACE_WIDTH, Look, Value
from converter.army.pages import Page, PageColumn, closing_pages, result_pages
from converter.army.pieces import Piece
from converter.army.remarks import Remark
from converter.army.results import Army
from converter.progress import Progress, no_progress
from converter.readers.grids import as_percent
from converter.rules.arithmetic import rounded_up
from converter.rules.counters import Counter
from converter.tables.cells import NumberedRow
from converter.tables.kinds import Kind
from converter.tables.marks import COUNTER_SHEET, RESULTS_PROPERTY
from converter.writers import seal
from converter.writers.counter_sheet import MOST_COUNTERS, add_counter_sheet
from converter.writers.long_sheets import SheetRows, fill_sheets
from converter.writers.xlsx import HEADING, INK, TEXT, new_table, new_workbook, put

_WIDEST = 60
_LINE_HEIGHT = 15
_TALLEST = 409
_CHANCES_PER_PAGE = 25

_CELL = {"valign": "vcenter", "bottom": 1, "bottom_color": "#D5DAE0"}
_TURNED = {"rotation": 90, "valign": "bottom"}
_PERCENT = {**_CELL, "align": "center", "num_format": "0%"}
_STYLES: dict[Look, dict[str, object]] = {
    Look.WORDS: {**_CELL, "align": "left", "text_wrap": True},
    Look.FIGURE: {**_CELL, "align": "center"},
    Look.CHANCE: _PERCENT,
    Look.RISK: _PERCENT,
    Look.FACE: {
        "font_name": "Courier New",
        "bold": True,
        "text_wrap": True,
        "align": "left",
        "indent": 1,
        "valign": "vcenter",
        "border": 2,
        "border_color": INK,
    },
}
# One hue: where both units can fall, a chance under a half need not favour the other.
_SCALE = {
    "type": "2_color_scale",
    "min_type": "num",
    "min_value": 0,
    "min_color": "#FFFFFF",
    "max_type": "num",
    "max_value": 1,
}
_SCALES = {
    Look.CHANCE: {**_SCALE, "max_color": "#5B9BD5"},
    Look.RISK: {**_SCALE, "max_color": "#F2A65A"},
}


@dataclass(frozen=True, slots=True)
class WorkbookPlan:
    """All that goes in one workbook, as plain values that can be handed to a worker."""

    pages: Sequence[Page]
    counters: Sequence[Piece[Counter]] = ()
    # What the referee should hear of it.
    remarks: Sequence[Remark] = ()


def plan_workbook(army: Army) -> WorkbookPlan:
    pages = [*result_pages(army), *closing_pages(army)]
    if army.piece_count(Kind.COUNTERS) > MOST_COUNTERS:
        text = f"With over {MOST_COUNTERS} counters, there is no sheet of them to print."
        return WorkbookPlan(pages, remarks=[Remark(text)])
    return WorkbookPlan(pages, army.pieces(Kind.COUNTERS))


def results_workbook(plan: WorkbookPlan, progress: Progress = no_progress) -> bytes:
    outline = BytesIO()
    with new_workbook(outline, "Musterroll results") as book:
        fillings = [_add_sheet(book, page, progress) for page in plan.pages]
        grids = [(page.title, _as_read(page)) for page in plan.pages]
        if plan.counters:
            grids.append((COUNTER_SHEET, add_counter_sheet(book, plan.counters)))
            book.set_custom_property(seal.COUNTERS_PROPERTY, seal.COUNTERS_TO_COME)
        book.set_custom_property(RESULTS_PROPERTY, seal.digest(grids))
        book.set_custom_property(seal.PARTS_PROPERTY, seal.PARTS_TO_COME)
    return fill_sheets(outline.getvalue(), fillings)


def _is_grid(page: Page) -> bool:
    return page.columns[-1].look in _SCALES


def _as_read(page: Page) -> Iterable[NumberedRow]:
    rows: Iterable[Sequence[Value]] = page.rows
    if _is_grid(page):
        rows = ([as_percent(v) if isinstance(v, float) else v for v in row] for row in page.rows)
    return enumerate(chain([page.headings], rows), 1)


def _add_sheet(book: Workbook, page: Page, progress: Progress) -> SheetRows:
    sheet = new_table(book, page.title, len(page.columns))
    sheet.hide_gridlines(2)
    sheet.fit_to_pages(1, 0)
    sheet.set_header("&L&B&A")
    sheet.set_footer(f"&L&9{page.legend}&R&9&P / &N")
    extent = len(page.rows), len(page.columns) - 1
    if _is_grid(page):
        sheet.set_row(0, min(220, 30 + 5 * max(map(len, page.headings[1:]))))
        sheet.conditional_format(1, 1, *extent, _SCALES[page.columns[-1].look])
        sheet.fit_to_pages(rounded_up(extent[1], _CHANCES_PER_PAGE), 0)
    else:
        # The last line is for the filter's buttons, which would hide a narrow column's heading.
        sheet.set_row(0, _LINE_HEIGHT * (2 + any(" " in title for title in page.headings)) + 4)
        sheet.autofilter(0, 0, *extent)

    wrapping = []
    for index, column in enumerate(page.columns):
        values = {row[index] for row in page.rows}
        width = _width(column, values)
        sheet.set_column(index, index, width + 2)
        align = "left" if column.look is Look.WORDS else "center"
        turned = _TURNED if column.look in _SCALES else {"valign": "top"}
        style = book.add_format({**HEADING, "align": align, "text_wrap": True, **turned})
        put(sheet, 0, index, column.heading, style)
        is_text = not any(isinstance(value, int | float) for value in values)
        put(
            sheet,
            1,
            index,
            None,
            book.add_format(_STYLES[column.look] | (TEXT if is_text else {})),
        )
        if column.look is Look.FACE or width == _WIDEST:
            wrapping.append((index, column.look))

    def height(row: Sequence[Value]) -> int:
        """Not every viewer fits a row to its text."""
        lines = max([1, *(_lines(row[index], look) for index, look in wrapping)])
        return min(_TALLEST, lines * _LINE_HEIGHT + (4 if lines == 1 else 10))

    rows = progress(page.rows, len(page.rows), f"Writing {page.title}")
    return SheetRows(((row, height(row)) for row in rows), len(page.rows))


def _width(column: PageColumn, values: set[Value]) -> int:
    if column.look is Look.FACE:
        # Widths are counted in the default font's digits, which are narrower than Courier's.
        return FACE_WIDTH * 4 // 3 + 1
    if column.look in _SCALES:
        return 5
    longest = max(len(str(value or "")) for value in values)
    words = column.heading.split()
    title = max(map(len, words)) if len(words) > 1 else len(column.heading)
    return min(_WIDEST, max(title + 1, longest + longest // 10))


def _lines(value: Value, look: Look) -> int:
    text = str(value)
    if look is Look.FACE:
        return text.count("\n") + 1
    return 1 if len(text) <= _WIDEST else len(textwrap.wrap(text, _WIDEST))
