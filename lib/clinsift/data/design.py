"""The sampling design, and the folds and bootstrap replicates that respect it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from clinsift._typing import Floats, Ints


@dataclass(frozen=True)
class Design:
    """The sampling design of a cohort's rows.

    Parameters
    ----------
    weights : array of shape (row_count,)
        Positive sampling weights. They are rescaled to mean 1 and rounded to single precision.
    strata : int array of shape (row_count,)
        Each row's stratum.
    people : int array of shape (row_count,)
        Each row's subject id.
    units : int array of shape (row_count,)
        Each row's resampling unit: the subject or cluster whose rows stay together.
    sampled : int array of shape (row_count,), optional
        The number of units in each row's stratum before any exclusion.

    Examples
    --------
    >>> subject_ids = np.array([0, 0, 1])
    >>> design = Design(np.array([10.0, 10.0, 40.0]), np.zeros(3, dtype=int), subject_ids, subject_ids)
    >>> design.weights.tolist()
    [0.5, 0.5, 2.0]
    """

    weights: Floats
    strata: Ints
    people: Ints
    units: Ints
    sampled: Ints | None = None

    def __post_init__(self) -> None:
        # Rounding after rescaling makes results bit-identical for any scale of the weights.
        relative = self.weights / self.weights.mean() if len(self.weights) else self.weights
        object.__setattr__(self, "weights", relative.astype(np.float32).astype(np.float64))

    @classmethod
    def from_row_count(cls, row_count: int) -> Self:
        """Create a design with equal weights, one stratum and one subject per row."""
        return cls(np.ones(row_count), np.zeros(row_count, dtype=int), np.arange(row_count), np.arange(row_count))

    def take(self, rows: Ints) -> Self:
        sampled = None if self.sampled is None else self.sampled[rows]
        return type(self)(self.weights[rows], self.strata[rows], self.people[rows], self.units[rows], sampled)

    @cached_property
    def subject_fractions(self) -> Floats:
        """The reciprocal of the row count of each row's subject, so that a sum never overstates subjects."""
        _, subject_indices, row_counts = np.unique(self.people, return_inverse=True, return_counts=True)
        return 1 / row_counts[subject_indices]

    def draw_bootstrap_counts(self, rng: np.random.Generator) -> Ints:
        """Sample units with replacement within strata, and return each row's in-bag count."""
        unit_of_row, stratum_start, size = self._layout
        in_bag_units = stratum_start + (rng.random(len(stratum_start)) * size).astype(int)
        return np.bincount(in_bag_units, minlength=len(stratum_start))[unit_of_row]

    @cached_property
    def out_of_bag_probability(self) -> Floats:
        """Each row's probability of being out of bag: 0.25 in a stratum of two units, 0.37 in a large one."""
        unit_of_row, _, size = self._layout
        return ((1 - 1 / size) ** size)[unit_of_row]

    @cached_property
    def bootstrap_scale_factor(self) -> float:
        """The factor that converts the bootstrap standard deviation to the design-based one."""
        unit_of_row, _, size = self._layout
        return float(np.sqrt(np.average((size / np.maximum(size - 1, 1))[unit_of_row], weights=self.weights)))

    @cached_property
    def _layout(self) -> tuple[Ints, Ints, Ints]:
        """Each row's unit index, with units sorted by stratum; and each unit's stratum start and stratum size."""
        _, first_row, unit = np.unique(self.units, return_index=True, return_inverse=True)
        _, stratum, size = np.unique(self.strata[first_row], return_inverse=True, return_counts=True)
        # A singleton stratum is never out of bag, so singletons are pooled. A sole singleton joins the largest stratum.
        is_singleton = size[stratum] == 1
        stratum[is_singleton] = -1 if is_singleton.sum() > 1 else size.argmax()
        order = np.argsort(stratum, kind="stable")
        ordered = stratum[order]
        stratum_start = np.searchsorted(ordered, ordered)
        return np.argsort(order)[unit], stratum_start, np.searchsorted(ordered, ordered, side="right") - stratum_start


@dataclass(frozen=True)
class Split:
    """The training and test rows of one fold in one repeat. `folds` has that repeat's fold for each row."""

    repeat: int
    fold: int
    folds: Ints

    @property
    def train_rows(self) -> Ints:
        return np.flatnonzero(self.folds != self.fold)

    @property
    def test_rows(self) -> Ints:
        return np.flatnonzero(self.folds == self.fold)


def list_splits(folds: Ints) -> list[Split]:
    """List every split of `folds`, which has shape (row_count,) or (repeat_count, row_count)."""
    repeats = enumerate(np.atleast_2d(folds))
    return [Split(repeat, int(fold), assignment) for repeat, assignment in repeats for fold in np.unique(assignment)]


def assign_folds(outcome: Ints, units: Ints | None, count: int, rng: np.random.Generator) -> Ints:
    """Assign rows to stratified folds, keeping the rows of each unit together.

    Parameters
    ----------
    outcome : int array of shape (row_count,)
        The class or stratum to distribute evenly over the folds.
    units : int array of shape (row_count,) or None
        Each row's resampling unit. If None, each row is a unit.
    count : int
        The number of folds.
    rng : numpy.random.Generator
        Breaks ties between units.

    Returns
    -------
    int array of shape (row_count,)
        Each row's fold, from 0 to `count - 1`.

    Examples
    --------
    >>> y = np.array([0, 0, 0, 0, 1, 1])
    >>> folds = assign_folds(y, None, 2, np.random.default_rng(0))
    >>> np.bincount(folds[y == 1]).tolist()
    [1, 1]
    """
    unit = np.arange(len(outcome)) if units is None else np.unique(units, return_inverse=True)[1]
    size = np.bincount(unit)
    mean_outcome = np.bincount(unit, outcome) / size
    order = np.lexsort((rng.random(len(size)), size, mean_outcome))
    # Clusters seldom tie, so each block of `count` is shuffled. Otherwise every repeat would have the same folds.
    mixed = np.flatnonzero((mean_outcome[order] > 0) & (mean_outcome[order] < 1))
    order[mixed] = order[mixed][np.lexsort((rng.random(len(mixed)), np.arange(len(mixed)) // count))]
    fold_of_unit = np.empty(len(size), dtype=int)
    fold_of_unit[order] = np.arange(len(size)) % count
    return fold_of_unit[unit]
