"""Skip logic inferred from blanks: the answers after which a later item is always blank."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from clinsift._typing import Bools, Ints
from clinsift.describe.skip_logic import MAX_GATE_LEVELS
from clinsift.draft.columns import ColumnProfile
from clinsift.draft.variables import VariableEntry

_MIN_SKIPPED_ROWS = 10
_MIN_EXPLAINED_PROPORTION = 0.8
_SIGNIFICANCE_LEVEL = 0.01


@dataclass(frozen=True)
class _Gate:
    """`levels` are codes, or ages if `is_age`. `bitsets` indexes one bitset per level, then one for blanks."""

    name: str
    levels: list[Any]
    is_age: bool
    bitsets: slice


class GateSearch:
    """Stores sets of rows as bitsets. Nearly every pair of a level and an item is rejected on the first 64 rows."""

    def __init__(self, row_count: int) -> None:
        self._row_count = row_count
        self._gates: list[_Gate] = []
        self._bitsets: list[Ints] = []
        self._items: dict[str, tuple[Ints, int]] = {}

    def add_item(self, name: str, filled_mask: Bools) -> None:
        """Add an item that may be skipped. Only the gates added before it can be its gate."""
        if _MIN_SKIPPED_ROWS <= self._row_count - filled_mask.sum() < self._row_count:
            self._items[name] = _pack_bits(filled_mask), len(self._bitsets)

    def add_gate(self, column: ColumnProfile, entry: VariableEntry) -> None:
        """Add `column` as a candidate gate if it is an age or has few levels."""
        is_age = entry.is_continuous and "age" in column.name.casefold() and column.is_integer
        if is_age and column.distinct_count <= 120 and "recode" not in entry.attributes:
            levels = np.unique(column.numeric_values[entry.known_mask]).tolist()
            level_indices = np.where(entry.known_mask, np.searchsorted(levels, column.numeric_values), -1)
            row_levels = column.expand_to_rows(level_indices)
        elif 0 < len(entry.levels) <= MAX_GATE_LEVELS and "" not in entry.levels:
            levels = [*entry.levels, *entry.attributes["missing"]]
            row_levels = column.cells.match_codes(levels)
        else:
            return
        start = len(self._bitsets)
        self._bitsets += [_pack_bits(row_levels == index) for index in [*range(len(levels)), -1]]
        self._gates.append(_Gate(column.name, levels, is_age, slice(start, len(self._bitsets))))

    def find_conditions(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield each gated item with its `asked_if` or `skipped_if`, which never excludes a value in the file."""
        if not (self._gates and self._items):
            return
        bitsets = np.array(self._bitsets).T.copy()
        sizes = np.bitwise_count(bitsets).sum(axis=0, dtype=int)
        starts, blank_indices = np.array([(gate.bitsets.start, gate.bitsets.stop - 1) for gate in self._gates]).T
        for name, (filled_bits, earlier_count) in self._items.items():
            skips = _flag_disjoint_sets(bitsets, filled_bits, earlier_count)
            blank_count = self._row_count - int(np.bitwise_count(filled_bits).sum())
            explained = np.add.reduceat(sizes * skips, starts)
            is_candidate = explained - (sizes * skips)[blank_indices] >= _MIN_SKIPPED_ROWS
            is_candidate &= explained >= _MIN_EXPLAINED_PROPORTION * blank_count
            for index in sorted(np.flatnonzero(is_candidate), key=lambda index: (-explained[index], -index)):
                if condition := self._make_condition(self._gates[index], skips, sizes, blank_count):
                    yield name, condition
                    break

    def _make_condition(self, gate: _Gate, skips: Bools, sizes: Ints, blank_count: int) -> dict[str, Any] | None:
        skips, sizes = skips[gate.bitsets].copy(), sizes[gate.bitsets]
        if not len(asked := np.flatnonzero(~skips[:-1])):
            return None
        if gate.is_age:
            skips[asked[0] : asked[-1]] = False
        skipped_count, unknown_count = sizes[:-1][skips[:-1]].sum(), sizes[-1] * skips[-1]
        blank_count -= unknown_count
        # A rarely answered item can be blank for a whole level by chance.
        log_p_value = skipped_count * np.log(blank_count / (self._row_count - unknown_count))
        min_count = max(_MIN_SKIPPED_ROWS, _MIN_EXPLAINED_PROPORTION * blank_count)
        if log_p_value > np.log(_SIGNIFICANCE_LEVEL / len(self._bitsets)) or skipped_count < min_count:
            return None
        if gate.is_age:
            younger_count, older_count = sizes[: asked[0]].sum(), sizes[asked[-1] + 1 : -1].sum()
            bounds = {"at_least": gate.levels[asked[0]]} if younger_count >= _MIN_SKIPPED_ROWS else {}
            bounds |= {"at_most": gate.levels[asked[-1]]} if older_count >= _MIN_SKIPPED_ROWS else {}
            return {"asked_if": {gate.name: bounds}} if skips[-1] and bounds else None
        indices = asked if skips[-1] else np.flatnonzero(skips[:-1] & (sizes[:-1] > 0))
        return {"asked_if" if skips[-1] else "skipped_if": {gate.name: [gate.levels[index] for index in indices]}}


def _pack_bits(row_mask: Bools) -> Ints:
    packed = np.packbits(row_mask)
    return np.concatenate([packed, np.zeros(-len(packed) % 8, np.uint8)]).view(np.uint64)


def _flag_disjoint_sets(bitsets: Ints, filled_bits: Ints, set_count: int) -> Bools:
    """Flag those of the first `set_count` columns of `bitsets` that have no row in common with `filled_bits`."""
    words = np.flatnonzero(filled_bits)
    candidates, start = np.flatnonzero(bitsets[words[0], :set_count] & filled_bits[words[0]] == 0), 1
    while start < len(words) and len(candidates):
        block = words[start : 4 * start]
        candidates = candidates[~(bitsets[np.ix_(block, candidates)] & filled_bits[block, None]).any(axis=0)]
        start *= 4
    return np.bincount(candidates, minlength=bitsets.shape[1]) > 0
