"""Correlation-based feature selection (Hall, 1999): variables that predict the outcome but not each other."""

import heapq
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import validate_data

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints
from clinsift.models._kernels.ranks import compute_rank_codes, get_code_dtype, make_nominal_mask
from clinsift.models.base import encode_binary_target
from clinsift.models.encoding import compute_level_codes
from clinsift.selection.base import SelectionInput, VariableSelector
from clinsift.selection.discretising import compute_mdl_bins

_MIN_IMPROVEMENT = 1e-5
_WEKA_EPSILON = 1e-6


@dataclass(frozen=True)
class CfsSubset:
    """The variables found by the search, with their merit, and those added after it."""

    searched: tuple[int, ...]
    merit: float
    added: tuple[int, ...]

    @property
    def members(self) -> list[int]:
        return sorted([*self.searched, *self.added])


@dataclass(eq=False, repr=False)
class CfsSelector(VariableSelector):
    """Correlation-based feature selection (Hall, 1999), by best-first search on symmetrical uncertainties.

    Numeric columns are first discretised (Fayyad and Irani, 1993). NaN is allowed.

    Parameters
    ----------
    patience : int, default 5
        The search stops after this many consecutive expansions with no improvement in merit.
    locally_predictive : bool, default True
        After the search, add each variable that is associated with the outcome at least as strongly as with any
        selected variable.
    like_weka : bool, default True
        Treat two variables with no mutual information as fully redundant, as Weka does. This reproduces its
        subsets, but on very many rows it can drop a useful variable for being independent.
    nominal : "all" or sequence of int, default ()
        The indices of columns whose values are unordered codes. 0/1 indicators are always nominal.
    variables : array of shape (column_count,), optional
        The variable name of each column. By default each column is a variable, named by its index.
    forced : sequence, default ()
        Names of variables that are always selected.

    Attributes
    ----------
    support_ : bool array of shape (column_count,)
        The mask of selected columns.
    subset_ : CfsSubset
        The variables from the search, their merit, and the variables added afterwards.
    relevance_ : array of shape (variable_count,)
        Each variable's symmetrical uncertainty with the outcome.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 3))
    >>> y = X[:, 0] + 0.5 * rng.normal(size=300) > 0
    >>> CfsSelector().fit(X, y).get_support(indices=True).tolist()
    [0]
    """

    allows_missing = True
    patience: int = 5
    locally_predictive: bool = True
    like_weka: bool = True
    nominal: Any = ()
    variables: Any = None
    forced: Any = ()

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Select variables. With no weights, `variables` or `forced`, `X` is not copied, which saves memory."""
        if self.variables is not None or len(self.forced) or sample_weight is not None:
            return super().fit(X, y, sample_weight, groups)
        X, y = validate_data(self, X, y, dtype=[np.float64, np.float32], ensure_all_finite="allow-nan")
        indices, forced = np.arange(X.shape[1]), np.zeros(X.shape[1], dtype=bool)
        selection_input = SelectionInput(X, encode_binary_target(y)[1], np.ones(len(X)), None, indices, forced)
        self.support_ = self.select_variables(selection_input)
        return self

    def select_variables(self, selection_input: SelectionInput) -> Bools:
        X, y, variable_indices = selection_input.X, selection_input.y, selection_input.variable_indices
        declared_nominal = make_nominal_mask(self.nominal, X.shape[1])
        ranks, distinct = compute_rank_codes(X)
        is_indicator = np.array([np.isin(values, [0, 1]).all() for values in distinct])
        first_columns = np.unique(variable_indices, return_index=True)[1]
        codes, nominal = ranks.take(first_columns, axis=1), (declared_nominal | is_indicator)[first_columns]
        for variable in np.flatnonzero(np.bincount(variable_indices) > 1):
            if not is_indicator[column_mask := variable_indices == variable].all():
                raise ValueError("A variable with several columns must be given as 0/1 indicators.")
            merged = compute_rank_codes(compute_level_codes(X[:, column_mask])[:, None])[0]
            codes = codes.astype(np.promote_types(codes.dtype, merged.dtype), copy=False)
            codes[:, variable] = merged[:, 0]
        return self.select_from_codes(codes, nominal, y, selection_input.weights, selection_input.forced_mask)

    def select_from_codes(self, codes: Ints, nominal: Bools, y: Ints, weights: Floats, forced: Bools) -> Bools:
        """As `select_variables`, for rank codes (rows × variables) with 0 for missing."""
        measures = SymmetricalUncertainties(codes, nominal, y, weights, self.like_weka)
        searched, merit = _search_best_first(measures, tuple(np.flatnonzero(forced).tolist()), self.patience)
        added = _find_locally_predictive(measures, searched) if self.locally_predictive else ()
        self.subset_, self.relevance_ = CfsSubset(searched, merit, added), measures.outcome_uncertainties
        return np.isin(np.arange(len(nominal)), self.subset_.members)


class SymmetricalUncertainties:
    """Symmetrical uncertainties with the outcome and, computed lazily, between variables."""

    def __init__(self, codes: Ints, nominal: Bools, y: Ints, weights: Floats, like_weka: bool) -> None:
        self._like_weka = like_weka
        self._weights, outcome = np.array(weights, dtype=float), (y + 1).astype(np.uint8)
        # The MDL criterion depends on the sample size, so counts are scaled to Kish's effective size.
        effective_fraction = self._weights.sum() / (self._weights @ self._weights)
        self._columns: list[Ints] = []
        for column, is_nominal in zip(np.array(codes.T, order="C"), nominal, strict=True):
            if not is_nominal:
                counts = _tabulate_codes(column, int(column.max()) + 1, outcome, 3, self._weights)
                column = np.append(0, 1 + compute_mdl_bins(effective_fraction * counts[1:, 1:]))[column]
            self._columns.append(column.astype(get_code_dtype(int(column.max()))))
        self._sizes = [int(column.max()) + 1 for column in self._columns]
        self._pairwise: dict[int, Floats] = {}
        self.outcome_uncertainties = self._compare_columns(outcome, 3)

    def compute_pairwise(self, variable: int) -> Floats:
        if variable not in self._pairwise:
            shared = self._compare_columns(self._columns[variable], self._sizes[variable])
            self._pairwise[variable] = np.where(self._like_weka & (shared < _WEKA_EPSILON), 1.0, shared)
        return self._pairwise[variable]

    def _compare_columns(self, other: Ints, size: int) -> Floats:
        columns = zip(self._columns, self._sizes, strict=True)
        tables = (_tabulate_codes(*column, other, size, self._weights) for column in columns)
        return np.array([compute_symmetrical_uncertainty(table) for table in tables])


@compiled
def compute_symmetrical_uncertainty(table: Floats) -> float:
    """Return twice the mutual information over the sum of the entropies, from 0 to 1.

    The first row and column count missing values, which are distributed over the rest in proportion to frequency.
    """
    height, width = table.shape
    by_row, by_column, known = np.zeros(height), np.zeros(width), 0.0
    for row in range(height):
        for column in range(width):
            by_row[row] += table[row, column] * (row > 0)
            by_column[column] += table[row, column] * (column > 0)
            known += table[row, column] * (row > 0 and column > 0)
    in_rows, in_columns = by_row.sum(), by_column.sum()
    if in_rows == 0 or in_columns == 0:
        return 0.0
    growth = 1 + table[0, 0] / known if known else 1.0
    cells, row_sums, column_sums = np.zeros(height * width), np.zeros(height), np.zeros(width)
    for row in range(1, height):
        for column in range(1, width):
            cell = growth * table[row, column] + table[0, column] * by_row[row] / in_rows
            cell += table[row, 0] * by_column[column] / in_columns
            cells[row * width + column] = cell
            row_sums[row] += cell
            column_sums[column] += cell
    marginal = _compute_entropy(row_sums) + _compute_entropy(column_sums)
    mutual = marginal - _compute_entropy(cells)
    return 2 * mutual / marginal if mutual > 1e-10 * table.sum() else 0.0


@compiled
def _compute_entropy(counts: Floats) -> float:
    total, information = counts.sum(), 0.0
    for weight in counts:
        information -= weight * np.log2(weight / total) if weight > 0 else 0.0
    return information


def _search_best_first(
    measures: SymmetricalUncertainties, start: tuple[int, ...], max_stale: int
) -> tuple[tuple[int, ...], float]:
    """Repeatedly expand the unexpanded subset with the highest merit, by each variable in turn."""
    relevance, order = measures.outcome_uncertainties, count()
    useful = np.flatnonzero(relevance > 0).tolist()
    best, best_merit, stale = start, _compute_merits(measures, start)[0], 0
    queue, seen = [(-best_merit, 0, start)], {frozenset(start)}
    while queue and stale < max_stale:
        subset = heapq.heappop(queue)[2]
        merits = _compute_merits(measures, subset)[1]
        stale += 1
        for variable in useful:
            if variable not in subset and (key := frozenset(expanded := (*subset, variable))) not in seen:
                seen.add(key)
                heapq.heappush(queue, (-merits[variable], next(order), expanded))
                if merits[variable] > best_merit + _MIN_IMPROVEMENT:
                    best, best_merit, stale = expanded, float(merits[variable]), 0
    return best, best_merit


def _compute_merits(measures: SymmetricalUncertainties, subset: tuple[int, ...]) -> tuple[float, Floats]:
    """Return the subset's merit, and its merit with each variable added."""
    relevance, members = measures.outcome_uncertainties, list(subset)
    overlap = sum((measures.compute_pairwise(member) for member in members), np.zeros(len(relevance)))
    numerator = relevance[members].sum()
    variance = len(members) + sum(overlap[member] - measures.compute_pairwise(member)[member] for member in members)
    merit = float(numerator / np.sqrt(variance)) if members else 0.0
    return merit, (numerator + relevance) / np.sqrt(variance + 1 + 2 * overlap)


def _find_locally_predictive(measures: SymmetricalUncertainties, subset: tuple[int, ...]) -> tuple[int, ...]:
    relevance, selected = measures.outcome_uncertainties, list(subset)
    for variable in np.argsort(-relevance, kind="stable")[: np.count_nonzero(relevance)].tolist():
        overlaps = (measures.compute_pairwise(member)[variable] for member in selected)
        if variable not in selected and all(overlap <= relevance[variable] for overlap in overlaps):
            selected.append(variable)
    return tuple(selected[len(subset) :])


@compiled
def _tabulate_codes(first: Ints, height: int, second: Ints, width: int, weights: Floats) -> Floats:
    table = np.zeros((height, width))
    for row in range(len(weights)):
        table[first[row], second[row]] += weights[row]
    return table
