"""Forward selection of whole categories: the source's greedy path, and a bounded search for a frontier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.costs import CostMatrix
from clinsift.models._saved.steps import SoftmaxTrees
from clinsift.models.softmax_boosting import BinnedRows, Boosting
from clinsift.selection.frontier import frontier
from clinsift.selection.variable_groups import compute_column_masks
from clinsift.validation.metrics import Accuracy
from clinsift.validation.selection_rule import round_scores

# Scores for some sets (sets × categories). NaN marks a set that cannot be scored.
SetScorer = Callable[[Bools], Floats]


@dataclass(frozen=True)
class GreedyPath:
    """One entry for each step. `score` is the cost-adjusted accuracy."""

    added_categories: Ints
    sets: Bools
    accuracy: Floats
    cost: Floats
    score: Floats

    @property
    def best_step(self) -> int:
        return int(round_scores(self.score).argmax())


def compute_greedy_path(
    accuracy_scorer: SetScorer,
    cost_matrix: CostMatrix,
    weights: Floats,
    cost_penalty: float,
    eligible_mask: Bools,
    max_steps: int,
) -> GreedyPath:
    """Add the category that most raises accuracy − `cost_penalty` × (cost / the cost of everything)."""
    selected_set, total_cost = np.zeros(len(eligible_mask), dtype=bool), cost_matrix.compute_total_cost(weights) or 1
    steps = []
    for _ in range(min(max_steps, int(eligible_mask.sum()))):
        options, sets = _list_extensions(selected_set, eligible_mask)
        accuracy, cost = accuracy_scorer(sets), cost_matrix.compute_cost(sets, weights)
        score = accuracy - cost_penalty * cost / total_cost
        if np.isnan(score).all():
            break
        index = np.nanargmax(score.round(12))
        selected_set = sets[index]
        steps.append((options[index], selected_set, accuracy[index], cost[index], score[index]))
    return GreedyPath(*map(np.array, zip(*steps, strict=True)))


def select_shortlist(gain: Floats, cost: Floats, shortlist_size: int) -> Bools:
    """Mask `shortlist_size` categories, taken alternately from the rankings by `gain` and by `gain` per `cost`."""
    rankings = [np.argsort(-value, kind="stable") for value in (gain, _compute_gain_per_cost(gain, cost))]
    top_indices = list(dict.fromkeys(np.column_stack(rankings).ravel()))[:shortlist_size]
    return np.isin(np.arange(len(gain)), top_indices)


def memoize_scorer(scorer: SetScorer, cache: dict[bytes, float]) -> SetScorer:
    """Wrap `scorer` so that it scores each set once, and stores the scores in `cache`."""

    def score_sets(sets: Bools) -> Floats:
        if uncached := [mask for mask in sets if mask.tobytes() not in cache]:
            cache.update(zip((mask.tobytes() for mask in uncached), scorer(np.array(uncached)), strict=True))
        return np.array([cache[mask.tobytes()] for mask in sets])

    return score_sets


def run_bounded_search(
    auc_scorer: SetScorer, cost_matrix: CostMatrix, weights: Floats, shortlist_size: int, max_steps: int
) -> Bools:
    """Return candidate sets, the empty set first, when there are too many to score exhaustively.

    Two forward searches run on a shortlist, by AUC gain and by gain per cost. The result holds their paths, each
    shortlisted category alone, the full set, and the frontier of every set that was scored.
    """
    singletons = np.eye(len(cost_matrix.incidence), dtype=bool)
    empty = np.zeros(len(singletons), dtype=bool)
    cache: dict[bytes, float] = {}
    score_sets = memoize_scorer(auc_scorer, cache)
    gain = score_sets(singletons) - score_sets(empty[None])
    eligible_mask = select_shortlist(gain, cost_matrix.compute_cost(singletons, weights), shortlist_size)
    candidates = [empty, *singletons[eligible_mask], ~empty]
    for by_cost in (False, True):
        selected_set = empty
        for _ in range(min(max_steps, int(eligible_mask.sum()))):
            _, sets = _list_extensions(selected_set, eligible_mask)
            gain = score_sets(sets) - score_sets(selected_set[None])
            extra_cost = cost_matrix.compute_cost(sets, weights) - cost_matrix.compute_cost(selected_set, weights)
            selected_set = sets[(_compute_gain_per_cost(gain, extra_cost) if by_cost else gain).argmax()]
            candidates.append(selected_set)
    scored_sets = np.array([np.frombuffer(key, dtype=bool) for key in cache])
    candidates.extend(
        scored_sets[frontier(cost_matrix.compute_cost(scored_sets, weights), np.array(list(cache.values())))]
    )
    return np.unique(candidates, axis=0)


@dataclass(frozen=True)
class BinnedSplit:
    """Binned training rows and their test rows. Neither has missing values."""

    training_data: BinnedRows
    X_test: Floats
    y_test: Ints

    def predict_risks(self, model: SoftmaxTrees, column_mask: Bools) -> Floats:
        return model(self.X_test[:, column_mask])


def bin_splits(
    X: Floats, y: Ints, weights: Floats, class_count: int, splits: list[tuple[Ints, Ints]]
) -> list[BinnedSplit]:
    """Bin the training rows of each pair of training and test indices in `splits`."""
    return [
        BinnedSplit(BinnedRows(X[train], y[train], weights[train], class_count), X[test], y[test])
        for train, test in splits
    ]


def compute_mean_accuracy(splits: Sequence[BinnedSplit], split_risks: Sequence[Floats]) -> float:
    pairs = zip(splits, split_risks, strict=True)
    return float(np.mean([Accuracy().score_rows(split.y_test, risks).mean() for split, risks in pairs]))


@dataclass
class BoostedSetScorer:
    """Scores sets by their boosted models' mean accuracy over `splits`. Each set is fitted once, on first use."""

    splits: Sequence[BinnedSplit]
    column_requirements: Bools
    settings: Boosting
    seed: int
    _cache: dict[bytes, list[Floats]] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self._cache)

    def __call__(self, sets: Bools) -> Floats:
        return np.array([compute_mean_accuracy(self.splits, self.predict_risks(mask)) for mask in sets])

    def predict_risks(self, category_mask: Bools) -> list[Floats]:
        """Return the risks of each split's test rows."""
        if (key := category_mask.tobytes()) not in self._cache:
            mask = compute_column_masks(self.column_requirements, category_mask)
            self._cache[key] = [
                split.predict_risks(split.training_data.fit_boosted_trees(mask, self.settings, self.seed)[0], mask)
                for split in self.splits
            ]
        return self._cache[key]


def _list_extensions(selected_set: Bools, eligible_mask: Bools) -> tuple[Ints, Bools]:
    options = np.flatnonzero(eligible_mask & ~selected_set)
    return options, selected_set | (options[:, None] == np.arange(len(selected_set)))


def _compute_gain_per_cost(gain: Floats, cost: Floats) -> Floats:
    """A negative gain is not divided, which would favour the most expensive loss."""
    return np.where(gain > 0, gain / np.maximum(cost, 1e-9), gain)
