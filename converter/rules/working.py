"""The recorder that rules tell their arithmetic and their assumptions to."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction


class Origin(Enum):
    SOURCE = "from the source"
    GAME = "from the game"
    RULING = "our ruling"
    EXTENSION = "our extension"
    OVERRIDE = "your override"
    HOUSE_RULE = "your house rule"


@dataclass(frozen=True, slots=True)
class Step:
    origin: Origin
    text: str


@dataclass(frozen=True, slots=True)
class Assumption:
    """Something a rule took for granted, and the input column that would settle it."""

    column: str
    text: str


class Working:
    """A recorder that keeps nothing.

    Formulas arrive unformatted, so that an unrecorded step is only a call.
    """

    def show(self, origin: Origin, formula: str, *figures: object) -> None:
        """Takes one step, with a `{}` in `formula` for each figure."""

    def assume(self, column: str, text: str) -> None:
        """Takes an assumption that the referee should see."""

    def about(self, topic: str, column: str | None = None) -> "Working":
        """Makes a recorder for one part, such as the mount, whose assumptions go to `column`."""
        return _Part(self, topic, column)


class _Part(Working):
    def __init__(self, whole: Working, topic: str, column: str | None) -> None:
        self._whole, self._topic, self._column = whole, topic, column

    def show(self, origin: Origin, formula: str, *figures: object) -> None:
        self._whole.show(origin, "{}: " + formula, self._topic, *figures)

    def assume(self, column: str, text: str) -> None:
        self._whole.assume(self._column or column, f"{self._topic}: {text}")


UNRECORDED = Working()


class Assumptions(Working):
    """A recorder that keeps the assumptions alone."""

    def __init__(self) -> None:
        self.assumptions: list[Assumption] = []

    def assume(self, column: str, text: str) -> None:
        # A unit and a counter may rest on the same one.
        if (assumption := Assumption(column, text)) not in self.assumptions:
            self.assumptions.append(assumption)


class FullWorking(Assumptions):
    """A recorder that keeps the assumptions and every step."""

    def __init__(self) -> None:
        super().__init__()
        self.steps: list[Step] = []

    def show(self, origin: Origin, formula: str, *figures: object) -> None:
        if (step := Step(origin, formula.format(*map(_written, figures)))) not in self.steps:
            self.steps.append(step)


def _written(figure: object) -> str:
    match figure:
        case Fraction():
            decimal = f"{float(figure):.3f}".rstrip("0").rstrip(".")
            return decimal if Fraction(decimal) == figure else f"{decimal}…"
        case None:
            return "nothing"
        case Enum():
            return str(figure.value)
        case list() | tuple():
            return ", ".join(map(_written, figure))
        case _:
            return str(figure)
