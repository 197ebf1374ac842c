"""What went wrong, or was assumed, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto


class Severity(Enum):
    ERROR = "error"
    NOTE = "note"


class Shared(Enum):
    """How much of a problem the workbook for the group may show."""

    NOTHING = auto()
    PLACE = auto()
    PLACE_AND_NAME = auto()


_GENERAL_WORDS = {
    Severity.ERROR: "This row could not be converted",
    Severity.NOTE: "This row was converted on an assumption",
}


@dataclass(frozen=True, slots=True)
class Problem:
    """What went wrong, or was assumed, in words for the referee's eyes.

    The group is never shown `message`, which may quote anything. It is shown `summary`, which
    quotes no cell and speaks of no other row.
    """

    severity: Severity
    message: str
    file: str
    sheet: str | None = None
    cell: str | None = None
    name: str | None = None
    hint: str = ""
    shared: Shared = Shared.NOTHING
    summary: str = ""

    @property
    def is_summed_up(self) -> bool:
        """Whether the group's workbook says enough of it for the referee to act on."""
        return self.shared is Shared.PLACE_AND_NAME and bool(self.summary)

    @property
    def in_full(self) -> str:
        return f"{self.message}. {self.hint}" if self.hint else self.message

    @property
    def within(self) -> str | None:
        """The place in its file, in words. A stat block's `cell` is a line, in words already."""
        return self.cell and (self.cell if " " in self.cell else f"cell {self.cell}")

    def __str__(self) -> str:
        row = f" ({self.name})" if self.name else ""
        return f"{place(self.file, self.sheet, self.within)}{row}: {self.in_full}"


def for_the_group(problems: Iterable[Problem]) -> list[Problem]:
    """Rewrites problems so that they tell nothing that the results would not."""
    rewritten = (
        Problem(
            each.severity,
            each.summary if each.is_summed_up else _GENERAL_WORDS[each.severity],
            each.file.rpartition("/")[2],
            each.sheet,
            each.cell,
            each.name if each.shared is Shared.PLACE_AND_NAME else None,
        )
        for each in problems
        if each.shared is not Shared.NOTHING
    )
    return list(dict.fromkeys(rewritten))


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity is Severity.ERROR]


def errors_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.severity is Severity.NOTE)


def place(file: str, sheet: str | None, within: str | None = None) -> str:
    return ", ".join(filter(None, (file, sheet and f"sheet {sheet}", within)))


def address(row: int, column: int) -> str:
    """Names a cell, such as `C7`, from its row number and its column counted from 0."""
    return f"{letters(column)}{row}"


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str) -> str:
    return f"'{shortened(text)}'"
