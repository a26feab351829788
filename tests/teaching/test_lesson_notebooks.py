"""Execute each lesson's cells: its claim holds, and its verdict changes when a parameter removes the effect."""

import ast
import json
import re
import shlex
from functools import cache
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from papermill.cli import _resolve_type
from threadpoolctl import threadpool_limits

from clinsift.errors import InputError
from clinsift.report.blocks import Figure, Table, Text
from clinsift.resources import get_content_root
from clinsift.teaching.lessons.settings import SETTINGS_BY_LESSON, parse_lesson_settings
from clinsift.validation.cut_off import ThresholdMetrics

pytestmark = pytest.mark.slow

NOTEBOOK_DIRECTORY = get_content_root() / "notebooks" / "methods"
QUICK_PARAMETERS = {
    "dictionary": {"draws": 40},
    "selection": {"draws": 30, "noise_variables": 10},
    "leakage": {"draws": 10, "markers": 500},
    "winners-curse": {"draws": 15, "candidates": 20},
    "beyond-accuracy": {"draws": 100},
    "sample-size": {"draws": 30},
    "survey-design": {"draws": 100},
    "costs": {"draws": 6},
}


def read_cells(name):
    notebook = json.loads((NOTEBOOK_DIRECTORY / f"{name}.ipynb").read_text(encoding="utf-8"))
    return [
        SimpleNamespace(
            code=cell["cell_type"] == "code", tags=cell["metadata"].get("tags", []), text="".join(cell["source"])
        )
        for cell in notebook["cells"]
    ]


def read_defaults(name):
    (source,) = (cell.text for cell in read_cells(name) if "parameters" in cell.tags)
    return {line.targets[0].id: ast.literal_eval(line.value) for line in ast.parse(source).body}


@cache
def run_lesson(name, **overrides):
    """Return the lesson's variables, and its output as `blocks` and `text`. Any `overrides` skip the solutions."""
    blocks, namespace = [], {}
    with mock.patch("clinsift.report.page.display", blocks.append), threadpool_limits(1):
        for cell in filter(lambda cell: cell.code, read_cells(name)):
            if "parameters" in cell.tags:
                namespace |= read_defaults(name) | QUICK_PARAMETERS[name] | overrides
            elif "solution" not in cell.tags:
                exec(cell.text, namespace)
            elif not overrides:
                exec(cell.text, dict(namespace))  # on a copy, so that no later cell depends on a solution
    text = " ".join(block.text for block in blocks if isinstance(block, Text))
    return SimpleNamespace(**namespace | {"blocks": blocks, "text": text})


def test_every_notebook_has_settings():
    assert {path.stem for path in NOTEBOOK_DIRECTORY.glob("*.ipynb")} == set(SETTINGS_BY_LESSON)


@pytest.mark.parametrize("name", SETTINGS_BY_LESSON)
def test_a_lesson_has_every_section(name):
    cells = read_cells(name)
    prose = "\n".join(cell.text for cell in cells if not cell.code)
    for heading in (
        "You will learn to",
        "**Time:**",
        "## The wrong way",
        "## The right way",
        "## What to take away",
        "$$",
    ):
        assert heading in prose
    assert set(read_defaults(name)) == set(SETTINGS_BY_LESSON[name].model_fields)
    exercises = [index for index, cell in enumerate(cells) if "exercise" in cell.tags]
    assert 2 <= len(exercises) <= 4
    assert all("solution" in cells[index + 1].tags for index in exercises)
    assert not any(re.search(r"\b(def|lambda|print)\b", cell.text) for cell in cells if cell.code)


@pytest.mark.parametrize("name", SETTINGS_BY_LESSON)
def test_the_sources_are_the_works_cited(name):
    *body, sources = (cell.text for cell in read_cells(name) if not cell.code)
    listed = re.findall(r"^- (.+?) \((\d{4})\)\. ", sources, re.MULTILINE)
    prose = " ".join(body) + run_lesson(name).text
    assert all(re.search(rf"{authors}(, |('s)? \(){year}", prose) for authors, year in listed)
    assert set(re.findall(r"[a-z](?:, | \()((?:19|20)\d\d)[,)]", prose)) <= {year for _, year in listed}


@pytest.mark.parametrize("name", SETTINGS_BY_LESSON)
def test_figures_and_tables_are_described_and_labelled(name):
    exhibits = [block for block in run_lesson(name).blocks if isinstance(block, Figure | Table)]
    assert any(isinstance(block, Figure) for block in exhibits)
    for block in exhibits:
        assert block.caption
        assert not isinstance(block, Figure) or (block.alt_text and block.matplotlib_figure.get_suptitle())
        assert ("Simulated data" in block.to_html()) == (name != "beyond-accuracy")


