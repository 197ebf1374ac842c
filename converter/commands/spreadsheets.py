"""The commands that put live results into a spreadsheet."""

import platform
from contextlib import suppress
from pathlib import Path

import click

from converter.army.selection import Selection
from converter.commands.console import (
    PATH,
    all_option,
    as_typed_path,
    check_ending,
    force_option,
    hidden_rows_option,
    overwrite,
    say,
)
from converter.errors import MusterError
from converter.jobs.locks import is_open_in_spreadsheet
from converter.jobs.saving import check_not_input, save


@click.command()
@click.argument("book", metavar="BOOK.xlsx", type=PATH)
@click.option("-o", "--output", metavar="COPY.xlsm", type=PATH, help="The name for the copy.")
@force_option
def bind(book: Path, output: Path | None, force: bool) -> None:
    """Excel on Windows: make a copy with results beside the rows.

    The copy is BOOK.xlsm, a workbook with macros. BOOK.xlsx is not changed.
    """
    if platform.system() == "Darwin":
        raise MusterError(
            "Excel for Mac cannot call Python from a formula. "
            f"Open the workbook in Excel, and run: muster watch {as_typed_path(book)}"
        )
    _check_excel(book)
    from converter.jobs.binding import bound_copy, copy_name

    copy = output or copy_name(book)
    check_ending(copy, ".xlsm")
    check_not_input([copy], [book])
    save(copy, lambda: bound_copy(book), overwrite(force))
    if is_open_in_spreadsheet(book):
        say(f"{book.name} is open: only what has been saved is in the copy.")
    say(f"Wrote {copy}. Open it, choose Enable Content, and work in that one from now on.")


@click.command()
@click.argument("book", metavar="BOOK.xlsx", type=PATH)
@all_option
@hidden_rows_option
def watch(book: Path, all_rows: bool, hidden_rows: bool) -> None:
    """Excel on Windows or a Mac: keep result sheets current.

    Open BOOK.xlsx in Excel first. This runs until you close it, or press Ctrl-C.
    """
    _check_excel(book)
    from converter.jobs.watching import keep_current

    with suppress(KeyboardInterrupt):
        for lines in keep_current(book, Selection((), all_rows, hidden_rows)):
            say(*lines)
    say("Stopped watching.")


def _check_excel(book: Path) -> None:
    with suppress(ImportError):
        import xlwings

        if xlwings.engines.active is not None:
            return
    raise MusterError(
        "There is no Excel here for Musterroll to work with. For live results in LibreOffice, "
        f"run: muster addin. For any spreadsheet, run: muster convert {as_typed_path(book)} --watch"
    )


@click.command()
@click.option(
    "--for",
    "spreadsheet",
    type=click.Choice(["libreoffice", "excel"], case_sensitive=False),
    default="libreoffice",
    show_default=True,
    help="The spreadsheet that is to have them.",
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=PATH,
    help="For LibreOffice, only write the extension to FILE.oxt. For Excel, the folder to write.",
)
@force_option
def addin(spreadsheet: str, output: Path | None, force: bool) -> None:
    """Give LibreOffice, or any Excel, the worksheet functions.

    For LibreOffice, it installs an extension. For Excel, it writes a folder of modules for the free
    add-in xlwings Lite. Run it again after upgrading Musterroll.
    """
    if spreadsheet == "excel":
        _addin_for_excel(output)
    else:
        _addin_for_libreoffice(output, force)


def _addin_for_excel(output: Path | None) -> None:
    from converter.bindings.lite import FOLDER
    from converter.jobs.personal_folder import write_personal_folder

    folder = output or Path(FOLDER)
    write_personal_folder(folder)
    rename = "" if folder.name == FOLDER else f" Rename it {FOLDER}, which is what Lite looks for."
    say(
        f"Wrote the folder {folder}.{rename}",
        "In Excel, open xlwings Lite, drop the folder on Menu > Files, and choose Menu > Restart.",
    )


def _addin_for_libreoffice(output: Path | None, force: bool) -> None:
    from converter.bindings.libreoffice.extension import extension
    from converter.jobs.installing import install

    if output:
        check_ending(output, ".oxt")
        save(output, extension, overwrite(force))
        say(f"Wrote {output}. To install it, open it with LibreOffice.")
    else:
        whom = "every user" if install(extension()).for_everyone else "you"
        say(
            f"Installed the Musterroll functions for {whom}. Restart LibreOffice if it is open.",
            "For a workbook that uses them, run: muster new army.xlsx --for libreoffice",
        )
