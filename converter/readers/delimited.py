"""Reading CSV files, whichever separator they use."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from converter.tables.cells import MAX_COLUMNS, Cell, Sheet, Unreadable
from converter.tables.headers import known_headings
from converter.tables.limits import filled_rows

_SEPARATORS = ",;\t|"
_LINES_TO_FIND_HEADER = 200


def read_delimited(file: str, lines: Sequence[str]) -> Sheet:
    separator = max(_SEPARATORS, key=lambda separator: _best_header(lines, separator))
    if separator == "|":
        # The rule under a Markdown table's header.
        lines = ["\n" if re.fullmatch(r"[\s|:-]*", line) else line for line in lines]
    rows = enumerate((cells[:MAX_COLUMNS] for cells in _records(lines, separator)), 1)
    return Sheet(file, None, list(filled_rows(rows)), separator=separator)


def _best_header(lines: Sequence[str], separator: str) -> int:
    """Scores a separator by the most known headings that it finds on one line.

    Decimal commas and title lines fool a general guess, but the headings are known.
    """
    records = _records(list(islice(filter(None, lines), _LINES_TO_FIND_HEADER)), separator)
    return max(map(known_headings, records), default=0)


def _records(lines: Sequence[str], separator: str) -> Iterator[Sequence[Cell]]:
    """Yields the cells of each record.

    A stray quotation mark spoils its own line, where a lax reader would let it eat the rest.
    """
    start = 0
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        done = 0
        try:
            for record in reader:
                yield record
                done = reader.line_num
        except csv.Error:
            yield _lone_line(lines[start + done], separator)
        start += done + 1


def _lone_line(line: str, separator: str) -> Sequence[Cell]:
    try:
        *cells, last = next(csv.reader([line + "\n"], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [Unreadable("unreadable", "this line is not CSV text, or has an overlong cell")]
    if "\n" in last:
        return [*cells, Unreadable("opened by a quotation mark that is never closed", "remove it")]
    return [*cells, last]