@pytest.mark.parametrize("name", SETTINGS_BY_LESSON)
def test_the_rerun_command_round_trips_the_parameters(name):
    arguments = shlex.split(run_lesson(name).blocks[-2].text)
    assert (get_content_root() / arguments[1]).is_file()
    values = {key: _resolve_type(value) for key, value in zip(arguments[4::3], arguments[5::3], strict=True)}
    assert dict(parse_lesson_settings(name, values)) == read_defaults(name) | QUICK_PARAMETERS[name]


def test_the_hash_depends_only_on_the_data():
    default, other_model, other_data = (
        run_lesson("beyond-accuracy", **overrides).blocks[-1].text
        for overrides in ({}, {"event_weight": 1}, {"years": 2})
    )
    assert default == other_model != other_data


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"keep": 501}, "keep is 501, but there are only 500 markers"),
        ({"seed": -1}, "seed: .* not -1"),
        ({"patients": "100"}, "patients: .* integer"),
        ({"patients": 100.5}, "patients: .* integer"),
        ({"visits": True}, "visits: .* integer"),
        ({"best_auc": 1.0}, "best_auc: .* 0.9"),
        ({"draws": 10**9}, "draws: .* 2000"),
    ],
)
def test_an_invalid_parameter_is_named_in_the_error(overrides, message):
    with pytest.raises(InputError, match=message):
        run_lesson("leakage", **overrides)


def test_the_schema_recovers_the_means_that_global_recoding_biases():
    lesson = run_lesson("dictionary")
    for column in "SICKDAYS", "CIGS":
        assert lesson.cohort.values[column].mean() == pytest.approx(lesson.true_values[column].mean(), abs=0.3)
        assert lesson.filled[column].mean() > 2 * lesson.true_values[column].mean()


def test_skip_logic_confounds_a_follow_up_item_and_missing_values_bias_a_mean():
    lesson, plain = run_lesson("dictionary"), run_lesson("dictionary", smoking_odds_ratio=1, dropout_by_age=0)
    assert (lesson.p_values["overall"] < 0.05).mean() > 0.9
    assert (lesson.p_values["within_gate"] < 0.05).mean() < 0.2
    assert "which is more than the 5%" in lesson.text
    assert "which is more than the 5%" not in plain.text
    assert "“Drop the gaps” is too low" in lesson.text
    assert "“Drop the gaps” shows no clear bias" in plain.text
    imputed = lesson.imputed.query("method == 'Multiple imputation'")
    assert ((imputed["low"] < 125) & (imputed["high"] > 125)).mean() > 0.85


def test_simulate_imputation_matches_the_cells():
    lesson = run_lesson("dictionary")
    assert lesson.imputed[["estimate", "se"]].head(3).to_numpy() == pytest.approx(
        np.array([*lesson.estimates.values()])
    )


def compute_selection_frequency(lesson, method, variable):
    supports = np.array(lesson.results.query("method == @method")["support"].tolist())
    return supports[:, lesson.population.variable_names.get_loc(variable)].mean()


def test_a_filter_selects_the_proxy_and_misses_the_suppressor_only_under_correlation():
    lesson, uncorrelated = run_lesson("selection"), run_lesson("selection", correlation=0)
    assert (
        compute_selection_frequency(lesson, "Filter", "Proxy")
        > 0.9
        > 0.4
        > compute_selection_frequency(lesson, "Wrapper", "Proxy")
    )
    assert (
        compute_selection_frequency(lesson, "Wrapper", "Hidden")
        > 0.8
        > 0.2
        > compute_selection_frequency(lesson, "Filter", "Hidden")
    )
    assert compute_selection_frequency(uncorrelated, "Filter", "Proxy") < 0.2
    assert re.search("misses [^.]*Hidden", lesson.text)
    assert not re.search("misses [^.]*Hidden", uncorrelated.text)


def test_selected_noise_is_significant_only_where_it_was_selected():
    same, other = (np.mean(np.array(run_lesson("selection").p_values[half]) < 0.05) for half in ("same", "other"))
    assert same > 0.2 > 0.15 > other


def test_leakage_inflates_the_auc_on_noise_and_valid_folds_do_not():
    lesson = run_lesson("leakage")
    for aucs in lesson.aucs, lesson.visit_aucs:
        assert aucs["leaky"].mean() > 0.8
        assert aucs[["valid", "truth"]].mean().to_numpy() == pytest.approx(0.5, abs=0.07)
    assert "“Select, then cross-validate” is too high" in lesson.text
    assert "“Folds of rows” is too high" in lesson.text


def test_nothing_leaks_with_no_selection_and_one_visit():
    lesson = run_lesson("leakage", markers=20, keep=20, visits=1)
    assert lesson.aucs["leaky"].to_numpy() == pytest.approx(lesson.aucs["valid"].to_numpy())
    assert "too high" not in lesson.text


