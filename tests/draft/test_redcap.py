"""REDCap exports with their data dictionary."""

import numpy as np
import pandas as pd
import pytest

from clinsift.data.cohort import read_cohort
from clinsift.data.design import assign_folds
from clinsift.draft import DraftRequest, draft_from_file
from clinsift.errors import InputError
from drafts import ROW_COUNT, get_questions_by_column, make_draft_input

HEADINGS = [
    "Variable / Field Name",
    "Form Name",
    "Field Type",
    "Field Label",
    "Choices, Calculations, OR Slider Labels",
    "Text Validation Type OR Show Slider Number",
    "Identifier?",
    "Branching Logic (Show field only if...)",
]


def make_dictionary(logic="[pain] = '1'"):
    rows = [
        ["key", "visit", "text", "Key", "", "", "", ""],
        ["town", "visit", "text", "Town", "", "", "y", ""],
        ["age", "visit", "text", "Age (years)", "", "integer", "", ""],
        ["pain", "visit", "yesno", "<b>Any</b> pain?", "", "", "", ""],
        ["mood", "visit", "radio", "Mood", "1, Poor | 2, Fair|3, Good | 4, Don't know", "", "", ""],
        ["site", "visit", "checkbox", "Where", "1, Head, or neck | -9, Other", "", "", logic],
        ["decades", "visit", "calc", "Decades", "[age] / 10", "", "", ""],
        ["y", "visit", "yesno", "Admitted", "", "", "", ""],
        ["bed", "visit", "checkbox", "Bed", "1, Cot", "", "", "[y] = 1"],
    ]
    return pd.DataFrame(rows, columns=HEADINGS)


def make_export(shown=lambda table: table["pain"] == 1):
    table = make_draft_input(town=["Zqa", "Zqb"], age=list(range(20, 70)), pain=[0, 1], mood=[1, 2, 3, 4])
    table = table.drop(columns="strong").infer_objects()
    checked = np.random.default_rng(0).random((3, ROW_COUNT)) < [[0.5], [0.3], [0.1]]
    boxes = {
        "site___1": shown(table) & checked[0],
        "site____9": shown(table) & checked[1],
        "bed___1": table["y"] & checked[2],
    }
    boxes = {name: column.astype(int) for name, column in boxes.items()}
    return table.assign(**boxes, key=np.arange(ROW_COUNT) // 2, decades=table["age"] / 10, visit_complete=2)


@pytest.fixture
def draft_export(tmp_path):
    def write_and_draft(table, fields, *answers, **options):
        table.to_csv(tmp_path / "data.csv", index=False)
        fields.to_csv(tmp_path / "fields.csv", index=False, encoding="utf-8-sig")
        request = DraftRequest("y", dictionary=tmp_path / "fields.csv", answers=answers, **options)
        return draft_from_file(tmp_path / "data.csv", request)

    return write_and_draft


@pytest.fixture
def decode_export(draft_export, tmp_path):
    return lambda *arguments: read_cohort(tmp_path / "data.csv", draft_export(*arguments).schema)


def test_fields_are_described_or_excluded(draft_export):
    draft = draft_export(make_export(), make_dictionary())
    variables = draft.schema.variables
    assert list(variables) == ["age", "pain", "mood", "site___1", "site____9", "decades"]
    assert (variables["age"].unit, variables["pain"].label) == ("years", "Any pain?")
    assert (variables["mood"].type, variables["mood"].missing) == ("ordinal", {"4": "don't know"})
    assert "flagged" in draft.left_out["town"]
    assert "branching logic depends on the outcome" in draft.left_out["bed___1"]
    assert "Zq" not in draft.text


@pytest.mark.parametrize(
    ("logic", "shown"),
    [
        ("[pain] = '1'", "pain == 1"),
        ('[pain]<>"0"', "pain != 0"),
        ("[pain] = 1 AND 40 <= [age] and [age] < 60", "pain == 1 and 40 <= age < 60"),
        ("[mood] = '1' or [mood] > 2", "mood == 1 or mood > 2"),
        ("[pain] = '1' or [age] > 60", "pain == 1 or age > 60"),
        ("([pain] = '1' and [mood] != '2') or [age] > 60", "(pain == 1 and mood != 2) or age > 60"),
        ("[pain] <> 1 or [mood] <> 1", "pain != 1 or mood != 1"),
    ],
)
def test_a_checkbox_that_was_never_shown_is_not_asked(decode_export, logic, shown):
    table = make_export(lambda table: table.eval(shown))
    expected = table["site___1"].map({0: "Unchecked", 1: "Checked"}).where(table.eval(shown), "not asked")
    assert decode_export(table, make_dictionary(logic)).values["site___1"].tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("logic", "cause"),
    [
        ("datediff([a], 'today', 'y') > 1", "calls a function"),
        ("[baseline_arm_1][pain] = 1", "another event"),
        ("[age] + 1 > 3", "arithmetic"),
        ("[age] > [decades]", "one field with a value"),
        ("[gone] = 1", "not in the export"),
        ("[town] = 'Zqa'", "identifier"),
        ("[site(1)] = 1", "depends on it"),
        ("(" * 500, "too intricate"),
    ],
)
def test_logic_that_cannot_be_expressed_is_named(draft_export, logic, cause):
    draft = draft_export(make_export(), make_dictionary(logic))
    assert cause in get_questions_by_column(draft)["site___1"].text
    assert "Zq" not in draft.text


