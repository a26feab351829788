"""Normalization and matching of column names and codes."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

BLANK_STRINGS = {"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "<na>", "."}
# The characters that may prefix a censored value, as in `<5`.
CENSORING_SIGNS = "<>=≤≥ "
# Zero-width spaces, direction marks, soft hyphens and stray byte order marks, which come with pasted text.
INVISIBLE_CHARACTER_PATTERN = "[\u200b\u200e\u200f\u2060\u00ad\ufeff]"
_INVISIBLE = re.compile(INVISIBLE_CHARACTER_PATTERN)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d−–\u2014", "''\"\"---")


def normalize_name(name: object) -> str:
    """Return a key that ignores letter case, whitespace and typographic variants."""
    text = str(name)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).translate(_TYPOGRAPHY)
    return " ".join(text.split()).casefold()


def find_matching_names(name: str, candidates: Iterable[str]) -> list[str]:
    """Return the `candidates` that equal `name` after normalization."""
    key = normalize_name(name)
    return [other for other in candidates if normalize_name(other) == key]


def list_name_variants(*names: str) -> list[str]:
    """List `names`, then R's spelling of those with a leading underscore, which has the prefix X."""
    return [*names, *(f"X{name}" for name in names if name.startswith("_"))]


def make_column_keys(*names: str) -> set[str]:
    """Return the normalized name of every variant of `names`."""
    return set(map(normalize_name, list_name_variants(*names)))


@dataclass(frozen=True)
class ColumnFilter:
    """The expected column names. If `includes_all`, every column is read and `keys` only locate the header."""

    keys: frozenset[str]
    includes_all: bool

    @classmethod
    def from_names(cls, names: Collection[str], includes_all: bool = False) -> Self:
        return cls(frozenset(map(normalize_name, names)), includes_all or len(names) <= 1)

    def __contains__(self, name: object) -> bool:
        return self.includes_all or normalize_name(name) in self.keys

    def count_matches(self, row: Collection[object]) -> int:
        return len(self.keys.intersection(map(normalize_name, row))) if self.keys else 0
