"""Items ranked by the information that they add beyond their gates, and the stability of both rankings."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.data.design import assign_folds
from clinsift.describe.groups import compute_undirected_auc
from clinsift.models.encoding import Sample
from clinsift.parallel import run_tasks
from clinsift.selection.beyond_gate import ItemLevels, split_information
from clinsift.studies.groc.algorithms.item_sweep import sweep_items
from clinsift.studies.groc.algorithms.trials import GrocAnswers, Trial
from clinsift.studies.groc.parameters import Parameters
from clinsift.studies.groc.respondents import MIN_CLASS_SIZE, GrocSurvey
from clinsift.validation.auc import auc
from clinsift.validation.engine import make_rng
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class ItemRanking:
    """`information` is best first. The rank tables have each item's low and high rank over half-samples.

    `outcome_proxy_aucs` gives each flagged item's AUC: among those who answered it, or of having answered at all.
    """

    information: pd.DataFrame
    beyond_gate_ranks: pd.DataFrame
    paper_ranks: pd.DataFrame
    outcome_proxy_aucs: pd.Series


def compute_information_beyond_gates(survey: GrocSurvey) -> tuple[ItemLevels, pd.DataFrame]:
    cohort, items = survey.binary_cohort, survey.usable_items
    levels = ItemLevels.from_sample(Sample.from_cohort(cohort, items), survey.get_ancestor_gates(items))
    return levels, split_information(levels, cohort.outcome, cohort.design)


def rank_beyond_gates(survey: GrocSurvey, parameters: Parameters) -> ItemRanking:
    levels, information = compute_information_beyond_gates(survey)
    answers = survey.encode_answers()
    rank_halves = partial(_rank_halves, levels, answers, Sample.from_cohort(survey.binary_cohort, []), parameters)
    pairs = run_tasks(rank_halves, range(-(-parameters.refits // 2)), parameters.jobs, "Ranking half-samples")
    ranks = ([half[method] for pair in pairs for half in pair] for method in (0, 1))
    beyond_gate, paper = map(_compute_rank_intervals, ranks, (survey.usable_items, survey.all_items), strict=True)
    return ItemRanking(information, beyond_gate, paper, _find_proxies(survey, answers, parameters.restating_auc))


def _rank_halves(
    levels: ItemLevels, answers: GrocAnswers, sample: Sample, parameters: Parameters, index: int
) -> list[tuple[Ints, Floats]]:
    """Compute both rankings on each half of a random split.

    A half-sample varies about as much as a bootstrap sample, but has no duplicates, so the chance correction
    holds.
    """
    rng = make_rng(parameters.seed, "halves", index)
    half = assign_folds(sample.y, sample.design.units, 2, rng)
    ranks: list[tuple[Ints, Floats]] = []
    for rows in (np.flatnonzero(half == side) for side in (0, 1)):
        beyond_gate = split_information(levels, sample.y, sample.design, rows).index.get_indexer(pd.Index(levels.names))
        by_class = [rows[sample.y[rows] == label] for label in (0, 1)]
        paper = np.full(len(answers.item_names), np.nan)
        if (size := min(parameters.subsample, *map(len, by_class))) > 2:
            trials = [Trial.from_class_rows(by_class, size, 2, rng) for _ in range(parameters.trials)]
            mean_rank = sweep_items(answers, trials, parameters.tuning_grid, index, include_network=False).mean_rank
            paper = mean_rank.rank(method="first")[answers.item_names].to_numpy()
        ranks.append((beyond_gate + 1, paper))
    return ranks


def _compute_rank_intervals(ranks: list[Ints | Floats], names: list[str]) -> pd.DataFrame:
    intervals = [Interval.from_draws(column, discrete=True) for column in np.transpose(ranks)]
    return pd.DataFrame(intervals, names)[["low", "high"]].astype(np.result_type(*ranks))


def _find_proxies(survey: GrocSurvey, answers: GrocAnswers, threshold: float) -> pd.Series:
    """Find items with `defines_outcome`, or whose answers or missingness have an AUC of at least `threshold`."""
    cohort, proxy_aucs = survey.binary_cohort, {}
    y, weights = cohort.outcome, cohort.design.weights
    for name, codes in zip(survey.all_items, answers.codes.T, strict=True):
        spec, answered = cohort.schema.variables[name], codes > 0
        item_auc = compute_undirected_auc(y, answered.astype(float), weights)
        if np.bincount(y[answered], minlength=2).min() >= MIN_CLASS_SIZE:
            compute_auc = _compute_nominal_auc if spec.type == "nominal" else compute_undirected_auc
            item_auc = max(item_auc, compute_auc(y[answered], codes[answered].astype(float), weights[answered]))
        if spec.defines_outcome or item_auc >= threshold:
            proxy_aucs[name] = item_auc
    return pd.Series(proxy_aucs, dtype=float).sort_values(ascending=False)


def _compute_nominal_auc(y: Ints, levels: Floats, weights: Floats | None = None) -> float:
    """Score each half of the rows by the other half's event rates, so that many levels cannot overfit."""
    half = assign_folds(y, None, 2, np.random.default_rng(0))
    rates = pd.Series(y).groupby([half, levels]).mean()
    return auc(y, rates.reindex(pd.MultiIndex.from_arrays([1 - half, levels])).fillna(y.mean()).to_numpy(), weights)
