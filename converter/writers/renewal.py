"""Writing our cells on a computed sheet anew, and leaving all else on it as the referee had it."""

import re
from collections.abc import Collection
from itertools import groupby

from converter.writers.package import attribute
from converter.writers.references import Area, column_index
from converter.writers.sheet_xml import CELL, SheetXml, place_of

_STYLE = re.compile(r'\ss="\d+"')
_COLUMNS = re.compile(r"<cols>.*?</cols>|<cols/>", re.DOTALL)
_RULES = re.compile(r"<conditionalFormatting\b.*?</conditionalFormatting>", re.DOTALL)
_NO_RULES = re.compile(r"<conditionalFormatting\b[^>]*>\s*</conditionalFormatting>")
# The colouring of a row that has an error or a note: LEFT($S3,5)="Error".
_OUR_RULE = re.compile(
    r'<cfRule\b[^>]*>\s*<formula>LEFT\(\$[A-Z]+\d+,5\)=("|&quot;)(?:Error|Note:)\1</formula>'
    r"\s*</cfRule>"
)


def renewed(old_xml: str, new_xml: str, ours: Collection[Area]) -> str:
    """Gives the old sheet, with the new one's cells in place of those that are `ours`.

    The old sheet is the base, so its comments, drawings, links and looks all stay.
    """
    old, new = SheetXml(old_xml), SheetXml(new_xml)
    right = 0
    for number in old.rows.keys() | new.rows.keys():
        cells = _renewed_cells(old, new, number, ours)
        start = re.sub(r'\sspans="[^"]*"', "", (old.rows.get(number) or new.rows[number]))
        start = start[: start.index(">")].rstrip("/")
        old.rows[number] = f"{start}>{''.join(cells[column] for column in sorted(cells))}</row>"
        right = max(right, *cells, 0)
    old.cover(right)
    old.before = _with_columns(old.before, new.before, ours)
    old.after = _with_rules(old.after, new.after)
    return str(old)


def _renewed_cells(
    old: SheetXml, new: SheetXml, number: int, ours: Collection[Area]
) -> dict[int, str]:
    cells, filled = _cells_on(new, number), {cell.column for cell in old.filled(number)}
    on_row = [area.columns for area in ours if number in area.rows]
    for column, cell in _cells_on(old, number).items():
        if not any(column in columns for columns in on_row):
            if column in filled or column not in cells:
                cells[column] = cell
        elif column in cells and (style := attribute(cell, "s")):
            start, rest = cells[column].split(">", 1)
            cells[column] = _STYLE.sub("", start).replace("<c", f'<c s="{style}"') + f">{rest}"
    return cells


def _cells_on(sheet: SheetXml, number: int) -> dict[int, str]:
    cells = CELL.findall(sheet.rows.get(number, ""))
    return {column_index(place_of(cell).rstrip("0123456789")): cell for cell in cells}


def _with_columns(old: str, new: str, ours: Collection[Area]) -> str:
    """Gives their widths to the columns in which there were no results before."""
    looks = _column_looks(old)
    for column, look in _column_looks(new).items():
        if not any(column - 1 in area.columns for area in ours):
            looks[column] = look
    # Neighbours differ from their places in the order by the same amount.
    runs = groupby(enumerate(sorted(looks)), lambda pair: (pair[1] - pair[0], looks[pair[1]]))
    columns = ""
    for (_, look), run in runs:
        numbers = [column for _, column in run]
        columns += f'<col min="{numbers[0]}" max="{numbers[-1]}"{look}/>'
    return _COLUMNS.sub("", old) + (f"<cols>{columns}</cols>" if columns else "")


def _column_looks(xml: str) -> dict[int, str]:
    """Gives each column's width and other attributes, by its number from 1."""
    looks: dict[int, str] = {}
    for element in re.findall(r"<col\s[^>]*>", xml):
        first, last = (int(attribute(element, end) or 0) for end in ("min", "max"))
        look = re.sub(r'^<col|\s(?:min|max)="\d+"|/?>$', "", element)
        looks |= dict.fromkeys(range(first, last + 1), look)
    return looks


def _with_rules(old: str, new: str) -> str:
    """Replaces our conditional formats, and puts them after the referee's in priority."""
    first = _RULES.search(old)
    if not first:
        return old
    kept = _NO_RULES.sub("", _OUR_RULE.sub("", old[first.start() :]))
    last = max(map(int, re.findall(r'\spriority="(\d+)"', kept)), default=0)
    added = "".join(_RULES.findall(new))
    added = re.sub(r'(?<=\spriority=")\d+', lambda found: str(int(found[0]) + last), added)
    return old[: first.start()] + added + kept
