"""Extraction of the single table in a zip or gzip file."""

import gzip
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from clinsift.errors import InputError, raise_if_storage_error


@contextmanager
def extract_archive(path: Path, get_size_limit: Callable[[str], int]) -> Iterator[Path]:
    """Yield `path`, or a temporary copy of an archive's member. `get_size_limit` takes the member's name."""
    if path.suffix.lower() not in (".zip", ".gz"):
        yield path
        return
    with tempfile.TemporaryDirectory(prefix="clinsift-") as directory:
        try:
            with ExitStack() as stack:
                name, declared_size, stream = _open_member(path, stack)
                limit, extracted_path = get_size_limit(name), Path(directory) / name
                with extracted_path.open("wb") as file:
                    while max(declared_size, file.tell()) <= limit and (block := stream.read(1 << 22)):
                        file.write(block)
                    if max(declared_size, file.tell()) > limit:
                        raise InputError(f"{path.name} unpacks to more than the limit of {limit // 10**9} GB.")
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise_if_storage_error(str(error))
            raise InputError(f"{path.name} cannot be unpacked: {error}") from error
        yield extracted_path


def _open_member(path: Path, stack: ExitStack) -> tuple[str, int, IO[bytes] | gzip.GzipFile]:
    """Return the member's name, its declared size (0 if unknown) and its stream."""
    if path.suffix.lower() == ".gz":
        return path.stem, 0, stack.enter_context(gzip.open(path))
    archive = stack.enter_context(zipfile.ZipFile(path))
    # CDC pads a member's name with a space, and macOS adds hidden members.
    names = {member: PurePosixPath(member.filename.replace("\\", "/")).name.strip() for member in archive.infolist()}
    members = [member for member, name in names.items() if not (member.is_dir() or name.startswith("."))]
    if len(members) != 1:
        raise InputError(f"{path.name} holds {len(members)} files. It must hold one table; unpack the one you want.")
    return names[members[0]], members[0].file_size, stack.enter_context(archive.open(members[0]))
