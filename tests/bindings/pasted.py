"""Works out a formula of `worksheet/formulas.py` on a workbook, as Excel would."""

import re

from openpyxl.utils import range_boundaries

from converter import functions

GUARDED = re.compile(r'=IF\(COUNTA\((.*)\)=0, (\w+)\((.*)\), "(.*)"\)')
_REFERENCE = re.compile(r"(?:'((?:[^']|'')+)'|(\w+))!([A-Z]+\d+:[A-Z]+\d+)")


def call_in(formula, book):
    """Gives the name of the function that a formula calls, and the cells of each range."""
    _, name, arguments, _ = GUARDED.fullmatch(formula).groups()
    return name, list(_ranges(arguments, book, is_padded=True))


def result_of(formula, book):
    below, _, _, error = GUARDED.fullmatch(formula).groups()
    rows = (row for cells in _ranges(below, book, is_padded=False) for row in cells)
    if any(cell is not None for row in rows for cell in row):
        return [[error]]
    name, ranges = call_in(formula, book)
    return getattr(functions, name)(*ranges)


def _ranges(references, book, is_padded):
    for quoted, bare, cells in _REFERENCE.findall(references):
        left, top, right, bottom = range_boundaries(cells)
        rows = list(book[bare or quoted.replace("''", "'")].values)[top - 1 : bottom]
        if is_padded:
            rows += [()] * (bottom - top + 1 - len(rows))
        yield [[*row, *[None] * right][left - 1 : right] for row in rows]
