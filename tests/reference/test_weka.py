"""C4.5 and CFS against Weka's stored answers."""

import numpy as np
import pandas as pd
import pytest

from builders import REFERENCE_DIRECTORY, load_r_results
from clinsift.models.c45 import C45
from clinsift.selection.cfs import CfsSelector
from reference.weka import TABLE_SPECS, get_nominal_indices, make_independent_causes_table

ANSWERS = load_r_results("weka_answers")
every_table = pytest.mark.parametrize("name", TABLE_SPECS)


def load_split(name):
    table = pd.read_parquet(REFERENCE_DIRECTORY / "weka_tables.parquet").loc[name, ANSWERS[name]["columns"]]
    X, test_count = table.drop(columns="y").to_numpy(), ANSWERS["test_rows"]
    return X[:-test_count], table["y"].to_numpy()[:-test_count], X[-test_count:], get_nominal_indices(table)


@every_table
def test_cfs_picks_wekas_subset(name):
    X, y, _, nominal = load_split(name)
    selector = CfsSelector(nominal=nominal).fit(X, y)
    assert selector.get_support(indices=True).tolist() == ANSWERS[name]["cfs"]["subset"]
    assert selector.subset_.merit == pytest.approx(ANSWERS[name]["cfs"]["merit"], abs=6e-4)


def test_like_weka_treats_independent_variables_as_redundant():
    X, y = make_independent_causes_table()[["f0", "f1"]], make_independent_causes_table()["y"]
    assert CfsSelector().fit(X, y).get_support(indices=True).tolist() == ANSWERS["independent"]["subset"] == [0]
    assert CfsSelector(like_weka=False).fit(X, y).get_support().all()


@every_table
def test_c45_grows_j48s_tree(name):
    X, y, X_test, nominal = load_split(name)
    tree, expected = C45(nominal=nominal).fit(X, y), ANSWERS[name]["j48"]
    assert len(tree.step_.risk) == expected["size"]
    np.testing.assert_allclose(tree.predict_proba(X_test)[:, 1], expected["risks"], atol=6e-4)
