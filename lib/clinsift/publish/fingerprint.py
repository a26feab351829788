"""Cache validation for runs: a hash of a run's inputs, stored together with the hashes of its output files."""

import hashlib
import json
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from platform import python_version
from typing import Any

from nbformat import NotebookNode

from clinsift import resources
from clinsift.data.schema import find_packaged_schemas, get_schema_directory, load_schema
from clinsift.data.sources import DataSource, compute_file_sha256, load_data_sources
from clinsift.errors import InputError
from clinsift.protocols.parameters import RunParameters
from clinsift.publish.notebooks import serialize_cells
from clinsift.studies.catalogue import find_simulator

FINGERPRINT_FILE = "fingerprint.txt"
_IGNORED_NAMES = {"__pycache__", "_content", "Thumbs.db", "desktop.ini"}


def compute_study_fingerprint(notebook: NotebookNode, parameters: RunParameters) -> str:
    """Hash the notebook, library, packages, data, schema and parameters, except `jobs` and `out`."""
    schema = serialize_schema(parameters.schema_name) if parameters.schema_name else ""
    settings = parameters.get_analysis_settings()
    return compute_fingerprint(serialize_cells(notebook), settings, identify_data(parameters.data), schema)


def compute_fingerprint(*inputs: Any) -> str:
    """Hash JSON-serializable `inputs`, the library's files and the installed package versions."""
    return _hash_json(inputs, hash_files(Path(resources.__file__).parent), _list_installed_versions())


def identify_data(data: str) -> list[Any]:
    """Return values that identify a named data set and its schema, or a file. Verifies an open cohort's hash."""
    if simulator := find_simulator(data):
        return [data, serialize_schema(simulator.schema_file or data)]
    if source := get_cached_sources().get(data):
        source.get_verified_path()
        return [source.model_dump(), source.sha256, serialize_schema(source.schema_name or data)]
    path = Path(data).expanduser()
    try:
        return [path.resolve().name, hash_files(path) if path.is_dir() else compute_file_sha256(path)]
    except OSError as error:
        raise InputError(f"Cannot read {data}: {error.strerror}.") from error


def serialize_schema(name: str) -> str:
    """Return a schema as YAML, with inherited entries and without comments."""
    is_packaged = name in find_packaged_schemas()
    return _serialize_cached_schema(name, _hash_packaged_schemas()) if is_packaged else load_schema(name).to_yaml()


def get_cached_sources() -> dict[str, DataSource]:
    return _load_cached_sources(_hash_packaged_schemas())


# A build calls these two many times. `cache_key` invalidates them when a file in data_schema/ changes.
@cache
def _serialize_cached_schema(name: str, cache_key: str) -> str:
    return load_schema(name).to_yaml()


@cache
def _load_cached_sources(cache_key: str) -> dict[str, DataSource]:
    return load_data_sources()


def _hash_packaged_schemas() -> str:
    return _hash_json(hash_files(get_schema_directory()))


def hash_files(directory: Path) -> dict[str, str]:
    """Return the SHA-256 of each file below `directory` by relative path, except hidden files and caches."""
    paths = (path.relative_to(directory) for path in directory.rglob("*") if path.is_file())
    included = (path for path in paths if not any(part[0] == "." or part in _IGNORED_NAMES for part in path.parts))
    return {path.as_posix(): compute_file_sha256(directory / path) for path in included}


def write_fingerprint(directory: Path, fingerprint: str) -> None:
    """Record that the current files in `directory` were produced from the inputs with this `fingerprint`."""
    (directory / FINGERPRINT_FILE).write_bytes(_hash_run(directory, fingerprint))


def is_up_to_date(directory: Path, fingerprint: str) -> bool:
    """Return whether `directory` records this `fingerprint`, and no file has since been added, edited or deleted."""
    path = directory / FINGERPRINT_FILE
    return path.is_file() and path.read_bytes() == _hash_run(directory, fingerprint)


def _hash_run(directory: Path, fingerprint: str) -> bytes:
    return _hash_json(fingerprint, hash_files(directory) | {FINGERPRINT_FILE: None}).encode()


def _hash_json(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


@cache
def _list_installed_versions() -> list[str]:
    return [python_version(), *sorted({f"{package.name} {package.version}" for package in distributions()})]
