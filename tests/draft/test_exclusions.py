"""Exclusion of ids, dates, free text, duplicates and outcome leakage."""

import numpy as np
import pandas as pd
import pytest

from drafts import ROW_COUNT, decode_with_draft, get_questions_by_column, make_draft, make_draft_input

ROW_INDICES = range(ROW_COUNT)
POSSIBLE_LEAKAGE_REASON = "May give the outcome away: its values alone all but tell the classes apart"


@pytest.mark.parametrize(
    ("name", "cells", "reason_prefix"),
    [
        ("Patient ID", [f"zq{n}" for n in ROW_INDICES], "Identifier"),
        ("v1", [f"zq-{n}" for n in ROW_INDICES], "Identifier"),
        ("v1", [7770000 + n for n in ROW_INDICES], "Identifier"),
        ("Hospital No", [77700 + 913 * n for n in range(150)], "Identifier"),
        ("Surname", ["Zqa", "Zqb", "Zqc"], "Personal"),
        ("Consultant", ["Zqa", "Zqb"], "Personal"),
        ("v1", ["Dr Zqa", "Dr Zqb"], "Personal"),
        ("v1", ["Mary Zqa", "John Zqb"], "Personal"),
        ("v1", ["a@zq.org", "b@zq.org"], "Personal"),
        ("postcode", [77701, 77702, 77703], "Personal"),
        ("Notes", ["zq rang", "zq left"], "Free text"),
        ("v1", ["none"] * 190 + [f"zq {c}" for c in "abcdefghij"], "Free text"),
        ("v1", [None] * 196 + ["zq"] * 4, "Almost empty"),
        ("v1", ["zq"], "Constant"),
        ("v1", ["03/04/1777", "5 May 1777"], "Date"),
        ("v1", pd.date_range("1777-01-01", periods=ROW_COUNT), "Date"),
        ("admission_date", [45000 + 7 * n for n in range(90)], "Date"),
    ],
)
def test_non_predictors_are_excluded_and_their_values_are_not_written(name, cells, reason_prefix):
    draft = make_draft(make_draft_input(**{name: cells}))
    assert list(draft.schema.variables) == ["strong"]
    assert draft.left_out[name].startswith(reason_prefix)
    assert "zq" not in draft.text.lower()
    assert "777" not in draft.text


def test_predictors_with_names_that_resemble_identifiers_are_kept():
    columns = {"lipid": list(range(40)), "id_consult": ["yes", "no"], "drug name": ["a", "b"], "doctor": [0, 1, 2]}
    table = make_draft_input(
        **columns,
        patient=["inpatient", "outpatient"],
        mother=list(range(58, 70)),
        mobile=[0, 1],
        rare=["a"] * 199 + ["b"],
    )
    assert make_draft(table).schema.unused == {}


@pytest.mark.parametrize(
    "cells",
    [
        ["Zqanjiru Kamau", "Tobias Zqvist", "Piet de Zqies"],
        ["ZQAMAU, Wanjiru", "O'Zqeill, Siobhán"],
        ["W. Zqamau", "Zqvist T"],
        ["self"] * 120 + ["ambulance"] * 78 + ["Zqanjiru Kamau"] * 2,
        pd.Categorical(np.resize(["Zqanjiru Kamau", "Tobias Zqvist"], ROW_COUNT)),
    ],
)
def test_unfamiliar_names_under_a_neutral_heading_are_asked_about_and_never_written(cells):
    table = make_draft_input(team=cells)
    assert get_questions_by_column(make_draft(table))["team"].suggested == "drop"
    assert "zq" not in make_draft(table).text.lower()
    assert list(make_draft(table, accept=True).schema.variables) == ["strong"]
    assert "team" in make_draft(table, ("team", "keep")).schema.variables


def test_ordinary_categories_raise_no_question_and_the_summary_lists_which_will_be_quoted():
    table = make_draft_input(
        a=["African American", "Non-Hispanic White"],
        b=["Arm A", "Usual Care"],
        site=["Dar Salaam", "Addis Ababa"],
        team=["Okafor", "Lindqvist"],
        pain=["Very Severe", "Mild"],
        smokes=["Yes", "No"],
        code=[1, 2, 3],
    )
    draft = make_draft(table)
    assert (draft.questions, draft.quoted) == ((), ("a", "b", "site", "team"))
    assert "categories of “a”, “b”, “site”, “team”." in draft.summary()


