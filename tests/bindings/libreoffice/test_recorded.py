"""Workbooks that have been added to, as a real spreadsheet shows and sorts them."""

from pathlib import Path

from tests.helpers import ROOT

XLSX = "Calc MS Excel 2007 XML"


def test_sorting_a_recorded_log_by_when_changes_no_troop(muster, calc):
    example = ROOT / "workbooks" / "mire-company.xlsx"
    muster("fight", example, "Spear", "Bogman", "--seed", 1, "--record", "fought.xlsx")
    for path in (example, Path("fought.xlsx")):
        calc.open(path)
        calc.sort("Campaign Log", "A1:G501")
        assert calc.text("Campaign Log", "A2") == ("Camp" if path == example else "Battle 1")
        calc.save(Path("sorted.xlsx"), XLSX)
        before, after = (muster("convert", book, "--json").json for book in (path, "sorted.xlsx"))
        assert after["problems"] == []
        assert after["counters"] == before["counters"]
