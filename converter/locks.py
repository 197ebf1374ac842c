"""Whether a spreadsheet has a file open, in which case it may hold unsaved edits."""

from pathlib import Path


def is_open_in_spreadsheet(path: Path) -> bool:
    """Excel and LibreOffice each leave a lock file beside what they open."""
    return any(path.with_name(lock).exists() for lock in (f"~${path.name}", f".~lock.{path.name}#"))
