"""Applying the Campaign Log to the rows that it names, from the top down."""

from collections.abc import Sequence

from converter.army.careers import CannotError, Career, can_befall
from converter.army.conversion import results_of
from converter.army.divisions import OrderOfBattle
from converter.army.log_rows import LogRow
from converter.army.who import LED_BY, Form, Party, Who
from converter.errors import MusterError
from converter.rules.campaign import Event, TooManyError
from converter.rules.counters import Counter
from converter.rules.house_rules import HouseRules
from converter.rules.officers import Officer
from converter.rules.terms import Game
from converter.rules.working import UNRECORDED
from converter.tables.entries import Entry
from converter.tables.kinds import GAME_OF, Kind
from converter.tables.log import AMOUNT, EVENT, GAME, WHO
from converter.tables.problems import Problem, Severity, quoted

MOST_CHANGES = 1_000_000
_FOR_A_UNIT = "For a unit, log how many are dead or injured"
_FOR_A_LEADER = "To take him off the field, hide or delete his row"
_NOUNS = {Game.DAW: "D@W unit", Game.SKIRMISH: "skirmish unit", Game.TROOPS: "troop counter"}


class Campaign:
    """The careers of the rows that a log names.

    `problems` has those of each log row, and `strays` those that belong to no row of the army.
    """

    def __init__(
        self, rows: Sequence[LogRow], who: Who, order: OrderOfBattle, rules: HouseRules
    ) -> None:
        self._who, self._order, self._rules = who, order, rules
        self.careers: dict[Entry, Career] = {}
        self.problems: dict[LogRow, list[Problem]] = {row: [*row.faults] for row in rows}
        self.strays: list[tuple[LogRow, Problem]] = []
        self._changes = 0
        for row in rows:
            party = row.who and who.find(row.who, self._takes_part, row.block.sheet.file)
            if party:
                self._apply(row, party)
            else:
                self._note_stray(row)

    def _takes_part(self, entry: Entry) -> bool:
        return any(kind is not Kind.OFFICERS for kind in self._order.kinds_of(entry, self._rules))

    def _note_stray(self, row: LogRow) -> None:
        if name := row.who:
            is_officer = self._who.row(name) is not None
            fault = (
                f"an officer who leads nobody. {_FOR_A_LEADER}"
                if is_officer
                else f"but no row, Side or leader has that name.{self._who.hint(name)}".rstrip(".")
            )
            self.problems[row].insert(0, row.problem(WHO, f"Who is {quoted(name)}, {fault}"))
        self.strays += ((row, problem) for problem in self.problems[row])

    def _apply(self, row: LogRow, party: Party) -> None:
        careers = [self._career(entry) for entry in party.entries if entry.record]
        is_one = party.number and not (row.event and row.event.changes_count)
        reached = 1 if is_one else len(party.entries) + sum(len(each.copies) for each in careers)
        self._spend(reached + self._recruits(row, careers))
        if fault := self._fault(row, party, careers):
            self.problems[row].append(fault)
        if faults := self.problems[row]:
            for career in careers:
                _doubt(career, faults, party.number)
            self.strays += ((row, each) for each in faults if not careers)
        elif row.event:
            for career in careers:
                self._apply_to(career, row, row.event, party)
            if surprise := self._surprise(row, party):
                self.problems[row].append(note := row.problem(WHO, surprise, Severity.NOTE))
                self.strays.append((row, note))

    def _recruits(self, row: LogRow, careers: Sequence[Career]) -> int:
        is_recruiting = row.event is Event.REINFORCED and self._game(row) is Game.TROOPS
        return (row.amount or 1) * len(careers) * is_recruiting

    def _spend(self, changes: int) -> None:
        self._changes += changes
        if self._changes > MOST_CHANGES:
            raise MusterError(
                f"The Campaign Log makes over {MOST_CHANGES:,} changes, counting one for each copy "
                "that each row reaches. Put the oldest into the army's rows, and delete them."
            )

    def _career(self, entry: Entry) -> Career:
        if entry not in self.careers:
            kinds = self._order.kinds_of(entry, self._rules)
            counts, hits = {}, 0
            for kind, stats in zip(
                kinds, results_of(entry, kinds, self._rules, UNRECORDED), strict=True
            ):
                if isinstance(stats, Counter):
                    counts[Game.TROOPS], hits = 1, stats.hits
                elif not isinstance(stats, Officer):
                    counts[GAME_OF[kind]] = stats.count
            self.careers[entry] = Career(entry, counts, hits)
        return self.careers[entry]

    def _game(self, row: LogRow) -> Game | None:
        """Gives the game that a row is about, or None if it needs to say."""
        if row.event and not row.event.changes_count:
            return Game.TROOPS
        games = self._rules.games or ()
        return row.game or (next(iter(games)) if len(games) == 1 else None)

    def _fault(self, row: LogRow, party: Party, careers: Sequence[Career]) -> Problem | None:
        """Finds what keeps a row from applying to anybody."""
        named, event, game = f"Who is {quoted(row.who or '')}", row.event, self._game(row)
        if party.is_ambiguous:
            advice = "Rename all but one, or add its Side in brackets"
            return row.problem(WHO, f"{named}, but several have that name. {advice}")
        if careers and party.number is not None and party.number not in careers[0].copies:
            return row.problem(
                WHO, f"{named}, but the last copy is number {len(careers[0].copies)}"
            )
        if event is None:
            return None
        if game is None:
            advice = "Give daw, skirmish or troops, or name one alone in the house rule Games"
            return row.problem(GAME, f"Game is empty, but {event.value} changes a count. {advice}")
        if row.game not in (None, game) and event is not Event.EXPERIENCE:
            return row.problem(EVENT, f"Only a troop can be {event.value}. {_FOR_A_UNIT}")
        if careers and not any(game in each.counts for each in careers):
            leads = any(self._order.led_by(each.entry) for each in careers) and not party.is_group
            advice = f". For those whom he leads, write {LED_BY} {party.name}" * leads
            advice = advice or f". {_FOR_A_UNIT}" * (not event.changes_count)
            return row.problem(WHO, f"{named}, which gives no {_NOUNS[game]}{advice}")
        if _may_mean_the_leader(row, party) and row.amount is None:
            advice = f"For one in each row that he leads, write {LED_BY} {party.name}"
            return row.problem(WHO, f"{named}, a leader. {_FOR_A_LEADER}. {advice}")
        return None

    def _apply_to(self, career: Career, row: LogRow, event: Event, party: Party) -> None:
        game, number = self._game(row) or Game.TROOPS, party.number
        is_lost = (number in career.doubted) if number else career.doubted >= career.copies.keys()
        if (
            game not in career.counts
            or is_lost
            or (party.is_group and _is_spared(career, event, game))
        ):
            return
        try:
            if not event.changes_count:
                career.befall(event, row.amount, number)
            elif game is Game.TROOPS:
                career.change_troops(event, row.amount, number)
            else:
                self._change_units(career, row, event, game, party)
        except (CannotError, TooManyError) as error:
            name = f"{career.entry.name} {number or ''}".strip()
            if isinstance(error, TooManyError):
                fault = row.problem(
                    AMOUNT, f"Amount is {row.amount or 1:,}, but {name} has {error}"
                )
            else:
                fault = row.problem(WHO, f"{name} {error}")
            self.problems[row].append(fault)
            _doubt(career, [fault], number)
            return
        career.counted.append((row, number))
        career.singled.update([number] if number else ())

    def _change_units(
        self, career: Career, row: LogRow, event: Event, game: Game, party: Party
    ) -> None:
        if event is Event.REINFORCED and game is Game.DAW and career.entry.record.company.is_hero:
            raise CannotError("is a hero, and so one creature")
        fielded = career.entry.record.company.posting.numbers
        numbers = [party.number] if party.number else _affected(career, event, game, fielded)
        career.change_count(event, row.amount, game, numbers)
        if len(numbers) > 1 and party.form is Form.ROW and row.amount is not None:
            text = f"Counted for each of its {len(numbers):,} copies. For one, write {party.name} 1"
            note = row.problem(
                WHO, f"{text}, and for each with no note, All {party.name}", Severity.NOTE
            )
            self.problems[row].append(note)
            career.problems.append(note)

    def _surprise(self, row: LogRow, party: Party) -> str | None:
        """Says how a sound row may not do what was meant."""
        game = self._game(row)
        if game and not self._rules.plays(game) and row.event is not Event.EXPERIENCE:
            advice = f". {_FOR_A_UNIT}" * (game is Game.TROOPS)
            return f"This changes only a {_NOUNS[game]}, which Games leaves out{advice}"
        if _may_mean_the_leader(row, party) and row.amount == 1:
            return f"Counted one in each row that {party.name} leads. {_FOR_A_LEADER}"
        if not party.is_group and (user := self._who.user_of(party.entries[0])):
            return f"This does not change {quoted(user.name or '')}, which only draws on that row"
        return None


def _may_mean_the_leader(row: LogRow, party: Party) -> bool:
    is_by_name = party.form is Form.DIVISION and party.name.casefold() == (row.who or "").casefold()
    return is_by_name and row.event in (Event.DEAD, Event.INJURED)


def _doubt(career: Career, faults: Sequence[Problem], number: int | None) -> None:
    career.problems += faults
    career.doubted.update([number] if number and number in career.copies else career.copies)


def _affected(career: Career, event: Event, game: Game, numbers: Sequence[int]) -> Sequence[int]:
    """Picks the copies of a unit that an event can befall, or all if it can befall none."""
    return [n for n in numbers if can_befall(career.copies[n].strength(game), event)] or numbers


def _is_spared(career: Career, event: Event, game: Game) -> bool:
    """Whether an event for a whole group passes a row by, as healing does the dead."""
    return not any(can_befall(state.strength(game), event) for state in career.copies.values())
