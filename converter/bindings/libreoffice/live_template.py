"""The template for LibreOffice, whose results are formulas.

They stand on sheets of their own, because Calc will not sort or insert rows across an array
formula.
"""

from collections.abc import Mapping, Sequence
from io import BytesIO

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from converter.army.conversion import kinds_given_by
from converter.army.names import looked_up_from
from converter.bindings.libreoffice.extension import long_name
from converter.functions import TABLE_FUNCTIONS
from converter.tables.cells import MAX_COLUMNS
from converter.tables.house_rules import HOUSE_RULES
from converter.tables.kinds import Kind
from converter.tables.marks import COMPUTED
from converter.tables.rule_book import RULES, Rule, written
from converter.tables.table import Table
from converter.worksheet.spill import Spill
from converter.worksheet.values import Grid, to_grid
from converter.writers import template
from converter.writers.xlsx import HEADING, INK, LAST_ROW, new_workbook, put

LIVE_ROWS = 500

_HEIGHT = LIVE_ROWS + 1
_TOP = 2
_RED = {"font_color": "#9C0006", "bg_color": "#FFD9DC"}
_AMBER = {"bg_color": "#FFF2CC"}
_LIVE_STEP = (
    f"The green tab after each sheet shows the results of its first {LIVE_ROWS} rows as you type. "
    "It needs LibreOffice, and the extension that the command  muster addin  installs."
)


def live_workbook(
    rows: Mapping[Table, template.Rows] | None = None, chosen: Mapping[Rule, object] | None = None
) -> bytes:
    filled = {
        table: template.examples(table) if rows is None else rows.get(table, ())
        for table in template.SHEETS
    }
    grids = {table: _grid(table, each) for table, each in filled.items()}
    grids[HOUSE_RULES] = [[column.name for column in HOUSE_RULES.columns]]
    grids[HOUSE_RULES] += ([rule.name, written(value)] for rule, value in (chosen or {}).items())
    content = BytesIO()
    with new_workbook(content, "Musterroll army") as book:
        template.add_guide(book, (*template.FILLING_STEPS, _LIVE_STEP, *template.SHARING_STEPS))
        for table in template.SHEETS:
            _mark_rows_past_range(book, template.add_table(book, table, filled[table]))
            _add_results(book, table, grids)
        template.add_house_rules(book, chosen or {})
        _name_ranges(book, grids)
    return content.getvalue()


def _grid(table: Table, rows: template.Rows) -> Grid:
    headings = [column.name for column in template.columns_for(table, rows)]
    return to_grid([headings, *([row.get(name) for name in headings] for row in rows)])


def _range_name(table: Table) -> str:
    return f"{table.name}_rows".replace(" ", "_")


def _text_name(table: Table) -> str:
    return f"{table.name}_text".replace(" ", "_")


def _whole_sheet(table: Table) -> str:
    return f"'{table.name}'!$1:${LAST_ROW + 1}"


def _name_ranges(book: Workbook, grids: Mapping[Table, Grid]) -> None:
    """Names each table's range from its sheet's corner, so that edits cannot resize it.

    Calc hands over a further range cell by cell, and not at all if one cell is an error. So each
    table has a second name, for its filled part with any error made text.
    """
    extents = book.add_worksheet("Live ranges")
    extents.hide()
    put(extents, 0, 0, f"{COMPUTED}: how far each table is filled.", book.add_format())
    for row, (table, grid) in enumerate(grids.items(), 1):
        sheet, rows = _whole_sheet(table), _range_name(table)
        book.define_name(rows, f"=INDEX({sheet},1,1):INDEX({sheet},{_HEIGHT},{MAX_COLUMNS})")
        height = len(RULES) + 1 if table is HOUSE_RULES else min(len(grid), _HEIGHT)
        for column, (axis, size) in enumerate((("ROW", height), ("COLUMN", len(grid[0])))):
            last = f"=MAX(2,SUMPRODUCT(MAX({axis}({rows})*(1-ISBLANK({rows})))))"
            extents.write_formula(row, column, last, None, max(2, size))
        corner = ",".join(
            f"'{extents.name}'!{xl_rowcol_to_cell(row, i, True, True)}" for i in (0, 1)
        )
        book.define_name(
            _text_name(table),
            f'=IFERROR((INDEX({sheet},1,1):INDEX({sheet},{corner}))&"","#VALUE!")',
        )


