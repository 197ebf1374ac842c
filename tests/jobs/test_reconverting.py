"""`muster convert --watch`."""

from pathlib import Path

import pytest

from tests.helpers import OGRES, SPEARMEN, grid, read_book, write_book

RESULTS = Path("army.converted.xlsx")
LOCK = Path("~$army.converted.xlsx")


@pytest.fixture
def watch(muster, monkeypatch):
    """Runs it with the referee doing each thing in turn, then waiting, and at last Ctrl-C."""
    write_book(Foot=grid(SPEARMEN))

    def run(*deeds, arguments=("army.xlsx",)):
        def pauses():
            for deed in deeds:
                deed()
                yield from range(3)
            raise KeyboardInterrupt

        remaining = pauses()
        monkeypatch.setattr("converter.jobs.reconverting.sleep", lambda _: next(remaining))
        return muster("convert", *arguments, "--watch")

    return run


def save_ogres():
    write_book(Foot=grid(SPEARMEN, OGRES))


def units():
    return [row["Name"] for row in read_book(RESULTS)["Units"]]


@pytest.mark.parametrize("watched", ["army.xlsx", "."])
def test_each_save_converts_once(watch, watched):
    run = watch(lambda: None, save_ogres, lambda: None, arguments=[watched])
    assert (run.status, run.err.count("Wrote")) == (0, 2)
    assert units() == ["Spearmen", "Ogres"]


def test_a_half_saved_or_missing_file_leaves_the_results_alone(watch):
    army, seen = Path("army.xlsx"), []
    half = army.read_bytes()[:900]
    run = watch(
        lambda: army.write_bytes(half), army.unlink, lambda: seen.extend(units()), save_ogres
    )
    assert "cut off" in run.err
    assert (seen, units()) == (["Spearmen"], ["Spearmen", "Ogres"])


def test_open_results_are_written_once_they_are_closed(watch):
    seen = []
    run = watch(LOCK.touch, save_ogres, lambda: seen.extend(units()), LOCK.unlink)
    assert run.err.count("Waiting for the results to be closed") == 1
    assert (seen, units()) == (["Spearmen"], ["Spearmen", "Ogres"])


def test_results_that_someone_has_edited_are_kept(watch):
    run = watch(lambda: write_book(RESULTS, Units=[["Name"], ["Mine"]]), save_ogres, lambda: None)
    assert run.err.count("may hold someone's work") == 1
    assert units() == ["Mine"]


def test_a_side_that_vanishes_does_not_end_the_watch(watch):
    def save_red():
        write_book(Foot=grid({**OGRES, "Side": "Red"}))

    save_red()
    run = watch(save_ogres, save_red, arguments=["army.xlsx", "--side", "red"])
    assert "No row is on the side" in run.err
    assert (run.status, run.err.count("Wrote")) == (0, 2)


def test_a_misspelt_name_is_not_watched_for_ever(watch):
    run = watch(arguments=["amry.xlsx"])
    assert (run.status, "There is no amry.xlsx" in run.err) == (2, True)
