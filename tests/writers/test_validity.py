"""Every kind of workbook that is written must be one that Excel will open."""

import pytest
import xlsxwriter

from tests.helpers import DATA, LUCIUS, OGRES, ROOT, grid, write_book
from tests.ooxml import excel_faults, replace_xml, schema_faults

EXAMPLES = DATA / "examples"
ARMY, BAND = (ROOT / "workbooks" / f"{name}.xlsx" for name in ("kestrel-pass", "mire-company"))
LIVE = ("--for", "libreoffice")
FIGHT = ("Spear", "Bogman", "--seed", 1, "--record")
# The commands that end in writing out.xlsx.
KINDS = {
    "template": [("new", "out.xlsx")],
    "live template": [("new", "out.xlsx", *LIVE)],
    **{
        f"{game} {kind}": [("new", "out.xlsx", "--game", game, *options)]
        for game in ("daw", "skirmish", "troops")
        for kind, options in (("template", ()), ("live template", LIVE))
    },
    "import": [("import", EXAMPLES, "odd.xlsx", "-o", "out.xlsx")],
    "live import": [("import", EXAMPLES, "odd.xlsx", "-o", "out.xlsx", *LIVE)],
    "added to": [("import", BAND, EXAMPLES, "odd.xlsx", "-o", "out.xlsx")],
    "live copy": [("import", BAND, "odd.xlsx", "-o", "out.xlsx", *LIVE)],
    "recorded": [("fight", BAND, *FIGHT, "out.xlsx")],
    "recorded live": [
        ("import", BAND, EXAMPLES, "-o", "live.xlsx", *LIVE),
        ("fight", "live.xlsx", *FIGHT, "out.xlsx"),
    ],
    "recorded with no log": [("fight", "odd.xlsx", *FIGHT, "out.xlsx")],
    "results with a chart": [("convert", ARMY, "-o", "out.xlsx")],
    "results with problems": [("convert", "odd.xlsx", "--keep", "Motto", "-o", "out.xlsx")],
    "long results": [("convert", "long.xlsx", "-o", "out.xlsx")],
    "matchups": [("matchups", ARMY, "odd.xlsx", "-o", "out.xlsx")],
}
ODD_NAMES = ["=1+1", "<r>A & B</r>", "_x0041_", "鬼 \"'", "#N/A"]


def assert_valid(path):
    assert excel_faults(path) == []
    assert schema_faults(path) == []


@pytest.mark.parametrize("kind", KINDS)
def test_what_each_command_writes(muster, kind):
    odd = [{**OGRES, "Name": name, "Side": name, "Motto": name} for name in ODD_NAMES]
    troops = [{**LUCIUS, "Name": name} for name in ("Spear", "Bogman")]
    book = write_book("odd.xlsx", Odd=grid(*odd, {**OGRES, "ST": "lots"}), Band=grid(*troops))
    for row in book["Odd"]["A2:K6"]:
        for cell in row:
            cell.data_type = "s" if cell.value in ODD_NAMES else cell.data_type
    book.save("odd.xlsx")
    if kind == "long results":
        write_book("long.xlsx", Host=grid(*({**OGRES, "Name": f"No. {n}"} for n in range(1200))))
    for command in KINDS[kind]:
        run = muster(*command)
        assert "Wrote" in run.err, run.err
    assert_valid("out.xlsx")


@pytest.mark.parametrize(
    "path",
    sorted([*ROOT.glob("workbooks/*.xlsx"), *ROOT.glob("templates/*.xlsx")]),
    ids=lambda path: path.name,
)
def test_the_workbooks_that_are_shipped(path):
    assert_valid(path)


@pytest.mark.parametrize(
    ("part", "good", "bad", "check", "fault"),
    [
        ("worksheets/sheet1.xml", "<sheetData>", "<cols/><sheetData>", schema_faults, "cols"),
        ("worksheets/sheet1.xml", '<row r="1"', '<row r="9"', excel_faults, "out of order"),
        ("tables/table1.xml", '"A1:B3"', '"A1:B5"', excel_faults, "overlaps"),
        ("tables/table1.xml", '"Column1"', '"Other"', excel_faults, "has the columns"),
        ("_rels/workbook.xml.rels", "theme1", "lost", excel_faults, "missing"),
    ],
)
def test_the_checks_find_a_spoilt_workbook(tmp_path, part, good, bad, check, fault):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.add_table("A1:B3")
        sheet.add_table("A5:B7")
    assert check(path) == []
    replace_xml(path, f"xl/{part}", good, bad)
    assert fault in " ".join(check(path))
