"""Ridge softmax regression on many subsets of blocks of columns at once.

Each block has its own penalty, a multiple of its width, so hundreds of weak columns do not dominate a few strong
ones. Rotating a block to its principal axes preserves that penalty and makes the Hessian nearly diagonal, so
conjugate gradients need few steps.
"""

from collections.abc import Sequence

import numpy as np

from clinsift._typing import Bools, Floats, Ints
from clinsift.models._saved.steps import SoftmaxRisk
from clinsift.models.base import compute_centre_and_scale

MAX_ITERATIONS = 500
_TOLERANCE = 1e-6  # about twice the remaining decrease in loss
_BATCH_SIZE = 16
_INTERCEPT_PENALTY = 1e-6  # keeps a class with no training rows finite


class BlockRidge:
    """Complete training rows, preprocessed once. `block` has each column's block index.

    Of several `penalties`, each block takes the one that gives it, by itself, the highest marginal likelihood.
    """

    def __init__(
        self, X: Floats, y: Ints, weights: Floats, classes: int, block: Ints, penalties: Sequence[float]
    ) -> None:
        self._weights = weights / weights.mean()
        self._targets = (y == np.arange(classes)[:, None]) * self._weights
        self._centre, self._scale = compute_centre_and_scale(X, self._weights)
        rotated = (X - self._centre) / self._scale
        self._axes = []
        for block_index in np.unique(block):
            columns = np.flatnonzero(block == block_index)
            axes = np.linalg.eigh((rotated[:, columns].T * self._weights) @ rotated[:, columns]).eigenvectors
            rotated[:, columns] = rotated[:, columns] @ axes
            self._axes.append((columns, axes))
        self._terms = np.vstack([np.ones(len(X)), rotated.T])
        self._sums_of_squares = self._terms**2 @ self._weights
        options = np.multiply.outer(penalties, np.bincount(block))
        tuned = [self._tune_penalty(columns, options[:, index]) for index, (columns, _) in enumerate(self._axes)]
        self.penalties = np.array(tuned)
        self._penalty = np.append(_INTERCEPT_PENALTY, self.penalties[block])

    def fit(self, used: Bools) -> tuple[list[SoftmaxRisk], Bools]:
        """Return a model for each row of `used` (sets × columns, in whole blocks), and whether each converged."""
        free = np.column_stack([np.ones(len(used), dtype=bool), used])
        solutions = np.zeros((len(used), len(self._targets), free.shape[1]))
        converged = np.zeros(len(used), dtype=bool)
        # Sets of similar width share a batch, so that narrow sets skip the wide blocks.
        order = np.argsort(used.sum(axis=1), kind="stable")
        for batch in np.split(order, range(_BATCH_SIZE, len(order), _BATCH_SIZE)):
            terms = np.flatnonzero(free[batch].any(axis=0))
            penalty = np.tile(self._penalty[terms], (len(batch), 1, 1))
            solved, converged[batch] = self._solve_batch(terms, free[batch][:, None, terms], penalty)
            solutions[np.ix_(batch, np.arange(len(self._targets)), terms)] = solved
        slopes = solutions[..., 1:]
        for columns, axes in self._axes:
            slopes[..., columns] = np.tensordot(slopes[..., columns], axes.T, 1) / self._scale[columns]
        intercepts = solutions[..., 0] - slopes @ self._centre
        return [SoftmaxRisk(intercepts[index], slopes[index][:, mask].T) for index, mask in enumerate(used)], converged

    def _tune_penalty(self, columns: Ints, options: Floats) -> float:
        """Maximise Laplace's approximation to the marginal likelihood, with a diagonal Hessian."""
        if len(options) == 1:
            return float(options[0])
        indices = np.append(0, columns + 1)
        penalty = np.where(indices > 0, options[:, None, None], _INTERCEPT_PENALTY)
        solved, _ = self._solve_batch(indices, np.ones(penalty.shape, dtype=bool), penalty)
        risks, loss = self._compute_loss(np.tensordot(solved, self._terms[indices], 1), solved, penalty)
        contrasts = len(self._targets) - 1
        curvature = ((1 - (risks**2).sum(axis=1)) * self._weights / contrasts) @ (self._terms[columns + 1] ** 2).T
        return float(options[(loss + contrasts / 2 * np.log1p(curvature / options[:, None]).sum(axis=1)).argmin()])

    def _solve_batch(self, indices: Ints, free: Bools, penalty: Floats) -> tuple[Floats, Bools]:
        """Preconditioned conjugate gradients. Arrays are sets × classes × (terms or rows)."""
        # A risk's variance is at most 1/4, and nearer half that in a model that predicts well.
        terms, inverse = self._terms[indices], free / (self._sums_of_squares[indices] / 8 + penalty)
        solution = np.zeros((len(free), len(self._targets), len(terms)))
        active = np.arange(len(free))
        coefficients, direction, last_scaled = np.zeros((3, *solution.shape))
        scores = np.zeros((*solution.shape[:2], terms.shape[1]))
        risks, loss = self._compute_loss(scores, coefficients, penalty)
        last_size: Floats = np.ones(len(free))
        for _ in range(MAX_ITERATIONS):
            descent = np.tensordot(self._targets - risks * self._weights, terms.T, 1) - penalty * coefficients
            scaled = descent * inverse[active]
            size = _sum_products(descent, scaled)
            momentum = np.maximum(0, (size - _sum_products(descent, last_scaled)) / last_size)
            direction = scaled + momentum[:, None, None] * direction
            if not (running := size > _TOLERANCE).all():
                active, size, loss, penalty = active[running], size[running], loss[running], penalty[running]
                coefficients, direction, scaled = coefficients[running], direction[running], scaled[running]
                scores, risks, descent = scores[running], risks[running], descent[running]
                if not len(active):
                    break
            last_scaled, last_size = scaled, size
            # One Newton step along the direction, halved wherever it overshoots.
            change = np.tensordot(direction, terms, 1)
            weighted_change = risks * change
            variance = (weighted_change * change).sum(axis=1) - weighted_change.sum(axis=1) ** 2
            curvature = variance @ self._weights + _sum_products(direction, penalty * direction)
            length = _sum_products(descent, direction) / curvature
            for _ in range(30):
                step = length[:, None, None]
                moved = scores + step * change, coefficients + step * direction
                risks, new_loss = self._compute_loss(*moved, penalty)
                if not (worse := new_loss > loss + 1e-9).any():
                    break
                length[worse] /= 2
            (scores, coefficients), loss = moved, new_loss
            solution[active] = coefficients
        return solution, ~np.isin(np.arange(len(free)), active)

    def _compute_loss(self, scores: Floats, coefficients: Floats, penalty: Floats) -> tuple[Floats, Floats]:
        """Return the risks, and each set's penalised loss."""
        shifted = scores - scores.max(axis=1, keepdims=True)
        odds = np.exp(shifted)
        total = odds.sum(axis=1)
        loss = np.log(total) @ self._weights - np.tensordot(shifted, self._targets, 2)
        odds /= total[:, None]
        return odds, loss + _sum_products(coefficients, penalty * coefficients) / 2


def _sum_products(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("sct,sct->s", first, second))
