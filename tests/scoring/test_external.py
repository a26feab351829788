"""External validation: which rows are analysed, which metrics are compared, and what the report shows."""

import json
import shlex
from dataclasses import astuple, replace
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import brier_score_loss, roc_auc_score

import notebook_runs
from builders import add_missing_values, make_patient_table, make_schema
from clinsift.cli import main
from clinsift.errors import InputError
from clinsift.models.risk_model import load_model
from clinsift.protocols.stored_results import DevelopmentSummary
from clinsift.scoring.external import Parameters, validate
from clinsift.scoring.external_cohort import OTHER_CLASS_REASON, UNANSWERED_REASON, UNSCORED_REASON, UNSEEN_LEVEL_REASON
from clinsift.scoring.views import sentences, shareable
from clinsift.studies import alzheimer
from saved_models import make_saved_model
from small_runs import run_python_module

pytestmark = pytest.mark.slow

FORMAT_1 = Path(__file__).parents[1] / "models" / "format_1_run"
DEVELOPMENT, EXTERNAL = make_patient_table(200), make_patient_table(400, seed=1)
TRUE_MODEL = """\
outcome: {column: y, event: 1}
intercept: -0.5
coefficients: {strong: 1.5, weak: 0.75}
cut_off: 40%
reported: {people: 900, auc: 0.83 (0.80–0.86)}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    make_saved_model(directory := tmp_path_factory.mktemp("run"), DEVELOPMENT)
    return directory


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "paper.yml").write_text(TRUE_MODEL, encoding="utf-8")
    return tmp_path / "paper.yml"


def run_report(model, table, directory, **options):
    table.to_csv(directory / "new.csv", index=False)
    with mock.patch.dict(notebook_runs.TINY_PARAMETERS, validate={}):
        return notebook_runs.run_notebook(
            "validate", directory, model=str(model), data=str(directory / "new.csv"), **options
        )


def count_exclusions(result):
    return {step.reason: step.row_count for step in result.cohort.exclusions}


def test_the_metrics_are_those_of_the_models_predictions(run):
    result, risk = validate(run, EXTERNAL), load_model(run).predict(EXTERNAL)
    assert result.figures["auc"].estimate == pytest.approx(roc_auc_score(EXTERNAL["y"], risk))
    assert result.figures["brier"].estimate == pytest.approx(brier_score_loss(EXTERNAL["y"], risk))
    assert result.figures["ppv"].estimate == pytest.approx(EXTERNAL["y"][risk >= 0.4].mean())
    assert not result.is_development_data


def test_the_true_model_is_calibrated_and_a_rarer_outcome_shows_in_the_large(paper):
    same, rarer = (validate(paper, make_patient_table(4000, 2, intercept=level)) for level in (-0.5, -1.5))
    names = "calibration_intercept", "calibration_slope"
    estimates = [[result.figures[name].estimate for name in names] for result in (same, rarer)]
    assert_allclose(estimates, [[0, 1], [-1, 1]], atol=0.15)  # about three standard errors
    assert "which is too high" in sentences.describe_result(rarer).text
    assert astuple(same.development.metrics["auc"]) == (0.83, 0.8, 0.86)


def test_the_development_rows_are_recognised_in_any_order_and_format(run, tmp_path):
    DEVELOPMENT[::-1].to_excel(tmp_path / "copy.xlsx", index=False)
    assert "not an external validation" in sentences.make_notices(validate(run, tmp_path / "copy.xlsx"))[1].text


def test_ids_weights_and_clusters_reach_the_intervals(run):
    plain, tripled = (
        validate(run, EXTERNAL).figures["auc"],
        EXTERNAL.loc[EXTERNAL.index.repeat(3)].reset_index(names="who"),
    )
    for role in "id", "cluster":
        assert_allclose(astuple(validate(run, tripled, **{role: "who"}).figures["auc"]), astuple(plain))
    repeats = 1 + 2 * (EXTERNAL["weak"] > 0)
    weighted, repeated = (
        validate(run, EXTERNAL.assign(w=repeats), weight="w"),
        validate(run, EXTERNAL.loc[EXTERNAL.index.repeat(repeats)]),
    )
    estimates = [[metric.estimate for metric in result.figures.values()] for result in (weighted, repeated)]
    assert_allclose(*estimates, 1e-5)


def test_the_runs_own_rules_and_design_apply_where_the_file_has_their_columns(tmp_path):
    rule = {"reason": "Too noisy", "drop_if": {"noise": {"above": 1}}}
    make_saved_model(tmp_path, DEVELOPMENT.assign(id=DEVELOPMENT.index), eligibility=[rule])
    complete, reduced = (
        validate(tmp_path, EXTERNAL.assign(id=EXTERNAL.index // 2)),
        validate(tmp_path, EXTERNAL.drop(columns="noise")),
    )
    assert count_exclusions(complete) == {"Too noisy": (EXTERNAL["noise"] > 1).sum()}
    assert complete.cohort.schema.id == "id"
    scored = reduced.scored_cohort
    assert len(scored.cohort) == 400
    assert (scored.rules_not_applied, scored.missing_design_columns) == (("Too noisy",), ("id",))


def test_a_complete_case_model_is_validated_on_complete_cases(tmp_path):
    files = notebook_runs.write_cohort_files(tmp_path, add_missing_values(DEVELOPMENT, "weak"))
    directory = notebook_runs.run_notebook("depression", tmp_path, final_set="strong,weak", **files).run_directory
    table = add_missing_values(EXTERNAL, "weak")
    assert count_exclusions(validate(directory, table)) == {UNANSWERED_REASON: table["weak"].isna().sum()}
    assert validate(directory, files["data"]).is_development_data


def test_every_excluded_row_is_counted(paper, tmp_path):
    table = add_missing_values(EXTERNAL, "strong", "y")
    unscored = (table["strong"].isna() & table["y"].notna()).sum()
    assert count_exclusions(validate(paper, table)) == {
        "Outcome missing": table["y"].isna().sum(),
        UNSCORED_REASON: unscored,
    }
    make_saved_model(tmp_path, DEVELOPMENT, variables={"colour": {"levels": ["blue", "green", "red", "pink"]}})
    assert count_exclusions(
        validate(tmp_path, EXTERNAL.assign(colour=EXTERNAL["colour"].mask(EXTERNAL.index < 7, "pink")))
    ) == {UNSEEN_LEVEL_REASON: 7}


def test_the_outcome_can_have_another_name_and_other_codes(run):
    table = EXTERNAL.assign(culture=EXTERNAL["y"].map({0: "neg", 1: "POS"})).drop(columns="y")
    assert validate(run, table, outcome="culture", event="pos").figures == validate(run, EXTERNAL).figures
    table.loc[:9, "culture"] = "spoilt"
    with pytest.raises(InputError, match="holds 'neg', 'spoilt'"):
        validate(run, table, outcome="culture", event="pos")
    assert len(validate(run, table, outcome="culture", event="pos", outcome_missing="spoilt").cohort) == 390
    assert len(validate(run, table, outcome="culture", event="pos", no_event=["neg", "spoilt"]).cohort) == 400
    assert len(validate(run, table, outcome="culture", classes=["neg+spoilt", "pos"]).cohort) == 400


def test_classes_are_matched_by_name_and_a_middle_one_is_left_out(run, tmp_path):
    table = EXTERNAL.assign(y=EXTERNAL["y"].mask(EXTERNAL.index < 30, 2))
    outcome = {"column": "y", "classes": {"ill": [1], "unsure": [2], "well": [0]}}
    (tmp_path / "new.yml").write_text(make_schema(table, outcome=outcome).to_yaml())
    result = validate(run, table, schema=tmp_path / "new.yml")
    assert count_exclusions(result) == {OTHER_CLASS_REASON: 30}
    assert "only among the classes “well” and “ill”" in sentences.describe_result(result).text
    assert "only among" not in sentences.describe_result(validate(run, EXTERNAL)).text
    assert result.figures == validate(run, EXTERNAL[30:]).figures


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (EXTERNAL.drop(columns="y"), {}, "no outcome column 'y'"),
        (EXTERNAL.drop(columns="strong"), {}, "lack: 'strong'"),
        (EXTERNAL.assign(y=0), {}, "one class only"),
        (EXTERNAL.assign(y=1 * (EXTERNAL.index < 4)), {}, "Too few events"),
        (EXTERNAL.assign(colour="mauve"), {}, "'mauve'"),
        (EXTERNAL, {"event": "yes"}, "No row of 'y' is 'yes'"),
        (EXTERNAL, {"classes": [0, 1, 2]}, "has 2 classes"),
        (EXTERNAL, {"weight": "weak"}, "positive weight"),
        (EXTERNAL, {"id": "patient"}, "'patient'"),
        (EXTERNAL, {"outcom": "y"}, "Did you mean 'outcome'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_invalid_cohort_is_rejected_with_the_cause(table, options, message, run):
    with pytest.raises(InputError, match=message):
        validate(run, table, **options)


def test_a_three_class_model_from_the_first_release_is_validated_by_class(tmp_path):
    page = run_report(FORMAT_1, alzheimer.SIMULATOR.simulate_table(500, seed=3), tmp_path)
    result, saved = page.namespace["result"], json.loads((FORMAT_1 / "results.json").read_text())
    expected = roc_auc_score(result.cohort.outcome, result.scored_cohort.risks, multi_class="ovr")
    assert page.results["validated"]["auc"]["estimate"] == pytest.approx(expected)
    assert page.results["development"]["auc"] == saved["validated"]["auc"]
    assert list(page.results["details"]["classes"]) == ["CN", "LMCI", "AD"]
    assert all(len(event.curve) > 50 for event in result.performance_by_class.values())
    assert page.results["data"]["simulated"]
    assert all(block.simulated for block in page.displayed_blocks)


def test_classes_that_have_the_models_own_names_may_be_given_in_any_order(run):
    table = EXTERNAL.assign(y=EXTERNAL["y"].map({0: "well", 1: "ill"}))
    assert validate(run, table, classes=["ill", "well"]).figures == validate(run, EXTERNAL).figures


def test_rounding_is_not_reported_as_a_shift_in_case_mix(tmp_path):
    def assign_colours(table, red_count):
        return table.assign(colour=np.where(table.index < red_count, "red", "blue"))

    make_saved_model(tmp_path, assign_colours(DEVELOPMENT, 24), ("colour",))  # 12%, saved as 10%
    result = validate(tmp_path, assign_colours(EXTERNAL[:100], 16))  # 16%, shown as 20%
    assert (
        "none differs"
        in sentences.describe_case_mix(replace(result, development=DevelopmentSummary(row_count=200))).text
    )


def test_the_outcome_may_be_named_as_a_frame_holds_it_or_as_the_command_takes_it(run):
    expected, labelled = (
        validate(run, EXTERNAL).figures["auc"],
        EXTERNAL.assign(y=EXTERNAL["y"].map({0: "no, never", 1: "yes"})),
    )
    assert validate(run, EXTERNAL.assign(y=EXTERNAL["y"] == 1), event=True).figures["auc"] == expected
    assert validate(run, EXTERNAL, classes="0,1").figures["auc"] == expected
    assert validate(run, labelled, classes='"no, never", yes').figures["auc"] == expected
    command = sentences.format_rerun_command(
        Parameters.parse({"model": "m", "data": "d", "classes": ["no, never", "yes"]})
    )
    assert shlex.split(command.text)[-1] == '--classes="no, never",yes'


def test_an_unlisted_level_is_refused_with_a_remedy_that_works(run):
    with pytest.raises(InputError, match=r"(?s)'mauve'.*recode such a cell"):
        validate(run, EXTERNAL.assign(colour=EXTERNAL["colour"].mask(EXTERNAL.index == 3, "mauve")))


def test_a_shift_in_case_mix_and_missingness_is_named(run):
    text = sentences.describe_case_mix(
        validate(run, add_missing_values(EXTERNAL.assign(strong=EXTERNAL["strong"] + 1), "colour", proportion=0.2))
    ).text
    assert "standard deviations or more: strong." in text
    assert "Missing more often here, by 10 points or more: colour." in text


def test_the_metrics_at_the_cut_off_reveal_no_small_count(paper):
    flagged = 1.5 * EXTERNAL["strong"] + 0.75 * EXTERNAL["weak"] - 0.5 >= np.log(0.4 / 0.6)

    def get_specificity(false_positives):
        y = flagged.astype(int)
        y[EXTERNAL.index[flagged][:false_positives]], y[EXTERNAL.index[~flagged][: 20 + false_positives]] = 0, 1
        figures = shareable.mask_headline_metrics(validate(paper, EXTERNAL.assign(y=y)))
        return figures["specificity"]

    assert get_specificity(1) == get_specificity(4) != get_specificity(5)


@pytest.mark.parametrize("equation", ["{strong: 0}", "{strong: 500}", "{strong > 9: 1}"])
def test_risks_that_are_constant_or_certain_still_give_a_report(equation, paper, tmp_path):
    paper.write_text(TRUE_MODEL.replace("{strong: 1.5, weak: 0.75}", equation), encoding="utf-8")
    page = run_report(paper, EXTERNAL[:40], tmp_path)
    assert page.results["validated"]["auc"]["estimate"] >= 0.5
    assert "nan" not in page.text.split()


def test_the_command_writes_a_report_that_can_be_shared(tmp_path):
    private = tmp_path / "planted-directory"
    private.mkdir()
    make_saved_model(private / "planted-run", DEVELOPMENT, variables={"strong": {"label": "<script>$x$ {include}"}})
    EXTERNAL.assign(who=[f"planted-person-{index}" for index in EXTERNAL.index]).to_csv(
        private / "new.csv", index=False
    )
    process = run_python_module("clinsift", "validate", "planted-run", private / "new.csv", "--id", "who", cwd=private)
    assert process.returncode == 0, process.stderr
    out = private / "runs" / "validate"
    files = [path for path in out.rglob("*") if path.is_file()]
    assert {"index.html", "notebook.ipynb", "results.json", "calibration.png", "performance.csv"} <= {
        f.name for f in files
    }
    assert not [path for path in files if b"planted-" in path.read_bytes()]
    page = (out / "index.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;$x$ {include}" in page
    assert shlex.join(["clinsift", "validate", "RUN_DIR", "new.csv", "--id=who"]) in page

    before = (out / "results.json").read_bytes()
    arguments = ["validate", str(private / "planted-run"), str(private / "new.csv"), "--out"]
    assert main([*arguments, str(out), "--outcome", "absent"]) == main([*arguments, str(private / "planted-run")]) == 2
    assert (out / "results.json").read_bytes() == before
