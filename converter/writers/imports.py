"""The workbook that an import gives: a new one, or a copy of the referee's with rows added."""

from collections.abc import Callable

from converter.army.importing import Plan
from converter.writers.references import NewRows
from converter.writers.template import Template, template_workbook

MakeTemplate = Callable[[Template], bytes]


def imported_workbook(
    plan: Plan, make_template: MakeTemplate = template_workbook
) -> tuple[bytes, list[NewRows]]:
    """Makes the workbook, and says where the imported rows are in it."""
    if plan.base is None or plan.base.document.workbook is None:
        placed = [NewRows(table.name, 2, len(rows)) for table, rows in plan.rows.items()]
        return make_template(Template(plan.rows, plan.chosen)), placed
    # Imported late, as it brings openpyxl, which every other command would wait for.
    from converter.writers.additions import with_rows_added

    return with_rows_added(plan.base.document.workbook, plan.base.blocks, plan.rows)
