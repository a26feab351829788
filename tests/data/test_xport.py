"""SAS XPORT files, against two other readers and one other writer."""

import zipfile

import numpy as np
import pandas as pd
import polars
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from polars_readstat import write_xpt

from clinsift.data.compact import downcast_to_codes, factorize_column
from clinsift.data.io import xport
from clinsift.data.io.reading import read_table
from clinsift.data.metadata import get_column_metadata
from clinsift.errors import InputError

CODES = st.one_of(st.none(), st.integers(0, 400).map(float))
NUMBERS = st.one_of(CODES, st.floats(-1e12, 1e12).filter(lambda value: abs(value) > 1e-30))


def write_xport(directory, columns, name="table.xpt", **options):
    frame = polars.DataFrame(columns, strict=False).with_columns(polars.col(polars.Null).cast(polars.Float64))
    write_xpt(frame, directory / name, version=5, table_name="T", **options)
    return directory / name


@given(st.lists(st.tuples(CODES, NUMBERS), min_size=1, max_size=30), st.booleans())
def test_numbers_round_trip_exactly_across_blocks(tmp_path_factory, rows, compact):
    codes, numbers = map(list, zip(*rows, strict=True))
    path = write_xport(tmp_path_factory.mktemp("xpt"), {"A": codes, "SKIP": [1.0] * len(rows), "B": numbers})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(xport, "_BLOCK_BYTES", 100)
        table = read_table(path, ["a", "b"], compact=compact)
    assert list(table) == ["A", "B"]
    assert_array_equal(table.to_numpy(dtype=float, na_value=np.nan), np.array(rows, dtype=float))
    assert (table["A"].dtype.itemsize <= 2) == compact


def test_short_numbers_special_missing_values_and_old_encodings(tmp_path):
    columns = {"SHORT": [0.0, 88.0, None, 2.5], "NOTE": ["cafX", "", "plain", "cafX"]}
    path = write_xport(tmp_path, columns, storage_widths={"SHORT": 3})
    path.write_bytes(path.read_bytes().replace(b"cafX", b"caf\xe9").replace(b".\0\0plain", b"R\0\0plain"))
    table = read_table(path, columns)
    assert table["SHORT"].tolist() == [0, 88, ".R", 2.5]
    assert list(get_column_metadata(table)["SHORT"].missing) == [".R"]
    assert table["NOTE"].fillna("?").tolist() == ["café", "?", "plain", "café"]


def test_it_agrees_with_pandas_apart_from_pandas_zeros(tmp_path):
    rng = np.random.default_rng(0)
    path = write_xport(tmp_path, {f"V{index}": rng.normal(size=50).round(index) for index in range(12)})
    expected = pd.read_sas(path, format="xport")
    assert_array_equal(read_table(path, expected.columns), expected.mask(expected.abs() < 1e-70, 0))


@pytest.mark.parametrize(("end_offset", "cause"), [(-80, "part of the way through row 40"), (960, "list of columns")])
def test_truncation_at_a_record_boundary_is_detected(tmp_path, end_offset, cause):
    path = write_xport(tmp_path, {f"V{index}": np.arange(40.0) for index in range(13)})
    with zipfile.ZipFile(tmp_path / "cut.zip", "w") as archive:
        archive.writestr("CUT.XPT ", path.read_bytes()[:end_offset])
    with pytest.raises(InputError, match=f"cut short.*{cause}"):
        read_table(tmp_path / "cut.zip", ["V0"])


@pytest.mark.parametrize("writer", ["pyreadstat", "polars", "long format"])
def test_version_8_has_long_names_and_labels(tmp_path, writer):
    columns, label = {"a_name_of_some_length": [1.5, 0.0], "b": ["é", ""]}, "A label that runs on " * 4 + "and ends"
    if writer == "polars":
        write_xpt(polars.DataFrame(columns), tmp_path / "a.xpt", version=8, variable_labels={"b": label})
    else:
        formats = {"b": "$A_LONG_FORMAT10."} if writer == "long format" else None
        pyreadstat.write_xport(
            pd.DataFrame(columns), tmp_path / "a.xpt", column_labels={"b": label}, variable_format=formats
        )
    table = read_table(tmp_path / "a.xpt")
    assert (table.fillna({"b": ""}).to_dict("list"), get_column_metadata(table)["b"].label) == (columns, label)


def test_a_second_table_is_not_read_as_rows(tmp_path):
    path = write_xport(tmp_path, {"A": np.arange(10.0)})
    path.write_bytes(path.read_bytes() + path.read_bytes()[240:])
    with pytest.raises(InputError, match="more than one table"):
        read_table(path, ["A"])


@given(st.lists(st.one_of(st.none(), st.integers(-3, 300)), min_size=1, max_size=40))
def test_distinct_values_rebuild_their_column(values):
    for column in pd.Series(values, dtype="Int16"), pd.Series(downcast_to_codes(np.array(values, dtype=float))):
        indices, distinct = factorize_column(column)
        assert distinct.is_unique
        assert_array_equal(distinct.to_numpy(dtype=float, na_value=np.nan)[indices], np.array(values, dtype=float))
