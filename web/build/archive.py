"""Writes /archive.zip, which takes the place of Pyodide's standard library. It runs in Pyodide.

Bytecode halves the page's start. The zip is not compressed, as the whole of it is later.
"""

import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# The header of bytecode that is never checked against its source.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
UNUSED = (
    "bin/",
    "reportlab/fonts/",
    "reportlab/graphics/",
    "_pyrepl/",
    "multiprocessing/",
    "unittest/",
)


def files() -> Iterator[tuple[str, bytes]]:
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as standard:
        yield from ((name, standard.read(name)) for name in standard.namelist())
    for folder in Path("/wheels"), Path("/project"):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc" and ".dist-info" not in str(path):
                yield str(path.relative_to(folder)), path.read_bytes()
    # ReportLab imports Pillow even where it draws no picture.
    yield from (("PIL/__init__.py", b""), ("PIL/Image.py", b""))


with ZipFile("/archive.zip", "w") as archive:
    for name, content in files():
        if name.startswith(UNUSED):
            continue
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True)
            archive.writestr(ZipInfo(f"{name}c"), HEADER + marshal.dumps(code))
        # Our own source goes into the modules for Excel.
        if not name.endswith(".py") or name.startswith("converter/"):
            archive.writestr(ZipInfo(name), content)
