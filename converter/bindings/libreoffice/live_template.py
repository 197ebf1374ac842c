"""The template for LibreOffice, whose results are formulas."""

from io import BytesIO

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from converter.bindings.libreoffice import live_sheets
from converter.bindings.libreoffice.live_sheets import (
    HEIGHT,
    LIVE_ROWS,
    RED,
    InputSheet,
    functions_for,
    range_key,
)
from converter.rules.terms import Game
from converter.tables.house_rules import HOUSE_RULES
from converter.tables.rule_book import written
from converter.tables.table import Table
from converter.worksheet.values import Grid, to_grid
from converter.writers import template
from converter.writers.template import Template
from converter.writers.xlsx import LAST_ROW, new_workbook

_LIVE_STEP = (
    f"The green tab after each sheet shows the results of its first {LIVE_ROWS} rows as you type. "
    "It needs LibreOffice, and the extension that the command  muster addin  installs."
)


def live_workbook(plan: Template) -> bytes:
    tables, games = plan.tables, plan.games
    sheets = {
        table: _input(table, _grid(table, rows, games), games) for table, rows in tables.items()
    }
    inputs = [_input(HOUSE_RULES, _rules_grid(plan), games), *sheets.values()]
    content = BytesIO()
    with new_workbook(content, "Musterroll army") as book:
        steps = (*template.FILLING_STEPS, _LIVE_STEP, *template.SHARING_STEPS)
        template.add_guide(book, plan, steps)
        for table, rows in tables.items():
            _mark_rows_past_range(book, template.add_table(book, table, rows, games))
            if sheets[table].functions:
                live_sheets.add_results(book, sheets[table], inputs)
        if Game.DAW in games:
            live_sheets.add_armies(book, inputs)
        template.add_closing_sheets(book, plan)
        live_sheets.name_ranges(book, inputs)
    return content.getvalue()


def _input(table: Table, grid: Grid, games: frozenset[Game]) -> InputSheet:
    title = table.name
    return InputSheet(
        title, range_key(title), f"{title} results", grid, functions_for([table], games)
    )


def _grid(table: Table, rows: template.Rows, games: frozenset[Game]) -> Grid:
    headings = [column.name for column in template.columns_for(table, rows, games)]
    return to_grid([headings, *([row.get(name) for name in headings] for row in rows)])


def _rules_grid(plan: Template) -> Grid:
    lines = ([rule.name, written(plan.chosen.get(rule))] for rule in template.rules_offered(plan))
    return to_grid([[column.name for column in HOUSE_RULES.columns], *lines])


def _mark_rows_past_range(book: Workbook, sheet: Worksheet) -> None:
    rule = {"type": "formula", "criteria": f'=AND(ROW()>{HEIGHT},A1<>"")'}
    sheet.conditional_format(0, 0, LAST_ROW, 0, {**rule, "format": book.add_format(RED)})
