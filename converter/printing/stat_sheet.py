"""The troop stat sheet: the percentages that a counter has no room for."""

from collections.abc import Sequence
from fractions import Fraction

from converter.army.pieces import Piece
from converter.printing.pdf_pen import MARGIN, PdfPen
from converter.printing.pen import BLACK, BOLD, GREY, PLAIN
from converter.rules.arithmetic import nearest
from converter.rules.counters import AWARD, Counter, Percent

_ROW = 24
_TOP = MARGIN + 62
_NAME, _FIGURE, _BOXES, _BOX = 132, 35, 10, 10
_HEADINGS = ("Melee", "Missile", "Parry", "Dodge", "Hits", "AP", "Awards")


def stat_sheet_pages(pen: PdfPen, troops: Sequence[Piece[Counter]]) -> None:
    width = pen.width - 2 * MARGIN
    rows = int((pen.height - _TOP - MARGIN) // _ROW)
    boxes = MARGIN + _NAME + _FIGURE * len(_HEADINGS) + 10
    for start in range(0, len(troops), rows):
        pen.text("Troop stat sheet", (MARGIN, MARGIN, width, 24), 18, BOLD)
        about = (
            f"Each award of experience adds {AWARD}% to every skill. Those under Awards are "
            "counted in already. Tick new ones here, then add them to the row's Experience."
        )
        pen.text(about, (MARGIN, MARGIN + 24, width, 20), 8, colour=GREY)
        pen.text("Troop", (MARGIN + 14, _TOP - 14, _NAME, 12), 8, BOLD)
        _figures(pen, _HEADINGS, _TOP - 14, 12, 8)
        pen.text("New experience", (boxes, _TOP - 14, 120, 12), 8, BOLD)
        pen.line((MARGIN, _TOP), (MARGIN + width, _TOP), BLACK, 0.8)
        for index, piece in enumerate(troops[start : start + rows]):
            top = _TOP + index * _ROW
            _troop(pen, piece, top)
            for number in range(_BOXES):
                x = boxes + number * (_BOX + 3) + number // 5 * 4
                pen.box((x, top + (_ROW - _BOX) / 2, _BOX, _BOX), edge=GREY)
            pen.line((MARGIN, top + _ROW), (MARGIN + width, top + _ROW))
        pen.end_page("Troop stat sheet")


def _troop(pen: PdfPen, piece: Piece[Counter], top: float) -> None:
    troop, skills, colours = piece.stats, piece.stats.skills, piece.colours
    pen.box((MARGIN, top + 3, 10, _ROW - 6), fill=colours.colour)
    pen.emblem(colours, MARGIN + 5, top + _ROW / 2, 3, colours.ink)
    pen.text(troop.name, (MARGIN + 14, top + 1, _NAME - 32, _ROW - 2), 9, BOLD)
    pen.text(
        str(piece.number or ""), (MARGIN + _NAME - 17, top + 1, 15, _ROW - 2), 9, BOLD, "right"
    )
    percents = map(_percent, (skills.melee, skills.missile, skills.parry, skills.dodge))
    _figures(pen, (*percents, str(troop.hits), troop.marked_ap, str(skills.awards)), top, _ROW, 9)


def _figures(pen: PdfPen, texts: Sequence[str], top: float, height: float, size: float) -> None:
    for index, text in enumerate(texts):
        box = (MARGIN + _NAME + index * _FIGURE, top, _FIGURE, height)
        pen.text(text, box, size, BOLD if texts is _HEADINGS else PLAIN, "center")


def _percent(percent: Percent | None) -> str:
    return "–" if percent is None else f"{nearest(Fraction(percent))}%"
