"""Exception classes, and helpers for their messages."""

import errno
import os
from collections.abc import Iterable
from difflib import get_close_matches

_STORAGE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_STORAGE_ADVICE = " Check the free space and limits for the output and for the temporary directory (TMPDIR)."


class InputError(ValueError):
    """Raised when a data file, schema or parameter is invalid.

    The message says what to correct. The command line prints it and exits with status 2.
    """


class RunError(RuntimeError):
    """Raised when a notebook or the renderer fails on valid input.

    The command line prints the message and exits with status 1.
    """


def describe_os_error(error: OSError) -> str:
    """Return one line with the operating system's message, and the file if it is known."""
    cause = os.strerror(error.errno) if error.errno else str(error)
    advice = _STORAGE_ADVICE if error.errno in _STORAGE_ERRNOS else ""
    return f"{cause}{f': {error.filename}' if error.filename and not advice else ''}.{advice}"


def raise_if_storage_error(message: str) -> None:
    """Raise the `OSError` for a full disk or quota, if `message` from another process or library reports one."""
    for code in _STORAGE_ERRNOS:
        if os.strerror(code) in message:
            raise OSError(code, os.strerror(code))


def suggest_name(name: str, known: Iterable[str]) -> str:
    """Return a sentence that suggests the closest of `known` to `name`, or an empty string if none is close."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
