"""Putting the pages together."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO

from converter.army.remarks import listed
from converter.army.results import Army
from converter.errors import MusterError
from converter.printing import cards
from converter.printing.counters import draw_counter
from converter.printing.cutting import Drawing, cut_pages
from converter.printing.options import MOST_PIECES, Part, PrintOptions
from converter.printing.pdf_pen import PdfPen
from converter.printing.pen import known_letters
from converter.printing.reminder import reminder_page
from converter.printing.stat_sheet import stat_sheet_pages
from converter.tables.kinds import Kind
from converter.tables.problems import shortened


def check_size(army: Army, options: PrintOptions) -> None:
    count = sum(map(army.piece_count, Kind))
    if count > MOST_PIECES:
        raise MusterError(
            f"That is {count:,} cards and counters, and a PDF may have {MOST_PIECES:,}. "
            "Lower Copies, or print fewer: use a Roster, or pick one side or some parts."
        )
    if not count and set(options.parts) != {Part.RULES}:
        raise MusterError("There is nothing to print.")


def missing_letters(army: Army) -> Iterator[str]:
    results = (result for each in army.results.values() for result in each)
    texts = dict.fromkeys(
        text for each in results for text in (each.stats.name, each.stats.side or "")
    )
    lacking = {text: [each for each in text if each not in known_letters()] for text in texts}
    if names := [shortened(text) for text, letters in lacking.items() if letters]:
        letters = dict.fromkeys(letter for each in lacking.values() for letter in each)
        shown = listed([f"{letter} (U+{ord(letter):04X})" for letter in letters])
        yield f"The font lacks {shown}. Each is printed as ?, in: {listed(names)}."


def pdf(army: Army, options: PrintOptions) -> bytes:
    content = BytesIO()
    pen, rules, size = PdfPen(content, options.paper), army.rules, options.counter_size
    troops = army.pieces(Kind.COUNTERS)
    drawn: list[Drawing] = [
        partial(cards.draw_card, pen, kind, piece, rules)
        for kind in Kind
        if kind is not Kind.COUNTERS
        for piece in army.pieces(kind)
    ]
    if Part.COUNTERS in options.parts:
        caption = "Troop counters"
        if any(each.stats.is_bridged for each in troops):
            caption += " (those from GURPS are our extension)"
        cut_pages(
            pen, [partial(draw_counter, pen, each, size) for each in troops], (size, size), caption
        )
    cut_pages(pen, drawn, cards.CARD, "Cards")
    if Part.SHEET in options.parts:
        stat_sheet_pages(pen, troops)
    if Part.RULES in options.parts:
        reminder_page(pen, rules, army.changes)
    pen.canvas.save()
    return content.getvalue()
