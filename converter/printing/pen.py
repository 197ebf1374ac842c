"""Drawing text that fits, in a font that has accented Latin, Greek and Cyrillic letters."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from math import cos, pi, sin
from typing import Literal

from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from converter.army.pieces import SideColours

PLAIN, BOLD = "NotoSans-Regular", "NotoSans-Bold"
BLACK, GREY, RULE, WHITE = "#000000", "#555555", "#B5B5B5", "#FFFFFF"

MARGIN = 34

_LEADING = 1.1
_CAP_HEIGHT = 0.714
_LONGEST = 200
_SMALLEST = 4
# Corners, a turn in eighths, and how far in every second corner is drawn.
_EMBLEMS = ((24, 0, 1), (3, 0, 1), (4, 1, 1), (10, 0, 0.45), (4, 0, 1), (3, 4, 1), (8, 0, 0.35))

Align = Literal["left", "center", "right"]


@cache
def known_letters() -> frozenset[str]:
    """Loads the fonts too."""
    letters = []
    for name in (PLAIN, BOLD):
        font = TTFont(name, BytesIO((files(__package__) / "fonts" / f"{name}.ttf").read_bytes()))
        pdfmetrics.registerFont(font)
        letters.append(frozenset(map(chr, font.face.charToGlyph)))
    pdfmetrics.registerFontFamily(PLAIN, PLAIN, BOLD, PLAIN, BOLD)
    return frozenset.intersection(*letters)


def _drawable(text: str) -> str:
    known = known_letters()
    return "".join(each if each in known else "?" for each in text[:_LONGEST])


@lru_cache(maxsize=1024)
def fitted(
    text: str, font: str, size: float, width: float, height: float
) -> tuple[float, list[str]]:
    """Finds the size and lines that fit a box, by shrinking, wrapping and at last cutting."""
    text, half = _drawable(text), size / 2
    while True:
        is_last = size * 0.94 < min(half, _SMALLEST)
        lines = list(_wrapped(text, font, size, width, breaks_words=size * 0.94 < half))
        most = max(1, int(height / (size * _LEADING)))
        is_narrow = all(pdfmetrics.stringWidth(line, font, size) <= width for line in lines)
        if len(lines) <= most and is_narrow:
            return size, lines
        if is_last:
            return size, [*lines[: most - 1], lines[:most][-1][:-2] + "…"]
        size *= 0.94


def _wrapped(text: str, font: str, size: float, width: float, breaks_words: bool) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and pdfmetrics.stringWidth(f"{line} {word}", font, size) > width:
            yield line
            line = ""
        for letter in f" {word}" if line else word:
            if breaks_words and line and pdfmetrics.stringWidth(line + letter, font, size) > width:
                yield line
                line = ""
            line += letter
    yield line


class Pen:
    """Works in points from the top left, where PDF works from the bottom."""

    def __init__(self, content: BytesIO, paper: tuple[float, float]) -> None:
        known_letters()
        self.width, self.height = paper
        self.canvas = Canvas(content, paper, pageCompression=1)
        self.canvas.setTitle("Musterroll")
        self.canvas.setAuthor("")
        self.canvas.setCreator("Musterroll")
        self.canvas.setSubject("")
        # Or most viewers would shrink the page a little, and the counters with it.
        self.canvas.setViewerPreference("PrintScaling", "None")

    def text(
        self,
        text: str,
        box: tuple[float, float, float, float],
        size: float,
        font: str = PLAIN,
        align: Align = "left",
        colour: str = BLACK,
    ) -> None:
        """Draws text midway down a box, which is given as left, top, width and height."""
        left, top, width, height = box
        size, lines = fitted(text, font, size, width, height)
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(HexColor(colour))
        baseline = top + (height - (len(lines) - 1) * size * _LEADING + size * _CAP_HEIGHT) / 2
        for line in lines:
            spare = width - pdfmetrics.stringWidth(line, font, size)
            x = left + spare * {"left": 0, "center": 0.5, "right": 1}[align]
            self.canvas.drawString(x, self.height - baseline, line)
            baseline += size * _LEADING

    def box(
        self,
        box: tuple[float, float, float, float],
        fill: str | None = None,
        edge: str | None = None,
    ) -> None:
        left, top, width, height = box
        self.canvas.setLineWidth(0.5)
        self.canvas.setFillColor(HexColor(fill or WHITE))
        self.canvas.setStrokeColor(HexColor(edge or BLACK))
        self.canvas.rect(left, self.height - top - height, width, height, bool(edge), bool(fill))

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        colour: str = RULE,
        weight: float = 0.4,
    ) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.setStrokeColor(HexColor(colour))
        self.canvas.line(start[0], self.height - start[1], end[0], self.height - end[1])

    def emblem(self, colours: SideColours, x: float, y: float, radius: float, colour: str) -> None:
        if colours.emblem is None:
            return
        corners, turn, inset = _EMBLEMS[colours.emblem]
        path = self.canvas.beginPath()
        for corner in range(corners):
            angle = 2 * pi * (corner / corners + turn / 8)
            reach = radius * (inset if corner % 2 else 1) * (0.85 if corners > 10 else 1.1)
            (path.lineTo if corner else path.moveTo)(
                x + reach * sin(angle), self.height - y + reach * cos(angle)
            )
        path.close()
        self.canvas.setFillColor(HexColor(colour))
        self.canvas.drawPath(path, stroke=0, fill=1)

    def end_page(self, caption: str) -> None:
        box = (MARGIN, self.height - MARGIN + 6, self.width - 2 * MARGIN, 9)
        self.text(
            f"{caption}  ·  page {self.canvas.getPageNumber()}", box, 7, align="right", colour=GREY
        )
        self.canvas.showPage()
