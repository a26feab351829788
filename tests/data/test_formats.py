"""Formats that store types, labels and missing codes."""

import gzip
import os
import shutil
import subprocess
import zipfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from pandas.testing import assert_frame_equal

from builders import make_schema
from clinsift.data import limits
from clinsift.data.cells import ColumnCells
from clinsift.data.cohort import make_cohort, read_cohort
from clinsift.data.io.reading import convert_dataframe, read_table
from clinsift.data.metadata import ColumnMetadata, get_column_metadata
from clinsift.data.schema import Schema
from clinsift.data.sources import get_data_directory
from clinsift.errors import InputError

RNG = np.random.default_rng(0)
WARD = pd.DataFrame(
    {
        "dose": np.r_[0, np.nan, RNG.normal(size=198).round(3)],
        "ward": RNG.choice(["Génie", "None", "north"], 200),
        "y": np.arange(200.0) % 2,
    }
)
WRITERS = {
    "csv": lambda table, path: table.to_csv(path, index=False),
    "tsv": lambda table, path: table.to_csv(path, index=False, sep="\t"),
    "xlsx": lambda table, path: table.to_excel(path, index=False),
    "parquet": lambda table, path: table.to_parquet(path),
    "sav": pyreadstat.write_sav,
    "packed.sav": lambda table, path: pyreadstat.write_sav(table, path, row_compress=True),
    "zsav": lambda table, path: pyreadstat.write_sav(table, path, compress=True),
    "dta": pyreadstat.write_dta,
    "old.dta": lambda table, path: table.to_stata(path, write_index=False, version=114),
    "xpt": lambda table, path: pyreadstat.write_xport(table, path, file_format_version=5),
    "v8.xpt": pyreadstat.write_xport,
}
BINARY = [suffix for suffix in WRITERS if suffix not in ("csv", "tsv")]


def write_table(directory, suffix, table=WARD):
    WRITERS[suffix](table, directory / f"ward.{suffix}")
    return directory / f"ward.{suffix}"


def get_texts(table, name):
    cells = ColumnCells(name, table[name])
    return cells.texts.iloc[cells.distinct_indices].tolist()


def make_bare_schema(outcome=None, **variables):
    outcome = outcome or {"column": "y", "classes": {"well": 0, "ill": 1}}
    return Schema.model_validate({"format": 1, "outcome": outcome, "variables": variables})


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_cohort_plain_zipped_or_gzipped(tmp_path, suffix):
    plain, expected = write_table(tmp_path, suffix), make_cohort(WARD, make_schema(WARD))
    (gzipped := tmp_path / f"{plain.name}.gz").write_bytes(gzip.compress(plain.read_bytes()))
    with zipfile.ZipFile(zipped := tmp_path / "ward.zip", "w") as archive:
        archive.write(plain, plain.name)
    for path in plain, gzipped, zipped:
        cohort = read_cohort(path, make_schema(WARD))
        assert_frame_equal(cohort.values, expected.values, check_exact=True)
        assert cohort.outcome.tolist() == expected.outcome.tolist()
    assert "dose" in read_table(plain, ["dose", "absent"])
    assert list(read_table(plain)) == list(read_table(plain, ["y"])) == list(WARD)


@pytest.mark.parametrize("proportion", [1, 0.5])
def test_an_archive_is_extracted_to_a_temporary_file_which_is_removed(tmp_path, monkeypatch, proportion):
    content = write_table(tmp_path, "sav").read_bytes()
    (tmp_path / "ward.sav.gz").write_bytes(gzip.compress(content[: int(proportion * len(content))]))
    (temporary_directory := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary_directory))
    os.utime(temporary_directory, (0, 0))
    if proportion == 1:
        assert len(read_table(tmp_path / "ward.sav.gz")) == len(WARD)
    else:
        with pytest.raises(InputError, match="cut short"):
            read_table(tmp_path / "ward.sav.gz")
    assert temporary_directory.stat().st_mtime > 0
    assert not list(temporary_directory.iterdir())


@pytest.mark.parametrize("suffix", BINARY)
@pytest.mark.parametrize("proportion", [0, 0.02, 0.3, 0.61, 0.95])
def test_an_empty_or_truncated_file_gets_one_message(tmp_path, capfd, suffix, proportion):
    path = write_table(tmp_path, suffix)
    path.write_bytes(path.read_bytes()[: int(proportion * path.stat().st_size)])
    with pytest.raises(InputError, match="cut short" if proportion else "is empty"):
        read_table(path)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize(("limit", "value"), [("MAX_ROWS", 150), ("MAX_COLUMNS", 2)])
def test_every_format_enforces_the_size_limits(tmp_path, monkeypatch, suffix, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match="past the limit"):
        read_table(write_table(tmp_path, suffix))


@pytest.mark.parametrize("suffix", WRITERS)
def test_dates_are_read_as_dates(tmp_path, suffix):
    table = read_table(write_table(tmp_path, suffix, WARD.assign(seen=pd.Timestamp("2021-03-04 05:06:07"))))
    assert get_texts(table, "seen")[0] == "2021-03-04 05:06:07"


