"""Where imported rows go in a workbook that the referee already has."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

from openpyxl.formula.translate import Translator

from converter.army.importing import HiddenRow
from converter.readers.xlsx import open_xlsx
from converter.tables.bare_figures import is_headcount_or_size
from converter.tables.blocks import Block
from converter.tables.cells import MAX_COLUMNS, Cell, cell_at, is_blank, text_of
from converter.tables.columns import Column
from converter.tables.common import NAME
from converter.tables.entries import is_total
from converter.tables.header_faults import header_faults
from converter.tables.headers import Header, fold
from converter.tables.log import LOG
from converter.tables.own_tables import stats_read
from converter.tables.problems import address
from converter.tables.roster import BASED_ON
from converter.tables.table import Table
from converter.writers.insertion import calculated_columns, make_room, totals_rows, widen
from converter.writers.package import Package, free_title
from converter.writers.references import NewRows, spans_in
from converter.writers.sheet_xml import FilledCell, SheetXml
from converter.writers.template import Rows, as_typed, columns_for
from converter.writers.xlsx import LAST_ROW


def with_rows_added(
    workbook: bytes, blocks: Sequence[Block], rows: Mapping[Table, Rows]
) -> tuple[bytes, list[NewRows]]:
    """Makes a copy of a workbook with rows added to its tables, and says where they are."""
    with open_xlsx(workbook) as book:
        copy = _Copy(Package(workbook), {each.title: each.part for each in book.sheets})
    homes = {table: _home(blocks, table) for table in rows}
    placed: list[NewRows] = []
    # The lowest first, so that no table has moved by the time that its turn comes.
    for table, block in sorted(
        homes.items(), key=lambda home: -home[1].header_row if home[1] else 0
    ):
        new = copy.add_under(block, rows[table]) if block else copy.add_sheet(table, rows[table])
        placed = [
            replace(each, first=new.moved(each.first)) if each.sheet == new.sheet else each
            for each in placed
        ]
        placed.append(new)
    copy.package.recalculate_on_opening()
    return copy.package.content(), placed


class _Copy:
    def __init__(self, package: Package, parts: dict[str, str]) -> None:
        self.package = package
        self._parts = parts
        self._plain, self._text = package.add_style(is_text=False), package.add_style(is_text=True)

    def add_sheet(self, table: Table, rows: Rows) -> NewRows:
        columns = columns_for(table, rows)
        title = free_title(table.name, self._parts)
        part = self._parts[title] = self.package.add_sheet(title, len(columns), self._text)
        sheet = SheetXml(self.package[part])
        sheet.set_cells(1, {index: (each.name, self._text) for index, each in enumerate(columns)})
        self._fill(sheet, 2, rows, dict(enumerate(columns)), None)
        self.package[part] = str(sheet)
        return NewRows(title, 2, len(rows))

    def add_under(self, block: Block, rows: Rows) -> NewRows:
        """Adds rows to a table, or to a new sheet if that would disturb what stands beside it."""
        title, top = block.sheet.name or "", block.header_row
        part = self._parts[title]
        sheet, totals = SheetXml(self.package[part]), totals_rows(self.package, part)
        first = _first_free_row(block, sheet, totals)
        # One row more, to keep the new rows apart from whatever is below them.
        needed = range(first, first + len(rows) + 1)
        used = _columns_in_use(sheet, range(top, needed.stop))
        width = next(i for i in count(max(block.header.headings)) if i not in used)
        columns = [
            c for c in columns_for(block.header.table, rows) if any(c.name in r for r in rows)
        ]
        places = _places(block)
        headings = dict(enumerate((c.name for c in columns if fold(c.name) not in places), width))
        places |= {fold(name): index for index, name in headings.items()}
        written = {places[fold(column.name)]: column for column in columns}

        has_totals = any(row in needed for row in totals)
        inserted = has_totals or not _is_free(block, sheet, needed, written, width)
        beside = _columns_in_use(sheet, range(first, first + 1)) - block.header.results
        if (
            not used.isdisjoint(headings)
            or _takes_own_column(block.header, [each.name for each in columns])
            or max(headings, default=0) >= MAX_COLUMNS - 2
            or needed.stop > LAST_ROW
            or (inserted and max(beside, default=0) > width)
        ):
            return self.add_sheet(block.header.table, rows)
        new = NewRows(title, first, len(rows), inserted, top)
        make_room(self.package, part, new)
        if headings:
            widen(self.package, part, top, width, list(headings.values()))

        sheet = SheetXml(self.package[part])
        style = sheet.style_at(top, max(block.header.headings))
        sheet.set_cells(top, {index: (name, style) for index, name in headings.items()})
        sheet.show_columns(range(width, width + len(headings)))
        for index, origin, formula in calculated_columns(self.package, part, top):
            style = sheet.style_at(first - 1, index)
            for number in needed[:-1] if index not in block.header.headings else ():
                moved = Translator(f"={formula}", origin).translate_formula(address(number, index))
                sheet.set_formula(number, index, moved[1:], style)
        self._fill(sheet, first, rows, written, block)
        self.package[part] = str(sheet)
        return new

    def _fill(
        self,
        sheet: SheetXml,
        first: int,
        rows: Rows,
        columns: Mapping[int, Column[object]],
        block: Block | None,
    ) -> None:
        for number, row in enumerate(rows, first):
            values = {
                index: (
                    _fitted(row[column.name], column, block),
                    self._plain if column.numeric else self._text,
                )
                for index, column in columns.items()
                if column.name in row
            }
            sheet.set_cells(number, values)
            sheet.show_row(number, shown=not isinstance(row, HiddenRow))
            sheet.forget_values(number)
        sheet.cover(max(columns) + 1)


def _takes_own_column(header: Header, headings: Sequence[str]) -> bool:
    """Whether new headings would get a referee's own column read, as Missile Damage does Range."""
    new = [each for each in headings if fold(each) not in header.by_label]
    return not header.own.keys().isdisjoint(Header(header.table, [*header.labels, *new]).headings)


