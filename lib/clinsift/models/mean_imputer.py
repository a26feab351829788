"""Mean imputation."""

import numpy as np

from clinsift._typing import Floats
from clinsift.models._saved.steps import ConstantImputation
from clinsift.models.base import StepTransformer, compute_centre_and_scale
from clinsift.privacy.policy import DisclosurePolicy


class MeanImputer(StepTransformer):
    """Fills each column with its mean. The median of most survey items is "no" or "none", and the mean is not."""

    allows_missing = True

    def fit_step(self, X: Floats) -> ConstantImputation:
        return fit_mean_imputation(X)


def fit_mean_imputation(X: Floats, weights: Floats | None = None) -> ConstantImputation:
    """Fit column means. An indicator with a rare value gets its mode, since its mean would disclose a small count."""
    ones, zeros = (X == 1).sum(axis=0), (X == 0).sum(axis=0)
    is_indicator = ones + zeros == (~np.isnan(X)).sum(axis=0)
    rare = is_indicator & (np.minimum(ones, zeros) < DisclosurePolicy().min_group_size)
    return ConstantImputation(np.where(rare, ones > zeros, compute_centre_and_scale(X, weights)[0]))