def _mark_rows_past_range(book: Workbook, sheet: Worksheet) -> None:
    rule = {"type": "formula", "criteria": f'=AND(ROW()>{_HEIGHT},A1<>"")'}
    sheet.conditional_format(0, 0, LAST_ROW, 0, {**rule, "format": book.add_format(_RED)})


def _add_results(book: Workbook, table: Table, grids: Mapping[Table, Grid]) -> None:
    sheet = book.add_worksheet(f"{table.name} results")
    sheet.set_tab_color("#3C8D5A")
    sheet.freeze_panes(_TOP + 1, 1)
    sheet.set_landscape()
    sheet.set_row(_TOP, 32)
    kinds = kinds_given_by(table)
    title = f"{COMPUTED} from the {table.name} sheet: {', '.join(kind.value for kind in kinds)}."
    put(sheet, 0, 0, title, book.add_format({"italic": True, "color": INK}))

    cells = (grids[table] + [[]] * _HEIGHT)[:_HEIGHT]
    further = [HOUSE_RULES, *(each for each in looked_up_from(table) if each is not table)]
    left = 0
    for kind in kinds:
        # LibreOffice shows a file's stored values until something changes.
        spill = TABLE_FUNCTIONS[kind](cells, *map(grids.get, further))
        _add_formula(book, sheet, left, _formula(table, kind, further), spill)
        if not left:
            _add_warning(book, sheet, table, spill)
        left += len(spill[0])


def _formula(table: Table, kind: Kind, further: Sequence[Table]) -> str:
    arguments = ",".join([_range_name(table), *map(_text_name, further)])
    return f"{{={long_name(TABLE_FUNCTIONS[kind].__name__)}({arguments})}}"


def _add_warning(book: Workbook, sheet: Worksheet, table: Table, spill: Spill) -> None:
    """Adds a cell that repeats the first error, as a row's own may be off the screen."""
    last = len(spill[0]) - 1
    problems = xl_range(_TOP, last, _TOP + len(spill) - 1, last)
    first_error = f'IFERROR(INDEX({problems},MATCH("Error*",{problems},0))," ")'
    no_extension = "The Musterroll extension is missing. Run muster addin, and restart LibreOffice."
    too_long = (
        f"The {table.name} sheet goes on past row {_HEIGHT}, and those rows are not shown here. "
        "muster convert gives them all."
    )
    formula = (
        f'=IF(ISERROR({xl_rowcol_to_cell(_TOP, 0)}),"{no_extension}",'
        f'IF(COUNTA({_whole_sheet(table)})>COUNTA({_range_name(table)}),"{too_long}",{first_error}))'
    )
    shown = next((row[last] for row in spill if str(row[last]).startswith("Error")), " ")
    sheet.write_formula(1, 0, formula, book.add_format({"bold": True, "color": "red"}), shown)


def _add_formula(book: Workbook, sheet: Worksheet, left: int, formula: str, spill: Spill) -> None:
    right, bottom = left + len(spill[0]) - 1, _TOP + len(spill) - 1
    # An array formula in a Text cell would become text as soon as it was edited.
    heading = {**HEADING, "num_format": "General", "text_wrap": True}
    sheet.write_array_formula(
        _TOP, left, bottom, right, formula, book.add_format(heading), spill[0][0]
    )
    for column, values in enumerate(zip(*spill, strict=True), left):
        align = {"align": "left" if column in (left, right) else "center"}
        style = book.add_format(align)
        width = 26 if column == left else 110 if column == right else 10
        sheet.set_column(column, column, width, style)
        if column > left:
            put(sheet, _TOP, column, values[0], book.add_format(heading | align))
        for row, value in enumerate(values[1:], _TOP + 1):
            put(sheet, row, column, None if value == "" else value, style)
    problems = xl_rowcol_to_cell(_TOP, right, col_abs=True)
    for start, look in (("Error", _RED), ("Note:", _AMBER)):
        rule = {"type": "formula", "criteria": f'=LEFT({problems},5)="{start}"'}
        sheet.conditional_format(
            _TOP, left, bottom, right, rule | {"format": book.add_format(look)}
        )
