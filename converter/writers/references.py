"""How cell references change when rows are added to a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from converter.writers.xlsx import LAST_ROW

_CELL = r"\$?[A-Z]{1,3}\$?\d+"
# Text and the brackets of a table's columns are matched too, so that nothing in them is.
_IN_FORMULA = re.compile(
    rf"""(?<![\w.\]!$])(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+)!)?
           (?P<cells>{_CELL}(?::{_CELL})?|\$?\d+:\$?\d+)(?![\w(!.])
       | "(?:[^"]|"")*" | '(?:[^']|'')*' | \[[^\]]*\]""",
    re.VERBOSE,
)


def quoted_title(title: str) -> str:
    """Writes a sheet's name as a formula takes it."""
    return "'{}'".format(title.replace("'", "''"))


def rows_of(cells: str) -> list[int]:
    """Gives the one or two row numbers in a reference such as B2:C9."""
    return list(map(int, re.findall(r"\d+", cells)))


def spans_in(formula: str) -> Iterator[list[int]]:
    """Yields the first and last row of each range that a formula takes from its own sheet."""
    for found in _IN_FORMULA.finditer(formula):
        if found["cells"] and not found["sheet"] and ":" in found["cells"]:
            yield rows_of(found["cells"])


@dataclass(frozen=True, slots=True)
class NewRows:
    """Rows that are added to the table whose header is on row `top` of a sheet.

    Where they are `inserted`, the rows below move down.
    """

    sheet: str
    first: int
    count: int
    inserted: bool = False
    top: int = 1

    @property
    def last(self) -> int:
        return self.first + self.count - 1

    @property
    def whereabouts(self) -> str:
        """A sentence on where they are."""
        rows = f"row {self.first}" if self.count == 1 else f"rows {self.first} to {self.last}"
        return f"Sheet {self.sheet}, at {rows}{'; what was there has moved down' * self.inserted}."

    def moved(self, row: int) -> int:
        return row + self.count if self.inserted and row >= self.first else row

    def in_reference(self, cells: str, *, grows: bool = False) -> str:
        """Rewrites a reference. One that `grows`, and is over the whole table, takes them in."""
        rows = [min(self.moved(row), LAST_ROW + 1) for row in rows_of(cells)]
        if grows and len(rows) == 2 and rows[0] <= self.top + 1 and self.first <= rows[1] + 1:
            rows[1] = max(rows[1], self.last)
        numbers = map(str, rows)
        return re.sub(r"\d+", lambda _: next(numbers), cells)

    def in_formula(self, formula: str, *, is_local: bool, grows: bool = False) -> str:
        """Rewrites a formula, which `is_local` if it stands on the same sheet.

        Without `grows`, a range grows only if its end is fixed, as a running total's is not.
        """

        def rewrite(found: re.Match[str]) -> str:
            sheet, cells = found["sheet"], found["cells"]
            if not cells or not (self._is_sheet(sheet) if sheet else is_local):
                return found[0]
            is_fixed = bool(re.search(r"\$\d+$", cells))
            return found[0].removesuffix(cells) + self.in_reference(cells, grows=grows or is_fixed)

        return _IN_FORMULA.sub(rewrite, formula)

    def _is_sheet(self, written: str) -> bool:
        name = written[1:-1].replace("''", "'") if written.startswith("'") else written
        return name.casefold() == self.sheet.casefold()
