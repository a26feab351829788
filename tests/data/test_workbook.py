import zipfile
from datetime import date

import numpy as np
import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from clinsift.data import limits
from clinsift.data.cohort import read_cohort
from clinsift.data.io.reading import read_table
from clinsift.data.metadata import get_file_metadata
from clinsift.data.schema import Schema
from clinsift.errors import InputError

SCHEMA = Schema.model_validate(
    {
        "format": 1,
        "outcome": {"column": "culture", "classes": {"clear": "neg", "infected": "pos"}},
        "variables": {"dose": {"type": "continuous", "censored": True}, "ward": {"type": "nominal"}},
    }
)
HEADER, *ROWS = TABLE = [["ward", "dose", "culture"], ["a", 1.234, "neg"], ["a", 5, "pos"], ["b", None, "pos"]]
CODEBOOK = [["name", "meaning"], ["ward", "Where"], ["dose", "How much"], ["culture", "What grew"]]


def write_workbook(directory, change=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(directory / "ward.xlsx")
    return directory / "ward.xlsx"


def make_merger(*ranges):
    return lambda book: [book["data"].merge_cells(cells) for cells in ranges]


LAYOUTS = {
    "clean": {"data": TABLE},
    "merged title": {"data": [["Ward audit"], [], *TABLE], "change": make_merger("A1:C1")},
    "away from the corner": {"data": [[], [], *([None, None, *row] for row in TABLE)]},
    "empty rows and columns": {"data": [part for row in TABLE for part in ([row[0], None, *row[1:]], [])]},
    "merged down": {"data": TABLE, "change": make_merger("A2:A3")},
    "header in two rows": {
        "data": [["ward", "Laboratory"], [None, "dose", "culture"], *ROWS],
        "change": make_merger("A1:A2", "B1:C1"),
    },
    "numbers as text": {"data": [HEADER, ROWS[0], ["a", " 5,0", "pos"], ["b", "#N/A", "pos"]]},
    "a limit": {"data": [HEADER, ROWS[0], ["a", "<5", "pos"], ROWS[2]]},
    "units": {"data": [HEADER, [None, "mg"], *ROWS]},
    "total and note": {"data": [*TABLE, ["Total", 6.234], [], ["Exported on Monday"]]},
    "cover, codebook and empty sheet": {"cover": [["Ward audit"]], "codes": CODEBOOK, "data": TABLE, "spare": []},
    "hidden copy": {
        "data": TABLE,
        "old": TABLE[:2],
        "change": lambda book: setattr(book["old"], "sheet_state", "hidden"),
    },
    "formatted far away": {
        "data": TABLE,
        "change": lambda book: setattr(book["data"]["XFD99999"], "font", Font(b=True)),
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_workbook_reads_the_same_in_every_layout(tmp_path, layout):
    path = write_workbook(tmp_path, **LAYOUTS[layout])
    cohort = read_cohort(path, SCHEMA)
    np.testing.assert_array_equal(cohort.values["dose"], [1.234, 5, np.nan])
    assert (cohort.values["ward"].tolist(), cohort.outcome.tolist()) == (["a", "a", "b"], [0, 1, 1])
    assert cohort.rows_read == 3 + {"units": 1, "total and note": 2}.get(layout, 0)
    for table in read_table(path, ["culture"]), read_table(path, sheet="data"):
        assert (list(table), len(table), get_file_metadata(table).sheet) == (HEADER, 3, "data")


def test_two_candidate_sheets_require_a_sheet_name(tmp_path):
    path = write_workbook(tmp_path, raw=TABLE, clean=TABLE[:3], codes=CODEBOOK)
    with pytest.raises(InputError, match=r"2 sheets that could hold the data: 'raw' \(4 rows\), 'clean'.*--sheet"):
        read_cohort(path, SCHEMA)
    assert len(read_cohort(path, SCHEMA.model_copy(update={"sheet": "Clean"}))) == 2
    with pytest.raises(InputError, match=r"no sheet called 'claen'\. Did you mean 'clean'"):
        read_table(path, sheet="claen")


def test_booleans_and_dates_are_text_and_rows_keep_their_numbers(tmp_path):
    table = read_table(
        write_workbook(tmp_path, data=[[], ["ill", "day"], [True, date(2020, 1, 2)], [], [1, date(2020, 3, 4)]])
    )
    assert table.to_dict() == {"ill": {3: "TRUE", 5: 1}, "day": {3: "2020-01-02", 5: "2020-03-04"}}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "is empty"),
        ([HEADER], "no rows"),
        ([*TABLE, ["a", "#DIV/0!", "neg"]], "'dose', row 5: '#DIV/0!' is not a number"),
        ([*TABLE, ["#REF!", 1, "neg"]], "'ward', row 5: '#REF!' is a spreadsheet error"),
        ([*TABLE, ["a", date(2020, 5, 1), "neg"]], "'2020-05-01' is not a number"),
        ([*TABLE, ["a", "1.200", "neg"]], "decimal point or a thousands separator"),
        ([*TABLE, ["a", "=B2*2", "neg"]], "B5 .* formula with no stored result"),
        ([[*row, row[1]] for row in TABLE], "more than one column called 'dose'"),
    ],
)
def test_an_invalid_sheet_is_rejected_with_its_cause(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        read_cohort(write_workbook(tmp_path, data=rows), SCHEMA)


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded(tmp_path):
    with pytest.raises(InputError, match="reaches row 4,000 and column 16,384"):
        read_table(write_workbook(tmp_path, lambda book: book["data"].cell(4000, 16384, "x"), data=TABLE))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_table(write_workbook(tmp_path, data=TABLE))


def test_an_opendocument_sheet(tmp_path):
    def format_cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        typed = "" if value is None else f'office:value-type="float" office:value="{value}"'
        return f"<table:table-cell {typed}/>"

    rows = "".join(
        f"<table:table-row>{''.join(map(format_cell, row))}</table:table-row>" for row in [["Audit"], *TABLE]
    )
    with zipfile.ZipFile(tmp_path / "ward.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<office:body><table:table table:name="data">{rows}</table:table></office:body>'
        )
    np.testing.assert_array_equal(read_cohort(tmp_path / "ward.ods", SCHEMA).values["dose"], [1.234, 5, np.nan])
