"""Giving sheets of live results to a workbook that the referee already has."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count

from converter.army.documents import tables_by_sheet
from converter.army.settings import Settings
from converter.bindings.libreoffice import live_sheets
from converter.bindings.libreoffice.live_sheets import InputSheet
from converter.errors import MusterError
from converter.functions import DAW_ARMIES, MUSTER_LOG, TABLE_FUNCTIONS
from converter.readers.files import read_file
from converter.readers.xlsx import open_xlsx
from converter.rules.terms import ALL_GAMES, Game
from converter.tables.blocks import NO_TABLE, Block
from converter.tables.cells import Sheet, text_of
from converter.tables.marks import is_computed
from converter.worksheet.definitions import FURTHER_RANGES
from converter.worksheet.values import Grid
from converter.writers.grafting import defined_names, graft
from converter.writers.package import Package, free_title
from converter.writers.references import quoted_title
from converter.writers.xlsx import new_workbook

_PER_SHEET = "|".join(each.__name__ for each in (*TABLE_FUNCTIONS.values(), MUSTER_LOG))


def is_live(sheets: Sequence[Sheet]) -> bool:
    return _extents_sheet(sheets) is not None


def _extents_sheet(sheets: Sequence[Sheet]) -> Sheet | None:
    marked = (each for each in sheets if is_computed(each))
    return next((s for s in marked if text_of(s.rows[0][1][0]) == live_sheets.EXTENTS_MARK), None)


def made_live(workbook: bytes) -> bytes:
    """Makes a copy with a tab of results for each sheet. Any that it has are made anew."""
    copy = _LiveCopy(workbook)
    inputs = list(copy.inputs())
    if not any(each.functions for each in inputs):
        raise MusterError(f"{NO_TABLE}.")
    if len(inputs) > FURTHER_RANGES + 1:
        raise MusterError(
            f"Live results can take in {FURTHER_RANGES + 1} sheets at most, and this workbook has "
            f"tables on {len(inputs)}. Move some onto one sheet."
        )
    donor = BytesIO()
    with new_workbook(donor, "") as book:
        for each in inputs:
            if each.functions:
                live_sheets.add_results(book, each, inputs)
        if Game.DAW in copy.games:
            live_sheets.add_armies(book, inputs, copy.armies_title())
        live_sheets.name_ranges(book, inputs, copy.extents_title())
    graft(copy.package, Package(donor.getvalue()), copy.replacing)
    return copy.package.content()


class _LiveCopy:
    """A workbook's sheets and names, and the tabs of results that are to be replaced."""

    def __init__(self, workbook: bytes) -> None:
        self.package = Package(workbook)
        with open_xlsx(workbook) as book:
            self._parts = {each.title: each.part for each in book.sheets}
        self._sheets = read_file("army.xlsx", workbook).sheets
        self._names = defined_names(self.package)
        self._titles = set(self._parts)
        self.replacing: dict[str, str] = {}
        self._tables = tables_by_sheet(self._sheets)
        settings = Settings()
        settings.read(block for blocks in self._tables for block in blocks)
        self.games = settings.rules.games or ALL_GAMES

    def inputs(self) -> Iterator[InputSheet]:
        for blocks in self._tables:
            sheet, title = blocks[0].sheet, blocks[0].sheet.name or ""
            key = self._key(title)
            tables = () if sheet.hidden else (block.header.table for block in blocks)
            functions = live_sheets.functions_for(tables, self.games)
            calls_it = rf"(?:{_PER_SHEET})\({re.escape(key)}_rows\b"
            tab = self._title(f"{title[:23]} results", calls_it) if functions else ""
            yield InputSheet(title, key, tab, _grid(sheet), functions, _header_row(blocks))

    def armies_title(self) -> str:
        return self._title(live_sheets.ARMIES_TITLE, rf"{DAW_ARMIES.__name__}\(\w+_rows\b")

    def extents_title(self) -> str:
        old = _extents_sheet(self._sheets)
        return self._replace(old.name or "") if old else self._new_title(live_sheets.EXTENTS_TITLE)

    def _key(self, title: str) -> str:
        """Finds the start of the names that a sheet's ranges have, or else one that is free."""
        starts = tuple(f"INDEX({each}!" for each in (title, quoted_title(title)))
        for name, formula in self._names.items():
            if name.endswith("_rows") and formula.startswith(starts):
                return name.removesuffix("_rows")
        taken = {name.casefold().rpartition("_")[0] for name in self._names}
        keys = (live_sheets.range_key(title) + str(number or "") for number in count())
        key = next(each for each in keys if each.casefold() not in taken)
        self._names[f"{key}_rows"] = ""
        return key

    def _title(self, wanted: str, formula: str) -> str:
        """Finds the computed sheet that has a formula, or else a name for a new one."""
        for title in (each.name or "" for each in self._sheets if is_computed(each)):
            if re.search(formula, self.package[self._parts[title]], re.IGNORECASE):
                return self._replace(title)
        return self._new_title(wanted)

    def _replace(self, title: str) -> str:
        self.replacing[title] = self._parts[title]
        return title

    def _new_title(self, wanted: str) -> str:
        self._titles.add(title := free_title(wanted, self._titles))
        return title


def _grid(sheet: Sheet) -> Grid:
    rows = {number: list(cells) for number, cells in sheet.rows if number <= live_sheets.HEIGHT}
    return [rows.get(number, []) for number in range(1, max(rows, default=1) + 1)]


def _header_row(blocks: Sequence[Block]) -> int:
    return min(blocks[0].header_row, live_sheets.HEIGHT)
