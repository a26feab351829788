"""How often each ranking puts a simulator's planted items in its top set."""

from functools import partial

import pandas as pd

from clinsift.data.cohort import make_cohort
from clinsift.data.schema import Schema
from clinsift.parallel import run_tasks
from clinsift.studies.groc.algorithms.item_sweep import sweep_items
from clinsift.studies.groc.parameters import Parameters
from clinsift.studies.groc.ranking import compute_information_beyond_gates
from clinsift.studies.groc.respondents import GrocSurvey, make_groc_survey, sample_trials
from clinsift.studies.groc.simulator import ROLES, SIMULATOR


def measure_recovery(survey: GrocSurvey, parameters: Parameters, network: bool = False) -> pd.DataFrame | None:
    """Return the proportion of items in the top set, by cohort, ranking and planted role; None on other data."""
    if parameters.data != SIMULATOR.name or parameters.schema_name or not parameters.simulated_cohorts:
        return None
    measure = partial(_measure_cohort_recovery, survey.cohort.schema, parameters, network)
    seeds = range(parameters.seed, parameters.seed + parameters.simulated_cohorts)
    worker_count = 1 if network else parameters.jobs
    return pd.concat(run_tasks(measure, seeds, worker_count, "Simulated cohorts"), ignore_index=True)


def _measure_cohort_recovery(schema: Schema, parameters: Parameters, network: bool, seed: int) -> pd.DataFrame:
    survey = make_groc_survey(make_cohort(SIMULATOR.simulate_table(seed=seed), schema), parameters)
    answers, trials = survey.encode_answers(), sample_trials(survey, parameters)
    sweep = sweep_items(answers, trials, parameters.tuning_grid, seed, network, parameters.jobs)
    rankings = {"paper": sweep.mean_rank.index, "beyond_gate": compute_information_beyond_gates(survey)[1].index}
    roles, size = pd.Series(ROLES), survey.get_top_item_count(parameters)
    in_top = pd.DataFrame({name: roles.index.isin(order[:size]) for name, order in rankings.items()}, roles.index)
    return in_top.groupby(roles.rename("role")).mean().reset_index().assign(seed=seed)
