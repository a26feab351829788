"""Every block of every study, on a private cohort with planted names, extremes and small cells."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PathCollection

from builders import make_patient_table, make_schema, make_test_cohort
from clinsift.data.cohort import make_cohort
from clinsift.describe.table_one import compute_table_one
from clinsift.models.encoding import Sample
from clinsift.privacy.policy import PRIVATE
from clinsift.privacy.suppression import find_suppressed_rows
from clinsift.report import figures, notes, sentences, tables
from clinsift.report.blocks import Figure, Table
from clinsift.report.run_directory import make_data_record
from clinsift.studies.depression import views as depression
from notebook_runs import STUDIES, run_notebook, write_cohort_files

pytestmark = pytest.mark.slow

ROW_COUNT, OUTLIER = 200, 987.654
FIRST_MISCLASSIFIED_ROW = 110  # from this row on, some fall in the published test sets
SETS = {"subgroups": ["colour"]}
ADULTS = [{"reason": "A child", "drop_if": {"age": {"below": 18}}}]


def make_sensitive_table(count=3):
    """`count` people each lack the outcome or `weak`, are children, have a rare colour or trait, or defy `marker`."""
    table, row_index = make_patient_table(ROW_COUNT, effect_size=0.5), np.arange(ROW_COUNT)

    def select_rows(start):
        return (row_index >= start) & (row_index < start + count)

    y = row_index % 2
    table = table.assign(
        y=np.where(select_rows(0), np.nan, y),
        age=np.where(select_rows(10), 9, 40 + row_index // 2 % 30),
        weak=table["weak"].mask(select_rows(20)),
        colour=table["colour"].mask(select_rows(30), "Mrs Quillfeather"),
        trait=select_rows(40) * 1.0,
        marker=np.where(select_rows(FIRST_MISCLASSIFIED_ROW), 1 - y, y) * 8 + table["noise"],
        noise=table["noise"].mask(row_index == 60, OUTLIER),
        id=[f"MRN{number:05}" for number in np.where(select_rows(70), row_index + 10, row_index)],
    )
    # Whatever `count` is, the same number of rows are analysed.
    return table[~np.isin(row_index, [*range(count, 4), *range(10 + count, 14)])]


@pytest.fixture(scope="module", params=STUDIES)
def run(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("SecretWard")
    files = write_cohort_files(
        directory, make_sensitive_table(), {"colour": {"role": "forced"}}, eligibility=ADULTS, sets=SETS
    )
    return run_notebook(
        request.param, directory, **files, chart_item="noise", final_set="marker,colour", test_share=0.5, trials=4
    )


def collect_output(run, skipped_files=()):
    files = [path for path in run.run_directory.rglob("*") if path.is_file() and path.name not in skipped_files]
    contents = [path.read_text(encoding="utf-8") for path in files]
    html = [block.to_html() for block in run.displayed_blocks]
    return "\n".join([run.text, *run.figure_texts, *html, *contents])


def test_no_id_path_or_extreme_value_is_anywhere(run):
    assert not re.findall(r"MRN\d|SecretWard|987\.[67]", collect_output(run))


def test_a_rare_level_is_named_only_where_scoring_needs_it(run):
    assert "Quill" not in collect_output(run, skipped_files=["model.json"])


def test_no_table_holds_a_small_count_or_a_row_for_each_person(run):
    for table in run.get_blocks(Table):
        assert len(table.frame) < ROW_COUNT / 2
        cells = table.frame.astype(str).to_numpy().ravel()
        assert not [cell for cell in cells if re.match(r"[1-4] \(\d+%\)", str(cell))]
        for heading in set(table.frame) & {"People", "Rows", "Cells", "Answers", "People asked", "Values outside it"}:
            assert not table.frame[heading].astype(str).str.fullmatch("[1-4]").any()


def test_the_total_does_not_reveal_small_exclusions(run):
    data = run.results["data"]
    assert (data["rows_analysed"], data["rows_read"], data["small_counts_hidden"]) == (192, 202, True)
    assert "Fewer than 202 rows were read" in run.text
    assert not re.findall(r"\b(?:198|189) (?:rows|people)|There are 189|>189<", collect_output(run))


def test_the_recorded_total_is_exact_when_no_trait_lies_behind_the_exclusion():
    table = make_sensitive_table()
    cohort = make_cohort(table, make_schema(table.drop(columns="colour")))
    assert [step.row_count for step in cohort.exclusions] == [3]
    assert make_data_record(cohort)["rows_read"] == len(table)


def find_rates(value, path=""):
    """Every accuracy and sensitivity in a JSON document that is a plain ratio, and not a mean of draws."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return [rate for key, item in items for rate in find_rates(item, f"{path}/{key}")]
    return [(path, value)] if re.search("/(accuracy|sensitivity|specificity)$", path) and value is not None else []


