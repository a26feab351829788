"""Column, level and class names with special characters stay text in every study's page, figures and tables."""

import csv
import io
import shlex

import numpy as np
import pytest
from bs4 import BeautifulSoup

from builders import make_patient_table
from clinsift.report.blocks import Figure, Table
from notebook_runs import STUDIES, run_notebook, write_cohort_files

pytestmark = pytest.mark.slow

NAMES = {"strong": "<script>alert(1)</script>", "weak": r"$\frac{x$ | {include}", "noise": "=cmd()", "colour": "_site"}
LONG_LABEL = "血液培養の結果 Температура " * 12 + "x" * 150
LEVELS = {"blue": "<img src=x onerror=1>", "green": "@SUM(1)", "red": "_$y$"}
CLASSES = {"_well <b>": [0], "=ill $": [1]}
FILE_NAME = "it's $(mine); <a>.csv"


@pytest.fixture(scope="module", params=STUDIES)
def run(request, tmp_path_factory):
    table, directory = make_patient_table(150), tmp_path_factory.mktemp(request.param)
    table = table.assign(colour=table["colour"].map(LEVELS), long=table["strong"] + np.arange(150) % 3)
    variables = {name: {"group": "_<i>group</i>"} for name in (NAMES["strong"], NAMES["colour"])}
    variables["long"] = {"label": LONG_LABEL, "unit": "$"}
    outcome = {"column": "y", "classes": CLASSES, "label": "<u>$1 and $5</u>"}
    files = write_cohort_files(
        directory, table.rename(columns=NAMES), variables, outcome=outcome, sets={"subgroups": ["_site"]}
    )
    data = (directory / "cohort.csv").rename(directory / FILE_NAME)
    return run_notebook(request.param, directory, render_figures=True, **files | {"data": str(data)})


def test_no_name_becomes_markup(run):
    page = BeautifulSoup("".join(block._repr_html_() for block in run.displayed_blocks), "html.parser")
    assert not page.select("script, b, i, u, a, [onerror]")
    assert len(page.select("img")) == len(run.get_blocks(Figure))
    assert all(name in run.text for name in (*NAMES.values(), LONG_LABEL, "=ill $"))


def test_no_exported_cell_is_a_formula(run):
    cells = [cell for table in run.get_blocks(Table) for row in csv.reader(io.StringIO(table.to_csv())) for cell in row]
    assert any(cell.startswith("'=") for cell in cells)
    assert not [cell for cell in cells if cell.strip()[:1] in ("=", "@", "+")]
    assert all(float(cell) <= 0 for cell in cells if cell.startswith("-"))


def test_figures_keep_names_as_written_and_have_alt_text(run):
    assert any(NAMES["weak"][:12] in text for text in run.figure_texts)
    for figure in run.get_blocks(Figure):
        assert figure.png.startswith(b"\x89PNG")
        assert figure.alt_text
        legends = [
            *figure.matplotlib_figure.legends,
            *filter(None, (axes.get_legend() for axes in figure.matplotlib_figure.axes)),
        ]
        entries = {text.get_text().lstrip("\u200b") for legend in legends for text in legend.get_texts()}
        assert ("=ill $" in entries) == ("_well <b>" in entries), figure.name


def test_the_page_ends_with_its_hash_parameters_versions_and_command(run):
    provenance, parameters, _, command = run.displayed_blocks[-4:]
    assert run.results["data"]["sha256"] in provenance.text
    assert f"numpy {np.__version__}" in provenance.text
    assert list(parameters.frame["Parameter"]) == list(run.results["parameters"])
    assert shlex.split(command.text)[:5] == ["clinsift", "run", run.results["study"], "--data", FILE_NAME]
