"""The failures that end in a message for the referee."""


class MusterError(Exception):
    """What was asked cannot be done. The message says why, and what to do about it."""


class UnreadableFileError(Exception):
    """One input file cannot be read. The message names no folder, so it is safe to share."""


class NoTableError(UnreadableFileError):
    """The file is sound, but has nothing to convert."""


class ResultsWorkbookError(UnreadableFileError):
    """The file is one of our own results, which are never read as input."""
