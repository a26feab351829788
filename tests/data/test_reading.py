import gzip
import io
import unicodedata
import zipfile

import numpy as np
import pandas as pd
import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars_readstat import write_xpt

from clinsift.data import limits
from clinsift.data.cells import ColumnCells
from clinsift.data.cohort import read_cohort
from clinsift.data.io.reading import read_table
from clinsift.data.metadata import get_column_metadata
from clinsift.data.names import normalize_name
from clinsift.data.schema import Schema
from clinsift.errors import InputError

SCHEMA = Schema.model_validate(
    {
        "format": 1,
        "outcome": {"column": "culture", "classes": {"clear": ["neg"], "infected": ["pos"]}},
        "variables": {
            "dose_µg": {"type": "continuous"},
            "ward": {"type": "nominal", "levels": ["Génie", "None", "NA"]},
        },
    }
)
CLEAN = "dose_µg,ward,culture\n1.5,Génie,neg\n,None,pos\n1200.25,NA,pos\n"
QUALTRICS = 'What dose?,"Which ward,\nif any?",culture\n' + ",".join(['"{""ImportId"":""QID1""}"'] * 3) + "\n"
FILE_VARIANTS = {
    "clean": CLEAN.encode(),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old mac line ends": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "title rows": f"Ward audit, culture results\n\n{CLEAN}".encode(),
    "empty rows": CLEAN.replace("neg\n", "neg\n\n,,\n  \n").encode(),
    "empty column": CLEAN.replace("\n", ",\n").encode(),
    "upper case": CLEAN.upper().encode(),
    "stray spaces": CLEAN.replace(",", " , ").encode(),
    "N/A": CLEAN.replace("\n,None", "\nN/A,None").encode(),
    "stated separator": f"sep=;\n{CLEAN.replace(',', ';')}".encode("utf-8-sig"),
    "remarks above": f"Site:,North\nExported on Monday,,\n{CLEAN}".encode(),
    "separator after each row but the header": CLEAN.replace("g\n", "g,\n").replace("s\n", "s,\n").encode(),
    "separator after the header alone": CLEAN.replace("culture", "culture,").encode(),
    "row names from R": "".join(f'"{index or ""}",{row}\n' for index, row in enumerate(CLEAN.splitlines())).encode(),
    "accents as macOS stores them": unicodedata.normalize("NFD", CLEAN).encode(),
    "invisible characters": CLEAN.replace("1.5", "\u200b1.5\u00a0").replace("ward", "ward\u200e").encode(),
    "qualtrics": CLEAN.replace("culture\n", "culture\n" + QUALTRICS).encode(),
    "groups of columns above": f"Drug,Place,\n{CLEAN}".encode(),
    "thousands": CLEAN.replace("1200.25", '"1,200.25"').encode(),
}


