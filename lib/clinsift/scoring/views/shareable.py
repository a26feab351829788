"""Masked metrics and curves of an external validation, from which no small count can be derived."""

import numpy as np
import pandas as pd

from clinsift._typing import Ints
from clinsift.privacy.aggregation import select_thresholds
from clinsift.privacy.policy import get_policy
from clinsift.scoring.external import ExternalValidation
from clinsift.validation.interval import Interval, wilson

MAX_THRESHOLD = 0.9
_RISK_GROUP_COUNT = 10


def mask_headline_metrics(result: ExternalValidation) -> dict[str, Interval]:
    """Return `result.figures`. A rate with a small count uses the policy's substitute and Wilson's interval."""
    cohort, metrics, policy = result.cohort, result.figures, get_policy(result.cohort)
    unit_weights = np.bincount(cohort.design.units, cohort.design.weights)
    effective_size = float(unit_weights.sum() ** 2 / (unit_weights @ unit_weights))
    if "accuracy" in metrics:
        accuracy = float(np.mean(result.scored_cohort.risks.argmax(axis=1) == cohort.outcome))
        masked = policy.mask_proportion(accuracy, len(cohort))
        return metrics if masked == accuracy else metrics | {"accuracy": wilson(masked, effective_size)}
    if not has_masked_rates(result):
        return metrics
    counts, prevalence = _count_confusion_cells(result), result.baseline["prevalence"]
    specificity, sensitivity = (
        policy.mask_proportion(row[index] / row.sum(), row.sum()) if policy.has_small(row) else metrics[name].estimate
        for index, (name, row) in enumerate(zip(("specificity", "sensitivity"), counts, strict=True))
    )
    true_positive, true_negative = prevalence * sensitivity, (1 - prevalence) * specificity
    flagged = true_positive + (1 - prevalence) - true_negative
    ratios = {
        "ppv": (true_positive, flagged),
        "npv": (true_negative, 1 - flagged),
        "sensitivity": (true_positive, prevalence),
        "specificity": (true_negative, 1 - prevalence),
        "share_flagged": (flagged, 1),
    }
    return metrics | {
        name: wilson(min(1, numerator / denominator), denominator * effective_size)
        for name, (numerator, denominator) in ratios.items()
        if metrics[name].is_defined
    }


def has_masked_rates(result: ExternalValidation) -> bool:
    """Whether the rates at the cut-off are approximate."""
    return "ppv" in result.figures and get_policy(result.cohort).has_small(_count_confusion_cells(result))


def _count_confusion_cells(result: ExternalValidation) -> Ints:
    """Return the row counts at the cut-off, as classes × whether flagged."""
    flagged = result.scored_cohort.select_class(result.cohort.classes[-1])[1] >= (result.model.cut_off or 0)
    return np.bincount(2 * result.cohort.outcome + flagged, minlength=4).reshape(2, 2)


def mask_net_benefit(result: ExternalValidation, label: str) -> pd.DataFrame:
    """Return the net benefit of class `label`, at thresholds between which neither class has a small count."""
    y, risk = result.scored_cohort.select_class(label)
    curve = result.performance_by_class[label].net_benefit.loc[:MAX_THRESHOLD]
    curve = curve.iloc[select_thresholds(y, risk, curve.index.to_numpy(), get_policy(result.cohort))]
    return curve.iloc[: 1 + np.count_nonzero(curve.index <= risk.max())]


def compute_risk_groups(result: ExternalValidation, label: str) -> pd.DataFrame:
    """Return the mean `risk` and proportion `observed` by risk decile, merging deciles with a small count."""
    (event, risk), weights = result.scored_cohort.select_class(label), result.cohort.design.weights
    thresholds = np.unique(np.quantile(risk, np.arange(1, _RISK_GROUP_COUNT) / _RISK_GROUP_COUNT))
    thresholds = thresholds[select_thresholds(event, risk, thresholds, get_policy(result.cohort))]
    group = np.searchsorted(thresholds, risk, side="right")
    sums = pd.DataFrame({"risk": weights * risk, "observed": weights * event, "all": weights}).groupby(group).sum()
    return sums[["risk", "observed"]].div(sums["all"], axis="index")
