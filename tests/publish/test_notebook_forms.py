"""The editions of a notebook, link rewriting, and the check of cell outputs."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_output
from sklearn.linear_model import Ridge

from clinsift.errors import InputError, RunError
from clinsift.publish.exercises import count_exercises, make_book_edition, make_instructor_edition, make_student_edition
from clinsift.publish.links import rewrite_links
from clinsift.publish.notebooks import make_runnable_notebook, read_declared_parameters
from clinsift.publish.outputs import check_outputs
from clinsift.report.overview import ChapterAucs, describe_auc_differences
from clinsift.validation.interval import Interval
from tiny_book import make_code_cell, make_exercise_cells, make_markdown_cell, make_notebook

QUESTION = "### Exercise: Title"
PATH_MAP = {"notebooks/methods/a.ipynb": "lessons/1-a.ipynb", "docs/use.md": "use.md", "notebooks/b.ipynb": "b.md#"}


@pytest.mark.parametrize(
    ("cells", "expected_message"),
    [
        ([make_markdown_cell(QUESTION), make_markdown_cell("Yes.", "solution")], "needs the tag"),
        ([make_markdown_cell("A question", "exercise"), make_markdown_cell("Yes.", "solution")], "needs the tag"),
        ([make_markdown_cell(QUESTION, "exercise"), make_markdown_cell("An untagged solution")], "has no cell tagged"),
        (
            [
                make_markdown_cell(QUESTION, "exercise"),
                make_code_cell("1", "solution"),
                make_markdown_cell("Untagged"),
                make_code_cell("2", "solution"),
            ],
            "follows no",
        ),
        (
            [make_markdown_cell(QUESTION, "exercise"), make_markdown_cell("#### Answer", "solution")],
            "cannot hold a heading",
        ),
    ],
)
def test_tags_that_would_leak_a_solution_or_break_the_page_are_refused(cells, expected_message):
    with pytest.raises(InputError, match=expected_message):
        count_exercises(make_notebook(*cells))


def test_each_form_is_a_valid_notebook_and_leaves_the_source_alone():
    source = make_notebook(*make_exercise_cells())
    before = nbformat.writes(source)
    for form in (make_student_edition(source), make_instructor_edition(source), make_book_edition(source, "one")):
        nbformat.validate(form)
    assert nbformat.writes(source) == before


@given(st.text() | st.integers() | st.booleans() | st.lists(st.floats(allow_nan=False, allow_infinity=False)))
def test_a_parameter_is_written_into_its_cell_and_nothing_else_changes(value):
    source = make_notebook(make_code_cell('unit = "µg"; a = [\n  1,\n]  # note\nb = "x = 1"', "parameters"))
    written = make_runnable_notebook(source, {"a": value})
    assert read_declared_parameters(written) == {"unit": "µg", "a": value, "b": "x = 1"}
    assert written.cells[0].source.endswith('  # note\nb = "x = 1"')


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[`use`](../../docs/use.md#top)", "[`use`](../use.md#top)"),
        ("[b](../b.ipynb#section)", "[b](../b.md)"),
        ("[over\ntwo lines](gone.md)", "over\ntwo lines"),
        ("[web](https://example.org/a.md) [here](#top) ![picture](a.png)", None),
        ("`rows[0](x)` and\n```python\nrows[0](x)\n```", None),
        ("$E[x](1-p)$ and $$\\left[y\\right](n-1)$$", None),
    ],
)
def test_links_follow_their_files_and_what_only_looks_like_one_is_left(text, expected):
    assert rewrite_links(text, "notebooks/methods/a.ipynb", PATH_MAP, keep_unmapped=False) == (expected or text)


def make_notebook_with_output(output):
    cell = make_code_cell("the cell")
    cell.outputs = [output]
    return make_notebook(cell)


def make_result_output(displayed):
    html = {"text/html": displayed._repr_html_()} if hasattr(displayed, "_repr_html_") else {}
    return new_output("execute_result", {"text/plain": repr(displayed), **html})


@pytest.mark.parametrize(
    ("output", "expected_message"),
    [
        (new_output("stream", name="stderr", text="a.py:1: FutureWarning: soon"), "a warning"),
        (new_output("stream", name="stderr", text="Folds:  40%|████      | 4/10 [00:01<00:02]"), "a progress bar"),
        (new_output("stream", name="stdout", text="Traceback (most recent call last):"), "a traceback"),
        (new_output("stream", name="stdout", text=f"AUC {[np.float64(0.5)]}"), "a raw object"),
        *(
            (make_result_output(raw), "a raw object")
            for raw in (object(), np.ones(2), pd.Series([1]), Ridge(), Interval(1, 0, 2))
        ),
    ],
)
def test_what_a_page_must_not_show_is_caught(output, expected_message):
    with pytest.raises(RunError, match=f"(?s)shows {expected_message}.*the cell"):
        check_outputs(make_notebook_with_output(output))


def test_numbers_words_and_tables_may_be_shown():
    for displayed in (0.5, "AUC (95% interval)", ["age", "sex"], pd.DataFrame({"a": [1]})):
        assert check_outputs(make_notebook_with_output(make_result_output(displayed))) is None


def test_the_front_pages_verdict_follows_the_results():
    truth = (Interval(0.7, 0.69, 0.71), Interval(0.72, 0.71, 0.73))
    high, low = (
        ChapterAucs("s", "t", False, auc, Interval(0.7, 0.6, 0.8), holdout_aucs)
        for auc, holdout_aucs in [(0.9, truth), (0.5, None)]
    )
    assert "above the validated interval in 1, and below it in none" in describe_auc_differences([high]).text
    assert "misses by up to 0.20, and the validated figure by up to 0.02" in describe_auc_differences([high, low]).text
    assert describe_auc_differences([low]).text.endswith("in none, and below it in 1.")
