"""The minimum sample size for a model of a binary outcome (Riley and others, 2019 and 2021)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, ndtri, xlogy

SHRINKAGE = 0.9
OPTIMISM = 0.05
RISK_MARGIN = 0.05


@dataclass(frozen=True)
class SampleSize:
    """The number of subjects that each criterion needs."""

    parameters: int
    prevalence: float
    anticipated_auc: float
    r_squared: float
    for_shrinkage: int
    for_optimism: int
    for_overall_risk: int

    @property
    def minimum(self) -> int:
        return max(self.for_shrinkage, self.for_optimism, self.for_overall_risk)


def riley_sample_size(parameters: int, prevalence: float, anticipated_auc: float) -> SampleSize:
    """Compute the minimum sample size for developing a model of a binary outcome (Riley and others, 2019).

    Parameters
    ----------
    parameters : int
        Every candidate parameter, and not only those that selection keeps.
    prevalence : float
        The proportion of subjects with the event.
    anticipated_auc : float
        The AUC expected before seeing the data.

    Returns
    -------
    SampleSize
        `for_shrinkage`, `for_optimism` and `for_overall_risk` are the three criteria, and `minimum` is the largest.

    Examples
    --------
    >>> riley_sample_size(parameters=10, prevalence=0.2, anticipated_auc=0.8).for_overall_risk
    246
    """
    r_squared = cox_snell_from_auc(anticipated_auc, prevalence)
    max_r_squared = 1 - np.exp(-2 * _compute_entropy(np.array(prevalence)))

    def compute_shrinkage_size(factor: float) -> int:
        return int(np.ceil(parameters / ((factor - 1) * np.log(1 - r_squared / factor))))

    return SampleSize(
        parameters,
        prevalence,
        anticipated_auc,
        r_squared,
        compute_shrinkage_size(SHRINKAGE),
        compute_shrinkage_size(r_squared / (r_squared + OPTIMISM * max_r_squared)),
        int(np.ceil((1.96 / RISK_MARGIN) ** 2 * prevalence * (1 - prevalence))),
    )


def cox_snell_from_auc(auc: float, prevalence: float) -> float:
    """Compute the Cox-Snell R² that an AUC implies (Riley and others, 2021), by quadrature.

    The score is assumed normal, with equal variance in both classes.

    Parameters
    ----------
    auc : float
        The area under the ROC curve.
    prevalence : float
        The proportion of subjects with the event.

    Returns
    -------
    float
        The Cox-Snell R².
    """
    separation = np.sqrt(2) * ndtri(auc)
    points, mass = np.polynomial.hermite_e.hermegauss(100)
    scores = np.append(points, points + separation)
    mass = np.append(mass * (1 - prevalence), mass * prevalence) / mass.sum()
    risk = expit(logit(prevalence) + separation * scores - separation**2 / 2)
    return float(1 - np.exp(2 * (mass @ _compute_entropy(risk) - _compute_entropy(np.array(prevalence)))))


def _compute_entropy(risk: np.ndarray) -> np.ndarray:
    entropy: np.ndarray = -xlogy(risk, risk) - xlogy(1 - risk, 1 - risk)
    return entropy
