"""Published equations, loaded from YAML."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, logit

from builders import load_r_results
from clinsift.errors import InputError
from clinsift.models._saved.loading import load_any_model
from clinsift.resources import get_content_root

PATIENTS = pd.DataFrame(load_r_results("external_answers")["equation"]["people"])
EQUATION = """\
intercept: -3.1
coefficients:
  (age - 60) / 10: 0.3
  age^2: 0.0002
  ln(crp): 0.45
  age >= 65: 0.5
  sex: {female: reference, male: -0.4}
  age * sex[male]: 0.01
"""


@pytest.fixture
def load_equation(tmp_path):
    def load_text(text):
        (tmp_path / "model.yml").write_text(text, encoding="utf-8")
        return load_any_model(tmp_path / "model.yml")

    return load_text


def test_an_equation_gives_the_risks_that_r_does(load_equation):
    assert_allclose(
        load_equation(EQUATION).predict(PATIENTS), load_r_results("external_answers")["equation"]["risk"], 1e-10
    )


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("age²", PATIENTS["age"] ** 2),
        ("(age/100)^-2", (PATIENTS["age"] / 100) ** -2.0),
        ("58 ≤ age < 71", [0, 1, 0, 1]),
        ("max(age − 60, 0)^3", [0, 125, 1331, 0]),
        ("Log10(crp + 1) × age", np.log10(PATIENTS["crp"] + 1) * PATIENTS["age"]),
        ("1e2 / crp", 100 / PATIENTS["crp"]),
        ("heart rate - class", [1, 2, 3, 4]),
        ("-sqrt(blood.sugar)", [-2] * 4),
    ],
)
def test_terms_are_read_as_papers_print_them(term, expected, load_equation):
    patients = PATIENTS.assign(**{"Heart Rate": [2, 3, 4, 5], "class": 1, "blood.sugar": 4})
    risk = load_equation(f"intercept: 0\ncoefficients:\n  {term}: 0.001").predict(patients)
    assert_allclose(1000 * logit(risk), expected, atol=1e-8)


@pytest.mark.parametrize("ratio", ["1.52", "1·52", "1,52", "1.52 (1.10–2.03)", "1.52 [1.10, 2.03]", "+1.520"])
def test_an_odds_ratio_can_be_pasted_from_a_table(ratio, load_equation):
    model = load_equation(f"baseline_odds: 0.1\nodds_ratios:\n  sex:\n    female: 1.00 (ref)\n    male: {ratio}")
    assert_allclose(model.predict(PATIENTS), expit(np.log([0.152, 0.1, 0.152, 0.1])))


def test_tabs_and_no_break_spaces_are_spaces(load_equation):
    pasted = EQUATION.replace("\n  ", "\n\t").replace(": ", ":\u00a0")
    assert_allclose(load_equation(pasted).predict(PATIENTS), load_equation(EQUATION).predict(PATIENTS))


def test_the_manuals_example_gives_the_risk_that_is_worked_out_by_hand(load_equation):
    manual = (get_content_root() / "docs" / "scoring.md").read_text(encoding="utf-8")
    model = load_equation(manual.split("```yaml")[1].split("```")[0])
    patient = {"age": 70, "CRP (mg/l)": 999, "temperature": 38.5, "sex": 1, "smoking": "current"}
    log_odds = -3.1 + 0.3 + 0.45 * np.log(40) + 0.5 - 0.4 + 0.7 + np.log(1.84)
    assert_allclose(model.predict(pd.DataFrame([patient])), expit(log_odds))


def test_columns_and_codes_can_differ_from_the_papers(load_equation):
    coded = PATIENTS.assign(sex=[1, 2, 1, 2]).rename(columns={"crp": "CRP (mg/l)"})
    text = EQUATION + "variables:\n  sex: {levels: {1: male, 2: female}}\n  crp: {column: CRP (mg/l)}"
    assert_allclose(load_equation(text).predict(coded), load_equation(EQUATION).predict(PATIENTS))


def test_a_missing_value_gives_nan_unless_if_missing_is_set(load_equation):
    incomplete = PATIENTS.assign(age=[None, 65, 71, 58], crp=[3, 999, 45.5, 8], sex=["male", "female", None, "female"])
    fills = "variables:\n  crp: {missing: [999], if_missing: 120}\n  sex: {if_missing: male}"
    scores = load_equation(EQUATION + fills).score(incomplete)
    assert_allclose(scores["risk"], [np.nan, *load_equation(EQUATION).predict(PATIENTS)[1:]])
    assert scores["values_missing"].tolist() == [1, 1, 1, 0]


@pytest.mark.parametrize("term", ["age >= 65", "age^0", "max(age, 100)", "0 * age"])
def test_every_term_propagates_nan(term, load_equation):
    assert np.isnan(
        load_equation(f"intercept: 0\ncoefficients:\n  {term}: 1").predict(PATIENTS.assign(age=np.nan))
    ).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sex": ["male", "other", "male", "male"]}, r"'sex', row 2: 'other'"),
        ({"crp": [3, 1, 0, 2]}, r"Row 3: the term 'ln\(crp\)' is undefined where crp is 0"),
    ],
)
def test_a_value_that_the_equation_cannot_take_is_named(change, message, load_equation):
    with pytest.raises(InputError, match=message):
        load_equation(EQUATION).predict(PATIENTS.assign(**change))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("coefficients: {age: 1}", "intercept"),
        ("intercept: 1", "list the model's terms"),
        ("intercept: 1\ncoeficients: {age: 1}", "Did you mean 'coefficients'"),
        ("intercept: 1\ncoefficients: {age: high}", "'high' is not a number"),
        ("intercept: 1\ncoefficients:\n  age: 1,234", "'1,234' is not a number"),
        ("intercept: 1\ncoefficients:\n  age: 1e999", "finite"),
        ("intercept: 1\ncoefficients:\n  age: 1.2 (0.1) x 10^-3 (a)", "is not a number"),
        ("intercept: 1\ncoefficients:\n  age: 1\n  age: 2", "repeats the key"),
        ("intercept: 1\ncoefficients:\n  Intercept: 1\n  age: 2", "intercept is listed as a term"),
        ("intercept: 1\nodds_ratios: {age: -0.2}", "Is it a coefficient"),
        ("intercept: 1\ncoefficients: {sex: {male: 1}}", "its reference too"),
        ("intercept: 1\ncoefficients:\n  sex = male: 1", r"sex\[male\]"),
        ("intercept: 1\ncoefficients:\n  Age (years): 1", "`column`"),
        ("intercept: 1\ncoefficients:\n  __import__('os').getcwd(): 1", "cannot be read"),
        (f"intercept: 1\ncoefficients:\n  {'-' * 400}age: 1", "longer than the limit"),
        (EQUATION + "  age >= 65 * sex[male]: 1", "comparison in brackets"),
        ("- age\n- sex", "cannot be used"),
        (EQUATION + "  crp * sex: 1", "both as a number and by its levels"),
        (EQUATION + "  crp * sex[man]: 1", "'man' is not a level of 'sex'"),
        (EQUATION + "variables: {agee: {unit: years}}", "Did you mean 'age'"),
        (EQUATION + "variables: {sex: {if_missing: unknown}}", "must be one of its levels"),
        (EQUATION + "variables: {sex: {levels: [male, female, other]}}", "'other' of 'sex' needs a number"),
        (EQUATION + "cut_off: 20", "cut_off"),
    ],
)
def test_an_invalid_file_is_rejected_with_its_cause(text, message, load_equation):
    with pytest.raises(InputError, match=message):
        load_equation(text)
