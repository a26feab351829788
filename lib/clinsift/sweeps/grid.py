"""Expanding a parameter grid into the runs of a sweep."""

import hashlib
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from clinsift.errors import InputError
from clinsift.studies.catalogue import find_study

MAX_RUNS = 500
_RANGE = re.compile(r"([0-9]{1,10})\.\.([0-9]{1,10})")
_MAX_NAME_LENGTH = 80


@dataclass(frozen=True)
class GridPoint:
    """One run of a sweep. `display_values` are its grid coordinates, with paths reduced to file names."""

    directory_name: str
    display_values: dict[str, str]
    overrides: dict[str, Any]

    @property
    def label(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.display_values.items())


def expand_grid(study: str, grid: Mapping[str, Sequence[Any]], fixed: Mapping[str, Any]) -> list[GridPoint]:
    """Return every combination of the values in `grid`. All are validated before any run starts."""
    axes = {name: _expand_ranges(name, values) for name, values in grid.items()}
    for name, values in axes.items():
        if name in ("jobs", "out"):
            raise InputError(f"{name} does not change a result, so it cannot be swept.")
        if name in fixed:
            raise InputError(f"{name} is both in the grid and given one value. Choose one.")
        if len(values) == 1 and "," in values[0]:
            raise InputError(f"The grid gives {name} one value, {values[0]!r}. Put spaces between values, not commas.")
    if (run_count := math.prod(map(len, axes.values()))) > MAX_RUNS:
        raise InputError(f"The grid has {run_count:,} runs, past the limit of {MAX_RUNS}.")
    parameter_class = find_study(study).Parameters
    points: dict[str, GridPoint] = {}
    for combination in product(*axes.values()):
        coordinates = dict(zip(axes, combination, strict=True))
        display_values = {name: redact_parameter(name, value) for name, value in coordinates.items()}
        point = GridPoint(_make_directory_name(coordinates, display_values), display_values, {**fixed, **coordinates})
        if points.setdefault(parameter_class.parse(point.overrides).model_dump_json(), point) is not point:
            raise InputError(f"The grid holds the same run twice: {point.label}.")
    return list(points.values())


def redact_parameter(name: str, value: Any) -> str:
    """Format `value` as a command-line argument, with a `data` or `schema` path reduced to its file name."""
    return Path(value).name if name in ("data", "schema") else _format_argument(value)


def _format_argument(value: Any) -> str:
    return str(value) if isinstance(value, str | Path) else json.dumps(value)


def _expand_ranges(name: str, values: Sequence[Any]) -> list[str]:
    expanded: list[str] = []
    for text in map(_format_argument, values):
        if not (match := _RANGE.fullmatch(text)):
            expanded.append(text)
        elif 0 < len(numbers := range(int(match[1]), int(match[2]) + 1)) <= MAX_RUNS:
            expanded += map(str, numbers)
        else:
            raise InputError(f"The range {text} must rise, and hold at most {MAX_RUNS} values.")
    if not expanded:
        raise InputError(f"The grid gives no values for {name}. Write them after the name, with spaces between.")
    return expanded


def _make_directory_name(coordinates: Mapping[str, str], display_values: Mapping[str, str]) -> str:
    """Return a readable name that is unique to `coordinates`, even on a case-insensitive file system."""
    full_name = "_".join(f"{name}-{value}" for name, value in sorted(coordinates.items()))
    display_name = "_".join(f"{name}-{value}" for name, value in sorted(display_values.items()))
    slug = re.sub(r"[^a-z0-9._-]+", "-", display_name.lower())[:_MAX_NAME_LENGTH].rstrip(".-")
    return slug if slug == full_name else f"{slug}-{hashlib.sha256(full_name.encode()).hexdigest()[:8]}"
