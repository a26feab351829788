"""The options for drafting a schema, shared by the command line and the Python API."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class DraftRequest:
    """`classes` are in order, and `A+B` merges two values. `answers` pair a column, or a pattern, with an answer."""

    outcome: str
    event: str | None = None
    classes: Sequence[str] = ()
    dictionary: Path | None = None
    sheet: str | None = None
    answers: Sequence[tuple[str, str]] = ()
    accept: bool = False


def split_classes(text: str) -> list[str]:
    """Split the argument of `--classes`. A value that contains a comma must be in double quotes."""
    return [value.strip() for value in next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])]
