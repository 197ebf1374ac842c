"""What Excel demands of a workbook: ECMA-376's schemas, and some rules that they do not state."""

import posixpath
import re
from collections import Counter
from functools import cache
from itertools import combinations
from zipfile import ZipFile

import openpyxl
import pytest
from lxml import etree
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from tests.helpers import ROOT

SCHEMAS = ROOT.parent / "shared" / "ooxml-schemas"
# By the end of a part's namespace.
_SCHEMA_FILES = {
    "spreadsheetml/2006/main": "sml",
    "drawingml/2006/main": "dml-main",
    "drawingml/2006/chart": "dml-chart",
    "drawingml/2006/spreadsheetDrawing": "dml-spreadsheetDrawing",
    "package/2006/content-types": "opc-contentTypes",
    "package/2006/relationships": "opc-relationships",
    "officeDocument/2006/custom-properties": "shared-documentPropertiesCustom",
    "officeDocument/2006/extended-properties": "shared-documentPropertiesExtended",
}
_WITHOUT_SCHEMA = "package/2006/metadata/core-properties"
# Excel writes this on text with a space at either end, although the schema does not allow it.
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_LONGEST_FORMULA = 8192


def schema_faults(path):
    """Lists where a workbook's parts break the schemas, which are not part of the project."""
    if not SCHEMAS.exists():
        pytest.skip("there is no ../shared/ooxml-schemas")
    faults = []
    for name, root in _xml_parts(path).items():
        kind = etree.QName(root).namespace.removeprefix("http://schemas.openxmlformats.org/")
        if kind != _WITHOUT_SCHEMA:
            etree.strip_attributes(root, _SPACE)
            schema = _schema(_SCHEMA_FILES[kind])
            schema.validate(root)
            faults += (f"{name}: {error.message}" for error in schema.error_log)
    return faults


def excel_faults(path):
    """Lists what Excel would offer to repair, although the schemas allow it."""
    parts = _xml_parts(path)
    with ZipFile(path) as package:
        faults = list(_package_faults(package.namelist(), parts))
    for name, root in parts.items():
        if root.tag.endswith("}worksheet"):
            faults += (f"{name}: {fault}" for fault in _sheet_faults(root, parts["xl/styles.xml"]))
    book = openpyxl.load_workbook(path)
    for sheet in book:
        faults += (f"{sheet.title}: {fault}" for fault in _table_faults(sheet))
    return faults + list(_workbook_faults(parts["xl/workbook.xml"], parts["xl/styles.xml"]))


def replace_xml(path, part, old, new):
    """Changes some text in one part of a workbook, to make what no library writes."""
    with ZipFile(path) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new)
    with ZipFile(path, "w") as package:
        for name, xml in parts.items():
            package.writestr(name, xml)


@cache
def _schema(name):
    return etree.XMLSchema(file=str(SCHEMAS / f"{name}.xsd"))


def _xml_parts(path):
    with ZipFile(path) as package:
        names = (name for name in package.namelist() if name.endswith((".xml", ".rels")))
        return {name: etree.fromstring(package.read(name)) for name in names}


def _repeated(values):
    return [value for value, times in Counter(values).items() if times > 1]


def _package_faults(names, parts):
    yield from (f"{name} is stored twice" for name in _repeated(names))
    types = parts["[Content_Types].xml"]
    listed = [kind.get("PartName")[1:] for kind in types.iterfind("{*}Override")]
    yield from (f"{name} is listed, but missing" for name in set(listed) - set(names))
    yield from (f"{name} is listed twice" for name in _repeated(listed))
    for name, root in parts.items():
        if name.startswith("xl/") and name.endswith(".xml") and name not in listed:
            yield f"{name} has no content type"
        if name.endswith(".rels"):
            folder = posixpath.dirname(posixpath.dirname(name))
            yield from (f"{name} repeats {id_}" for id_ in _repeated(r.get("Id") for r in root))
            for relation in root:
                target = posixpath.normpath(posixpath.join("/", folder, relation.get("Target")))
                if relation.get("TargetMode") != "External" and target[1:] not in names:
                    yield f"{name} points to {target}, which is missing"


