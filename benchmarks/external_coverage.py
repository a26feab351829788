"""Coverage of the 95% intervals of `clinsift validate` in simulated cohorts."""

import numpy as np
from scipy.special import expit

from clinsift.data.design import Design
from clinsift.validation.external import DesignBasedEvaluator

COHORT_COUNT = 1000
EVENT_METRICS = ("auc", "brier", "calibration_intercept", "observed_to_expected", "calibration_slope")
# Units, rows in each, and whether weights vary.
DESIGNS = {
    "300 people": (300, 1, False),
    "150 people, 3 rows each": (150, 3, False),
    "40 clusters, weighted": (40, 15, True),
}


def simulate_metrics(rng, unit_count, unit_size, is_weighted):
    """Evaluate a miscalibrated model (risks too extreme and too high) in a cohort with within-unit correlation."""
    unit = np.repeat(np.arange(unit_count), unit_size)
    score = 0.8 * rng.normal(size=len(unit)) + 0.6 * rng.normal(size=unit_count)[unit]
    y = rng.binomial(1, expit(-1.4 + score + 0.6 * rng.normal(size=unit_count)[unit]))
    weights = rng.lognormal(0, 0.5 * is_weighted, len(unit))
    evaluator, risk = DesignBasedEvaluator(Design(weights, 0 * unit, unit, unit)), expit(-1 + 1.3 * score)
    event, rates = evaluator.evaluate_event(y, risk), evaluator.evaluate_cut_off(y, risk, 0.3)
    metrics = {name: getattr(event, name) for name in EVENT_METRICS}
    return metrics | {name: rates[name] for name in ("ppv", "sensitivity")}


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    truth = simulate_metrics(rng, 500_000, 1, False)
    for label, design in DESIGNS.items():
        cohorts = [simulate_metrics(rng, *design) for _ in range(COHORT_COUNT)]
        coverage = {
            name: np.mean([true.estimate in metrics[name] for metrics in cohorts]) for name, true in truth.items()
        }
        print(label, {name: f"{proportion:.1%}" for name, proportion in coverage.items()}, flush=True)
