"""A memory clinic's tests, with invented prices and accuracy, and a simulation of the lesson's decision rules."""

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats
from clinsift.selection.frontier import near_best, recommend
from clinsift.teaching.lessons import subsets
from clinsift.teaching.lessons.population import Population, make_correlation_matrix

BLOOD_DRAW_COST = 30
BOOTSTRAP_COUNT = 200
TOP_THREE_RULE, MAX_AUC_RULE = "Three best single tests", "Highest AUC"
WITHIN_MARGIN_RULE, NON_INFERIOR_RULE = "Cheapest that seems close", "Cheapest shown to be close"

# Each test's difference between the classes, in standard deviations.
_MEAN_DIFFERENCES = {"Interview": 0.6, "Memory test": 1.0, "Blood A": 0.9, "Blood B": 0.45, "MRI": 0.95, "PET": 1.1}
# Tests that measure the same thing. Any other two have a correlation of 0.15.
_CORRELATIONS = {
    ("Interview", "Memory test"): 0.4,
    ("Memory test", "MRI"): 0.6,
    ("Blood A", "PET"): 0.75,
    ("MRI", "PET"): 0.4,
    ("Memory test", "PET"): 0.3,
    ("Blood A", "MRI"): 0.3,
}


def make_memory_clinic(seed: int) -> Population:
    names = list(_MEAN_DIFFERENCES)
    correlation = make_correlation_matrix(names, _CORRELATIONS, default=0.15)
    effects = np.linalg.solve(correlation, list(_MEAN_DIFFERENCES.values()))
    return Population(pd.Series(effects, names), 0.3, seed, correlation)


def make_price_list(scan_price: float) -> pd.DataFrame:
    """`scan_price` is that of PET, and MRI costs a fifth of it. One blood draw serves both blood tests."""
    prices = pd.DataFrame({"price": [20, 60, 45, 15, scan_price / 5, scan_price]}, list(_MEAN_DIFFERENCES))
    return prices.assign(needs_blood=prices.index.str.startswith("Blood"))


def simulate_decision_rules(
    population: Population, sets: Bools, cost: Floats, margin: float, patient_count: int, study_count: int
) -> pd.DataFrame:
    """Return the set that each rule selects in each study, with its cost and its model's holdout AUC."""
    rng, rows = np.random.default_rng(population.seed), []
    set_columns = [np.flatnonzero(tests) for tests in sets]
    singles = np.flatnonzero(sets.sum(axis=1) == 1)
    for draw, study in enumerate(population.iterate_studies(patient_count, study_count)):
        ranking = subsets.cross_validate_subsets(study, set_columns, rng)
        cv_aucs = ranking.auc(np.ones((patient_count, 1)))[:, 0]
        bootstrap_aucs = ranking.auc(subsets.draw_bootstrap_counts(patient_count, BOOTSTRAP_COUNT, rng))
        top_three = sets[singles[cv_aucs[singles].argsort()[-3:]]].any(axis=0)
        choices = {
            TOP_THREE_RULE: int((sets == top_three).all(axis=1).argmax()),
            MAX_AUC_RULE: recommend(cost, cv_aucs, np.inf, 0),
            WITHIN_MARGIN_RULE: recommend(cost, cv_aucs, np.inf, margin),
            NON_INFERIOR_RULE: near_best(cost, cv_aucs, bootstrap_aucs, margin).cheapest,
        }
        holdout = population.sample_holdout(subsets.HOLDOUT_SIZE, draw)
        for rule, index in choices.items():
            rows.append((draw, rule, index, cost[index], subsets.compute_test_auc(study, set_columns[index], holdout)))
    return pd.DataFrame(rows, columns=["study", "rule", "choice", "cost", "auc"])
