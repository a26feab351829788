"""Small priced cohorts for the cost study's tests."""

import numpy as np
import pandas as pd

from builders import make_test_cohort
from clinsift.studies import alzheimer
from clinsift.studies.alzheimer.patients import make_patients

SMALL_COST_PARAMETERS = {
    "folds": 3,
    "bootstraps": 40,
    "boosting_rounds": 15,
    "grid_rounds": "5,15",
    "grid_splits": "1",
    "jobs": 1,
}
THREE_CLASSES = {"column": "y", "classes": {"well": [0], "frail": [1], "ill": [2]}}
GROUP_BY_VARIABLE = {"age": "history", "mood": "history", "sugar": "sugar", "salt": "salt", "scan": "scan"}
GROUPS = {
    "history": {"costs": {"money": 1, "pain": 0}},
    "sugar": {"costs": {"money": 2, "pain": 0}, "needs": ["needle"]},
    "salt": {"costs": {"money": 3, "pain": 0}, "needs": ["needle"]},
    "scan": {"costs": {"money": 40, "pain": 1}},
}
SHARED_COSTS = {"needle": {"money": 10, "pain": 8}}


def make_clinic_table(rows=240, seed=0):
    """The mean of every variable except `mood` increases with the class."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(rows) % 3)
    effects = {"age": 0.4, "mood": 0, "sugar": 0.9, "salt": 0.6, "scan": 1.3}
    return pd.DataFrame({name: effect * y + rng.normal(size=rows) for name, effect in effects.items()} | {"y": y})


def make_priced_cohort(table=None, variables=None, **keys):
    entries = {name: {"group": group} for name, group in GROUP_BY_VARIABLE.items()}
    for name, entry in (variables or {}).items():
        entries[name] = entries.get(name, {}) | entry
    schema = {"outcome": THREE_CLASSES, "groups": GROUPS, "shared_costs": SHARED_COSTS} | keys
    return make_test_cohort(make_clinic_table() if table is None else table, entries, **schema)


def prepare_cost_study(cohort, **given):
    parameters = alzheimer.Parameters.parse(SMALL_COST_PARAMETERS | {"data": "clinic.csv"} | given)
    return make_patients(cohort, parameters), parameters


def run_cost_study(patients, parameters):
    return alzheimer.STUDY.analyse(patients, parameters)
