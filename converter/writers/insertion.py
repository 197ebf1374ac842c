"""Making room under a table, with all that refers to the sheet's cells kept in step."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape, unescape
from xml.sax.saxutils import quoteattr

from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils.cell import range_boundaries

from converter.errors import MusterError
from converter.tables.problems import address, letters
from converter.writers.package import Package, attribute, unusual_layout_error
from converter.writers.references import NewRows, rows_of
from converter.writers.sheet_xml import CELL, FORMULA, SheetXml, place_of, without_value
from converter.writers.xlsx import LAST_ROW

_REFERENCE = re.compile(r'(<(?:\w+:)?(\w+)\s(?:[^>]*?\s)?(?:sq)?ref=")([^"]*)')
_FORMULA_TEXT = re.compile(
    r"(<(?:\w+:)?(?:f|sqref|formula[12]?|definedName|\w+Formula)(?:\s[^>]*)?(?<!/)>)([^<]+)"
)
# Where a picture or a comment stands, counted from 0.
_ANCHOR_ROW = re.compile(r"(<(?:\w+:)?[rR]ow>)(\d+)")
_ROW_NUMBER = re.compile(r'(<(?:row|c)\s(?:[^>]*?\s)?r="[A-Z]*)\d+')
_LISTS = ("table", "autoFilter", "sortState")


def make_room(package: Package, part: str, new: NewRows) -> None:
    """Moves down whatever is in the way, and grows all that is over the table to the new rows."""
    for other in package.sheet_parts:
        if other != part or new.inserted:
            _unshare(package, other, None if other == part else new.sheet)
    _move_rows(package, part, new)
    package.drop_calculation_order()
    for other in package.parts_with_formulas:
        if other != part:
            package[other] = _formulas_moved(package[other], new, is_local=False, grows=True)
    for drawing in package.related(part, "drawing", "vmlDrawing"):
        package[drawing] = _ANCHOR_ROW.sub(
            lambda found: f"{found[1]}{new.moved(int(found[2]) + 1) - 1}", package[drawing]
        )
    for each in (part, *package.related(part, "table", "comments", "threadedComment")):
        package[each] = _REFERENCE.sub(lambda found: _reference_moved(found, new), package[each])


def _reference_moved(found: re.Match[str], new: NewRows) -> str:
    moved = (new.in_reference(each, grows=found[2] in _LISTS) for each in found[3].split())
    return found[1] + " ".join(moved)


def _formulas_moved(xml: str, new: NewRows, *, is_local: bool, grows: bool) -> str:
    def rewrite(found: re.Match[str]) -> str:
        formula = unescape(found[2])
        moved = new.in_formula(formula, is_local=is_local, grows=grows)
        return found[0] if moved == formula else found[1] + escape(moved, quote=False)

    def forget_if_stale(cell: re.Match[str]) -> str:
        formula = FORMULA.search(cell[0])
        text = unescape(formula[2] or "") if formula else ""
        has_grown = replace(new, inserted=False).in_formula(text, is_local=is_local, grows=grows)
        return cell[0] if has_grown == text else without_value(cell[0])

    if "<f" in xml:
        xml = CELL.sub(forget_if_stale, xml)
    return _FORMULA_TEXT.sub(rewrite, xml)


def _move_rows(package: Package, part: str, new: NewRows) -> None:
    sheet = SheetXml(package[part])
    for number, table in totals_rows(package, part).items():
        if number >= new.first and number in sheet.rows:
            # LibreOffice can work a total out again only if it names its table.
            sheet.rows[number] = re.sub(r"(?<=SUBTOTAL\(1\d\d,)(?=\[)", table, sheet.rows[number])
            sheet.forget_values(number)
    rows = {}
    for number, xml in sheet.rows.items():
        moved = new.moved(number)
        if moved <= LAST_ROW + 1:
            xml = _formulas_moved(xml, new, is_local=True, grows=not new.top < moved <= new.last)
            rows[moved] = xml if moved == number else _ROW_NUMBER.sub(rf"\g<1>{moved}", xml)
        elif any(sheet.filled(number)):
            raise MusterError(
                f"The table on sheet {new.sheet} has no room to grow, as row {number} is in use. "
                "Clear its stray cells."
            )
    sheet.rows = rows
    sheet.after = _formulas_moved(sheet.after, new, is_local=True, grows=False)
    package[part] = str(sheet)


def calculated_columns(
    package: Package, part: str, header_row: int
) -> Iterator[tuple[int, str, str]]:
    """Yields each column that an Excel table fills by itself, its first cell, and its formula."""
    for table in package.related(part, "table"):
        xml = package[table]
        left, top, _, _ = range_boundaries(re.findall(r'<table\b[^>]*?\sref="([^"]+)', xml)[0])
        columns = re.split(r"<tableColumn\s", xml)[1:] if top == header_row else []
        for index, column in enumerate(columns, (left or 1) - 1):
            if formula := re.search(r"<calculatedColumnFormula>([^<]+)", column):
                yield index, address(header_row + 1, index), unescape(formula[1])


def _unshare(package: Package, part: str, naming: str | None) -> None:
    """Spells out formulas that are stored once for a run of cells, which a move may break up.

    With `naming`, only those that may name that sheet.
    """
    firsts: dict[str | None, Translator] = {}

    def spell_out(cell: re.Match[str]) -> str:
        found = FORMULA.search(cell[0])
        if not found or attribute(found[0], "t") != "shared":
            return cell[0]
        key, text = attribute(found[0], "si"), unescape(found[2] or "")
        if text and (naming is None or naming.casefold() in text.replace("''", "'").casefold()):
            firsts[key] = Translator(f"={text}", place_of(cell[0]))
        if key not in firsts:
            return cell[0]
        formula = firsts[key].translate_formula(place_of(cell[0]))[1:]
        return cell[0].replace(found[0], f"<f>{escape(formula, quote=False)}</f>")

    if 't="shared"' in package[part]:
        try:
            package[part] = CELL.sub(spell_out, package[part])
        except (TokenizerError, TranslatorError):
            raise unusual_layout_error() from None


def totals_rows(package: Package, part: str) -> dict[int, str]:
    """Finds the rows on which a sheet's Excel tables keep totals, with each table's name."""
    starts = (
        re.findall(r"<table\b[^>]*>", package[each]) for each in package.related(part, "table")
    )
    return {
        rows_of(attribute(start, "ref") or "")[-1]: attribute(start, "displayName") or ""
        for found in starts
        for start in found
        if attribute(start, "totalsRowCount") == "1"
    }


def widen(package: Package, part: str, header_row: int, left: int, headings: Sequence[str]) -> None:
    """Takes new columns into the filter or Excel table beside them, so that they sort with it."""

    def widened(found: re.Match[str]) -> str:
        if found[2] not in _LISTS or ":" not in found[3]:
            return found[0]
        _, top, right, _ = range_boundaries(found[3])
        if right != left or top != header_row + (found[2] == "sortState"):
            return found[0]
        return found[1] + re.sub(r":[A-Z]+", f":{letters(left + len(headings) - 1)}", found[3])

    package[part] = _REFERENCE.sub(widened, package[part])
    for table in package.related(part, "table"):
        xml = _REFERENCE.sub(widened, package[table])
        if xml != package[table]:
            ids = [int(each) for each in re.findall(r'<tableColumn\s[^>]*?\bid="(\d+)"', xml)]
            added = "".join(
                f'<tableColumn id="{number}" name={quoteattr(heading)}/>'
                for number, heading in enumerate(headings, max(ids) + 1)
            )
            xml = re.sub(r'(?<=<tableColumns count=")\d+', str(len(ids) + len(headings)), xml)
            package[table] = xml.replace("</tableColumns>", f"{added}</tableColumns>")
