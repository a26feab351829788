"""Measure whether a study recovers its simulator's true parameters, over many simulated cohorts."""

import argparse
from dataclasses import replace

import numpy as np
import pandas as pd

from clinsift.parallel import run_tasks
from clinsift.studies import alzheimer, depression, groc
from clinsift.studies.alzheimer.missingness_check import permute_observed_values
from clinsift.studies.alzheimer.patients import make_patients
from clinsift.studies.groc.simulator import GATE_ONLY, NOISE

RESPONDENT_COUNT = 30_000


def measure_item_recovery(cohort_count, jobs):
    parameters = groc.Parameters.parse({"simulated_cohorts": cohort_count, "jobs": jobs})
    proportions = groc.measure_recovery(groc.load(parameters), parameters, network=True)
    print("Share in the top 30; the paper's ranking uses all five metrics")
    print(proportions.groupby("role")[["paper", "beyond_gate"]].agg(["mean", "sem"]).round(3))
    by_cohort = proportions.pivot(index="seed", columns="role", values="beyond_gate")
    excess = by_cohort[GATE_ONLY] - by_cohort[NOISE]
    print(f"Beyond gates, gate-only less noise: {excess.mean():+.4f} (SE {excess.sem():.4f})")


def measure_noise_selection(cohort_count, jobs):
    for name, selected in pd.DataFrame(run_tasks(_is_noise_selected, range(cohort_count), jobs, "Cohorts")).items():
        print(f"Noise is in the {name} set in {selected.sum()} of {len(selected)} cohorts")


def _is_noise_selected(seed):
    """Permute the observed values of PET, the most expensive test, and return whether each rule still selects it."""
    parameters = alzheimer.Parameters.parse({"seed": seed, "jobs": 1, "bootstraps": 20})  # selection ignores them
    cohort = alzheimer.SIMULATOR.simulate_cohort(seed=seed)
    names = [name for name, spec in cohort.schema.variables.items() if spec.group == "pet"]
    values = cohort.values.copy()
    values[names] = permute_observed_values(values[names].to_numpy(), np.random.default_rng([seed, 1]))
    validated = alzheimer.run_validated(make_patients(replace(cohort, values=values), parameters), parameters)
    rows = {"recommended": validated.recommended_row, "highest-AUC": validated.near_best.best}
    return {name: "pet" in validated.get_category_names(row) for name, row in rows.items()}


def measure_odds_ratio_coverage(cohort_count, jobs):
    covered = np.concatenate(run_tasks(_check_coverage, range(cohort_count), jobs, "Surveys"))
    print(f"{covered.sum()} of {len(covered)} design-based intervals cover the planted log odds ratios")


def _check_coverage(seed):
    parameters = depression.Parameters.parse({"seed": seed, "rows": RESPONDENT_COUNT, "jobs": 1})
    recovery = depression.measure_truth(depression.load(parameters).cohort, parameters)
    pairs = zip(recovery.true_coefficients, recovery.regression.weighted_estimates[1:], strict=True)
    return [coefficient in estimate.interval for coefficient, estimate in pairs]


CHECKS = {
    "groc": (measure_item_recovery, 20),
    "alzheimer": (measure_noise_selection, 100),
    "depression": (measure_odds_ratio_coverage, 20),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=CHECKS)
    parser.add_argument("--cohorts", type=int, help="default: 100 for alzheimer, otherwise 20")
    parser.add_argument("--jobs", type=int, default=0)
    options = parser.parse_args()
    check, cohort_count = CHECKS[options.study]
    check(options.cohorts or cohort_count, options.jobs)


if __name__ == "__main__":
    main()
