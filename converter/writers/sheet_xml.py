"""One sheet's XML, row by row, for changing a few cells and leaving the rest as it is."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape, unescape

from openpyxl.utils.cell import column_index_from_string, range_boundaries

from converter.tables.problems import address
from converter.writers.package import attribute, split_at, unusual_layout_error
from converter.writers.xlsx import cell_content

# By column from 0: a value, and the number of its style.
Values = Mapping[int, tuple[str | int | float, int]]

CELL = re.compile(r"<c\b[^>]*?(?:/>|>.*?</c>)", re.DOTALL)
FORMULA = re.compile(r"<f\b([^>]*?)(?:/>|>(.*?)</f>)", re.DOTALL)
_ROW = re.compile(r"<row\b[^>]*?(?:/>|>.*?</row>)", re.DOTALL)
_COLUMNS = re.compile(r"<col\b[^>]*/>")
_HIDING = r"""\s(?:hidden="[^"]*"|(?:ht|width)="0(?:\.0+)?")"""
_NEW_WIDTH = 16


@dataclass(frozen=True, slots=True)
class FilledCell:
    """A cell with something in it.

    `formula` is None for a typed value, and empty for one that another cell spells out.
    """

    column: int
    formula: str | None


def place_of(element: str) -> str:
    if place := attribute(element, "r"):
        return place
    raise unusual_layout_error()


def _column_of(cell: str) -> int:
    return column_index_from_string(place_of(cell).rstrip("0123456789")) - 1


def without_value(cell: str) -> str:
    """Drops a formula's stored result, so that a spreadsheet works it out again."""
    formula = FORMULA.search(cell)
    if not formula:
        return cell
    start = re.sub(r'\st="\w+"', "", cell[: cell.index(">")])
    return f"{start}>{formula[0]}</c>"


class SheetXml:
    def __init__(self, xml: str) -> None:
        self.before, data, self.after = split_at(xml, "sheetData")
        self.rows = {int(place_of(row)): row for row in _ROW.findall(data)}

    def __str__(self) -> str:
        data = "".join(self.rows[number] for number in sorted(self.rows))
        return f"{self.before}<sheetData>{data}</sheetData>{self.after}"

    def filled(self, row: int) -> Iterator[FilledCell]:
        for cell in CELL.findall(self.rows.get(row, "")):
            if formula := FORMULA.search(cell):
                yield FilledCell(_column_of(cell), unescape(formula[2] or ""))
            elif re.search(r"<v>[^<]|<is>", cell):
                yield FilledCell(_column_of(cell), None)

    def merges(self) -> list[tuple[int, int, int]]:
        """Lists the top row, the bottom row and the last column, from 1, of each merged cell."""
        bounds = map(range_boundaries, re.findall(r'<mergeCell\s+ref="([^"]+)"', self.after))
        return [(top or 0, bottom or 0, right or 0) for _, top, right, bottom in bounds]

    def style_at(self, row: int, column: int) -> int:
        cells = (
            each for each in CELL.findall(self.rows.get(row, "")) if _column_of(each) == column
        )
        return int(attribute(next(cells, ""), "s") or 0)

    def set_cells(self, number: int, values: Values) -> None:
        contents = {i: f' s="{style}"{cell_content(value)}' for i, (value, style) in values.items()}
        self._put(number, contents)

    def set_formula(self, number: int, column: int, formula: str, style: int) -> None:
        self._put(number, {column: f' s="{style}"><f>{escape(formula, quote=False)}</f></c>'})

    def _put(self, number: int, contents: Mapping[int, str]) -> None:
        row = self.rows.get(number, f'<row r="{number}"/>')
        start = re.sub(r'\sspans="[^"]*"', "", row[: row.index(">")].rstrip("/"))
        cells = {_column_of(cell): cell for cell in CELL.findall(row)}
        for column, content in contents.items():
            cells[column] = f'<c r="{address(number, column)}"{content}'
        self.rows[number] = f"{start}>{''.join(cells[column] for column in sorted(cells))}</row>"

    def show_row(self, number: int, *, shown: bool) -> None:
        start, rest = self.rows[number].split(">", 1)
        start = re.sub(_HIDING, "", start) + ("" if shown else ' hidden="1"')
        if ' ht="' not in start:
            start = re.sub(r'\scustomHeight="[^"]*"', "", start)
        self.rows[number] = f"{start}>{rest}"

    def show_columns(self, columns: range) -> None:
        """Unhides some columns, counted from 0, and leaves their neighbours hidden."""

        def split(found: re.Match[str]) -> str:
            low, high = (int(attribute(found[0], each) or 0) for each in ("min", "max"))
            first, last = max(low, columns.start + 1), min(high, columns.stop)
            is_hidden = attribute(found[0], "hidden") in ("1", "true")
            if first > last or not (is_hidden or float(attribute(found[0], "width") or 1) == 0):
                return found[0]
            rest = re.sub(r'<col|\s(?:min|max)="\d+"', "", found[0])
            shown = f' width="{_NEW_WIDTH}" customWidth="1"/>'
            runs = (low, first - 1, rest), (first, last, shown), (last + 1, high, rest)
            return "".join(f'<col min="{a}" max="{b}"{end}' for a, b, end in runs if a <= b)

        self.before = _COLUMNS.sub(split, self.before)

    def forget_values(self, number: int) -> None:
        self.rows[number] = CELL.sub(lambda found: without_value(found[0]), self.rows[number])

    def cover(self, right: int) -> None:
        """Makes the recorded size take in every row, and the columns up to `right`, from 1."""

        def grown(found: re.Match[str]) -> str:
            last_column = max(right, range_boundaries(found[0])[2] or 1)
            return f"A1:{address(max(self.rows), last_column - 1)}"

        self.before = re.sub(r'(?<=<dimension ref=")[A-Z\d:]+', grown, self.before)