def test_one_survey_in_three_formats_reads_to_equal_tables():
    paths = sorted((get_data_directory().parent / "test-files" / "formats").glob("DPQ_I.*"))
    if len(paths) != 3:
        pytest.skip("NHANES's DPQ_I is not here as CSV, SPSS and XPT")
    csv, sav, xpt = tables = [read_table(path) for path in paths]
    numbers = [
        pd.DataFrame({name: ColumnCells(name, table[name]).parse_numbers(".") for name in table}) for table in tables
    ]
    assert numbers[0].shape == (5735, 11)
    assert_frame_equal(numbers[0], numbers[1], check_exact=True)
    assert_frame_equal(numbers[0], numbers[2], check_exact=True)
    assert (
        get_column_metadata(sav)["DPQ020"].label
        == get_column_metadata(xpt)["DPQ020"].label
        == "Feeling down, depressed, or hopeless"
    )
    assert not get_column_metadata(csv)


@pytest.mark.parametrize(
    ("package", "file", "sheet"),
    [("haven", "examples/iris.sas7bdat", None), ("readxl", "extdata/datasets.xls", "mtcars")],
)
def test_formats_that_python_cannot_write_read_as_in_r(tmp_path, package, file, sheet):
    read = "haven::read_sas(f)" if sheet is None else f"readxl::read_excel(f, '{sheet}')"
    script = f"f <- system.file('{file}', package='{package}'); write.csv({read}, 'r.csv', row.names=FALSE); cat(f)"
    process = shutil.which("Rscript") and subprocess.run(["Rscript", "-e", script], cwd=tmp_path, capture_output=True)
    if not process or process.returncode:
        pytest.skip(f"R's {package} is not installed")
    path = Path(process.stdout.decode())
    table = read_table(path, sheet=sheet)
    assert_frame_equal(table.reset_index(drop=True), pd.read_csv(tmp_path / "r.csv"), check_dtype=False)
    (truncated := tmp_path / path.name).write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(InputError, match="cut short"):
        read_table(truncated, sheet=sheet)


@pytest.fixture
def spss(tmp_path):
    pyreadstat.write_sav(
        pd.DataFrame(
            {
                "pain": [10, 2, 1, 9, 98, None],
                "age": [30, -1, 40.5, 50, 60, 70],
                "site": ["b", "a", "zz", "a", "", "b"],
                "y": [1, 2, 1, 2, 1, 9],
            }
        ),
        tmp_path / "ward.sav",
        column_labels={"pain": "Douleur à la marche"},
        variable_value_labels={
            "pain": {1: "none", 2: "mild", 10: "bad", 9: "don't know"},
            "site": {"a": "north"},
            "y": {1: "negative", 2: "positive"},
        },
        missing_ranges={"pain": [9, {"lo": 90, "hi": 99}], "age": [{"lo": -9, "hi": -1}], "site": ["zz"], "y": [9]},
        variable_measure={"pain": "ordinal"},
    )
    return tmp_path / "ward.sav"


def test_spss_level_order_and_user_missing_codes_are_kept(spss):
    table = read_table(spss)
    assert get_texts(table, "pain") == ["10", "2", "1", "9", "98", ""]
    assert get_column_metadata(table)["pain"] == ColumnMetadata(
        "Douleur à la marche",
        {"1": "none", "2": "mild", "10": "bad"},
        {"9": "don't know", "98": "missing code 98"},
        is_ordered=True,
    )
    assert list(get_column_metadata(table)["pain"].levels.values()) == ["none", "mild", "bad"]


def test_a_bare_schema_takes_its_labels_levels_and_missing_codes_from_the_file(spss):
    outcome = {"column": "y", "classes": {"well": "negative", "ill": "Positive"}}
    schema = make_bare_schema(outcome, pain={"type": "nominal"}, age={"type": "continuous"}, site={"type": "nominal"})
    cohort = read_cohort(spss, schema)
    assert (cohort.outcome.tolist(), cohort.rows_read) == ([0, 1, 0, 1, 0], 6)
    assert list(cohort.values["pain"].cat.categories) == ["none", "mild", "bad"]
    assert cohort.reasons["pain"].tolist()[3:] == ["don't know", "missing code 98"]
    assert cohort.values["age"].isna().tolist() == [False, True, False, False, False]
    assert cohort.values["site"].tolist()[:2] == ["b", "north"]
    assert cohort.schema.get_label("pain") == "Douleur à la marche"
    # The schema that a run saves reads the bare codes in the same way.
    codes = pd.DataFrame({name: get_texts(read_table(spss), name) for name in schema.variables}).assign(y="negative")
    assert_frame_equal(make_cohort(codes[:5], cohort.schema).values, cohort.values)


