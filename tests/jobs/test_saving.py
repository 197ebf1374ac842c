"""No input is changed, no output is half written, and nobody's edits are replaced unasked."""

import os
import sys
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule
from openpyxl.styles import Border, Font, PatternFill

from tests.helpers import OGRES, SPEARMEN, grid, read_book, write_book

RESULTS = Path("army.converted.xlsx")


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture(autouse=True)
def stale_results(muster):
    """Results with the spearmen, beside an army that now has ogres first."""
    write_book(Foot=grid(SPEARMEN))
    muster("convert", "army.xlsx")
    write_book(Foot=grid(OGRES, SPEARMEN))


def edit_results(edit):
    book = openpyxl.load_workbook(RESULTS)
    edit(book["Units"])
    book.save(RESULTS)


def counters(sheet):
    return sheet.parent["Counters to print"]


def assert_refused(muster, said, *arguments):
    before = folder()
    run = muster(*arguments)
    assert run.status == 2
    assert said in run.err
    assert "Wrote" not in run.err
    assert folder() == before


@pytest.mark.parametrize("saved_again", [False, True])
def test_unedited_results_are_replaced_without_a_question(muster, saved_again):
    if saved_again:
        edit_results(lambda sheet: setattr(sheet.column_dimensions["A"], "width", 50))
    army = Path("army.xlsx").read_bytes()
    assert muster("convert", "army.xlsx").status == 0
    assert read_book(RESULTS)["Units"][0]["Name"] == "Ogres"
    assert folder() == {"army.xlsx": army, RESULTS.name: RESULTS.read_bytes()}


@pytest.mark.parametrize(
    "edit",
    [
        lambda sheet: sheet.cell(2, 6, 4),
        lambda sheet: sheet.cell(40, 30, "routed"),
        lambda sheet: sheet.cell(2, 20, "=H2-1"),
        lambda sheet: sheet.delete_rows(2),
        lambda sheet: sheet.add_chart(BarChart()),
        lambda sheet: sheet.parent.create_sheet("Mine"),
        lambda sheet: setattr(sheet["A2"], "comment", Comment("routed", "")),
        lambda sheet: setattr(sheet["A2"], "fill", PatternFill("solid", "FFFF00")),
        lambda sheet: setattr(sheet["A2"], "font", Font(strike=True)),
        lambda sheet: setattr(sheet["A1"], "fill", PatternFill("solid", "FFFF00")),
        lambda sheet: setattr(sheet.row_dimensions[2], "hidden", True),
        lambda sheet: setattr(sheet.column_dimensions["F"], "hidden", True),
        lambda sheet: setattr(sheet.parent["Skirmish"], "sheet_state", "hidden"),
        lambda sheet: setattr(sheet["A2"], "hyperlink", "#Skirmish!A2"),
        lambda sheet: setattr(sheet["A2"], "hyperlink", "notes.txt"),
        lambda sheet: setattr(sheet, "print_area", "A1:C2"),
        lambda sheet: sheet.protection.enable(),
        lambda sheet: setattr(sheet["A2"], "number_format", ";;;"),
        lambda sheet: sheet.conditional_formatting.add("H2:H3", ColorScaleRule("min")),
        lambda sheet: setattr(counters(sheet).page_setup, "paperSize", 8),
        lambda sheet: setattr(counters(sheet).print_options, "horizontalCentered", True),
        lambda sheet: sheet.conditional_formatting.add("H2", CellIsRule("lessThan", ["3"])),
        lambda sheet: setattr(counters(sheet)["A2"], "fill", PatternFill("solid", "FFFF00")),
        lambda sheet: setattr(counters(sheet)["H9"], "fill", PatternFill("solid", "FFFF00")),
        lambda sheet: setattr(
            counters(sheet)["A1"], "font", Font("Calibri", 10, True, color="FF0000")
        ),
        lambda sheet: setattr(counters(sheet)["A3"], "border", Border()),
        lambda sheet: setattr(counters(sheet).row_dimensions[2], "height", 50),
        lambda sheet: setattr(counters(sheet).column_dimensions["A"], "width", 8),
        lambda sheet: setattr(counters(sheet).page_setup, "orientation", "landscape"),
        lambda sheet: setattr(counters(sheet).page_margins, "left", 1),
        lambda sheet: counters(sheet).unmerge_cells("A2:C2"),
    ],
)
def test_edited_results_are_kept_unless_forced(muster, edit):
    edit_results(edit)
    assert_refused(muster, "--force", "convert", "army.xlsx")
    assert muster("convert", "army.xlsx", "--force").status == 0
    assert read_book(RESULTS)["Units"][0]["Name"] == "Ogres"


