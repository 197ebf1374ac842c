"""Finding the tables on a sheet, and reading each row into an entry."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from converter.tables.cells import Cell, NumberedRow, Sheet, Unreadable, is_blank, one_line, text_of
from converter.tables.columns import CellError, Column
from converter.tables.common import MOUNT, NAME, SIDE
from converter.tables.headers import Header, fold, is_roster, known_headings, recognise
from converter.tables.problems import Problem, Severity, address, quoted, shortened
from converter.tables.table import Record, Row


@dataclass(eq=False, slots=True)
class Block:
    """One table as it stands on a sheet: a header, and the rows under it."""

    sheet: Sheet
    header_row: int
    header: Header
    rows: list[NumberedRow] = field(default_factory=list)

    def problem(
        self, severity: Severity, message: str, row: int, index: int | None, name: str | None = None
    ) -> Problem:
        """A problem with a column that the table lacks is shown at the row's name."""
        if index is None:
            index = self.header.positions.get(NAME, min(self.header.headings))
        cell, name = address(row, index), name and shortened(name)
        return Problem(severity, message, one_line(self.sheet.file), self.sheet.name, cell, name)

    def has_values(self, index: int) -> bool:
        return any(not is_blank(cell_at(cells, index)) for _, cells in self.rows)


@dataclass(frozen=True, slots=True)
class Entry:
    """One input row. It has either a record, or the errors that kept it from having one."""

    block: Block
    row: int
    cells: Sequence[Cell]
    name: str | None
    side: str | None
    record: Record | None = None
    mount: str | None = None
    problems: tuple[Problem, ...] = ()

    def problem(self, severity: Severity, column: str, message: str) -> Problem:
        positions = self.block.header.positions
        index = next((index for each, index in positions.items() if each.name == column), None)
        return self.block.problem(severity, message, self.row, index, self.name)

    def shown(self, heading: str) -> str | int | float | None:
        """The row's cell under any heading, as the results may show it."""
        cell = cell_at(self.cells, self.block.header.by_label.get(fold(heading), len(self.cells)))
        if isinstance(cell, int | float) and not isinstance(cell, bool):
            return cell
        return text_of(cell) or None


def cell_at(cells: Sequence[Cell], index: int) -> Cell:
    return cells[index] if index < len(cells) else None


def find_blocks(sheet: Sheet) -> list[Block]:
    """Every table on a sheet. Each runs from its header down to the next header."""
    blocks: list[Block] = []
    for number, cells in sheet.rows:
        header = _header(cells, within_table=bool(blocks))
        if header:
            if blocks:
                _drop_title(blocks[-1], number)
            blocks.append(Block(sheet, number, header))
        elif blocks and _is_filled(blocks[-1].header, cells):
            blocks[-1].rows.append((number, cells))
    return blocks


def _is_filled(header: Header, cells: Sequence[Cell]) -> bool:
    """A side filled down in advance, or a total in the referee's own column, is not a row."""
    return any(
        heading.column is not SIDE and not is_blank(cell_at(cells, index))
        for index, heading in header.headings.items()
    )


def _header(cells: Sequence[Cell], within_table: bool) -> Header | None:
    if within_table:
        # A row of stats may hold a heading by chance, but it holds more figures.
        words = [cell for cell in cells if isinstance(cell, str) and cell.lstrip()[:1].isalpha()]
        figures = sum(cell is not None and cell != "" for cell in cells) - len(words)
        if len(words) <= figures or known_headings(words) <= figures:
            return None
    return recognise(cells)


def _drop_title(block: Block, next_header: int) -> None:
    """A lone cell that stands apart from one table, just above the next, is the next's title."""
    if not block.rows:
        return
    number, cells = block.rows[-1]
    above = block.rows[-2][0] if len(block.rows) > 1 else block.header_row
    if above + 1 < number >= next_header - 2 and sum(not is_blank(cell) for cell in cells) == 1:
        block.rows.pop()


def read_entries(block: Block) -> list[Entry]:
    faults = tuple(
        block.problem(Severity.ERROR, message, block.header_row, index)
        for index, message in _header_faults(block)
    )
    return [_entry(block, number, cells, faults) for number, cells in block.rows]


