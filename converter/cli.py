"""The `muster` command: arguments and messages only."""

import io
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from converter.army import ALL_KINDS, Kind
from converter.conversion import Outcome, Request, convert_files
from converter.errors import MusterError
from converter.explanation import explain as explain_row
from converter.tables.cells import printable
from converter.writers import terminal
from converter.writers.files import Consent, save
from converter.writers.json_text import json_text
from converter.writers.layout import lay_out
from converter.writers.template import template_workbook

_NOTHING_DONE = 2
_INTERRUPTED = 130

# Whether a file can be read is found out file by file, so that one does not cost the others.
_PATH = click.Path(path_type=Path, readable=False)
_force_option = click.option(
    "--force", is_flag=True, help="Replace an existing file without asking."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="musterroll", message="Musterroll %(version)s")
def muster() -> None:
    """Turn rows of GURPS, RuneQuest and ACKS stats into Domains at War units, officers, skirmish
    units and troop counters.

    Start with `muster new army.xlsx`, fill it in, then run `muster convert army.xlsx`.
    """


@muster.command()
@click.argument("book", metavar="BOOK.xlsx", type=_PATH)
@_force_option
def new(book: Path, force: bool) -> None:
    """Write a workbook to fill in."""
    if book.suffix.lower() != ".xlsx":
        raise MusterError(f"The name must end in .xlsx, such as {book.stem or 'army'}.xlsx")
    save(book, template_workbook(), _consent(force))
    typed = f'"{book}"' if " " in str(book) else book
    _say([f"Wrote {book}. Fill it in, save it, and run: muster convert {typed}"])


def _kinds(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> frozenset[Kind]:
    try:
        words = " ".join(lists).lower().replace(",", " ").split()
        return frozenset(map(Kind, words)) or ALL_KINDS
    except ValueError:
        choices = ", ".join(kind.value for kind in Kind)
        raise click.BadParameter(f"choose from {choices}, with commas between them.") from None


@muster.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=_PATH)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    help="FILE.xlsx gathers every input; FOLDER/ gets a workbook for each. "
    "Without it, NAME.converted.xlsx is written beside each input.",
)
@click.option(
    "--json", "prints_json", is_flag=True, help="Print JSON, and write no file unless -o is given."
)
@click.option(
    "--only",
    metavar="KINDS",
    multiple=True,
    callback=_kinds,
    help="Make only these: units,officers,counters,skirmish.",
)
@click.option("--side", metavar="SIDE", help="Give only the rows that have this Side.")
@click.option(
    "--keep",
    metavar="COLUMN",
    multiple=True,
    help="Copy one of your own columns into the results. Repeat it for more.",
)
@_force_option
def convert(
    inputs: tuple[Path, ...],
    output: str | None,
    prints_json: bool,
    only: frozenset[Kind],
    side: str | None,
    keep: tuple[str, ...],
    force: bool,
) -> int:
    """Make a results workbook to share.

    Each INPUT is an xlsx or CSV file, or a folder of them. Inputs are never changed.
    """
    request = Request(inputs, output, prints_json, only, side, keep)
    outcome = convert_files(request, _consent(force))
    if prints_json:
        click.echo(json_text(outcome.army, outcome.kept))
    elif outcome.written and outcome.army.converted_rows <= terminal.MOST_ROWS_SHOWN:
        for page in lay_out(outcome.army, kept=()):
            _say(terminal.table_lines(page), err=False)
    _report(outcome, prints_json)
    return outcome.exit_status


def _report(outcome: Outcome, prints_json: bool) -> None:
    listed_elsewhere = prints_json or bool(outcome.written)
    _say(outcome.remarks)
    _say(terminal.problem_lines(outcome.army.problems, all_of_them=not listed_elsewhere))
    if outcome.written or not outcome.unwritten:
        _say([terminal.summary(outcome.army)])
    _say(f"Wrote {path}" for path in outcome.written)
    _say(f"Error: {error}" for error in outcome.unwritten)


@muster.command()
@click.argument("path", metavar="INPUT", type=_PATH)
@click.argument("name")
def explain(path: Path, name: str) -> None:
    """Show how one row's stats are worked out.

    NAME is the row's name. Put it in double quotes if it has spaces.
    """
    explanation = explain_row(path, name)
    _say([explanation.title, *terminal.step_lines(explanation.steps)], err=False)
    _say(terminal.problem_lines(explanation.notes, all_of_them=True))


def _consent(force: bool) -> Consent:
    def ask(question: str) -> bool:
        at_terminal = sys.stdin.isatty() and sys.stderr.isatty()
        return at_terminal and click.confirm(printable(question), err=True)

    return Consent(force, ask)


def _say(lines: Iterable[str], *, err: bool = True) -> None:
    for line in lines:
        click.echo(printable(line), err=err)


def main() -> None:
    # Redirected on Windows, output is in a code page that lacks most of the world's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(_run())


def _run() -> int:
    try:
        return int(muster.main(prog_name="muster", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
    except click.Abort:
        _say(["Stopped."])
        return _INTERRUPTED
    except MusterError as error:
        _say(f"Error: {error}".splitlines())
    except OSError as error:
        _say([f"Error: {error.filename or 'output'}: {error.strerror}"])
    except Exception as error:
        _say([f"Error: Musterroll hit a fault of its own ({error!r}). Your inputs are unchanged."])
    return _NOTHING_DONE