def _workbook_faults(workbook, styles):
    sheets = workbook.find("{*}sheets")
    titles = [sheet.get("name").casefold() for sheet in sheets]
    names = [
        (name.get("name").casefold(), name.get("localSheetId"))
        for name in workbook.iterfind(".//{*}definedName")
    ]
    ids = [sheet.get("sheetId") for sheet in sheets]
    yield from (f"{value} is used twice" for value in _repeated([*titles, *names, *ids]))
    for title in titles:
        if len(title) > 31 or re.search(r"[][:*?/\\]|^'|'$", title):
            yield f"{title} cannot name a sheet"
    for style in styles.find("{*}cellXfs"):
        for kind in ("font", "fill", "border"):
            if int(style.get(f"{kind}Id", 0)) >= len(styles.find(f"{{*}}{kind}s")):
                yield f"a style's {kind} is missing"


def _sheet_faults(sheet, styles):
    rows = [int(row.get("r")) for row in sheet.iterfind("{*}sheetData/{*}row")]
    if rows != sorted(set(rows)):
        yield "rows are out of order"
    style_count = len(styles.find("{*}cellXfs"))
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        columns = [cell.get("r").removesuffix(row.get("r")) for cell in row]
        in_order = sorted(set(columns), key=lambda column: (len(column), column))
        if columns != in_order or not all(map(str.isalpha, columns)):
            yield f"the cells of row {row.get('r')} are out of place"
        if any(int(cell.get("s", 0)) >= style_count for cell in row):
            yield f"a style on row {row.get('r')} is missing"
    spans = [(int(c.get("min")), int(c.get("max"))) for c in sheet.iterfind("{*}cols/{*}col")]
    if any(max(a[0], b[0]) <= min(a[1], b[1]) for a, b in combinations(spans, 2)):
        yield "two runs of columns overlap"
    for rule in sheet.iterfind(".//{*}dataValidation"):
        if len(rule.get("prompt", "")) > 255 or len(rule.get("promptTitle", "")) > 32:
            yield f"the help for {rule.get('sqref')} is too long"
    yield from _formula_faults(sheet)


def _formula_faults(sheet):
    spelt_out = {formula.get("si") for formula in sheet.iterfind(".//{*}c/{*}f") if formula.text}
    for formula in sheet.iterfind(".//{*}c/{*}f"):
        place = formula.getparent().get("r")
        if len(formula.text or "") > _LONGEST_FORMULA:
            yield f"the formula in {place} is too long"
        if formula.get("t") == "array" and formula.get("ref").split(":")[0] != place:
            yield f"the array in {place} starts elsewhere"
        if formula.get("t") == "shared" and formula.get("si") not in spelt_out:
            yield f"the formula that {place} shares is missing"


def _table_faults(sheet):
    """Tables may overlap nothing, and must name each column just as its header cell does."""
    tables = list(sheet.tables.values())
    others = [*sheet.merged_cells.ranges, *map(CellRange, filter(None, [sheet.auto_filter.ref]))]
    others += (area for area in map(CellRange, sheet.array_formulae.values()) if len(area.left) > 1)
    for number, table in enumerate(tables):
        area = CellRange(table.ref)
        for other in (*others, *(CellRange(before.ref) for before in tables[:number])):
            if not area.isdisjoint(other):
                yield f"{table.name} overlaps {other}"
        names = [column.name for column in table.tableColumns]
        cells = [sheet.cell(*place).value for place in area.top]
        if table.headerRowCount != 0 and names != cells:
            yield f"{table.name} has the columns {names} over {cells}"
        ids = [column.id for column in table.tableColumns]
        for value in _repeated([*ids, *(unescape(name).casefold() for name in names)]):
            yield f"{table.name} has two columns {value}"
        area.shrink(bottom=table.totalsRowCount or 0)
        if table.autoFilter and table.autoFilter.ref != area.coord:
            yield f"{table.name} is at {table.ref}, but its filter at {table.autoFilter.ref}"
