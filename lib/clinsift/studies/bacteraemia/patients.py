"""The analysed cohort, the published protocol's train-test split, and the holdout cohort."""

from dataclasses import dataclass

import numpy as np

from clinsift._typing import Bools, Ints
from clinsift.data.cohort import Cohort
from clinsift.describe.screening import VariableScreen
from clinsift.errors import InputError
from clinsift.models.encoding import Sample
from clinsift.protocols.holdout import split_by_event_count
from clinsift.protocols.preconditions import exclude_constant_variables
from clinsift.protocols.risk_protocol import check_binary_outcome
from clinsift.protocols.splitting import check_split, sample_test_mask
from clinsift.studies.bacteraemia.parameters import Parameters
from clinsift.studies.catalogue import find_simulator
from clinsift.validation.engine import derive_seed


@dataclass(frozen=True)
class BacteraemiaSplit:
    """Row indices of the cohort. `exploration_indices` is the training set before the post hoc exclusions."""

    exploration_indices: Ints
    train_indices: Ints
    test_indices: Ints


@dataclass(frozen=True)
class BacteraemiaPatients:
    cohort: Cohort
    split: BacteraemiaSplit
    holdout_cohort: Cohort | None


def prepare_patients(cohort: Cohort, parameters: Parameters) -> BacteraemiaPatients:
    """Call `make_patients`, with a simulated holdout cohort if `parameters.data` names a simulator."""
    simulator, seed = find_simulator(parameters.data), derive_seed(parameters.seed, "fresh")
    if not simulator or parameters.events:
        return make_patients(cohort, parameters)
    holdout_cohort = simulator.simulate_cohort(parameters.fresh_patients, seed, parameters.schema_name)
    return make_patients(cohort, parameters, holdout_cohort)


def make_patients(cohort: Cohort, parameters: Parameters, holdout_cohort: Cohort | None = None) -> BacteraemiaPatients:
    check_binary_outcome(cohort)
    if parameters.events:
        cohort, holdout_cohort = split_by_event_count(cohort, parameters.events, parameters.seed)
    cohort = exclude_constant_variables(cohort)
    test_mask = sample_test_mask(cohort, parameters.test_share, parameters.seed, int)
    keep_mask = compute_post_hoc_keep_mask(cohort)
    split = BacteraemiaSplit(*map(np.flatnonzero, (~test_mask, ~test_mask & keep_mask, test_mask & keep_mask)))
    check_split(cohort, split.train_indices, split.test_indices, parameters.folds)
    _check_screening_keeps_variable(cohort, VariableScreen(parameters.missing_limit, parameters.redundancy_limit))
    return BacteraemiaPatients(cohort, split, holdout_cohort)


def _check_screening_keeps_variable(cohort: Cohort, screen: VariableScreen) -> None:
    """Redundancy cannot remove every variable, so each is screened alone until one passes."""
    causes, forced = [], cohort.schema.list_predictors("forced")
    for name in cohort.schema.list_predictors("candidate", "forced"):
        if not (dropped := screen.find_dropped_variables(Sample.from_cohort(cohort, [name]), [name], forced)):
            return
        causes.append(f"{name} ({dropped[0].reason})")
    raise InputError(f"No variable is left after screening: {'; '.join(causes[:10])}.")


def compute_post_hoc_keep_mask(cohort: Cohort) -> Bools:
    """The rows that the published protocol keeps after its post hoc exclusions."""
    return np.asarray(~np.any([np.zeros(len(cohort), dtype=bool), *cohort.post_hoc.values()], axis=0))