def test_the_schema_overrides_the_files_missing_codes(spss):
    levels = ["none", "mild", "bad", "don't know"]
    schema = make_bare_schema(
        {"column": "y", "classes": {"well": 1, "ill": 2}},
        pain={"type": "ordinal", "levels": levels, "label": "Pain"},
        age={"type": "continuous", "recode": {-1: 0}},
    )
    cohort = read_cohort(spss, schema)
    assert cohort.values["pain"].tolist()[:4] == ["bad", "mild", "none", "don't know"]
    assert (cohort.values["age"][1], cohort.schema.get_label("pain")) == (0, "Pain")


def test_statas_extended_missing_values_keep_their_reasons(tmp_path):
    table = pd.DataFrame({"dose": pd.Series([1200, "a", 2, "b", None], dtype=object), "y": [0, 1, 0, 1, 0]})
    pyreadstat.write_dta(
        table,
        tmp_path / "ward.dta",
        variable_value_labels={"dose": {"a": "refused"}},
        missing_user_values={"dose": ["a", "b"]},
    )
    cohort = read_cohort(tmp_path / "ward.dta", make_bare_schema(dose={"type": "continuous"}))
    np.testing.assert_array_equal(cohort.values["dose"], [1200, np.nan, 2, np.nan, np.nan])
    assert cohort.reasons["dose"].dropna().tolist() == ["refused", "missing code .b", "blank"]
    (tmp_path / "ward.dta").write_bytes((tmp_path / "ward.dta").read_bytes()[:-40])
    with pytest.raises(InputError, match="cut short"):
        read_table(tmp_path / "ward.dta")


@pytest.mark.parametrize("suffix", ["parquet", "old.dta"])
def test_single_precision_gives_the_number_that_was_typed(tmp_path, suffix):
    assert read_table(write_table(tmp_path, suffix, pd.DataFrame({"heat": np.float32([37.4])})))["heat"].tolist() == [
        37.4
    ]


@pytest.mark.parametrize("through_parquet", [False, True])
def test_a_categorical_keeps_its_order(tmp_path, through_parquet):
    frame = pd.DataFrame({"pain": pd.Categorical(["bad", None, "none"], ["none", "mild", "bad"], True), "y": [0, 1, 1]})
    table = read_table(write_table(tmp_path, "parquet", frame)) if through_parquet else convert_dataframe(frame)
    assert (list(get_column_metadata(table)["pain"].levels), get_column_metadata(table)["pain"].is_ordered) == (
        ["none", "mild", "bad"],
        True,
    )
    cohort = make_cohort(table, make_bare_schema(pain={"type": "nominal"}))
    assert list(cohort.values["pain"].cat.categories) == ["none", "bad"]
    assert "bad" not in cohort.schema.to_yaml()


def test_a_dataframe_of_any_dtypes_is_converted_without_mutation():
    frame = pd.DataFrame(
        {
            "flag": pd.array([True, None], dtype="boolean"),
            "mixed": [1.0, "<5"],
            "money": [Decimal("1.50"), None],
            "day": [date(2020, 1, 2), None],
            "list": [[1], []],
            "long": [2**60 + 1, None],
            7: pd.array([1, None], dtype="Int64"),
            "arrow": pd.array([0.1, None], dtype="float64[pyarrow]"),
        },
        pd.Index(["a", "a"], name="id"),
    ).assign(long=np.array([2**60 + 1, None], dtype=object))
    before = frame.copy()
    table = convert_dataframe(frame)
    assert {name: get_texts(table, name) for name in table} == {
        "id": ["a", "a"],
        "flag": ["TRUE", ""],
        "mixed": ["1", "<5"],
        "money": ["1.5", ""],
        "day": ["2020-01-02", ""],
        "list": ["[1]", "[]"],
        "long": [str(2**60 + 1), ""],
        "7": ["1", ""],
        "arrow": ["0.1", ""],
    }
    assert table.index.tolist() == [1, 2]
    assert_frame_equal(frame, before)
    assert not frame.attrs


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (WARD[:0], "no rows"),
        (WARD.to_numpy(), "must be a pandas DataFrame"),
        (pd.concat({"a": WARD}, axis="columns"), "more than one level"),
        (WARD[["dose", "dose", "ward", "y"]], "more than one column called 'dose'"),
    ],
)
def test_a_dataframe_gets_the_checks_of_a_file(frame, cause):
    with pytest.raises(InputError, match=cause):
        make_cohort(convert_dataframe(frame), make_schema(WARD))


def test_a_cdc_archive_with_a_padded_name_and_windows_labels(tmp_path):
    pyreadstat.write_xport(WARD, tmp_path / "a.xpt", file_format_version=5, column_labels={"dose": "DON_T KNOW"})
    with zipfile.ZipFile(tmp_path / "LLCP2020XPT.zip", "w") as archive:
        archive.writestr("LLCP2020.XPT ", (tmp_path / "a.xpt").read_bytes().replace(b"DON_T", b"DON\x92T"))
    table = read_table(tmp_path / "LLCP2020XPT.zip")
    assert (get_column_metadata(table)["dose"].label, table["dose"].iloc[0]) == ("DON\u2019T KNOW", 0)