def test_a_duplicate_column_is_excluded_however_it_is_coded():
    table = make_draft_input(female=[0, 1], rare=["yes"] * 6 + ["no"] * 194)
    table = table.assign(sex=table["female"].map({0: "male", 1: "female"}), again=table["strong"], too=table["rare"])
    table["nearly"] = table["strong"].mask(table.index == 0)
    expected = {"sex": "Copy: it repeats “female” in every row", "again": "Copy: it repeats “strong” in every row"}
    assert make_draft(table).left_out == expected
    assert "sex" in make_draft(table, ("sex", "keep")).schema.variables
    assert "sex" in make_draft(table, ("female", "drop")).schema.variables


def test_a_repeated_id_puts_a_subjects_rows_in_one_unit():
    design = decode_with_draft(make_draft_input(subject=[f"s{n}" for n in range(50)])).design
    assert np.bincount(design.units).tolist() == [4] * 50


def test_repeated_names_and_blank_ids_are_asked_about():
    draft = make_draft(make_draft_input(name=[f"n{n}" for n in range(50)]))
    assert get_questions_by_column(draft)["name"].suggested == "id"
    table = make_draft_input(id=[*range(49), None])
    assert list(get_questions_by_column(make_draft(table, accept=True))) == ["id"]
    assert decode_with_draft(table, ("id", "omit")).exclusions[0].row_count == 4


def test_a_survey_design_is_found_and_body_weight_is_not():
    weights = [float(w) for w in np.geomspace(100, 9000, 50)]
    table = make_draft_input(_LLCPWT=weights, _STSTR=[1, 2], _PSU=list(range(40)), weight=list(range(50, 99)))
    schema = make_draft(table).schema
    assert dict(schema.design) == {"weight": "_LLCPWT", "stratum": "_STSTR", "cluster": "_PSU"}
    assert list(schema.variables) == ["strong", "weight"]
    assert not any(dict(make_draft(make_draft_input(weight=weights)).schema.design).values())
    assert make_draft(make_draft_input(w=weights), ("w", "weight")).schema.design.weight == "w"
    assert "WTMEC2YR" in get_questions_by_column(make_draft(make_draft_input(WTMEC2YR=weights, WTINT2YR=weights)))
    draft = make_draft(make_draft_input(survey_weight=[0, *weights]), accept=True)
    assert "zero, negative" in get_questions_by_column(draft)["survey_weight"].text


def test_columns_that_leak_the_outcome_are_excluded():
    table = make_draft_input()
    y, noise = table["y"], np.random.default_rng(0).random(ROW_COUNT)
    table = table.assign(copy=y.map({0: "a", 1: "b"}), titre=y + noise, hours=np.where(y, noise, np.nan))
    draft = make_draft(table)
    assert list(draft.schema.variables) == ["strong"]
    assert ["blank" in draft.left_out[name] for name in ("copy", "titre", "hours")] == [False, False, True]
    assert "titre" in make_draft(table, ("titre", "keep")).schema.variables


def test_partial_leakage_and_post_outcome_names_raise_questions():
    table = make_draft_input()
    y, noise = table["y"], np.random.default_rng(0).random(ROW_COUNT)
    is_affected = (y == 1) & (noise < 0.6)
    table = table.assign(hours=np.where(is_affected, noise, np.nan), switched=is_affected, futime=3 * noise - y)
    assert set(get_questions_by_column(make_draft(table))) == {"hours", "switched", "futime"}
    assert list(make_draft(table, accept=True).schema.variables) == ["strong"]


def test_a_strong_predictor_in_a_small_cohort_is_never_excluded_without_a_question():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        y = np.repeat([0, 1], [30, 10])
        assert make_draft(pd.DataFrame({"y": y, "marker": rng.normal(3.5 * y)})).left_out in (
            {},
            {"marker": POSSIBLE_LEAKAGE_REASON},
        )


def test_noise_raises_no_question_however_wide_the_table():
    rng = np.random.default_rng(0)
    cells = np.where(rng.random((60, 200)) < 0.3, np.nan, rng.integers(1, 4, (60, 200)))
    schema = make_draft(pd.DataFrame(cells).add_prefix("q").assign(y=rng.integers(0, 2, 60))).schema
    assert len(schema.variables) == 200
    assert not any(spec.gate_condition for spec in schema.variables.values())
