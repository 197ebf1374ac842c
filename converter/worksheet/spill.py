"""The tables that worksheet functions spill: a row of results beside each row of input."""

from collections.abc import Iterable, Sequence

from converter.army.columns import LAYOUTS, Shown, Value
from converter.army.conversion import kinds_given_by
from converter.army.muster import muster
from converter.army.results import ConvertedRow
from converter.army.safeguards import StoppedError
from converter.army.selection import Selection
from converter.army.sources import Sources
from converter.errors import MusterError
from converter.tables.kinds import Kind
from converter.tables.problems import Problem
from converter.worksheet.ranges import sources_in
from converter.worksheet.values import Grid

Spill = list[list[Value]]


def headings(kind: Kind) -> list[str]:
    layout = LAYOUTS[kind]
    names = layout.beside_input
    stats = (names.over(column.heading) for column in layout.shown(Shown.CELLS))
    return [names.name, *stats, names.problems]


def results(kind: Kind, table: Grid, *further: Grid) -> Spill:
    """Gives a table's results, as tall as itself, as LibreOffice pads a short array with #N/A."""
    titles = headings(kind)
    spill: Spill = [[""] * len(titles) for _ in table]
    try:
        sources = sources_in(table, further)
        found = sources.files[0].blocks
        blocks = [block for block in found if kind in kinds_given_by(block.header.table)]
        if not blocks:
            other = found[0].header.table
            raise MusterError(f"This function is not for the {other.name} table. {other.about}")
    except MusterError as error:
        spill[0][0] = f"Error: {error}"
        return spill
    for block in blocks:
        spill[block.header_row - 1] = [*titles]
    columns = LAYOUTS[kind].shown(Shown.CELLS)
    for row in _rows(sources, kind):
        values = [column.value(row.stats[0]) if row.stats else None for column in columns]
        cells = (row.entry.name, *values, _said(row.problems))
        # Left as None, a cell would show 0.
        spill[row.entry.row - 1] = ["" if cell is None else cell for cell in cells]
    return spill


def _rows(sources: Sources, kind: Kind) -> Sequence[ConvertedRow]:
    """Converts every row. A bad house rule is shown on each, in place of its figures."""
    try:
        return muster(sources, Selection.private({kind})).rows
    except StoppedError as stop:
        entries = (each for each in sources.entries if kind in kinds_given_by(each.table))
        return [ConvertedRow(entry, (), (), stop.problems[:1]) for entry in entries]


def working(table: Grid, name: str, *further: Grid) -> Spill:
    """Gives each step of one row's working, and then its problems."""
    try:
        army = muster(sources_in(table, further), Selection.private(name=name), with_working=True)
    except StoppedError as stop:
        return list(_listed(stop.problems))
    spill: Spill = []
    for row in army.rows:
        spill += ([step.text, step.origin.value] for step in row.steps)
        spill += _listed(row.problems)
    return spill


def _listed(problems: Iterable[Problem]) -> Iterable[list[Value]]:
    return ([_said([problem]), ""] for problem in problems)


def _said(problems: Sequence[Problem]) -> str:
    return " | ".join(f"{each.severity.value.title()}: {each.in_full}" for each in problems)