def read_content(tmp_path, content, schema=SCHEMA, name="ward.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_cohort(tmp_path / name, schema)


@pytest.mark.parametrize("variant", FILE_VARIANTS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, variant):
    cohort = read_content(tmp_path, FILE_VARIANTS[variant])
    np.testing.assert_array_equal(cohort.values["dose_µg"], [1.5, np.nan, 1200.25])
    assert cohort.values["ward"].tolist() == ["Génie", "None", "NA"]
    assert cohort.outcome.tolist() == [0, 1, 1]
    assert cohort.rows_read == 3


@pytest.mark.parametrize("variant", FILE_VARIANTS)
@pytest.mark.parametrize("expected", [[], ["culture"]])
def test_the_table_is_found_without_a_schema(tmp_path, variant, expected):
    (tmp_path / "ward.csv").write_bytes(FILE_VARIANTS[variant])
    table = read_table(tmp_path / "ward.csv", expected)
    assert [normalize_name(name) for name in table if name != "column 1"] == [
        normalize_name("dose_µg"),
        "ward",
        "culture",
    ]
    assert len(table) == 3


def test_qualtrics_questions_become_labels_and_rows_keep_their_numbers(tmp_path):
    (tmp_path / "ward.csv").write_bytes(FILE_VARIANTS["qualtrics"])
    table = read_table(tmp_path / "ward.csv")
    assert (get_column_metadata(table)["ward"].label, table.index.tolist()) == ("Which ward, if any?", [4, 5, 6])
    (tmp_path / "ward.csv").write_text("StartDate,Q1\nStart Date,How old are you?\n2020-01-01,30\n")
    assert read_table(tmp_path / "ward.csv")["Q1"].tolist() == ["30"]


@pytest.mark.parametrize(
    ("content", "reason", "row_count"),
    [
        (CLEAN + "Total,,2\n", "A note or total below the table", 1),
        (CLEAN + "\nSource: the ward, 2020\n* Doses are rounded,,\n", "A note or total below the table", 2),
        (CLEAN.replace("neg\n", "neg\ndose_µg,ward,culture\n"), "A repeat of the header", 1),
        (CLEAN.replace("culture\n", "culture\nµg,,\n"), "A row of units below the header", 1),
    ],
)
def test_rows_that_are_not_data_are_counted(tmp_path, content, reason, row_count):
    cohort = read_content(tmp_path, content)
    pd.testing.assert_frame_equal(cohort.values, read_content(tmp_path, CLEAN).values)
    assert [(exclusion.reason, exclusion.row_count) for exclusion in cohort.exclusions] == [(reason, row_count)]


@pytest.mark.parametrize(
    "content",
    [
        "name,age,sex\nAnn Lee,30,f\nBo Ek,40,m\nCy Orr,,\n",
        "operation,age,sex\nTotal,30,f\nPartial,40,m\nTotal,50,f\n",
        "age,crp,note\nrefused,refused,a\n30,1,b\n40,2,c\n",
        "dose\n1,5\n2,5\n3\n",
    ],
)
def test_a_row_that_could_be_a_patient_is_kept(tmp_path, content):
    (tmp_path / "ward.csv").write_text(content)
    assert len(read_table(tmp_path / "ward.csv", content.partition("\n")[0].split(",")[:1])) == 3


def test_empty_rows_can_be_kept_but_empty_lines_are_not_rows(tmp_path):
    (tmp_path / "ward.csv").write_text("a,b\n1,2\n,\n\n3,4\n,\n\n")
    assert read_table(tmp_path / "ward.csv", keep_empty_rows=True).index.tolist() == [2, 3, 5, 6]


@pytest.mark.parametrize("code", ["9.999", "9999,000", "9 999,0"])
def test_a_missing_code_matches_in_any_number_format(tmp_path, code):
    schema = SCHEMA.update_variables(["dose_µg"], missing={"9999": "lost"})
    cohort = read_content(tmp_path, f"dose_µg;ward;culture\n1,5;NA;neg\n{code};NA;pos\n", schema)
    assert cohort.reasons["dose_µg"][1] == "lost"


def test_parquet_reads_as_csv_does(tmp_path):
    table = pd.DataFrame({"dose_µg": [1.5, None, 1200.25], "ward": ["Génie", "None", "NA"]})
    table = table.assign(culture=pd.Categorical(["neg", "pos", "pos"]))
    from_parquet = read_content(tmp_path, table.to_parquet(), name="ward.parquet")
    pd.testing.assert_frame_equal(from_parquet.values, read_content(tmp_path, CLEAN).values)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("dose_µg,ward,culture\n", "no rows"),
        (CLEAN.replace("None,pos", 'None,"pos'), "Row 3, cell 3: a quotation mark before 'pos' is left open"),
        ("name,dose_µg,ward,culture\nAnn Lee,1,NA,neg\nBo Ek,2", "row 3 has 2 cells"),
        (CLEAN.replace("1.5", "1,5"), "row 2 has 4 cells"),
        (CLEAN.replace("g\n", "g,\n").replace("s\n", "s,\n") + "1,NA,neg,\n" * 99 + "1,5,NA,neg\n", "row 104 has 4"),
        (CLEAN.encode("utf-16-le"), "is not text"),
        ("a,b\n1,2\n", "None of the schema's columns"),
        (CLEAN + "3.5,None", "row 5 has 2 cells"),
        (CLEAN.replace("culture", "cultures"), "lack: 'culture'. Did you mean 'cultures'"),
        ("dose_µg,ward,ward,culture\n1,NA,NA,neg\n", "more than one column called 'ward'"),
        ("Title\n" + CLEAN.replace("neg\n", "neg\n\n").replace("1200.25", "high"), "row 6: 'high' is not a number"),
        (CLEAN.replace("None", "Nine"), "row 3: 'Nine' is not one of its codes"),
        (CLEAN.replace("1200.25", "inf"), "'inf' is not a number"),
        (CLEAN.replace("1200.25", '"1200,25"'), "mix decimal points"),
        ("dose_µg;ward;culture\n1,200;NA;neg\n", "decimal comma or a thousands separator"),
        ("dose_µg;ward;culture\n1.200;NA;neg\n950;NA;pos\n", "decimal point or a thousands separator"),
    ],
)
def test_an_invalid_file_is_rejected_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_content(tmp_path, content)


