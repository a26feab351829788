import numpy as np
import pytest
from numpy.testing import assert_allclose

from clinsift.data.design import Design
from clinsift.models.encoding import Sample
from clinsift.selection.grid import undersample_majority


@pytest.mark.parametrize(
    ("class_sizes", "expected"), [((200, 200, 200), [100, 100, 100]), ((500, 20, 300), [140, 20, 140])]
)
def test_undersampling_keeps_every_class_and_its_weighted_proportion(class_sizes, expected):
    y = np.repeat(np.arange(3), class_sizes)
    sample = Sample((), np.empty((len(y), 0)), y, Design.from_row_count(len(y)))
    subsample, steps = undersample_majority(sample, 300, seed=0)
    assert (np.bincount(subsample.y).tolist(), steps) == (expected, ())
    assert_allclose(np.bincount(subsample.y, subsample.design.weights) / 300, np.bincount(y) / len(y), rtol=1e-6)
