"""The settings of the accuracy programme: population, signal strength and sample size."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.data.design import Design
from clinsift.errors import InputError
from clinsift.studies import depression, groc
from clinsift.studies.catalogue import find_study, load_cohort
from clinsift.teaching.synthesis.accuracy import NESTED_FOLLOW_UP, TEN_FOLD_FOLLOW_UP
from clinsift.validation.engine import make_rng

POPULATION_SEED = 20_110
# The proportion of subjects whose outcomes are permuted, by signal strength.
PERMUTED_PROPORTIONS = {"strong": 0.0, "weak": 0.5, "no": 1.0}
MAX_POPULATION_SIZE = 100_000
STRATUM_COUNT, CLUSTERS_PER_STRATUM = 15, 2


@dataclass(frozen=True)
class Setting:
    """A cohort of `subject_count` subjects and a holdout of `holdout_count` rows, sampled from the population `data`.

    `design` transforms the population first. A `follow_up` tests a correction, and changes `name` and so the seeds.
    `NESTED_FOLLOW_UP` runs half as many repeats.
    """

    study: str
    label: str
    data: str
    subject_count: int
    holdout_count: int
    target_ppv: float | None = None
    signal: str = "strong"
    is_quarter_size: bool = False
    design: Callable[[Cohort], Cohort] | None = None
    follow_up: str = ""

    @property
    def is_simulated(self):
        return self.data in SIMULATED_ROWS

    @property
    def name(self):
        return f"{self.study}: {self.label}" + (f" ({self.follow_up})" if self.follow_up else "")


SIMULATED_ROWS = {
    "kdhtb_simulated": 60_000,
    "mylymedata_simulated": 80_000,
    "adni_simulated": 30_000,
    "brfss_simulated": 1_100_000,
}
# To save time, every nth variable is kept, in the schema's order, with its gates and any named final set.
VARIABLE_STRIDES = {"mylymedata_simulated": 6, "proms_knee": 2, "brfss_simulated": 4, "brfss_2016": 3}
DROPPED_CATEGORIES = ("demographics", "mri_regions")


def make_population(study, data, brfss_file):
    """Return the subjects that `study` would model, with a reduced set of variables."""
    if data in SIMULATED_ROWS:
        cohort = find_study(study).simulator.simulate_cohort(SIMULATED_ROWS[data], POPULATION_SEED)
    else:
        cohort = load_cohort(str(brfss_file), "brfss") if data == "brfss_2016" else load_cohort(data)
    if study == "groc":
        cohort = groc.respondents.make_groc_survey(cohort, groc.Parameters()).binary_cohort
    if study == "depression":
        cohort = depression.arrange(cohort, depression.Parameters()).modelled_cohort
    cohort = _reduce_variables(cohort, VARIABLE_STRIDES.get(data))
    return cohort.take(np.sort(make_rng(POPULATION_SEED, "kept").permutation(len(cohort))[:MAX_POPULATION_SIZE]))


def store_population(directory, setting, brfss_file):
    """Cache the setting's population in `directory`, and return whether its data are available."""
    path, staging_path = directory / f"{setting.data}.pickle", directory / "unfinished"
    if not path.exists():
        try:
            pd.to_pickle(make_population(setting.study, setting.data, brfss_file), staging_path)
        except InputError as error:
            print(f"Leaving out {setting.name}. {error}")
            return False
        staging_path.rename(path)
    return True


@cache
def load_population(directory, data, design):
    population = pd.read_pickle(directory / f"{data}.pickle")
    return design(population) if design else population


def _reduce_variables(cohort, stride):
    schema = cohort.schema
    if stride:
        final = depression.respondents.get_set_variables(schema, "final")
        retained = schema.list_with_dependencies([*schema.list_predictors("candidate")[::stride], *final])
    elif cohort.origin.name == "adni_simulated":
        retained = [name for name, spec in schema.variables.items() if spec.group not in DROPPED_CATEGORIES]
        groups = {name: group for name, group in schema.groups.items() if name not in DROPPED_CATEGORIES}
        schema = schema.model_copy(update={"groups": groups})
    else:
        return cohort
    schema = schema.drop_variables([name for name in schema.variables if name not in retained])
    names = list(schema.variables)
    return replace(cohort, schema=schema, values=cohort.values[names], reasons=cohort.reasons[names])


def add_repeated_rows(cohort):
    """Give each subject one to three rows, equal except for 5% multiplicative noise in numeric variables."""
    rng = make_rng(POPULATION_SEED, "visits")
    repeated = cohort.take(np.repeat(np.arange(len(cohort)), rng.integers(1, 4, len(cohort))))
    numbers = repeated.values.select_dtypes("number")
    return replace(repeated, values=repeated.values.assign(**numbers * rng.lognormal(0, 0.05, numbers.shape)))


@dataclass(frozen=True)
class Clusters:
    """A design with clusters of `size` rows correlated in outcome and `variable`, and outcome-dependent weights.

    An unweighted population gets random weights, which also depend on `variable`.
    """

    size: int
    variable: str

    @property
    def sample_size(self):
        return STRATUM_COUNT * CLUSTERS_PER_STRATUM * self.size

    def __call__(self, cohort):
        rng, column = make_rng(POPULATION_SEED, "clusters"), cohort.values[self.variable]
        trait = column.cat.codes if column.dtype == "category" else column.fillna(column.mean())
        features = np.column_stack([cohort.outcome, trait]).astype(float)
        score = (features / features.std(axis=0)).sum(axis=1) + rng.normal(0, 4, len(cohort))
        cluster = np.argsort(np.argsort(score)) // self.size
        strata = rng.permutation(cluster.max() + 1)[cluster] % STRATUM_COUNT
        weights = cohort.design.weights * np.where(cohort.outcome == 1, 0.75, 1)
        if np.ptp(cohort.design.weights) == 0:
            weights *= rng.lognormal(0, 0.4, len(cohort)) * np.where(trait > trait.mean(), 1.5, 1)
        return replace(cohort, design=Design(weights, strata, cohort.design.people, cluster))


