import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

from builders import add_missing_values, make_patient_table, make_test_cohort
from clinsift.models.derived import apply_formulas, fit_formulas
from clinsift.models.encoding import Sample, compute_level_codes

ANSWERS = pd.DataFrame({"answer": ["a", "b", "c", None], "y": [0, 1, 0, 1]})


def compute_derived(table, derive):
    cohort = make_test_cohort(table, {"new": {"derive": derive}})
    sample = Sample.from_cohort(cohort, ["new"])
    return apply_formulas(sample.X, sample.columns, fit_formulas(sample, cohort.schema))[:, -1]


def test_a_nominal_variable_has_a_column_for_each_level_after_the_first():
    X = Sample.from_cohort(make_test_cohort(ANSWERS)).X
    assert_array_equal(X, [[0, 0], [1, 0], [0, 1], [np.nan, np.nan]])
    assert pd.Series(compute_level_codes(X)).factorize()[0].tolist() == [0, 1, 2, -1]


def test_an_ordinal_variable_has_a_column_for_each_step_up():
    cohort = make_test_cohort(ANSWERS, {"answer": {"type": "ordinal", "levels": ["c", "b", "a"]}})
    assert_array_equal(Sample.from_cohort(cohort).X, [[1, 1], [1, 0], [0, 0], [np.nan, np.nan]])


def test_a_continuous_variable_is_transformed():
    cohort = make_test_cohort(pd.DataFrame({"count": [1, 100], "y": [0, 1]}), {"count": {"transform": "log"}})
    assert_allclose(Sample.from_cohort(cohort).X[:, 0], np.log([1, 100]))


def test_a_residual_comes_from_weighted_least_squares_on_complete_rows():
    table = add_missing_values(make_patient_table(), "weak").assign(weight=np.arange(1, 121))
    complete = table.dropna()
    regression = LinearRegression().fit(complete[["weak", "noise"]], complete["strong"], complete["weight"])
    expected = (complete["strong"] - regression.predict(complete[["weak", "noise"]])).reindex(table.index)
    assert_allclose(
        compute_derived(table, {"residual": {"of": "strong", "given": ["weak", "noise"]}}), expected, atol=1e-6
    )


def test_a_component_is_the_first_principal_one_and_rises_with_its_first_input():
    table, names = make_patient_table(), ["strong", "weak", "noise"]
    pca = PCA(1)
    expected = pca.fit_transform(StandardScaler().fit_transform(table[names]))[:, 0] * np.sign(pca.components_[0, 0])
    assert_allclose(compute_derived(table, {"component": names}), expected, atol=1e-10)
