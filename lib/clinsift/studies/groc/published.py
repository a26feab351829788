"""The paper's protocol: items are ranked, and the top items then scored, on the same respondents."""

from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from clinsift.parallel import run_tasks, run_threaded_tasks
from clinsift.privacy.policy import get_policy
from clinsift.studies.groc.algorithms.item_sets import ItemSetTask, score_network, score_non_network_models
from clinsift.studies.groc.algorithms.item_sweep import KNN, NETWORK, SVM, GrocSweep, sweep_items
from clinsift.studies.groc.algorithms.topics import SemiSupervisedNmf, SupervisedPca
from clinsift.studies.groc.algorithms.trials import GrocAnswers, Trial
from clinsift.studies.groc.parameters import Parameters
from clinsift.studies.groc.respondents import GrocSurvey, sample_trials
from clinsift.validation.engine import derive_seed

if TYPE_CHECKING:
    from clinsift.studies.groc.algorithms.network import LayerSummary

# `RERANKED_ITEMS` is not in the paper: it is the top set selected again from each trial's training rows.
ALL_ITEMS, TOP_ITEMS, REMAINING_ITEMS, RERANKED_ITEMS = "all", "top", "rest", "reranked"


@dataclass(frozen=True)
class GrocReplicationResult:
    """`scores` has a row for each set of items and model, averaged over trials. Topics are topics × items.

    `best_model` is the one that the paper would report: the most accurate on all items. In private data, `scores`
    and `item_scores` are masked, after that choice and the ranking have been made.
    """

    sweep: GrocSweep
    top_items: list[str]
    scores: pd.DataFrame
    item_scores: pd.DataFrame
    best_model: str
    test_size: int
    layers: list[LayerSummary]
    nmf_topics: pd.DataFrame
    pca_topics: pd.DataFrame

    def get_scores(self, item_set: str) -> pd.DataFrame:
        return self.scores[self.scores["items"] == item_set].set_index("model")

    @property
    def primary_metrics(self) -> dict[str, float]:
        return {name: float(self.get_scores(ALL_ITEMS)[name].loc[self.best_model]) for name in ("auc", "accuracy")}


def run_published(survey: GrocSurvey, parameters: Parameters) -> GrocReplicationResult:
    from clinsift.studies.groc.algorithms.network import summarise_layers

    answers, trials, items = survey.encode_answers(), sample_trials(survey, parameters), survey.all_items
    sweep = sweep_items(answers, trials, parameters.tuning_grid, parameters.seed, worker_count=parameters.jobs)
    top_count = survey.get_top_item_count(parameters)
    X, y = answers.make_matrix(trials[0].row_indices, range(len(items))), trials[0].y
    nmf = SemiSupervisedNmf(parameters.topics, parameters.label_weight, parameters.seed).fit(X, y)
    scores, item_scores = _score_item_sets(answers, trials, sweep, top_count, parameters), sweep.mean_scores

    test_count, policy = sum(int(trial.test_mask.sum()) for trial in trials), get_policy(survey.cohort)
    rates = {"first_class": "specificity", "last_class": "sensitivity"}
    masked_scores = policy.mask_scores(scores.rename(columns=rates), test_count, test_count // 2)
    for metric in SVM, KNN, NETWORK:
        item_scores[metric] = policy.mask_proportion(item_scores[metric].to_numpy(), test_count)
    return GrocReplicationResult(
        sweep=sweep,
        top_items=list(sweep.mean_rank.index[:top_count]),
        scores=masked_scores.set_axis(scores.columns, axis="columns"),
        item_scores=item_scores,
        best_model=str(scores[scores["items"] == ALL_ITEMS].set_index("model")["accuracy"].idxmax()),
        test_size=int(trials[0].test_mask.sum()),
        layers=summarise_layers(len(items)),
        nmf_topics=pd.DataFrame(nmf.components_, columns=items),
        pca_topics=pd.DataFrame(SupervisedPca(parameters.topics).fit(X, y).components_, columns=items),
    )


def _score_item_sets(
    answers: GrocAnswers, trials: list[Trial], sweep: GrocSweep, top_count: int, parameters: Parameters
) -> pd.DataFrame:
    order = np.array([answers.item_names.index(name) for name in sweep.mean_rank.index])
    item_sets = {ALL_ITEMS: order, TOP_ITEMS: order[:top_count], REMAINING_ITEMS: order[top_count:]}
    tasks = []
    for index, trial in enumerate(trials):
        item_sets[RERANKED_ITEMS] = sweep.rank_training_items(index)[:top_count]
        seed = derive_seed(parameters.seed, "item sets", index)
        matrices = (answers.make_matrix(trial.row_indices, np.sort(items)) for items in item_sets.values())
        tasks += [ItemSetTask(X, trial, parameters.tuning_grid, seed) for X in matrices]
    other_results = run_tasks(score_non_network_models, tasks, parameters.jobs, "Sets of items")
    network_results = run_threaded_tasks(score_network, tasks, parameters.jobs, "Networks on sets of items")
    rows = [
        {"items": label, "model": model, **scores}
        for label, network, others in zip(cycle(item_sets), network_results, other_results)
        for model, scores in (network | others).items()
    ]
    return pd.DataFrame(rows).groupby(["items", "model"], sort=False, as_index=False).mean()
