"""What the page hands out, in forms that can be compared with the command's."""

from zipfile import ZipFile

from pypdf import PdfReader

from tests.helpers import ROOT

KESTREL = ROOT / "workbooks" / "kestrel-pass.xlsx"
PDF, RESULTS = "Download the PDF to print", "Download the results workbook"


def parts(path):
    """A workbook's parts, less the one that holds the time."""
    with ZipFile(path) as book:
        return {name: book.read(name) for name in book.namelist() if name != "docProps/core.xml"}


def drawn(path):
    return [(page.mediabox, page.get_contents().get_data()) for page in PdfReader(path).pages]
