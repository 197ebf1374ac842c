"""Results as a spreadsheet takes them from the clipboard, with text kept as text."""

import json
import re
from collections.abc import Iterator, Sequence
from html import escape

from converter.army.columns import Value
from converter.army.pages import Page

# What a spreadsheet would make a formula, a number, a date or a quoted cell of.
_REINTERPRETED = re.compile(r"""[-+=@"'(.\d]""")


def as_html(pages: Sequence[Page]) -> str:
    """Writes one table, which Excel, LibreOffice and Google Sheets prefer to plain text."""
    rows = ("".join(_html_cell(cell, tag) for cell in cells) for tag, cells in _rows(pages))
    return f'<meta charset="utf-8"><table>{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def as_text(pages: Sequence[Page]) -> str:
    """Writes lines with tabs. An apostrophe guards what would not stay text."""
    return "".join("\t".join(map(_text_cell, cells)) + "\n" for _, cells in _rows(pages))


def _rows(pages: Sequence[Page]) -> Iterator[tuple[str, Sequence[Value]]]:
    for number, page in enumerate(map(Page.without_faces, pages)):
        if number:
            yield "td", [None]
        yield "th", [page.title]
        yield "th", page.headings
        yield from (("td", row) for row in page.rows)


def _html_cell(value: Value, tag: str) -> str:
    if not isinstance(value, str):
        return f"<{tag}>{'' if value is None else value}</{tag}>"
    # Each spreadsheet has its own mark for a Text cell: Excel's, LibreOffice's and Google's.
    google = escape(json.dumps({"1": 2, "2": value}))
    marks = f"""style='mso-number-format:"\\@"' sdnum="1033;0;@" data-sheets-value="{google}\""""
    return f"<{tag} {marks}>{escape(value)}</{tag}>"


def _text_cell(value: Value) -> str:
    if isinstance(value, str) and _REINTERPRETED.match(value):
        return f"'{value}"
    return "" if value is None else str(value)