def _header_faults(block: Block) -> Iterator[tuple[int | None, str]]:
    header = block.header
    if is_roster(header.labels):
        yield None, "Rosters (tables with Based On) are not converted yet"
        return
    for index, column in header.repeats():
        first = address(block.header_row, header.positions[column])
        yield index, f"{column.name} is given twice, here and at {first}: remove or rename one"
    for column in header.missing:
        lack = f"The {header.table.name} table has no {column.name} column"
        near = header.near_name(column, cutoff=0.6)
        if near is None:
            yield None, f"{lack}: add one. {header.table.advice(column)}"
        else:
            yield near, f"{lack}: is {quoted(header.labels[near])} meant to be {column.name}?"
    for column in header.table.columns:
        if column in header.positions or column in header.missing:
            continue
        # Passing over a misspelt Shield would give every row a wrong AC.
        near = header.near_name(column)
        if near is not None and _could_hold(block, near, column):
            question = f"Is {quoted(header.labels[near])} meant to be {column.name}?"
            advice = "If so, correct it. If the column is your own, give it a less similar heading"
            yield near, f"{question} {advice}"


def _could_hold(block: Block, index: int, column: Column[object]) -> bool:
    for _, cells in block.rows:
        with suppress(CellError):
            if column.read(cell_at(cells, index)):
                return True
    return False


def _entry(block: Block, number: int, cells: Sequence[Cell], faults: tuple[Problem, ...]) -> Entry:
    header = block.header
    row, errors = _read_cells(header, cells)
    name, side = row.get(NAME), row.get(SIDE)
    if faults:
        return Entry(block, number, cells, name, side, problems=faults)

    if misaligned := _misaligned(block, number, cells):
        # Any cell may be under the wrong heading, a private one included, so none is quoted.
        return Entry(block, number, cells, None, None, problems=(misaligned,))

    record = None
    if not errors and row.values.keys() <= {NAME, SIDE}:
        # It may be a private remark under the table, so it is not quoted.
        name = None
        errors.append(CellError(NAME, "This row has no stats: fill them in, or clear the row"))
    else:
        errors += _empty_cells(header, cells, row, errors)
    if not errors:
        try:
            record = header.table.record(row)
        except CellError as error:
            errors.append(error)

    severity = Severity.ERROR if errors else Severity.NOTE
    said = [(error.column, str(error)) for error in errors] or row.notes
    said.sort(key=lambda each: header.positions.get(each[0], 0))
    problems = tuple(
        block.problem(severity, message, number, header.positions.get(column), name)
        for column, message in said
    )
    return Entry(block, number, cells, name, side, record, row.get(MOUNT), problems)


def _misaligned(block: Block, number: int, cells: Sequence[Cell]) -> Problem | None:
    """The fault of a CSV line whose cells do not line up with the headings."""
    separator, width = block.sheet.separator, len(block.header.labels)
    if separator is None:
        return None
    if isinstance(cells[-1], Unreadable):
        message = f"This cell is {cells[-1].found}: {cells[-1].advice}"
        return block.problem(Severity.ERROR, message, number, len(cells) - 1)
    if all(map(is_blank, cells[width:])):
        return None
    message = (
        "This row has more cells than the header. "
        f"Put double quotes around any cell that has {separator!r} in it"
    )
    return block.problem(Severity.ERROR, message, number, width)


def _read_cells(header: Header, cells: Sequence[Cell]) -> tuple[Row, list[CellError]]:
    row, errors = Row(), []
    for index, heading in header.headings.items():
        try:
            reading = heading.column.read(cell_at(cells, index), heading.unit)
        except CellError as error:
            errors.append(error)
            continue
        if reading:
            row.values[heading.column] = reading.value
            if reading.note:
                row.note(heading.column, reading.note)
    return row, errors


def _empty_cells(
    header: Header, cells: Sequence[Cell], row: Row, errors: list[CellError]
) -> Iterator[CellError]:
    filled = row.values.keys() | {error.column for error in errors}
    for column in header.table.missing(filled.__contains__):
        text = text_of(cell_at(cells, header.positions.get(column, len(cells))))
        found = quoted(text) if text else "empty"
        yield CellError(
            column, f"{column.name} is {found}, but it is needed. {header.table.advice(column)}"
        )
