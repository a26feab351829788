import csv
import io

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from builders import make_test_cohort
from clinsift.describe.table_one import compute_table_one
from clinsift.models.encoding import Sample
from clinsift.report import tables
from clinsift.report.blocks import Table, Text

SPECIAL_TEXTS = ["<script>alert(1)</script>", "{include} x", "costs $1 and $5", "a|b", "=cmd()", "@sum", "-2+3"]


@pytest.mark.parametrize("text", SPECIAL_TEXTS)
def test_text_stays_text_in_a_page(text):
    table = Table("t", pd.DataFrame({text: [text]}), text, collapsed_label=text)
    for block, occurrences in (Text(text), 1), (table, 4):
        page = BeautifulSoup(block._repr_html_(), "html.parser")
        assert list(page.stripped_strings) == [text] * occurrences
        assert "mathjax_ignore" in page.div["class"]


def test_a_csv_holds_no_formula_and_keeps_its_numbers():
    table = Table("t", pd.DataFrame({"=name": SPECIAL_TEXTS, "value": -1.5}), "")
    rows = list(csv.reader(io.StringIO(table.to_csv())))
    assert not any(row[0].startswith(("=", "@", "-", "+")) for row in rows)
    assert {row[1] for row in rows[1:]} == {"-1.5"}


def test_a_table_from_rows_right_aligns_only_the_columns_with_a_formatter():
    table = Table.from_rows("t", [("a", 0.5)], {"Name": None, "Rate": "{:.0%}".format}, "")
    assert '<tr><td>a</td><td class="number">50%</td></tr>' in table.to_html()


def tabulate_ward(ward, is_public):
    cohort = make_test_cohort(pd.DataFrame({"ward": ward, "y": np.repeat([0, 1], len(ward) // 2)}))
    object.__setattr__(cohort.origin, "is_public", is_public)
    summaries = compute_table_one(cohort, Sample.from_cohort(cohort), ["ward"])
    frame = tables.tabulate_characteristics(cohort, summaries).frame
    return {row[1]: row[2:5] for row in frame.itertuples(index=False)}


WARD = ["a"] * 12 + ["b"] * 6 + [None] * 2 + ["a"] * 20


def test_table_one_shows_missing_values_and_absent_levels():
    rows = tabulate_ward(WARD, is_public=True)
    assert rows["b"][:2] == ("6 (30%)", "0 (0%)")
    assert rows["missing"][:2] == ("2 (10%)", "0 (0%)")


def test_a_small_private_count_cannot_be_recovered_from_table_one():
    rows = tabulate_ward(WARD, is_public=False)
    assert [rows[level][0] for level in ("a", "b", "missing")] == ["hidden", "6 (30%)", "<5"]
    assert rows[""][2] == "<0.05"


def test_a_rare_private_level_is_not_named_in_table_one():
    rows = tabulate_ward([*WARD[:-1], "Mrs Smith's room"], is_public=False)
    assert list(rows) == ["", "a", "b", "rarer levels", "missing"]
