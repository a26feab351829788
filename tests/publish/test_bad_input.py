"""Each bad input gets one message and exit status 2 from `clinsift run`, and an earlier report is untouched."""

import io
from pathlib import Path

import pandas as pd
import pytest

from builders import make_patient_table
from clinsift.cli import main
from clinsift.output_directory import replace_directory

pytestmark = pytest.mark.slow

TABLE = make_patient_table(200)[["strong", "weak", "y", "colour"]].assign(survey_weight=range(1, 1000, 5))
SCHEMA = """\
format: 1
outcome: {column: y, classes: {well: [0], ill: [1]}}
design: {weight: survey_weight}
variables: {strong: {type: continuous}, colour: {type: nominal}}
"""
SCHEMA_FLAGS = {"drafted": ["--outcome", "y"], "with a schema": ["--schema", "ward.yml"]}


def to_csv_bytes(table):
    return table.to_csv(index=False).encode()


def make_workbook_bytes():
    TABLE.to_excel(stream := io.BytesIO(), index=False)
    return stream.getvalue()


def make_weighted_csv(first_weight):
    return to_csv_bytes(TABLE.assign(survey_weight=[first_weight, *TABLE["survey_weight"][1:]]))


BAD_FILES = {
    "empty": ("csv", lambda: b"", "is empty"),
    "empty workbook": ("xlsx", lambda: b"", "is empty"),
    "header only": ("csv", lambda: to_csv_bytes(TABLE[:0]), "no rows"),
    "truncated": ("csv", lambda: to_csv_bytes(TABLE).rsplit(b",", 2)[0], "cut short"),
    "truncated workbook": ("xlsx", lambda: make_workbook_bytes()[:6000], "cut short"),
    "duplicate names": ("csv", lambda: to_csv_bytes(TABLE.rename(columns={"weak": "strong"})), "more than one column"),
    "no outcome column": ("csv", lambda: to_csv_bytes(TABLE.drop(columns="y")), "'y'"),
    "no events": ("csv", lambda: to_csv_bytes(TABLE.assign(y=0)), "one class only"),
    "all events": ("csv", lambda: to_csv_bytes(TABLE.assign(y=1)), "one class only"),
    "too few events": (
        "csv",
        lambda: to_csv_bytes(pd.concat([TABLE[TABLE["y"] == 0], TABLE[TABLE["y"] == 1][:3]])),
        "Too few events",
    ),
    "zero weight": ("csv", lambda: make_weighted_csv(0), "row 2"),
    "negative weight": ("csv", lambda: make_weighted_csv(-2), "row 2"),
}
CASES = [
    *(
        pytest.param(extension, make_contents, SCHEMA, flags, expected_message, id=f"{description}, {schema_source}")
        for description, (extension, make_contents, expected_message) in BAD_FILES.items()
        for schema_source, flags in SCHEMA_FLAGS.items()
    ),
    *(
        pytest.param(
            "csv",
            lambda: to_csv_bytes(TABLE),
            SCHEMA,
            [*flags, "-p", "sead", "1"],
            "'seed'?",
            id=f"parameter, {schema_source}",
        )
        for schema_source, flags in SCHEMA_FLAGS.items()
    ),
    pytest.param("csv", lambda: to_csv_bytes(TABLE), SCHEMA, [], "--outcome COLUMN", id="no schema"),
    pytest.param(
        "csv",
        lambda: to_csv_bytes(TABLE),
        SCHEMA + "titel: x",
        SCHEMA_FLAGS["with a schema"],
        "'title'?",
        id="schema key",
    ),
]


def snapshot_directory(directory):
    return {path: path.is_file() and path.read_bytes() for path in directory.rglob("*")}


@pytest.mark.parametrize("study", ["bacteraemia", "groc", "alzheimer", "depression"])
@pytest.mark.parametrize(("extension", "make_contents", "schema", "flags", "expected_message"), CASES)
def test_bad_input(study, extension, make_contents, schema, flags, expected_message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path(f"ward.{extension}").write_bytes(make_contents())
    Path("ward.yml").write_text(schema, encoding="utf-8")
    with replace_directory(Path("report")) as staging_directory:
        (staging_directory / "index.html").write_text("An earlier report", encoding="utf-8")
    before = snapshot_directory(tmp_path)

    assert main(["run", study, "--data", f"ward.{extension}", *flags, "--out", "report"]) == 2
    message = capsys.readouterr().err
    assert message.count("clinsift: ") == 1
    assert expected_message in message
    assert snapshot_directory(tmp_path) == before


def test_a_large_file_is_read_and_refused_by_the_notebook_alone(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr("clinsift.studies.bacteraemia.load")
    large_csv = to_csv_bytes(pd.concat([TABLE.assign(y=0)] * 300))
    flags, expected_message = SCHEMA_FLAGS["with a schema"], "one class only"
    test_bad_input(
        "bacteraemia", "csv", lambda: large_csv, SCHEMA, flags, expected_message, tmp_path, monkeypatch, capsys
    )
