"""The checks that stop a run whose results would be wrong, or would give away a bestiary."""

from collections.abc import Iterable, Sequence

from converter.army.documents import Contents
from converter.army.remarks import Remark, Remedy, Switch
from converter.army.settings import Settings
from converter.army.unread_rosters import UnreadRoster
from converter.errors import MusterError
from converter.tables.problems import Problem

_GO_AHEAD = Remedy("go ahead with every row", Switch.ALL_ROWS)


class StoppedError(MusterError):
    """The results would be wrong, or would give away secrets, so there are to be none."""

    def __init__(self, problems: Sequence[Problem], advice: Remark) -> None:
        super().__init__(advice.text)
        # So that it can be pickled, as a program that converts in workers needs.
        self.args = problems, advice
        self.problems = problems
        self.advice = advice

    def __str__(self) -> str:
        return "\n".join(map(str, [*self.problems, self.advice]))


def check_rules(settings: Settings) -> None:
    if settings.problems:
        text = "There are no results, as their numbers would be wrong: mend the house rules first."
        raise StoppedError(settings.problems, Remark(text))


def check_log(faults: Sequence[Problem]) -> None:
    if faults:
        text = (
            "There are no results, as their numbers would be wrong: mend the log's headings first."
        )
        raise StoppedError(faults, Remark(text))


def check_named_files(files: Iterable[Contents]) -> None:
    if errors := [each.error for each in files if each.error and each.document.is_named]:
        text = (
            "There are no results, as a file that could not be read may hold a Roster. "
            "Mend it, or leave it out."
        )
        raise StoppedError(errors, Remark(text, _GO_AHEAD))


def check_rosters(unread: Sequence[UnreadRoster]) -> None:
    if unread:
        text = "There are no results, as they would show creatures that the Roster leaves out."
        raise StoppedError([each.problem for each in unread], Remark(text, _GO_AHEAD))
