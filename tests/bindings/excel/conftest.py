import importlib
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import xlwings

import converter.functions
from converter.bindings.excel.udfs import register
from converter.worksheet.definitions import definitions
from tests.bindings.excel import backend

MISSING = -2147352572


@pytest.fixture
def excel(monkeypatch):
    excel = backend.Excel()
    monkeypatch.setitem(sys.modules, backend.WINDOWS.__name__, backend.WINDOWS)
    engine = xlwings.Engine(impl=excel)
    monkeypatch.setattr(xlwings.engines, "active", engine)
    monkeypatch.setitem(xlwings.engines.engines_by_name, "excel", engine)
    monkeypatch.setattr("platform.system", lambda: "Windows")
    return excel


@pytest.fixture
def udfs(excel, monkeypatch):
    """xlwings' own Windows code for worksheet functions, with pywin32 stubbed out."""
    for name in ("pythoncom", "win32com", "win32com.client", "xlwings.com_server"):
        monkeypatch.setitem(sys.modules, name, Mock())
    monkeypatch.setitem(sys.modules, "pywintypes", SimpleNamespace(com_error=backend.ComError))
    windows = SimpleNamespace(
        Range=lambda xl: xl or Mock(),
        Book=lambda _: SimpleNamespace(sheets=[]),
        is_range_instance=lambda value: isinstance(value, backend.Range),
    )
    monkeypatch.setattr(xlwings, "_xlwindows", windows, raising=False)
    module = importlib.import_module("xlwings.udfs")
    for name in ("func", "arg", "ret"):
        monkeypatch.setattr(xlwings, name, getattr(module, f"xl{name}"))
    monkeypatch.setattr(xlwings, "import_udfs", module.import_udfs)
    register(definitions(converter.functions))

    def call_udf(name, function, arguments):
        """As the VBA wrapper does, which passes every argument, given or not."""
        wanted = len(getattr(converter.functions, function).__xlfunc__["args"])
        return module.call_udf(name, function, [*arguments, *[MISSING] * wanted][:wanted])

    excel.call_udf = call_udf
    return module
