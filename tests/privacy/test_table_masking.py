"""A page masks its tables, whatever their authors declared, and only `privacy/` applies the threshold."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import clinsift
from builders import make_patient_table, make_test_cohort
from clinsift.data.cohort import DataOrigin
from clinsift.privacy.cells import CountCell, DerivedCell
from clinsift.privacy.policy import PRIVATE
from clinsift.report import Page
from clinsift.report.blocks import BlockGroup, Table

PRIVATE_COHORT = make_test_cohort(make_patient_table(40))
PUBLIC_COHORT = replace(PRIVATE_COHORT, origin=DataOrigin("open", is_public=True))
COUNTS = [0, 1, 4, 5, 1200]


@pytest.fixture
def render_table(monkeypatch, tmp_path):
    """Return a function that shows a table in a `BlockGroup`, and returns its HTML cells and CSV rows."""
    displayed = []
    monkeypatch.setattr("clinsift.report.page.display", displayed.append)

    def render_on_page(page, table):
        page.show(BlockGroup([table]))
        page.save_files(str(tmp_path / "run"), {})
        cells = [cell.text for cell in BeautifulSoup(displayed[-1].to_html(), "html.parser").find_all("td")]
        return cells, (tmp_path / "run/tables/new.csv").read_text().splitlines()[1:]

    return render_on_page


def make_table(values, **declarations):
    return Table("new", pd.DataFrame({"n": values}), "", {"n": "{:,}".format}, **declarations)


@pytest.mark.parametrize("dtype", ["int64", "uint16", "Int64", object])
@pytest.mark.parametrize("cohort", [PRIVATE_COHORT, None], ids=["private cohort", "no cohort"])
def test_an_undeclared_table_is_masked(render_table, cohort, dtype):
    cells, rows = render_table(Page(cohort), make_table(pd.Series(COUNTS, dtype=dtype)))
    assert cells == ["0", "<5", "<5", "5", "1,200"]
    assert rows == ["0", "<5", "<5", "5", "1200"]


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float64", object])
def test_whole_floats_beside_a_nan_are_masked(render_table, dtype):
    table = make_table(pd.Series([0, 3, np.nan, 5.0], dtype=dtype))
    _, rows = render_table(Page(PRIVATE_COHORT), table)
    assert rows == ["0", "<5", '""', "5"]


@pytest.mark.parametrize("other", [12.0, "not asked"])
def test_whole_floats_of_dtype_object_are_masked(render_table, other):
    table = Table("new", pd.DataFrame({"n": [3.0, other]}, dtype=object), "")
    cells, rows = render_table(Page(PRIVATE_COHORT), table)
    assert (cells, rows[0]) == (["<5", str(other)], "<5")


@pytest.mark.parametrize("dtype", [float, object])
def test_floats_beside_a_nan_are_not_masked_if_fractional_or_declared(render_table, dtype):
    frame = pd.DataFrame({"auc": [1.0, 0.5, np.nan], "median": [2.0, 3.0, np.nan]}, dtype=dtype)
    _, rows = render_table(Page(PRIVATE_COHORT), Table("new", frame, "", non_count_columns=["median"]))
    assert rows == ["1,2", "0.5,3", ","]


def test_a_score_of_exactly_one_beside_a_nan_is_not_masked(render_table):
    frame = pd.DataFrame({"auc": [1.0, np.nan], "ppv": [1.0, np.nan]})
    cells, _ = render_table(
        Page(PRIVATE_COHORT), Table("new", frame, "", {"auc": "{:.2f}".format, "ppv": "{:.0%}".format})
    )
    assert cells[:2] == ["1.00", "100%"]


@pytest.mark.parametrize("arguments", [{"cohort": PUBLIC_COHORT}, {"public": True}, {"simulated": True}])
def test_a_table_of_public_data_is_not_masked(render_table, arguments):
    cells, rows = render_table(Page(**arguments), make_table(COUNTS))
    assert cells == ["0", "1", "4", "5", "1,200"]
    assert [int(row.split(",")[0]) for row in rows] == COUNTS


def test_a_table_outside_a_page_is_masked_even_after_a_public_page_showed_it(render_table):
    table = make_table([3])
    render_table(Page(PUBLIC_COHORT), table)
    assert '<td class="number">&lt;5</td>' in table.to_html()
    assert table.to_csv() == "n\n<5\n"


def test_non_count_columns_floats_and_booleans_are_not_masked(render_table):
    frame = pd.DataFrame({"rank": [1], "auc": [1.0], "converged": [np.True_], "n": [1]})
    _, rows = render_table(Page(PRIVATE_COHORT), Table("new", frame, "", non_count_columns=["rank"]))
    assert rows == ["1,1,True,<5"]


@pytest.mark.parametrize(
    ("cohort", "expected"),
    [(PRIVATE_COHORT, ["<5", "all but <5", "hidden", "50%"]), (PUBLIC_COHORT, ["2", "38", "5%", "50%"])],
    ids=["private", "public"],
)
def test_declared_cells_follow_the_policy(render_table, cohort, expected):
    table = make_table(
        [CountCell(2), CountCell(38, total=40), DerivedCell("5%", [2, 38]), DerivedCell("50%", [20, 20])]
    )
    assert render_table(Page(cohort), table) == (expected, expected)


def find_modules(pattern):
    root = Path(clinsift.__file__).parent
    sources = {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in root.rglob("*.py")}
    return [name for name, source in sources.items() if re.search(pattern, source)]


def test_only_privacy_masks_with_the_threshold_constant():
    # Outside privacy/, the constant decides which inputs are accepted and what a saved model stores.
    allowed = (
        "privacy/",
        "data/",
        "protocols/",
        "draft/",
        "models/_saved/case_mix.py",
        "models/mean_imputer.py",
        "scoring/external_cohort.py",
        "studies/catalogue.py",
        "studies/depression/respondents.py",
    )
    assert [name for name in find_modules(r"\bMIN_DISCLOSED_COUNT\b") if not name.startswith(allowed)] == []


def test_no_view_reads_the_private_flag_of_a_cohort():
    assert [name for name in find_modules(r"origin\.is_private") if re.search(r"views|figures|^describe/", name)] == []


@pytest.mark.parametrize(("other", "expected"), [(50, "hidden"), (48, "hidden"), (47, "47 (48%)")])
def test_a_count_close_to_the_hidden_largest_is_hidden_too(other, expected):
    """With 48 shown of 99, the hidden largest is at least 48, so the small count could not be 4."""
    assert PRIVATE.format_partition(np.array([1, 50, other])) == ["<5", "hidden", expected]
