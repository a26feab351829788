"""Ridge logistic regression whose penalty is tuned with one extra fit and no inner folds."""

import numpy as np
from scipy.special import expit

from clinsift._typing import Floats, Ints
from clinsift.models.logistic import RidgeLogistic, fit_logistic

_PILOT_PENALTY = 30.0
_PENALTIES = np.logspace(0, 5, 41)


class EvidenceRidge(RidgeLogistic):
    """Ridge logistic regression with the penalty that maximises the marginal likelihood (MacKay, 1992).

    The log likelihood is approximated as quadratic around a pilot fit, and scaled to Kish's effective sample size.

    Parameters
    ----------
    penalty : float, optional
        A fixed penalty, as in `RidgeLogistic`. By default it is tuned.
    random_state : int, RandomState or None, default None
        Unused: the tuning is deterministic.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    penalty_ : float
        The penalty of the final fit.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> EvidenceRidge().fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def _tune_penalty(self, terms: Floats, y: Ints, weights: Floats, units: Ints | None, penalised: Floats) -> float:
        pilot = fit_logistic(terms, y, weights, penalty=_PILOT_PENALTY * penalised, tolerance=1e-3).coefficients
        risk = expit(terms @ pilot)
        weighted_terms = terms * np.sqrt(weights * risk * (1 - risk))[:, None]
        hessian = weighted_terms.T @ weighted_terms
        curvature = hessian[1:, 1:] - np.outer(hessian[0, 1:], hessian[0, 1:]) / hessian[0, 0]  # the intercept is free
        eigenvalues, axes = np.linalg.eigh(curvature)
        eigenvalues = np.maximum(eigenvalues, 0)
        gradient = (eigenvalues + _PILOT_PENALTY) * (pilot[1:] @ axes)
        effective_fraction, penalties = weights.sum() / (weights @ weights), _PENALTIES[:, None]
        evidence = effective_fraction * gradient**2 / (eigenvalues + penalties) - np.log1p(eigenvalues / penalties)
        return float(_PENALTIES[evidence.sum(axis=1).argmax()])
