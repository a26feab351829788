"""`clinsift predict`, and scoring from Python."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import clinsift
from builders import make_patient_table, make_schema, make_test_cohort
from clinsift.cli import main
from clinsift.errors import InputError
from clinsift.models._saved.case_mix import CaseMix
from clinsift.models._saved.loading import load_any_model
from saved_models import make_saved_model

FORMAT_1 = Path(__file__).parent / "format_1_run"
TABLE = make_patient_table()


@pytest.fixture
def predict(capsys):
    def run(*arguments):
        status = main(["predict", *map(str, arguments)])
        out, errors = capsys.readouterr()
        return (pd.read_csv(io.StringIO(out)) if status == 0 else status), errors

    return run


def test_a_format_1_run_reproduces_its_stored_risks(predict):
    scores, _ = predict(FORMAT_1, FORMAT_1 / "patients.csv")
    pd.testing.assert_frame_equal(scores.drop(columns="model"), pd.read_csv(FORMAT_1 / "risks.csv"), rtol=1e-9)
    assert set(scores["model"]) == {"fitted on simulated data"}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "csv.gz", "xlsx", "parquet", "dta"])
def test_every_format_gives_the_same_risks_in_the_inputs_order(suffix, predict, tmp_path):
    model, path = make_saved_model(tmp_path, TABLE), tmp_path / f"new.{suffix}"
    order = np.random.default_rng(0).permutation(len(TABLE))
    new = TABLE.iloc[order][["colour", "strong"]]
    if suffix == "dta":
        new.to_stata(path, write_index=False)
    else:
        write = {"xlsx": new.to_excel, "parquet": new.to_parquet}.get(suffix, new.to_csv)
        write(path, index=False, **({"sep": "\t"} if suffix == "tsv" else {}))
    assert_allclose(predict(tmp_path, path)[0]["risk"], model.predict(TABLE)[order], 1e-8)


def test_risks_from_a_model_of_the_end_classes_say_whom_they_hold_for(predict, tmp_path):
    binary_outcome = make_saved_model(tmp_path, TABLE).schema.outcome
    TABLE.to_csv(tmp_path / "new.csv", index=False)
    assert "among" not in predict(tmp_path, tmp_path / "new.csv")[0]
    first, last = binary_outcome.classes.items()
    outcome = binary_outcome.model_copy(update={"classes": dict([first, ("middle", ["7"]), last])})
    schema = make_schema(TABLE).model_copy(update={"outcome": outcome})
    (tmp_path / "schema.yml").write_text(schema.to_yaml(), encoding="utf-8")
    scores, errors = predict(tmp_path, tmp_path / "new.csv")
    assert set(scores["among"]) == set(clinsift.predict(tmp_path, TABLE)["among"]) == {f"{first[0]} or {last[0]}"}
    assert "without the middle classes" in errors


def test_python_takes_the_commands_options(tmp_path):
    expected = make_saved_model(tmp_path, TABLE, ("strong",)).predict(pd.DataFrame({"strong": [1.234]}))
    schema = make_schema(TABLE, {"strong": {"aliases": ["marker"]}})
    scores = clinsift.predict(tmp_path, pd.DataFrame({"marker": ["1,234"]}), schema=schema, decimal=",")
    assert_allclose(scores["risk"], expected)


def test_a_sheet_can_be_chosen(predict, tmp_path):
    model = make_saved_model(tmp_path, TABLE)
    with pd.ExcelWriter(tmp_path / "wards.xlsx") as book:
        TABLE[:5].to_excel(book, sheet_name="North", index=False)
        TABLE[5:9].to_excel(book, sheet_name="South", index=False)
    scores, _ = predict(tmp_path, tmp_path / "wards.xlsx", "--sheet", "South")
    assert_allclose(scores["risk"], model.predict(TABLE[5:9]), 1e-8)


@pytest.mark.parametrize(
    ("names", "text"),
    [(("strong", "colour"), "strong,colour\n1,red\n,\n2,red\n,\n"), (("strong",), 'strong\n1\n""\n2\n""\n')],
)
def test_a_patient_with_nothing_recorded_keeps_their_line(names, text, predict, tmp_path):
    make_saved_model(tmp_path, TABLE, names)
    (tmp_path / "new.csv").write_text(text)
    scores, errors = predict(tmp_path, tmp_path / "new.csv")
    assert scores["row"].tolist() == [2, 3, 4, 5]
    assert scores["values_missing"].tolist() == [0, len(names)] * 2
    assert "2 of 4 rows lack a value" in errors


@pytest.mark.parametrize("variables", [{}, {"colour": {"levels": ["blue", "green", "red", "purple"]}}], ids=len)
@pytest.mark.parametrize("undeclared", ["refused", "implausible"])
def test_an_unseen_level_is_rejected_by_name(variables, undeclared, predict, tmp_path):
    make_saved_model(tmp_path, TABLE, variables=variables, undeclared_codes=undeclared)
    (tmp_path / "new.csv").write_text("strong,colour\n1,red\n2,purple\n")
    status, errors = predict(tmp_path, tmp_path / "new.csv")
    assert status == 2
    assert "'colour', row 3: 'purple'" in errors


def test_not_asked_is_missing_if_development_never_had_it(tmp_path):
    model = make_saved_model(tmp_path, TABLE.assign(seen=1), variables={"colour": {"asked_if": {"seen": [1]}}})
    scores = model.score(pd.DataFrame({"strong": 0, "seen": [0, 1, 1], "colour": [None, None, "blue"]}))
    assert scores["risk"][1] == scores["risk"][2] != scores["risk"][3]
    assert scores["values_missing"].tolist() == [1, 1, 0]
    with pytest.raises(InputError, match=r"lack: 'seen' \(it decides who is asked colour\)"):
        model.score(TABLE)


def test_a_detected_decimal_mark_overrides_the_stored_one(predict, tmp_path):
    expected = make_saved_model(tmp_path, TABLE, ("strong",), decimal=",").predict(
        pd.DataFrame({"strong": [1.234, 0.5]})
    )
    (tmp_path / "new.csv").write_text("id,strong\na,1.234\nb,0.5\n")
    assert_allclose(predict(tmp_path, tmp_path / "new.csv")[0]["risk"], expected, 1e-8)


def test_another_schema_supplies_names_and_codes_but_cannot_bring_new_levels_or_units(tmp_path):
    model = make_saved_model(tmp_path, TABLE, variables={"strong": {"unit": "mg/l"}})
    coded = TABLE.assign(colour=TABLE["colour"].map({"red": 1, "green": 2, "blue": 3}))
    colour = {"type": "nominal", "aliases": ["hue"], "levels": {1: "Red", 2: "green", 3: "blue"}}
    scores = model.adapt_to_schema(make_schema(coded, {"colour": colour})).predict(
        coded.rename(columns={"colour": "hue"})
    )
    assert_allclose(scores, model.predict(TABLE))
    with pytest.raises(InputError, match="'crimson', which the model has never seen"):
        model.adapt_to_schema(make_schema(coded, {"colour": colour | {"levels": {1: "crimson", 2: "green"}}}))
    with pytest.raises(InputError, match="in g/l, but the model needs mg/l"):
        model.adapt_to_schema(make_schema(TABLE, {"strong": {"unit": "g/l"}}))


def test_the_saved_case_mix_discloses_no_small_count(tmp_path):
    def get_saved_summaries(rare):
        table = TABLE.assign(colour=["red"] * rare + ["blue"] * (len(TABLE) - rare))
        table = table.assign(strong=table["strong"].mask(table.index < rare), weak=1.0 * (table.index < rare))
        summaries = make_saved_model(tmp_path, table, ("strong", "weak", "colour")).development.variables
        return summaries["colour"], summaries["weak"], summaries["strong"].missing

    assert get_saved_summaries(1) == get_saved_summaries(4) != get_saved_summaries(30)


def test_a_wide_cohorts_checksum_ignores_order_and_notices_one_value():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 120))).add_prefix("x").assign(y=[0, 1] * 10)
    changed = wide.assign(x7=wide["x7"].mask(wide.index == 3, 0))
    names = list(wide.columns[:-1])
    digests = [CaseMix.from_cohort(make_test_cohort(table), names).digest for table in (wide, wide[::-1], changed)]
    assert digests[0] == digests[1] != digests[2]


def test_swapped_model_and_data_paths_are_rejected(tmp_path):
    with pytest.raises(InputError, match="is not a model"):
        load_any_model(FORMAT_1 / "patients.csv")
    with pytest.raises(InputError, match="does not exist"):
        load_any_model(tmp_path / "absent")
