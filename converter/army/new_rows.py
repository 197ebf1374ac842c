"""Rows that are to be added to a workbook, as cells by heading."""

from math import isfinite

from converter.tables.cells import Cell, Unreadable, text_of
from converter.tables.columns import with_unit

NewRow = dict[str, str | int | float]


class HiddenRow(NewRow):
    """A row that was hidden where it came from, and so stays out of the results here too."""


def copied_cell(cell: Cell, unit: str = "") -> str | int | float:
    """Gives a cell as it is to be written elsewhere, with any unit that its heading named."""
    if isinstance(cell, Unreadable):
        return cell.found if cell.found.startswith("#") else "#VALUE!"
    text = text_of(cell)
    if (said := with_unit(text, unit)) != text:
        return said
    if isinstance(cell, bool) or not isinstance(cell, int | float) or not isfinite(cell):
        return text
    return cell