def sample_cohort_and_holdout(population, setting, rng):
    """Sample a cohort and a holdout with no subject or cluster in common. Outcomes are permuted within each."""
    design = population.design
    if isinstance(setting.design, Clusters):
        by_stratum = (np.unique(design.units[design.strata == stratum]) for stratum in range(STRATUM_COUNT))
        units = np.concatenate([rng.choice(ids, CLUSTERS_PER_STRATUM, replace=False) for ids in by_stratum])
    else:
        units = rng.choice(pd.unique(design.units), setting.subject_count, replace=False)
    in_cohort = np.isin(design.units, units)
    holdout_rows = np.sort(rng.permutation(np.flatnonzero(~in_cohort))[: setting.holdout_count])
    proportion, samples = PERMUTED_PROPORTIONS[setting.signal], (np.flatnonzero(in_cohort), holdout_rows)
    return [_permute_outcomes(population.take(rows), proportion, rng) for rows in samples]


def _permute_outcomes(cohort, proportion, rng):
    _, first_row, subject_index = np.unique(cohort.design.people, return_index=True, return_inverse=True)
    outcome, is_permuted = cohort.outcome[first_row], rng.random(len(first_row)) < proportion
    outcome[is_permuted] = rng.permutation(outcome[is_permuted])
    return replace(cohort, outcome=outcome[subject_index])


def _make_signal_settings(study, data, subject_count, holdout_count, targets=(None, None)):
    """`targets` are the PPV targets for a weak and a strong signal. A setting with no signal uses the first."""
    return [
        Setting(
            study,
            f"{signal} signal, {'quarter' if quarter else 'full'} size",
            data,
            subject_count // 4 if quarter else subject_count,
            holdout_count // 2 if quarter else holdout_count,
            targets[signal == "strong"],
            signal,
            quarter,
        )
        for quarter in (False, True)
        for signal in reversed(PERMUTED_PROPORTIONS)
    ]


def _make_small_settings(study, data, subject_count, holdout_count, target):
    """Make settings small enough to trigger the small-cohort rule, as the quarter-size bacteraemia cohort does."""
    return [
        Setting(
            study,
            f"{signal} signal, small cohort",
            data,
            subject_count,
            holdout_count,
            target,
            signal,
            is_quarter_size=True,
        )
        for signal in ("no", "weak")
    ]


def _make_repeated_setting(study, data, subject_count, holdout_count, target=None, quarter=True):
    return Setting(
        study, "repeated rows", data, subject_count, holdout_count, target, "weak", quarter, add_repeated_rows
    )


def _make_clustered_setting(study, data, clusters, holdout_count, target=None, quarter=False):
    label = "weights and clusters"
    return Setting(
        study, label, data, clusters.sample_size, holdout_count, target, is_quarter_size=quarter, design=clusters
    )


SETTINGS = [
    *_make_signal_settings("bacteraemia", "kdhtb_simulated", 273, 4000, (0.45, 0.7)),
    _make_repeated_setting("bacteraemia", "kdhtb_simulated", 273, 4000, 0.45, quarter=False),
    _make_clustered_setting("bacteraemia", "kdhtb_simulated", Clusters(9, "Haemoglobin"), 4000, 0.7),
    Setting("bacteraemia", "Vienna", "vienna", 1133, 14_000, 0.2),
    *_make_signal_settings("groc", "mylymedata_simulated", 1766, 16_000, (0.55, 0.7)),
    *_make_small_settings("groc", "mylymedata_simulated", 80, 4000, 0.55),
    _make_repeated_setting("groc", "mylymedata_simulated", 441, 8000, 0.55),
    _make_clustered_setting("groc", "mylymedata_simulated", Clusters(15, "Abx"), 8000, 0.65, quarter=True),
    Setting("groc", "PROMs knee", "proms_knee", 1766, 20_000, 0.92),
    *_make_signal_settings("alzheimer", "adni_simulated", 819, 8000),
    _make_repeated_setting("alzheimer", "adni_simulated", 204, 4000),
    _make_clustered_setting("alzheimer", "adni_simulated", Clusters(7, "MMSE"), 4000, quarter=True),
    *_make_signal_settings("depression", "brfss_simulated", 46_000, 54_000, (0.25, 0.5)),
    *_make_small_settings("depression", "brfss_simulated", 160, 8000, 0.25),
    _make_repeated_setting("depression", "brfss_simulated", 900, 16_000, 0.25),
    _make_clustered_setting("depression", "brfss_simulated", Clusters(60, "POORHLTH"), 40_000, 0.4),
    Setting("depression", "BRFSS 2016", "brfss_2016", 3000, 40_000, 0.4),
]
# Settings that miss a target. Nested cross-validation is also run with a signal, to measure its error there.
_FOLLOW_UPS = {
    "bacteraemia: no signal, full size": NESTED_FOLLOW_UP,
    "bacteraemia: weak signal, full size": NESTED_FOLLOW_UP,
    "alzheimer: weak signal, full size": TEN_FOLD_FOLLOW_UP,
    "depression: weak signal, quarter size": TEN_FOLD_FOLLOW_UP,
}
SETTINGS += [
    replace(setting, follow_up=_FOLLOW_UPS[setting.name]) for setting in SETTINGS if setting.name in _FOLLOW_UPS
]
