"""The docs keep up with the code, and the layers keep to their order."""

import ast
import re
import runpy
import sys

import click
import pytest

from converter import functions
from converter.cli import COMMANDS, muster
from converter.worksheet.definitions import definitions
from tests.helpers import ROOT

DOCS = ROOT / "docs"
CORE = ("converter.rules", "converter.tables", "converter.errors")


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "maker"), [("columns", "page"), ("house-rules", "rules_page")])
def test_the_generated_pages_are_current(name, maker):
    page = runpy.run_path(str(DOCS / "make_columns.py"))[maker]()
    assert text(DOCS / f"{name}.md") == page, "run: python docs/make_columns.py"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_has_help_and_is_documented(name):
    command, manual = muster.get_command(click.Context(muster), name), text(DOCS / "commands.md")
    assert command.help
    assert f"muster {name}" in manual
    for option in command.params:
        if isinstance(option, click.Option):
            assert option.help
            assert option.opts[-1].replace("--b-", "--a-") in manual


@pytest.mark.parametrize("each", definitions(functions), ids=lambda each: each.name)
def test_every_worksheet_function_is_documented_with_its_arguments(each):
    arguments = (f"[{a.name}]" if a.optional else a.name for a in each.arguments)
    listed = re.sub(r"\[rules\], \[rows1\].*", "…", ", ".join(arguments))
    assert f"`{each.name}({listed})`" in text(DOCS / "functions.md")


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", text(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("layer", "allowed"),
    [
        ("rules/**/*.py", ("converter.rules",)),
        ("tables/**/*.py", CORE),
        ("army.py", ("converter.rules", "converter.tables")),
        (
            "play/*.py",
            (*CORE, "converter.play", "converter.army.muster", "converter.army.selection"),
        ),
    ],
)
def test_the_core_needs_only_the_standard_library_and_the_layers_below(layer, allowed):
    imported = set()
    for path in (ROOT / "converter").glob(layer):
        for node in ast.walk(ast.parse(text(path))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    outside = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert outside
    assert {name for name in outside if not name.startswith(allowed)} == set()
