"""A multilayer perceptron with one small hidden layer."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from clinsift._typing import Floats, Ints
from clinsift.models._saved.steps import PerceptronRisk
from clinsift.models.base import RiskEstimator, compute_centre_and_scale, resolve_seed


class Perceptron(RiskEstimator):
    """A neural network with one hidden layer of sigmoid units, fitted by L-BFGS with a small ridge penalty.

    Parameters
    ----------
    hidden : int, optional
        The number of hidden units. By default, half the sum of the column and class counts, as in Weka.
    iterations : int, default 200
        The maximum number of iterations.
    random_state : int, RandomState or None, default None
        Seeds the initial weights.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    converged_ : bool
        Whether the solver stopped before `iterations`.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> Perceptron(2, random_state=0).fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def __init__(self, hidden: int | None = None, iterations: int = 200, random_state: Any = None) -> None:
        self.hidden = hidden
        self.iterations = iterations
        self.random_state = random_state

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> PerceptronRisk:
        centre, scale = compute_centre_and_scale(X, weights)
        # A few survey items have few distinct rows, and one weighted row for each gives the same loss.
        patterns, pattern = np.unique(np.column_stack([X, y]), axis=0, return_inverse=True)
        layers, seed = (self.hidden or (X.shape[1] + 2) // 2,), resolve_seed(self.random_state)
        network = MLPClassifier(
            layers, "logistic", solver="lbfgs", alpha=0.1, max_iter=self.iterations, random_state=seed
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # reported through `converged_`
            network.fit((patterns[:, :-1] - centre) / scale, patterns[:, -1], np.bincount(pattern.ravel(), weights))
        self.converged_ = network.n_iter_ < self.iterations
        inward = network.coefs_[0] / scale[:, None]
        shifts = network.intercepts_[0] - centre @ inward
        return PerceptronRisk(inward, shifts, network.coefs_[1][:, 0], float(network.intercepts_[1][0]))
