"""Translation of any exception from a reader library into `InputError`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clinsift.errors import InputError


@contextmanager
def translate_read_errors(path: Path, format_name: str) -> Iterator[None]:
    try:
        yield
    except InputError, KeyboardInterrupt, SystemExit, MemoryError:
        raise
    except BaseException as error:  # the libraries raise many types, and a Rust panic is no `Exception`
        cause = str(error).partition("\n")[0].replace(str(path), path.name)
        raise InputError(
            f"{path.name} cannot be read as {format_name}. It may be cut short, damaged or in another format: {cause}"
        ) from error
