"""Recalculating a table function in LibreOffice, against converting the same rows."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.armies import write_army
from benchmarks.measure import MUSTER, cost, in_turns, report
from converter.bindings.libreoffice.extension import extension
from tests.bindings.libreoffice.office import running_calc

ROWS = 1000


def main():
    with TemporaryDirectory() as folder, running_calc(extension()) as calc:
        army = write_army(Path(folder, "army.xlsx"), ROWS)
        calc.open(army)
        calc.enter_array(0, f"S1:AK{ROWS + 1}", f"=DAW_UNITS(A1:P{ROWS + 1})")
        assert calc.text(0, f"S{ROWS + 1}") == f"Company {ROWS - 1}"

        def convert():
            army.with_suffix(".converted.xlsx").unlink(missing_ok=True)
            return cost(MUSTER, "convert", army, "--only", "units").seconds

        return report("DAW_UNITS / convert, 1,000 rows", *in_turns(7, calc.recalculate, convert), 1)


if __name__ == "__main__":
    raise SystemExit(not main())
