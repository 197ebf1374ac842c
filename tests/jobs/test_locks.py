"""Reading a workbook that Excel has open, with Windows' own calls stood in for."""

import ctypes
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from converter.jobs import locks
from tests.helpers import OGRES, grid, write_book

FILE_SHARE_READ, FILE_SHARE_WRITE, FILE_SHARE_DELETE = 1, 2, 4
GENERIC_READ, GENERIC_WRITE, DELETE = 0x80000000, 0x40000000, 0x10000


class SharingViolationError(PermissionError):
    winerror = 32


@pytest.fixture
def windows(muster, monkeypatch):
    """Another program has the army open, and lets in only those who share what it `needs`."""
    write_book(Foot=grid(OGRES))
    other = SimpleNamespace(needs=FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

    def create_file(path, access, share, *_):
        assert access == GENERIC_READ
        if share & other.needs != other.needs:
            return ctypes.c_void_p(-1).value
        return os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))

    for name, value in {
        "WinDLL": lambda *_, **__: SimpleNamespace(CreateFileW=create_file),
        "WinError": SharingViolationError,
        "get_last_error": lambda: 32,
    }.items():
        monkeypatch.setattr(ctypes, name, value, raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(open_osfhandle=lambda h, _: h))
    monkeypatch.setattr(locks, "sys", SimpleNamespace(platform="win32"))
    return other


def test_the_open_shares_reading_writing_and_deleting(muster, windows):
    assert muster("convert", "army.xlsx", "--json").names() == ["Ogres"]


def test_a_file_that_is_kept_all_the_same_is_explained_and_waited_for(muster, windows, monkeypatch):
    def pauses():
        yield from range(3)
        assert not Path("army.converted.xlsx").exists()
        windows.needs = 0
        yield from range(3)
        raise KeyboardInterrupt

    windows.needs, remaining = 0xFF, pauses()
    monkeypatch.setattr("converter.jobs.reconverting.sleep", lambda _: next(remaining))
    said = muster("convert", "army.xlsx", "--watch").err
    assert (said.count("Excel or OneDrive, is keeping the file"), said.count("Wrote")) == (1, 1)


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows itself")
def test_windows_lets_us_read_what_is_held_as_excel_holds_it(tmp_path):
    import win32file

    path = tmp_path / "Стража.xlsx"
    path.write_bytes(b"rows\r\n\x1a")
    access = win32file.GENERIC_READ | GENERIC_WRITE | DELETE
    held = win32file.CreateFile(str(path), access, FILE_SHARE_READ, None, 3, 0, None)
    try:
        with pytest.raises(PermissionError):
            path.read_bytes()
        assert locks.read_shared(path) == b"rows\r\n\x1a"
    finally:
        held.Close()