def test_selection_bias_requires_several_candidates():
    lesson = run_lesson("winners-curse")
    errors = lesson.results.eval("reported - truth").groupby(lesson.results["method"]).mean()
    assert errors["Best on a test set"] > errors["Best in cross-validation"] > 0.02
    assert abs(errors["Bias-corrected"]) < 0.03
    assert "“Best on a test set” is too high" in lesson.text
    assert "too high" not in run_lesson("winners-curse", candidates=1).text


def test_simulate_model_selection_matches_the_cells():
    lesson = run_lesson("winners-curse")
    in_cells = [lesson.test_aucs.max(), lesson.cv_aucs.max(), lesson.corrected.estimate]
    assert lesson.results["reported"].head(3).tolist() == pytest.approx(in_cells, abs=1e-4)
    assert lesson.results["truth"][0] == pytest.approx(lesson.true_aucs[lesson.test_aucs.argmax()], abs=1e-4)


def test_reweighting_miscalibrates_the_risks_and_leaves_the_auc_unchanged():
    lesson = run_lesson("beyond-accuracy")
    plain, reweighted = (lesson.scores[model]["test_roc_auc"].mean() for model in ("Plain", "Reweighted"))
    assert reweighted == pytest.approx(plain, abs=0.005)
    assert lesson.calibration.loc["Intercept"].tolist() == pytest.approx([0, -np.log(7)], abs=0.1)
    assert "Reweighting does harm" in lesson.text
    assert "Reweighting makes no clear difference" in run_lesson("beyond-accuracy", event_weight=1).text


def test_the_decision_curve_in_the_cells_matches_the_library():
    lesson = run_lesson("beyond-accuracy")
    expected = ThresholdMetrics(lesson.y, lesson.risks["Plain"], lesson.unit_weights).compute_net_benefit(
        lesson.curves.index.to_numpy()
    )
    assert lesson.curves["Plain"].to_numpy() == pytest.approx(expected)


def test_rileys_size_reaches_the_target_slope_and_a_small_cohort_does_not():
    lesson = run_lesson("sample-size")
    slopes = lesson.results.groupby("rule")["slope"].mean()
    assert slopes["At hand"] < slopes["Ten-events rule"] < 0.85
    assert slopes["Riley"] == pytest.approx(0.9, abs=0.05)
    assert np.ceil(lesson.required_size) == lesson.riley.for_shrinkage
    verdict = "“At hand” gives a mean slope of [0-9.]+, {}"
    assert re.search(verdict.format("short of"), lesson.text)
    assert re.search(verdict.format("above"), run_lesson("sample-size", at_hand=4000, draws=10).text)


def test_only_the_full_design_has_nominal_coverage():
    lesson = run_lesson("survey-design")
    covered = lesson.results.eval("low < 0.142 < high").groupby(lesson.results["method"]).mean()
    assert covered["Design ignored"] < 0.1 < covered["Weights only"] < 0.87 < covered["Whole design"]
    assert lesson.significant["Design ignored"].mean() > 0.2 > 0.12 > lesson.significant["Whole design"].mean()
    assert lesson.estimates["Whole design, by hand"] == pytest.approx(
        lesson.estimates["Whole design, by Survey"], rel=1e-6
    )
    assert "“Design ignored” is too high" in lesson.text


def test_a_design_without_clustering_or_oversampling_can_be_ignored():
    lesson = run_lesson("survey-design", icc=0, oversampling=0)
    assert "“Design ignored” shows no clear bias" in lesson.text
    assert "less than the promised" not in lesson.text


def test_a_margin_saves_most_of_the_cost_for_little_auc():
    lesson = run_lesson("costs")
    means = lesson.results.groupby("rule")[["cost", "auc"]].mean()
    best, cheap = means.loc["Highest AUC"], means.loc["Cheapest that seems close"]
    assert cheap["cost"] < best["cost"] / 5
    assert best["auc"] - cheap["auc"] < lesson.margin
    assert "saves nothing" not in lesson.text
    assert "“Cheapest that seems close” saves nothing" in run_lesson("costs", margin=0, draws=5).text


def test_simulate_decision_rules_matches_the_cells():
    lesson = run_lesson("costs")
    assert lesson.results["choice"].head(4).tolist() == [*lesson.choices.values(), lesson.non_inferior.cheapest]
    assert lesson.set_table.set_index("tests").loc["Blood A + Blood B", "cost"] == 45 + 15 + 30


def test_too_few_patients_for_the_variable_count_raise_an_error():
    with pytest.raises(InputError, match="30 noise variables need at least 525 patients"):
        run_lesson("selection", noise_variables=30)
