"""What a battle did to each side, as rows for the Campaign Log."""

import re
from collections.abc import Iterator, Sequence

from converter.army.campaign import Campaign
from converter.army.contenders import Member
from converter.army.documents import Contents
from converter.army.engagement import Engagement
from converter.army.importing import NewRow
from converter.army.remarks import listed
from converter.army.sources import Sources
from converter.errors import MusterError
from converter.play.skirmish import casualties
from converter.rules.campaign import HEALING_PER_HIT, Event
from converter.rules.counters import Counter
from converter.rules.terms import Game
from converter.tables.cells import one_line
from converter.tables.log import AMOUNT, EVENT, GAME, WHEN, WHO
from converter.tables.problems import errors_in, quoted


class Recorder:
    """Makes the log rows of one battle. It refuses at once a battle that could not be recorded."""

    def __init__(self, sources: Sources, meeting: Engagement, when: str | None) -> None:
        members = meeting.members
        _check_log(sources.campaign(meeting.rules))
        self.home = _home(sources, members)
        self.when = one_line(when or "") or _next_battle(sources)
        self._members = members
        self._names = [_logged_name(sources, member) for member in members]
        named = list(filter(None, self._names))
        if len(set(named)) < len(named):
            raise MusterError("Somebody is on both sides, so this battle cannot be recorded.")

    def rows(self, left: Sequence[int]) -> list[NewRow]:
        """Makes the rows that bring each member down to what it has left."""
        rows = []
        for member, name, own in zip(self._members, self._names, left, strict=True):
            for event, amount in _events(member, own):
                if name and amount:
                    row: NewRow = {WHEN.name: self.when, WHO.name: name, EVENT.name: event.value}
                    row[AMOUNT.name] = amount
                    if event.changes_count:
                        row[GAME.name] = Game.SKIRMISH.value
                    rows.append(row)
        return rows

    def summary(self, places: Sequence[str]) -> str:
        """Says what was recorded, given a sentence on each place where rows went."""
        if not places:
            return "Nobody was lost or hurt, so the log is as it was."
        return " ".join([f"Logged as {self.when}.", *places])


def _events(member: Member, left: int) -> Iterator[tuple[Event, int]]:
    stats = member.stats
    if isinstance(stats, Counter):
        change = stats.hits_left - left
        yield (Event.WOUNDED, change) if change > 0 else (Event.HEALED, -change * HEALING_PER_HIT)
    else:
        lost = casualties(stats, stats.hp, left)
        yield from ((Event.DEAD, lost.dead), (Event.INJURED, lost.injured))


def _check_log(campaign: Campaign | None) -> None:
    """Refuses a log with a row that names nobody, as it may be meant for one of the members."""
    if errors := errors_in(problem for _, problem in (campaign.strays if campaign else ())):
        raise MusterError(f"A battle cannot be recorded until the log is mended: {errors[0]}")


def _home(sources: Sources, members: Sequence[Member]) -> Contents:
    """Finds the one workbook that has the members' rows."""
    blocks = {member.entry.block for member in members if member.entry}
    files = [each for each in sources.files if any(e.block in blocks for e in each.entries)]
    if len(files) != 1 or files[0].document.workbook is None:
        names = listed([each.document.name for each in files])
        raise MusterError(
            "A battle can be recorded only where all its rows are in one xlsx workbook, and these "
            f"are in {names}. Leave out any old copy, or make one army workbook of them."
        )
    return files[0]


def _logged_name(sources: Sources, member: Member) -> str | None:
    """Gives the name by which the log knows a member, or None for a plain enemy."""
    if member.entry is None:
        return None
    name = sources.who.name_for(member.entry)
    logged = f"{name} {member.number}" if member.number else name
    party = name and sources.who.row(logged or "", file=member.entry.block.sheet.file)
    if not party or member.entry not in party.entries:
        raise MusterError(
            f"The log could not tell {quoted(member.stats.name)} from another row of that name. "
            "Rename one, to record this battle."
        )
    return logged


def _next_battle(sources: Sources) -> str:
    """Makes a When that is numbered after the highest battle in the log."""
    numbers = (re.fullmatch(r"battle (\d{1,6})", row.when.casefold()) for row in sources.log)
    return f"Battle {max((int(found[1]) for found in numbers if found), default=0) + 1}"
