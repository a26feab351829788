"""Skip logic: which answers decide whether an item is asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from clinsift._typing import Bools
from clinsift.data.cohort import Cohort
from clinsift.data.decoding import NOT_ASKED
from clinsift.privacy.policy import get_policy

# An undeclared gate has answers after which the item is almost always blank, and these explain most blanks.
MIN_BLANK_RATE, MIN_EXPLAINED_PROPORTION = 0.98, 0.9
MIN_SKIPPED_COUNT = 20
MAX_GATE_LEVELS = 12
_MAX_SAMPLED_ROWS = 20_000


@dataclass(frozen=True)
class Gate:
    """`items` determine `is_asked`. If `is_detected`, the gate was inferred from the data and is not in the schema."""

    items: tuple[str, ...]
    is_asked: Bools
    is_detected: bool


class SkipLogic:
    """The gate of each gated item. Detection does not use the outcome."""

    def __init__(self, cohort: Cohort, items: Sequence[str]) -> None:
        self.items = list(items)
        self.gates: dict[str, Gate] = {}
        for name in items:
            if condition := cohort.schema.variables[name].gate_condition:
                asked = (cohort.reasons[name] != NOT_ASKED).to_numpy()
                self.gates[name] = Gate(tuple(gate for gate in condition if gate in items), asked, is_detected=False)
        self._detect_gates(cohort)

    def list_ancestors(self, name: str) -> list[str]:
        """List the items that must be asked before `name`, outermost first."""
        direct = self.gates[name].items if name in self.gates else ()
        return list(dict.fromkeys(item for gate in direct for item in (*self.list_ancestors(gate), gate)))

    def map_descendants(self) -> dict[str, list[str]]:
        """Map each gate to all the items that depend on it."""
        descendants: dict[str, list[str]] = {name: [] for name in self.items}
        for name in self.items:
            for gate in self.list_ancestors(name):
                descendants[gate].append(name)
        return {gate: names for gate, names in descendants.items() if names}

    def compute_mean_question_count(self, names: Iterable[str], cohort: Cohort) -> float:
        """Compute the weighted mean number of the items in `names` that a respondent is asked."""
        gates, weights = self.gates, cohort.design.weights
        proportions = [np.average(gates[name].is_asked, weights=weights) if name in gates else 1 for name in names]
        return float(get_policy(cohort).mask_proportion(np.array(proportions, dtype=float), len(cohort)).sum())

    def _detect_gates(self, cohort: Cohort) -> None:
        values = cohort.values.iloc[:: -(-len(cohort) // _MAX_SAMPLED_ROWS)]
        measured = [name for name in self.items if not cohort.schema.variables[name].derive]
        ungated = [name for name in measured if name not in self.gates]
        candidates = [name for name in ungated if values[name].isna().sum() >= MIN_SKIPPED_COUNT]
        is_blank = values[candidates].isna().to_numpy(dtype=np.float32)
        max_explained = dict.fromkeys(candidates, MIN_EXPLAINED_PROPORTION)
        for gate in measured if candidates else ():
            if values[gate].dtype != "category" or len(levels := values[gate].cat.categories) > MAX_GATE_LEVELS:
                continue
            # The last row represents a missing value at the gate.
            indicators = np.eye(len(levels) + 1, dtype=np.float32)[values[gate].cat.codes.to_numpy()].T
            blank_counts, level_counts = indicators @ is_blank, indicators.sum(axis=1, keepdims=True)
            skips = (blank_counts >= MIN_BLANK_RATE * level_counts) & (level_counts > 0)
            # Two items of one branch are blank together, but neither is blank because of the other's answer.
            skipped_counts = (blank_counts * skips)[:-1][levels != NOT_ASKED].sum(axis=0)
            explained = (blank_counts * skips).sum(axis=0) / is_blank.sum(axis=0)
            is_candidate = (skipped_counts >= MIN_SKIPPED_COUNT) & ~skips[level_counts[:, 0] > 0].all(axis=0)
            for index in np.flatnonzero(is_candidate):
                name = candidates[index]
                if explained[index] > max_explained[name] and name not in (gate, *self.list_ancestors(gate)):
                    max_explained[name] = explained[index]
                    self.gates[name] = Gate((gate,), ~skips[cohort.values[gate].cat.codes.to_numpy(), index], True)