def _home(blocks: Sequence[Block], table: Table) -> Block | None:
    # A log's rows count in their order, so new ones go under the last.
    suitable = (
        each
        for each in (reversed(blocks) if table is LOG else blocks)
        if each.header.table is table
    )
    return min(suitable, key=lambda each: bool(header_faults(each)), default=None)


def _first_free_row(block: Block, sheet: SheetXml, totals: Collection[int]) -> int:
    """Finds the row after a table's last, above any total or remark, and clear of merged cells."""
    header = block.header

    def is_creature(number: int, cells: Sequence[Cell]) -> bool:
        name = text_of(cell_at(cells, header.positions.get(NAME)))
        has_base = not is_blank(cell_at(cells, header.positions.get(BASED_ON)))
        is_sum = (
            number in totals
            or is_total(name)
            or any(_is_sum(cell, number, block) for cell in sheet.filled(number))
        )
        is_row = header.table is LOG or bool(name and (has_base or stats_read(header, cells)))
        return is_row and not is_sum

    last = next((row[0] for row in reversed(block.rows) if is_creature(*row)), block.header_row)
    for top, bottom, _ in sorted(sheet.merges()):
        if top <= last:
            last = max(last, bottom)
    return last + 1


def _is_sum(cell: FilledCell, row: int, block: Block) -> bool:
    """Whether a cell's formula is over the rows of the table above it."""
    spans = spans_in(cell.formula or "")
    return any(
        block.header_row <= top <= block.header_row + 1 <= bottom < row for top, bottom in spans
    )


def _columns_in_use(sheet: SheetXml, rows: range) -> set[int]:
    """Finds the columns with anything on some rows. A formula or merged cell may look empty."""
    used = {cell.column for row in rows for cell in sheet.filled(row)}
    merged = (
        end for top, bottom, end in sheet.merges() if top < rows.stop and bottom >= rows.start
    )
    return used.union(end - 1 for end in merged)


def _is_free(
    block: Block, sheet: SheetXml, rows: range, written: Collection[int], width: int
) -> bool:
    """Whether some rows hold nothing under a table but formulas filled down in own columns."""
    if any(top in rows and end <= width for top, _, end in sheet.merges()):
        return False
    return not any(
        cell.formula is None
        or cell.column in block.header.headings
        or cell.column in written
        or _is_sum(cell, row, block)
        for row in rows
        for cell in sheet.filled(row)
        if cell.column < width or cell.column in written
        if cell.column not in block.header.results
    )


def _places(block: Block) -> dict[str, int]:
    header = block.header
    own = {fold(label): index for index, label in header.own.items()}
    read = {fold(column.name): index for column, index in header.positions.items()}
    return own | {fold(header.labels[index]): index for index in header.headings} | read


def _fitted(
    value: str | int | float, column: Column[object], block: Block | None
) -> str | int | float:
    """Writes a value so that it keeps its meaning under a heading such as Height (m) or Size."""
    index = block.header.positions.get(column) if block else None
    if block and index is not None:
        heading = block.header.headings[index]
        if heading.unit and str(value).replace(".", "").replace(",", "").isdecimal():
            return f"{value} {column.units[0]}"
        if is_headcount_or_size(heading, value):
            return f"+{text_of(value)}"
    return as_typed(value, column)
