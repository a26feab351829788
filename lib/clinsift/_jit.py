"""The numba decorator for hot loops, and the location of its on-disk cache."""

import hashlib
import os
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from platformdirs import user_cache_path


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` with numba on first use, and cache the machine code if any directory is writable."""
    import numba

    kernel = numba.njit(nogil=True, error_model="numpy")(function)
    configured = numba.config.CACHE_DIR
    if directory := find_cache_directory(configured):
        # numba invalidates an entry only when the kernel's own file changes, so its dependencies key the directory.
        numba.config.CACHE_DIR = str(directory / _hash_dependencies(function.__globals__))
        try:
            kernel.enable_caching()
        finally:
            numba.config.CACHE_DIR = configured
    return cast(Function, kernel)


@cache
def find_cache_directory(configured: str) -> Path | None:
    """Return the first writable of NUMBA_CACHE_DIR, the package, the user's cache and a private temporary directory."""
    for directory in _iterate_cache_directories(configured):
        with suppress(OSError):
            directory.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=directory).close()
            return directory
    return None


def _iterate_cache_directories(configured: str) -> Iterator[Path]:
    if configured:
        yield Path(configured)
    yield Path(__file__).with_name("__pycache__")
    with suppress(RuntimeError):  # the user has no home directory
        yield user_cache_path("clinsift") / "kernels"
    if hasattr(os, "getuid"):
        with suppress(OSError):
            directory = Path(tempfile.gettempdir(), f"clinsift-kernels-{os.getuid()}")
            directory.mkdir(mode=0o700, exist_ok=True)
            # Cache entries are pickles, so a directory that another user could have written must not be read.
            status = directory.lstat()
            if status.st_uid == os.getuid() and stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o077:
                yield directory


def _hash_dependencies(namespace: dict[str, Any]) -> str:
    """Hash what numba freezes into a module's kernels: numeric constants, and kernels imported from other files."""
    digest = hashlib.sha256()
    for name, value in namespace.items():
        if isinstance(value, int | float):
            digest.update(f"{name}={value!r}".encode())
        elif (callee := getattr(value, "py_func", None)) and callee.__globals__ is not namespace:
            digest.update(Path(callee.__code__.co_filename).read_bytes())
            digest.update(_hash_dependencies(callee.__globals__).encode())
    return digest.hexdigest()[:16]
