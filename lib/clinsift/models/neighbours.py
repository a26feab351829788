"""Risk from the most similar training rows."""

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.models._saved.steps import NeighbourRisk
from clinsift.models.base import RiskEstimator, compute_centre_and_scale


class NearestNeighbours(RiskEstimator):
    """The weighted proportion of events among the nearest training rows, on standardised columns.

    Rows tied with the last neighbour are included. The fitted model stores the training rows.

    Parameters
    ----------
    neighbours : int, optional
        The number of neighbours. By default, the square root of the row count.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> NearestNeighbours(3).fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def __init__(self, neighbours: int | None = None) -> None:
        self.neighbours = neighbours

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> NeighbourRisk:
        centre, scale = compute_centre_and_scale(X, weights)
        count = self.neighbours or round(np.sqrt(len(X)))
        return NeighbourRisk((X - centre) / scale, centre, scale, y.astype(float), weights, count)