def test_no_rate_times_its_total_is_a_small_count(run):
    namespace, rates = run.namespace, find_rates(run.results)
    total = 192
    if run.results["study"] == "bacteraemia":
        total = len(namespace["published"].test_y)
    elif run.results["study"] == "alzheimer":
        total = len(namespace["patients"].test_indices)
        rates += [("sets", 1 - (1 - value) * 192 / total) for value in run.get_table("sets")["Accuracy"]]
    elif run.results["study"] == "groc":
        total = namespace["published"].test_size * namespace["parameters"].trials
        rates += [("items", value) for value in run.get_table("item_scores")[["SVM", "KNN"]].to_numpy().ravel()]
    error_counts = [(path, (1 - value) * total / (2 if path.endswith("ity") else 1)) for path, value in rates]
    assert any(abs(count - 2.5) < 1e-6 for _, count in error_counts), "the misclassified rows should require masking"
    assert not [
        (path, count) for path, count in error_counts if PRIVATE.is_small(count) and abs(count - round(count)) < 1e-6
    ]


def test_no_figure_draws_a_point_for_each_person_or_reaches_the_outlier(run):
    for figure in run.get_blocks(Figure):
        for collection in figure.matplotlib_figure.findobj(PathCollection):
            assert len(collection.get_offsets()) <= ROW_COUNT / 5, figure.name
        for axes in figure.matplotlib_figure.axes:
            assert all(abs(limit) < 200 for limit in (*axes.get_xlim(), *axes.get_ylim()))
    assert not [text for text in run.figure_texts if re.fullmatch(r"[2-9]\d\d", text)]


def describe_cohort(count):
    cohort = make_test_cohort(make_sensitive_table(count), eligibility=ADULTS)
    summaries = compute_table_one(cohort, Sample.from_cohort(cohort), ["trait"])
    bars = figures.plot_missing_by_variable(cohort, 0.5).matplotlib_figure.axes[0].patches
    return (
        make_data_record(cohort),
        figures.plot_cohort_flow(cohort, {}).alt_text,
        [bar.get_width() for bar in bars],
        figures.plot_missing_by_patient(cohort),
        sentences.describe_design(cohort).text,
        notes.make_data_notes(cohort).to_html(),
        depression.tabulate_missing_reasons(cohort).to_csv(),
        tables.tabulate_characteristics(cohort, summaries).frame.iloc[0, 2],
    )


def test_the_description_is_the_same_for_any_small_count():
    assert describe_cohort(1) == describe_cohort(2) == describe_cohort(4)


def test_ungrouped_rows_do_not_protect_a_small_cell():
    cohort = make_test_cohort(pd.DataFrame({"x": np.arange(200.0), "y": np.arange(200) % 2}))
    assert find_suppressed_rows([[2, 1], [30, 30], [58, 59]], cohort).tolist() == [True, True, False]
    assert find_suppressed_rows([[30, 30], [69, 70]], cohort).tolist() == [True, False]
    assert not find_suppressed_rows([[30, 30], [60, 60]], cohort).any()
