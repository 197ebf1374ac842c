"""Reading a text or Markdown file, which may hold tables, stat blocks or both."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from converter.army.documents import Document
from converter.readers.delimited import read_delimited
from converter.statblocks import read_stat_blocks
from converter.tables.blocks import Block, find_blocks
from converter.tables.cells import Sheet
from converter.tables.officers import OFFICERS

_NOTHING_FOUND = (
    "No table was found, and no stat block. A block needs several labelled figures, such as "
    "ST 12 (GURPS), STR 12 (RuneQuest) or Hit Dice: 2 (ACKS)"
)


def read_mixed_text(name: str, lines: Sequence[str]) -> Document:
    """Reads the whole tables, and stat blocks from the rest. A block may hold part of a header."""
    sheet = read_delimited(name, lines)
    tables = _whole_tables(sheet)
    if not tables and any("|" in line for line in lines):
        # The semicolons of a stat block can outvote the bars of a table below it.
        barred = read_delimited(name, [line if "|" in line else "" for line in lines])
        sheet = barred if (tables := _whole_tables(barred)) else sheet
    taken = _lines_of(tables)
    prose = ["" if number in taken else line for number, line in enumerate(lines, 1)]
    if drafts := read_stat_blocks(prose, PurePosixPath(name).stem):
        rows = [row for row in sheet.rows if row[0] in taken]
        return Document(name, [replace(sheet, rows=rows)] if tables else [], drafts)
    return Document(name, [sheet], if_empty=_NOTHING_FOUND)


def _whole_tables(sheet: Sheet) -> list[Block]:
    """Counts an officers' table even if it lacks a column, as it cannot be a stat block's."""
    filled = (each for each in find_blocks(sheet) if each.rows)
    return [each for each in filled if not each.header.missing or each.header.table is OFFICERS]


def _lines_of(tables: Iterable[Block]) -> set[int]:
    """Finds the numbers of the lines that the tables take up. A row has its table's separator."""
    return {
        number
        for table in tables
        for number, cells in [(table.header_row, table.header.labels), *table.rows]
        if len(cells) > 1
    }
