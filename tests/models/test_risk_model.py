import json
from functools import reduce
from operator import getitem

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from builders import add_missing_values, make_patient_table, make_test_cohort
from clinsift.errors import InputError
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import MedianImputer, NeighbourImputer, PrincipalComponents, Splines
from clinsift.models.risk_model import MODEL_FILE, RiskModel, load_model
from clinsift.selection import families
from clinsift.selection.candidates import ModelSpec, VariableSet, make_ensemble_candidate
from clinsift.selection.grid import CandidateGrid

TABLE = add_missing_values(make_patient_table(), "weak", "colour").assign(dose=lambda table: np.exp(table["noise"]))
VARIABLES = {
    "dose": {"transform": "log"},
    "excess": {"derive": {"residual": {"of": "strong", "given": ["weak"]}}},
    # The data spell the level "red".
    "flushed": {"type": "nominal", "derive": {"any": {"colour": ["Red"]}}},
}
NAMES = ("weak", "dose", "colour", "excess", "flushed")


def make_candidate(family, names=NAMES, basis=None):
    return ModelSpec(family, VariableSet("set", "set", names, basis=basis)).make_candidates()[0]


CANDIDATES = {
    "logistic": make_candidate(families.LogisticFamily()),
    "splines": make_candidate(families.RidgeFamily(), basis=Splines()),
    "splines with no continuous column": make_candidate(families.RidgeFamily(), ("colour",), Splines()),
    "components": make_candidate(families.SvmFamily((1,)), basis=PrincipalComponents()),
    "tree": make_candidate(families.TreeFamily((0.01,))),
    "forest": make_candidate(families.ForestFamily(5)),
    "boosting": make_candidate(families.BoostingFamily((2,), (5,), 0.1)),
    "nothing selected": make_candidate(families.LogisticFamily(), ()),
    "neighbours": make_candidate(families.NeighbourFamily()),
}
CANDIDATES["ensemble"] = make_ensemble_candidate(
    "ensemble", [CANDIDATES["forest"], CANDIDATES["splines with no continuous column"]]
)


def save_model(kind, run_directory, imputer=None, training_rows=0):
    """Save the model, and return the fitted grid's risks."""
    cohort, candidate = make_test_cohort(TABLE, VARIABLES), CANDIDATES[kind]
    sample = Sample.from_cohort(cohort)
    grid = CandidateGrid(cohort.schema, (candidate,), imputer or MedianImputer(), training_rows=training_rows)
    fitted = grid.fit(sample, 0)
    RiskModel.from_ensemble(candidate.label, fitted.make_ensemble(candidate), cohort, 0.4).save(run_directory)
    return fitted.predict(sample.X)[0]


def collect_list_lengths(stored):
    children = stored.values() if isinstance(stored, dict) else stored if isinstance(stored, list) else ()
    return ({len(stored)} if isinstance(stored, list) else set()).union(*map(collect_list_lengths, children))


@pytest.mark.parametrize("settings", [{}, {"imputer": NeighbourImputer()}, {"training_rows": 60}], ids=str)
@pytest.mark.parametrize("kind", CANDIDATES)
def test_a_loaded_model_predicts_exactly_as_it_was_fitted(kind, settings, tmp_path):
    expected = save_model(kind, tmp_path, **settings)
    model = load_model(tmp_path)
    assert_array_equal(model.predict(TABLE.drop(columns="y")), expected)
    assert model.cut_off == 0.4


@pytest.mark.parametrize("kind", CANDIDATES)
def test_a_saved_model_has_per_row_data_only_if_stores_rows(kind, tmp_path):
    save_model(kind, tmp_path)
    assert (len(TABLE) in collect_list_lengths(json.loads((tmp_path / MODEL_FILE).read_text()))) == CANDIDATES[
        kind
    ].stores_rows


def test_a_model_needs_only_its_own_columns_and_keeps_the_levels_it_learnt(tmp_path):
    expected, red = save_model("splines with no continuous column", tmp_path), TABLE["colour"] == "red"
    TABLE.loc[red, ["colour"]].to_csv(tmp_path / "new.csv", index=False)
    assert_array_equal(load_model(tmp_path).score(tmp_path / "new.csv")["risk"], expected[red])


