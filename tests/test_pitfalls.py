"""Mistakes that users of other modelling tools have met, and that no other test here would catch."""

import ast

import numpy as np
import psutil
import pytest

from clinsift.resources import get_content_root

pytestmark = pytest.mark.slow


def test_arguments_that_scikit_learn_deprecates_are_not_used():
    deprecated = {("SVC", "probability"), ("LogisticRegression", "penalty"), ("LogisticRegressionCV", "penalty")}
    used = {
        (ast.unparse(node.func).rpartition(".")[2], keyword.arg)
        for path in (get_content_root() / "lib").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        for keyword in node.keywords
    }
    assert ("DecisionTreeClassifier", "criterion") in used
    assert not used & deprecated


def test_thousands_of_networks_of_changing_shapes_leave_memory_flat():
    from clinsift.studies.groc.algorithms import network

    rng = np.random.default_rng(0)

    def measure_memory(calls):
        for call in calls:
            point_count, input_count = 5 + call % 23, 1 + call % 7
            X, counts = rng.normal(size=(20, point_count, input_count)), rng.integers(1, 9, (20, point_count, 2))
            network.train_networks(X, counts, np.full(20, 0.01), 2, network.initialise_kernels(20, input_count, rng))
        return psutil.Process().memory_info().rss

    baseline_bytes = measure_memory(range(40))
    assert measure_memory(range(40, 240)) - baseline_bytes < 30e6  # 4,000 more networks