@pytest.mark.parametrize(("mark", "value"), [(",", 1.2), (".", 1200)])
def test_the_schema_resolves_an_ambiguous_number(tmp_path, mark, value):
    cohort = read_content(tmp_path, "dose_µg;ward;culture\n1,200;NA;neg\n", SCHEMA.model_copy(update={"decimal": mark}))
    assert cohort.values["dose_µg"].tolist() == [value]


@pytest.mark.parametrize(
    ("name", "cause"), [("ward.rds", "reads CSV, TSV"), ("ward.xlsx", "as a workbook"), ("ward.parquet", "as Parquet")]
)
def test_other_formats_are_named(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_content(tmp_path, CLEAN, name=name)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="past the limit of 2 rows"):
        read_content(tmp_path, CLEAN)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=10), st.sampled_from(".,"))
def test_any_number_round_trips_with_either_decimal_mark(numbers, mark):
    cells = ColumnCells("x", pd.Series([repr(number).replace(".", mark) for number in numbers], dtype="str"))
    assert cells.parse_numbers(mark).tolist() == numbers


def make_zip(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ward.csv.gz", gzip.compress(CLEAN.encode())),
        ("ward.zip", make_zip(**{"WARD.CSV ": CLEAN, "__MACOSX/._WARD.CSV": "x"})),
    ],
    ids=["gzip", "zip"],
)
def test_an_archive_reads_as_the_plain_file(tmp_path, name, content):
    pd.testing.assert_frame_equal(
        read_content(tmp_path, content, name=name).values, read_content(tmp_path, CLEAN).values
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("ward.csv.gz", gzip.compress(CLEAN.encode())[:-12], "cannot be unpacked"),
        ("ward.zip", make_zip(a=CLEAN, b=CLEAN), "holds 2 files"),
        ("ward.csv.gz", gzip.compress(CLEAN.encode() * 100), "unpacks to more than"),
        ("ward.xpt", b" " * 100, "cut short"),
    ],
    ids=["truncated", "two tables", "too large", "transport"],
)
def test_a_bad_archive_is_refused(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(limits, "MAX_CSV_BYTES", 1000)
    with pytest.raises(InputError, match=cause):
        read_content(tmp_path, content, name=name)


def test_the_schema_can_name_the_columns_of_a_file_with_no_header(tmp_path):
    names, _, body = CLEAN.partition("\n")
    schema = SCHEMA.model_copy(update={"header": names.split(",")})
    pd.testing.assert_frame_equal(
        read_content(tmp_path, body, schema).values, read_content(tmp_path, CLEAN, schema).values
    )


def test_tables_are_joined_on_the_id_and_xport_zeros_are_zero(tmp_path):
    (tmp_path / "people.csv").write_text("ID,ward,culture\n3,NA,pos\n1,NA,neg\n2,NA,neg\n")
    write_xpt(polars.DataFrame({"id": [1.0, 3.0, 9.0], "dose": [0.0, 2.5, 7.0]}), tmp_path / "doses.xpt")
    variables = {"dose": SCHEMA.variables["dose_µg"]}
    schema = SCHEMA.model_copy(update={"id": "ID", "tables": ["people.csv", "doses.xpt"], "variables": variables})
    np.testing.assert_array_equal(read_cohort(tmp_path, schema).values["dose"], [2.5, 0, np.nan])
    write_xpt(polars.DataFrame({"id": [1.0, 1.0], "dose": [0.0, 2.5]}), tmp_path / "doses.xpt")
    with pytest.raises(InputError, match="appears more than once"):
        read_cohort(tmp_path, schema)


@pytest.mark.parametrize(
    ("row", "message"), [('1,"open\n', "Row 302, cell 2: a quotation mark"), ("1,2,3\n", "row 302 has 3 cells")]
)
def test_an_error_is_located_in_a_file_of_many_blocks(tmp_path, row, message):
    rows = f"1,{'x' * 5000}\n" * 300
    (path := tmp_path / "long.csv").write_text(f"a,b\n{rows}{row}{rows * 2}")
    with pytest.raises(InputError, match=message):
        read_table(path)