def test_a_directory_with_no_model_is_rejected(tmp_path):
    with pytest.raises(InputError, match="not a run directory"):
        load_model(tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "cannot be read"),
        (b'{"label": "cut sh', "cannot be read"),
        (b"\xff\x00", "cannot be read"),
        (b"[]", "cannot be read"),
        (b'{"schema": {"variables": {"a": {"type": "nominal", "levels": [[1]]}}}}', "cannot be read"),
        (b'{"format": 2}', "later clinsift"),
    ],
)
def test_a_file_that_is_not_a_model_is_refused(content, message, tmp_path):
    (tmp_path / MODEL_FILE).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path)


STEPS = ("members", 0, "steps")
CORRUPTIONS = [
    ("logistic", ("members",), []),
    ("logistic", STEPS, []),
    ("logistic", ("members", 0, "variables", 0), "unknown"),
    ("logistic", ("columns", 0, "variable"), "unknown"),
    ("logistic", ("columns", 0, "levels"), ["red"]),
    ("logistic", ("formulas",), []),
    ("logistic", ("formulas", 0, "inputs", 0), "unknown"),
    ("logistic", ("formulas", 0, "centre"), [0]),
    ("logistic", ("formulas", 0, "weights", 0), None),
    ("logistic", (*STEPS, 0, "values"), [0]),
    ("logistic", (*STEPS, 0, "values", 0), None),
    ("logistic", (*STEPS, 1, "kind"), "unknown"),
    ("logistic", (*STEPS, 1, "coefficients"), [1, 2]),
    ("logistic", (*STEPS, 1, "coefficients"), {"a": 1}),
    ("logistic", (*STEPS, 1, "coefficients", 0), "text"),
    ("splines", (*STEPS, 1, "columns", 0), 99),
    ("splines", (*STEPS, 1, "knots", 0), [1, 1, 1, 1]),
    ("forest", (*STEPS, 1, "left", 0), 0),
    ("forest", (*STEPS, 1, "left", 0), 10**6),
    ("forest", (*STEPS, 1, "left", 0), 10**12),
    ("forest", (*STEPS, 1, "feature", 0), 99),
    ("forest", (*STEPS, 1, "roots"), []),
    ("forest", (*STEPS, 1, "roots"), [[0]]),
    ("forest", (*STEPS, 1, "roots", 0), -1),
    ("forest", (*STEPS, 1, "value"), 1),
    ("forest", (*STEPS, 1, "value", -1), None),
    ("neighbours", (*STEPS, 1, "neighbours"), 0),
    ("neighbours", (*STEPS, 1, "events"), [1]),
    ("neighbours", (*STEPS, 1, "rows"), []),
]


def save_corrupted_model(kind, key_path, value, run_directory):
    save_model(kind, run_directory)
    stored = json.loads((run_directory / MODEL_FILE).read_text())
    reduce(getitem, key_path[:-1], stored["pipeline"])[key_path[-1]] = value
    (run_directory / MODEL_FILE).write_text(json.dumps(stored))


@pytest.mark.parametrize(("kind", "key_path", "value"), CORRUPTIONS, ids=str)
def test_a_corrupted_model_is_rejected_by_file_name(kind, key_path, value, tmp_path):
    save_corrupted_model(kind, key_path, value, tmp_path)
    with pytest.raises(InputError, match=r"Invalid model file .*model\.json: |model\.json cannot be read"):
        load_model(tmp_path)


@pytest.mark.parametrize(
    ("kind", "key_path", "value", "message"),
    [
        ("logistic", ("members",), [], "members is empty"),
        ("logistic", ("columns", 0, "variable"), "unknown", r"columns\[0\] encodes 'unknown'"),
        ("logistic", ("formulas",), [], "whether 'excess' has a formula"),
        ("logistic", (*STEPS, 1, "coefficients"), [1, 2], r"members\[0\]\.steps\[1\] expects 2 columns, got 6"),
        ("forest", (*STEPS, 1, "value", -1), None, r"steps\[1\] has a missing or infinite value in `value`"),
        ("neighbours", (*STEPS, 1, "events"), [1], r"`events` of shape \(120,\), got \(1,\)"),
    ],
)
def test_the_error_locates_the_inconsistency(kind, key_path, value, message, tmp_path):
    save_corrupted_model(kind, key_path, value, tmp_path)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path)