def test_values_that_the_logic_hides_are_not_discarded_without_a_question(draft_export, decode_export):
    table = make_export()
    table.loc[row := table.index[table["pain"] == 0][0], "site___1"] = 1
    assert list(get_questions_by_column(draft_export(table, make_dictionary()))) == ["site___1"]
    for answer, expected in ("gated", "not asked"), ("ungated", "Checked"):
        assert decode_export(table, make_dictionary(), ("site___1", answer)).values["site___1"][row] == expected


def test_a_label_export_gives_the_same_cohort(decode_export):
    raw, boxes = make_export(), {0: "Unchecked", 1: "Checked"}
    labels = {"pain": {0: "No", 1: "Yes"}, "mood": {1: "Poor", 2: "Fair", 3: "Good", 4: "Don't know"}}
    labels |= {"y": labels["pain"], "site___1": boxes, "site____9": boxes, "bed___1": boxes}
    headings = dict(make_dictionary()[[HEADINGS[0], "Field Label"]].to_numpy()) | {
        "pain": "Any pain?",
        "site___1": "Where (choice=Head, or neck)",
        "site____9": "Where (choice=Other)",
        "bed___1": "Bed (choice=Cot)",
        "visit_complete": "Complete?",
    }
    labelled = raw.assign(**{name: raw[name].map(labels[name]) for name in labels}).rename(columns=headings)
    labelled.insert(1, "Complete?", "Complete", allow_duplicates=True)
    first, second = decode_export(raw, make_dictionary()), decode_export(labelled, make_dictionary())
    pd.testing.assert_frame_equal(second.values.set_axis(first.values.columns, axis=1), first.values)
    assert (first.outcome == second.outcome).all()


def test_a_subjects_rows_share_a_fold_and_their_baseline(decode_export):
    visits = make_export().assign(redcap_repeat_instrument="visit", redcap_repeat_instance=np.arange(ROW_COUNT) % 2 + 1)
    baseline = visits[["key", "age"]].drop_duplicates("key")
    table = pd.concat([baseline, visits.drop(columns="age")]).sort_values("key", kind="stable")
    cohort = decode_export(table, make_dictionary())
    assert cohort.values["age"].tolist() == baseline["age"].repeat(2).tolist()
    assert (len(cohort), cohort.rows_read) == (ROW_COUNT, len(table))
    folds = assign_folds(cohort.outcome, cohort.design.units, 5, np.random.default_rng(0))
    assert (folds[::2] == folds[1::2]).all()


def test_the_inputs_of_a_calculated_outcome_are_excluded(draft_export):
    fields = make_dictionary()
    fields.iloc[7, [2, 4]] = ["calc", "if([decades] > 6, 1, 0)"]
    left_out = draft_export(make_export(), fields).left_out
    assert all("outcome is calculated from it" in left_out[name] for name in ("age", "decades"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (make_dictionary().drop(columns="Identifier?"), "no column 'Identifier"),
        (make_dictionary().assign(**{HEADINGS[0]: list("abcdefghi"), "Field Label": ""}), "this project's dictionary"),
        (make_dictionary().replace("1, Cot", "Cot"), "choices of 'bed'"),
    ],
)
def test_an_invalid_dictionary_is_rejected(draft_export, fields, message):
    with pytest.raises(InputError, match=message):
        draft_export(make_export(), fields)


def test_a_field_whose_logic_names_another_branched_field_keeps_both_conditions(decode_export):
    fields = make_dictionary("([pain] = '1' or [age] > 60) and ([late] = '1' or [age] < 30)")
    fields.loc[len(fields)] = ["late", "visit", "yesno", "Late", "", "", "", "[pain] = '0' or [age] > 40"]

    def add_late(table):
        return table.assign(late=(table["age"] // 3 % 2).where(table.eval("pain == 0 or age > 40")))

    shown = "(pain == 1 or age > 60) and (late == 1 or age < 30)"
    table = add_late(make_export(lambda table: add_late(table).eval(shown)))
    values = decode_export(table, fields).values
    assert (values["late"] == "not asked").tolist() == table["late"].isna().tolist()
    assert (values["site___1"] != "not asked").tolist() == table.eval(shown).tolist()