@pytest.mark.parametrize(("answer", "name"), [("y", "Ogres"), ("n", "Mine"), ("", "Mine")])
def test_at_a_terminal_the_referee_is_asked(muster, monkeypatch, answer, name):
    edit_results(lambda sheet: sheet.cell(2, 1, "Mine"))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt: answer)
    muster("convert", "army.xlsx")
    assert read_book(RESULTS)["Units"][0]["Name"] == name


def test_any_other_file_is_kept(muster):
    RESULTS.write_text("a letter")
    assert_refused(muster, "already exists", "convert", "army.xlsx")
    assert_refused(muster, "already exists", "new", "army.xlsx")


def test_an_input_is_never_the_output(muster):
    os.link("army.xlsx", "alias.xlsx")
    for output in ("army.xlsx", Path("army.xlsx").absolute(), "alias.xlsx"):
        assert_refused(muster, "is an input", "convert", "army.xlsx", "-o", output, "--force")


@pytest.mark.parametrize("lock", [f"~${RESULTS}", f".~lock.{RESULTS}#"])
def test_an_output_that_is_open_in_a_spreadsheet(muster, lock):
    Path(lock).touch()
    assert_refused(muster, "is open in a spreadsheet", "convert", "army.xlsx")


@pytest.mark.parametrize(
    ("call", "error", "said"),
    [
        (
            "pathlib.Path.replace",
            PermissionError(13, "Access is denied"),
            "open in another program",
        ),
        ("os.fsync", OSError(28, "No space left on device"), "No space left"),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_no_scraps(muster, monkeypatch, call, error, said):
    def fail(*_):
        raise error

    monkeypatch.setattr(call, fail)
    assert_refused(muster, said, "convert", "army.xlsx")


def test_an_interrupted_write_leaves_the_old_file_and_no_scraps(muster, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = folder()
    monkeypatch.setattr("os.fsync", interrupt)
    assert muster("convert", "army.xlsx").status == 130
    assert folder() == before


def test_a_read_only_output(muster, monkeypatch):
    # The superuser may write to anything, so a real mode would not do.
    monkeypatch.setattr("os.access", lambda *_: False)
    assert_refused(muster, "read-only", "convert", "army.xlsx", "--force")


@pytest.mark.parametrize(
    ("output", "said"),
    [
        ("nowhere/out.xlsx", "folder does not exist"),
        ("army.xlsx/out.xlsx", "cannot be written"),
        ("out.csv", "must be a workbook"),
    ],
)
def test_an_output_that_cannot_be_written(muster, output, said):
    assert_refused(muster, said, "convert", "army.xlsx", "-o", output)


def test_results_are_never_read_as_input(muster):
    assert_refused(muster, "This is a results workbook", "convert", RESULTS)
    assert muster("convert", "army.xlsx", RESULTS).status == 0


@pytest.mark.parametrize(
    ("command", "output"), [("convert", RESULTS), ("matchups", RESULTS), ("print", Path("new.pdf"))]
)
@pytest.mark.parametrize("deed", ["saved", "opened"])
def test_a_file_that_is_touched_during_the_work_is_kept(muster, monkeypatch, command, output, deed):
    kept = []

    def meanwhile(_):
        if not output.exists():
            output.write_text("mine")
        if deed == "opened":
            Path(f"~${output}").touch()
        elif output == RESULTS:
            edit_results(lambda sheet: sheet.cell(2, 1, "Mine"))
        kept.append(output.read_bytes())

    monkeypatch.setattr("os.fsync", meanwhile)
    assert muster(command, "army.xlsx", "-o", output).status == 2
    assert [output.read_bytes()] == kept
    assert not list(Path().glob(".muster*"))


def test_a_yes_does_not_cover_an_edit_that_is_saved_after_the_question(muster, monkeypatch):
    def answers():
        edit_results(lambda sheet: sheet.cell(2, 1, "Later"))
        yield from "yn"

    edit_results(lambda sheet: sheet.cell(2, 1, "Mine"))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    given = answers()
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt: next(given))
    assert "has been saved since" in muster("convert", "army.xlsx").err
    assert read_book(RESULTS)["Units"][0]["Name"] == "Later"
