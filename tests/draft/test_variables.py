"""Types, levels and missing codes."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from clinsift.draft import DraftRequest, draft_from_file
from clinsift.errors import InputError
from drafts import ROW_COUNT, decode_with_draft, get_questions_by_column, make_draft, make_draft_input


def draft_variable(name, cells, *answers):
    return make_draft(make_draft_input(**{name: cells}), *answers).schema.variables[name]


@pytest.mark.parametrize(
    ("name", "cells", "expected_type"),
    [
        ("sex", [1, 2], "nominal"),
        ("race", [1, 2, 3], "nominal"),
        ("site", list(range(1, 16)), "nominal"),
        ("stage", [1, 2, 3, 4], "ordinal"),
        ("n_children", [0, 1, 2], "continuous"),
        ("dose", [10, 20, 40], "continuous"),
        ("pain", list(range(11)), "continuous"),
        ("ward", ["a", "b", "c"], "nominal"),
        ("emergency", [0] * 150 + [1] * 35 + [2] * 9 + [3] * 3 + [4] + [5] * 2, "continuous"),
        ("hospital", [0] * 150 + [1] * 35 + [2] * 9 + [3] * 3 + [4] + [5] * 2, "continuous"),
        ("hospital", [0, 1, 2, 3, 4], "nominal"),
        ("race", [0] * 150 + [1] * 35 + [2] * 9 + [3] * 4 + [4] * 2, "nominal"),
    ],
)
def test_the_type_is_inferred_from_the_name_and_values(name, cells, expected_type):
    assert draft_variable(name, cells).type == expected_type


@pytest.mark.parametrize(
    "levels",
    [
        ["None", "Mild", "Moderate", "Severe"],
        ["Strongly disagree", "Disagree", "Neutral", "Agree"],
        ["Poor", "Fair", "Good", "Very good"],
        ["<18", "18-39", "40 to 64", "65+"],
        ["Stage I", "Stage II", "Stage IV"],
        ["0", "1", "2", "3+"],
        ["<5", "5", ">5"],
    ],
)
def test_scales_are_put_in_order(levels):
    spec = draft_variable("x", levels)
    assert (spec.type, spec.level_labels) == ("ordinal", levels)


def test_spellings_of_one_answer_are_one_level():
    table = make_draft_input(sex=["M", "male", "Male", "F", "female"], smoker=["Y", "yes", "No", " no"])
    cohort = decode_with_draft(table)
    assert cohort.values["sex"].value_counts(sort=False).tolist() == [80, 120]
    assert cohort.values["smoker"].value_counts(sort=False).tolist() == [100, 100]


@pytest.mark.parametrize(
    ("cells", "codes"),
    [
        ([1, 2, 1, 2, 9], ["9"]),
        ([*range(1, 9)], []),
        ([*range(1, 9), 77, 99], ["77", "99"]),
        ([*range(18, 100)], []),
        ([*range(18, 91), 999], ["999"]),
        ([*range(50, 90), -99], ["-99"]),
        ([-2, -1, 0, 1, 2], []),
        ([3, 6, 7], []),
        ([1, 9], []),
        ([0] * 99 + [1] * 60 + [2] * 30 + [3] * 8 + [4, 4, 9], []),
        (["yes", "no", "Don't know", "refused"], ["Don't know", "refused"]),
        ([*range(30), "?", "not done"], ["?", "not done"]),
    ],
)
def test_missing_codes_are_detected_for_each_variable(cells, codes):
    assert list(draft_variable("x", cells).missing) == codes


def test_an_uncertain_code_is_asked_about_unless_it_is_common_in_the_file():
    scale = [1, 2, 3, 4, 5] * 4 + [9]
    assert get_questions_by_column(make_draft(make_draft_input(a=scale)))["a"].suggested == "missing"
    assert draft_variable("a", scale, ("a", "missing")).level_labels == list("12345")
    assert draft_variable("a", scale, ("a", "real")).level_labels == list("123459")
    table = make_draft_input(a=scale, b=scale, c=scale, employ=list(range(1, 10)))
    variables = make_draft(table).schema.variables
    assert (list(variables["a"].missing), variables["employ"].missing) == (["9"], {})


def test_88_may_mean_none():
    table = make_draft_input(days=[*range(1, 31), *[88] * 30, 77, 99])
    assert get_questions_by_column(make_draft(table))["days"].suggested == "zero"
    values = decode_with_draft(table, accept=True).values["days"]
    assert values.equals(table["days"].astype(float).replace({88: 0, 77: np.nan, 99: np.nan}))


def test_an_impossible_zero_is_asked_about():
    table = make_draft_input(bmi=[0, *range(18, 45)], drinks=[0, *range(18, 45)])
    assert list(get_questions_by_column(make_draft(table))) == ["bmi"]


def test_censored_values_and_units():
    cohort = decode_with_draft(make_draft_input(**{"CRP (mg/L)": ["<5", *range(6, 40)]}))
    spec = cohort.schema.variables["CRP (mg/L)"]
    assert (spec.label, spec.unit, cohort.values["CRP (mg/L)"].min()) == ("CRP", "mg/L", 5)


def test_text_among_numbers_is_asked_about_and_stays_out_of_the_schema():
    table = make_draft_input(k=[*np.linspace(3, 6, ROW_COUNT - 1), "ask Dr Zq"])
    assert "ask Dr Zq" in str(get_questions_by_column(make_draft(table))["k"])
    assert "Zq" not in make_draft(table).text + make_draft(table, accept=True).text
    assert decode_with_draft(table, accept=True).values["k"].isna().sum() == 1


def test_a_check_mark_and_blanks_are_two_levels():
    cohort = decode_with_draft(make_draft_input(fever=["x", None, None, None]))
    assert cohort.values["fever"].value_counts().tolist() == [150, 50]


def test_a_categorical_keeps_its_order():
    order = ["zebra", "NA", "apple"]
    spec = draft_variable("x", pd.Categorical(np.resize(order, ROW_COUNT), order, ordered=True))
    assert (spec.type, spec.level_labels) == ("ordinal", order)


def test_declared_labels_and_missing_codes_take_precedence(tmp_path):
    labels = {"q": {1: "zero", 2: "one", 3: "many", 4: "Don't know"}, "y": {0: "well", 1: "ill"}}
    pyreadstat.write_sav(
        make_draft_input(q=[1, 2, 3, 4, 5]).astype(float),
        tmp_path / "a.sav",
        column_labels={"q": "Pets"},
        variable_value_labels=labels,
        missing_ranges={"q": [5]},
        variable_measure={"q": "ordinal"},
    )
    schema = draft_from_file(tmp_path / "a.sav", DraftRequest("y", event="ill")).schema
    spec = schema.variables["q"]
    assert (spec.type, spec.label, spec.level_labels) == ("ordinal", "Pets", ["zero", "one", "many"])
    assert sorted(spec.missing) == ["4", "5"]
    assert schema.outcome.classes == {"well": ["0"], "ill": ["1"]}


def test_an_ambiguous_comma_is_asked_about_and_has_no_default():
    table = make_draft_input(count=[f"{n},{n + 200}" for n in range(1, 40)])
    assert get_questions_by_column(make_draft(table, accept=True))["count"].suggested is None
    assert decode_with_draft(table, ("count", "decimal-point")).values["count"].min() == 1201
    assert decode_with_draft(table, ("count", "decimal-comma")).values["count"].min() == 1.201


@pytest.mark.parametrize(
    ("answer", "message"),
    [(("strnog", "drop"), "mean 'strong'"), (("strong", "dorp"), "mean 'drop'"), (("strong", "zero"), "not apply")],
)
def test_an_invalid_or_unused_answer_is_rejected(answer, message):
    with pytest.raises(InputError, match=message):
        make_draft(make_draft_input(), answer)


def test_a_pattern_may_be_followed_by_its_exceptions():
    draft = make_draft(make_draft_input(q1=[1, 2], q2=[1, 2], q3=[1, 2]), ("q*", "drop"), ("Q2", "keep"))
    assert list(draft.schema.variables) == ["strong", "q2"]


def test_a_column_with_the_other_decimal_mark_is_not_classified_as_text():
    points = [f"{n}.5" for n in range(ROW_COUNT)]
    table = make_draft_input(a=points, b=points, c=[text.replace(".", ",") for text in points])
    assert "decimal mark “,”" in get_questions_by_column(make_draft(table, accept=True))["c"].text


def test_an_infinite_number_is_asked_about_as_the_text_inf_is():
    table = make_draft_input(ratio=np.append(np.random.default_rng(0).normal(size=ROW_COUNT - 1), np.inf))
    assert "text among the numbers" in get_questions_by_column(make_draft(table))["ratio"].text
    assert decode_with_draft(table, accept=True).values["ratio"].isna().sum() == 1
