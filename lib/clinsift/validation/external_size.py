"""The sample size for a precise external validation of a binary outcome (Riley and others, 2021)."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from clinsift._typing import Floats

# The widths of 95% interval that the paper proposes.
RATIO_WIDTH, SLOPE_WIDTH, AUC_WIDTH = 0.2, 0.2, 0.1
_Z = 1.96


@dataclass(frozen=True)
class ValidationSampleSize:
    """The independent, equally weighted subjects that each criterion needs, or None where it is undefined."""

    for_ratio: int
    for_slope: int | None
    for_auc: int | None

    @property
    def minimum(self) -> int:
        return max(filter(None, (self.for_ratio, self.for_slope, self.for_auc)))


def compute_validation_sample_size(
    prevalence: float, auc: float, log_odds: Floats, weights: Floats
) -> ValidationSampleSize:
    """Compute the sizes for a calibrated model whose linear predictor is distributed as `log_odds`."""
    error_of_log_ratio = np.arcsinh(RATIO_WIDTH / 2) / _Z
    for_ratio = int(np.ceil((1 - prevalence) / (prevalence * error_of_log_ratio**2)))
    return ValidationSampleSize(for_ratio, _compute_slope_size(log_odds, weights), _compute_auc_size(prevalence, auc))


def _compute_slope_size(log_odds: Floats, weights: Floats) -> int | None:
    information = expit(log_odds) * expit(-log_odds) * weights / weights.sum()
    if not information.sum() > 0:
        return None
    slope_information = information @ (log_odds - np.average(log_odds, weights=information)) ** 2
    return int(np.ceil((2 * _Z / SLOPE_WIDTH) ** 2 / slope_information)) if slope_information > 1e-9 else None


def _compute_auc_size(prevalence: float, auc: float) -> int | None:
    def compute_excess_variance(subject_count: float) -> float:  # Newcombe's formula
        pair_factor = 1 + (subject_count / 2 - 1) * ((1 - auc) / (2 - auc) + auc / (1 + auc))
        return (
            auc * (1 - auc) * pair_factor / (subject_count**2 * prevalence * (1 - prevalence))
            - (AUC_WIDTH / (2 * _Z)) ** 2
        )

    return int(np.ceil(brentq(compute_excess_variance, 2, 1e12))) if compute_excess_variance(2) > 0 else None
