"""Selection among candidates by their costs and scores.

book/_static/cost-sliders.js repeats `recommend` for the browser, and a test compares the two.
"""

from dataclasses import dataclass

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.errors import InputError
from clinsift.validation.interval import Interval
from clinsift.validation.selection_rule import SelectionRule, round_scores

NO_CANDIDATE = -1  # no candidate satisfies the constraint


def frontier(cost: Floats, score: Floats) -> Ints:
    """Find the Pareto frontier: the candidates that score higher than every candidate that costs no more.

    Parameters
    ----------
    cost, score : array of shape (candidate_count,)
        The cost and the score of each candidate. An infinite cost excludes the candidate.

    Returns
    -------
    array of int
        Candidate indices, in ascending order of cost. Of identical candidates, only the first is included.

    Examples
    --------
    >>> frontier(np.array([1, 2, 3]), np.array([0.7, 0.6, 0.8])).tolist()
    [0, 2]
    """
    score = round_scores(score)
    order = np.lexsort((-score, cost))
    order = order[np.isfinite(cost[order])]
    return order[score[order] > np.maximum.accumulate(np.append(-np.inf, score[order]))[:-1]]


def efficient(cost: Floats, effect: Floats) -> list[int]:
    """Find the options on the upper convex hull of effect against cost.

    From the first option, each next one has the lowest incremental cost-effectiveness ratio. Any other option is
    dominated by a mixture of two of these.

    Parameters
    ----------
    cost, effect : array of shape (option_count,)
        The cost and the effect of each option, in ascending order of cost.

    Returns
    -------
    list of int
        Option indices, starting with 0.

    Examples
    --------
    >>> efficient(np.array([0, 5, 6]), np.array([0.5, 0.6, 0.9]))
    [0, 2]
    """
    vertices = [0]
    while (improving := np.flatnonzero((effect > effect[vertices[-1]] + 1e-12) & (cost >= cost[vertices[-1]]))).size:
        ratios = (cost[improving] - cost[vertices[-1]]) / (effect[improving] - effect[vertices[-1]])
        vertices.append(int(improving[ratios.argmin()]))
    return vertices


def select_cheapest_at_target(cost: Floats, score: Floats, target: float) -> int:
    """Return the cheapest candidate that scores at least `target`. Ties go to the higher score, then lower index."""
    score = round_scores(score)
    eligible = np.flatnonzero(np.isfinite(cost) & (score >= target - 1e-12))
    return int(eligible[np.lexsort((-score[eligible], cost[eligible]))[0]]) if len(eligible) else NO_CANDIDATE


def recommend(cost: Floats, score: Floats, budget: float, margin: float) -> int:
    """Select the cheapest candidate within `margin` of the highest score within `budget`.

    Parameters
    ----------
    cost, score : array of shape (candidate_count,)
        The cost and the score of each candidate. An infinite cost excludes the candidate.
    budget : float
        The highest acceptable cost.
    margin : float
        The acceptable loss of score. With 0, the best candidate within the budget is selected.

    Returns
    -------
    int
        The candidate's index, or -1 if no candidate is within the budget.

    Examples
    --------
    >>> recommend(np.array([1, 5, 20]), np.array([0.79, 0.8, 0.9]), budget=10, margin=0.02)
    0
    """
    affordable = np.isfinite(cost) & (cost <= budget)
    if not affordable.any():
        return NO_CANDIDATE
    target = float(round_scores(score)[affordable].max() - margin)
    return select_cheapest_at_target(np.where(affordable, cost, np.inf), score, target)


@dataclass(frozen=True)
class CheapestWithinMargin(SelectionRule):
    """Select the cheapest candidate within a margin of the best that the budget can buy.

    Parameters
    ----------
    margin : float, default 0
        The acceptable loss of score. With 0, the rule selects the best candidate within the budget.
    budget : float, default inf
        The highest acceptable cost.
    """

    margin: float = 0
    budget: float = np.inf

    def __post_init__(self) -> None:
        if not self.margin >= 0:
            raise InputError(f"margin must be non-negative, got {self.margin}.")

    def select(self, scores: Floats, costs: Floats) -> int:
        if (index := recommend(costs, scores, self.budget, self.margin)) == NO_CANDIDATE:
            cheapest = costs.min()
            raise InputError(f"No candidate is within the budget of {self.budget:g}: the cheapest costs {cheapest:g}.")
        return index


@dataclass(frozen=True)
class NearBest:
    """The result of `near_best`.

    Attributes
    ----------
    best : int
        The index of the candidate with the highest score.
    cheapest : int
        The index of the cheapest non-inferior candidate, which may be `best`.
    loss : Interval
        The score of `best` minus that of `cheapest`.
    undecided : int
        The number of still cheaper candidates whose loss interval contains the margin.
    """

    best: int
    cheapest: int
    loss: Interval
    undecided: int

    @property
    def decided(self) -> bool:
        return self.cheapest != self.best or not self.undecided


def compute_paired_loss(score: Floats, replicates: Floats, best: int, candidate: int) -> Interval:
    """Return the score of `best` minus that of `candidate`, paired within `replicates` (candidates × draws)."""
    return Interval.from_draws(replicates[best] - replicates[candidate], estimate=float(score[best] - score[candidate]))


def near_best(cost: Floats, score: Floats, drawn: Floats, margin: float) -> NearBest:
    """Find the cheapest candidate that is non-inferior to the best, by a paired bootstrap interval.

    Parameters
    ----------
    cost, score : array of shape (candidate_count,)
        The cost and the score of each candidate. An infinite cost excludes the candidate.
    drawn : array of shape (candidate_count, draw_count)
        Each candidate's score in each bootstrap replicate.
    margin : float
        The non-inferiority margin, which the upper limit of the loss must be below.

    Returns
    -------
    NearBest
        The best candidate, the cheapest non-inferior one, and the loss between them.
    """
    best = recommend(cost, score, np.inf, 0)
    cheaper = np.flatnonzero(cost < cost[best]).tolist()
    losses = {index: compute_paired_loss(score, drawn, best, index) for index in cheaper}
    within_margin = [index for index, loss in losses.items() if loss.high < margin]
    non_inferior = np.isin(np.arange(len(cost)), [best, *within_margin])
    cheapest = select_cheapest_at_target(np.where(non_inferior, cost, np.inf), score, -np.inf)
    undecided = sum(cost[index] < cost[cheapest] and not loss.low > margin for index, loss in losses.items())
    return NearBest(best, cheapest, compute_paired_loss(score, drawn, best, cheapest), int(undecided))
