"""Output directories that are built in a staging directory and replaced atomically."""

import errno
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from clinsift.errors import InputError

MANIFEST_FILE = ".clinsift.json"
_IGNORED_FILES = {".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints"}
# Recorded before each rename, so that an interrupt at any moment can tell whether the rename happened.
_staged_inodes: dict[Path, int] = {}


def list_replaced_directories() -> list[Path]:
    """Return the output directories that this process has replaced or created."""
    return [target for target, inode in _staged_inodes.items() if target.exists() and target.stat().st_ino == inode]


@contextmanager
def replace_directory(target: Path) -> Iterator[Path]:
    """Yield an empty directory that is renamed to `target` if the block succeeds, and deleted if it fails."""
    target = target.expanduser().resolve()
    _check_replaceable(target)
    prefix = f".{target.name}.clinsift-"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(target, prefix)
        temporary_directory = Path(tempfile.mkdtemp(prefix=f"{prefix}{os.getpid()}-", dir=target.parent))
    except OSError as error:
        raise InputError(f"Cannot write to {target}: {error.strerror}.") from error
    try:
        (staging_directory := temporary_directory / "new").mkdir()
        yield staging_directory
        manifest = {"format": 1, "files": dict(sorted(_compute_checksums(staging_directory)))}
        (staging_directory / MANIFEST_FILE).write_text(json.dumps(manifest))
        _staged_inodes[target] = staging_directory.stat().st_ino
        _swap_directories(staging_directory, target, temporary_directory / "old")
    finally:
        _remove_temporary(temporary_directory, target)


def _swap_directories(staging_directory: Path, target: Path, backup: Path) -> None:
    """If two runs finish concurrently, the later rename wins, as if they had run sequentially."""
    while True:
        _check_replaceable(target)
        with suppress(FileNotFoundError):
            target.rename(backup)
        try:
            staging_directory.rename(target)
            break
        except OSError as error:
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
                raise
            shutil.rmtree(backup, ignore_errors=True)
    with suppress(FileNotFoundError):
        backup.rename(backup.with_name("replaced"))  # so that `_remove_temporary` never restores it


def _compute_checksums(directory: Path) -> set[tuple[str, int]]:
    """Return each file's relative path and CRC-32."""
    paths = (path.relative_to(directory) for path in directory.rglob("*") if not path.is_dir())
    included = (path for path in paths if _IGNORED_FILES.isdisjoint(path.parts) and path != Path(MANIFEST_FILE))
    return {(path.as_posix(), zlib.crc32((directory / path).read_bytes())) for path in included}


def _check_replaceable(target: Path) -> None:
    while identity := _get_identity(target):
        try:
            _check_contents(target)
            return
        except InputError, OSError:
            if _get_identity(target) == identity:  # otherwise another run swapped it while it was being read
                raise


def _get_identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_ctime_ns
    return None


def _check_contents(target: Path) -> None:
    if not target.is_dir():
        raise InputError(f"{target} is a file. Give a directory for the output.")
    if Path.cwd().is_relative_to(target):
        raise InputError(f"{target} holds the working directory. Give a directory of its own for the output.")
    if not any(target.iterdir()):
        return
    try:
        recorded = set(json.loads((target / MANIFEST_FILE).read_text())["files"].items())
    except OSError, ValueError, KeyError, TypeError, AttributeError:
        raise InputError(f"{target} was not made by clinsift, so it is left alone. Choose another directory.") from None
    if changed := sorted(_compute_checksums(target) - recorded):
        raise InputError(
            f"{target} holds {changed[0][0]}, which was added or edited after clinsift wrote the directory. "
            "It would be lost: move it out, or choose another output directory."
        )


def _remove_temporary(temporary_directory: Path, target: Path) -> None:
    if (temporary_directory / "old").exists() and not target.exists():  # interrupted between the two renames
        (temporary_directory / "old").rename(target)
    shutil.rmtree(temporary_directory, ignore_errors=True)


def _remove_abandoned(target: Path, prefix: str) -> None:
    for path in target.parent.iterdir():
        owner_pid = path.name.removeprefix(prefix).partition("-")[0]
        if path.name.startswith(prefix) and owner_pid.isdigit() and not psutil.pid_exists(int(owner_pid)):
            _remove_temporary(path, target)
