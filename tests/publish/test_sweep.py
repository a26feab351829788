"""`clinsift sweep`: the grid, the comparison, and what a second call does."""

import json

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from builders import make_patient_table, make_schema
from clinsift.errors import InputError
from clinsift.protocols.stored_results import SavedDetails, SavedResults
from clinsift.sweeps import views
from clinsift.sweeps.grid import GridPoint, expand_grid
from clinsift.sweeps.results import Sweep, SweepManifest, SweepRun, read_sweep
from small_runs import SMALL_PARAMETERS, run_python_module

pytestmark = pytest.mark.slow

SECRET = "zq-private"


def test_the_grid_is_every_combination_with_ranges_expanded():
    points = expand_grid("bacteraemia", {"seed": ["1..2", 7], "svm_costs": ["0.1,1", "2"]}, {"trees": 30})
    assert [tuple(point.display_values.values()) for point in points] == [(s, c) for s in "127" for c in ("0.1,1", "2")]
    assert points[1].directory_name == "seed-1_svm_costs-2"
    assert points[1].overrides == {"trees": 30, "seed": "1", "svm_costs": "2"}


def test_directory_names_are_distinct_safe_and_free_of_paths():
    files = [f"/{SECRET}/a/ward.csv", f"/{SECRET}/b/ward.csv", "WARD.csv", "../ward.csv", "x" * 300]
    names = [point.directory_name for point in expand_grid("bacteraemia", {"data": files}, {})]
    assert len({name.lower() for name in names}) == len(files)
    assert all(len(name) < 100 and "/" not in name and SECRET not in name for name in names)


@pytest.mark.parametrize(
    ("grid", "expected_message"),
    [
        ({"sed": ["1"]}, "Did you mean 'seed'"),
        ({"seed": []}, "no values for seed"),
        ({"seed": ["1,2,3"]}, "spaces"),
        ({"seed": ["5..1"]}, "must rise"),
        ({"seed": ["1..9999999999"]}, "at most 500"),
        ({"seed": ["1..100"], "folds": ["2..10"]}, "900 runs, past the limit"),
        ({"target_ppv": ["0.5", "0.50"]}, "same run twice"),
        ({"target_ppv": ["0.5", "50"]}, "less than or equal to 1"),
        ({"trees": ["10", "20"]}, "both in the grid"),
        ({"jobs": ["1", "2"]}, "cannot be swept"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(grid, expected_message):
    with pytest.raises(InputError, match=expected_message):
        expand_grid("bacteraemia", grid, {"trees": 30})


def make_sweep(published, validated, selected, holdout_auc=0.7):
    runs = []
    for seed, (published_auc, validated_auc, labels) in enumerate(zip(published, validated, selected, strict=True)):
        results = {
            "study": "bacteraemia",
            "data": {"name": "invented", "simulated": True, "sha256": "", "rows_analysed": 100},
            "parameters": {},
            "versions": {},
            "baseline": {},
            "as_published": {"auc": published_auc},
            "validated": {
                "auc": {"estimate": validated_auc, "low": validated_auc - 0.05, "high": validated_auc + 0.05}
            },
            "selected": list(labels),
            "details": {
                "truth": {protocol: {"auc": {"estimate": holdout_auc}} for protocol in ("as_published", "validated")}
            },
        }
        point = GridPoint(f"seed-{seed}", {"seed": str(seed), "half": str(seed // 2)}, {})
        runs.append(SweepRun(point, SavedResults.model_validate(results), list(labels)))
    return Sweep(SweepManifest(study="bacteraemia", command="", finished={}, failed_labels=[]), runs)


def test_the_recommended_column_appears_only_if_a_run_recommends_groups():
    sweep = make_sweep([0.8, 0.9], [0.7, 0.6], ["a", "b"])
    assert "Recommended" not in views.tabulate_final_models(sweep).frame
    sweep.runs[0].saved.details = SavedDetails(model="Ridge", recommended={"groups": ["blood", "scan"]})
    row = views.tabulate_final_models(sweep).frame.iloc[0]
    assert (row["Final model"], row["Recommended"]) == ("Ridge", "blood and scan")


def test_selected_variables_are_read_with_the_labels_of_the_runs_schema(tmp_path):
    sweep = make_sweep([0.8], [0.7], [["strong", "weak"]])
    (run_directory := tmp_path / "seed-0").mkdir()
    (run_directory / "results.json").write_text(sweep.runs[0].saved.model_dump_json())
    (run_directory / "schema.yml").write_text(make_schema(make_patient_table(), {"strong": {"label": "Age"}}).to_yaml())
    sweep.manifest.finished["seed-0"] = {"seed": "0"}
    (tmp_path / "manifest.json").write_text(sweep.manifest.model_dump_json())
    assert read_sweep(tmp_path / "manifest.json", tmp_path).runs[0].selected_labels == ["Age", "weak"]


def test_the_verdicts_follow_the_runs():
    optimistic = views.describe_sweep(make_sweep([0.8, 0.9], [0.7, 0.6], [["Age", "b"], ["Age", "c"]])).text
    assert "from 0.60 to 0.70" in optimistic
    assert "higher in 2 of 2" in optimistic
    assert "+0.200" in optimistic
    assert "every run kept 1: Age" in optimistic
    pessimistic = views.describe_sweep(make_sweep([0.6, 0.6], [0.7, 0.7], ["b", "c"])).text
    assert "higher in 0 of 2" in pessimistic
    assert "−0.100" in pessimistic
    assert "kept none" in pessimistic


def test_errors_and_means_are_as_worked_by_hand():
    sweep = make_sweep([0.8, 0.6, 0.9, 0.9], [0.7, 0.7, 0.7, 0.8], ["a", "a", "ab", "ab"])
    errors = views.tabulate_auc_errors(sweep)
    assert errors.frame["Mean error"].tolist() == pytest.approx([0.1, 0.025])
    assert errors.frame["Root mean square error"].tolist() == pytest.approx([0.025**0.5, 0.05])
    assert "3 of 4" in errors.caption
    means = views.tabulate_parameter_means(sweep).frame.set_index("Setting")
    assert means.loc["half 1", ["Runs", "Published AUC", "Variables"]].tolist() == pytest.approx([2, 0.9, 2])


def test_a_failed_run_loses_no_other_and_a_second_call_does_only_what_is_missing(tmp_path):
    (data_directory := tmp_path / SECRET).mkdir()
    table = make_patient_table(120, 0)
    table.to_csv(data_directory / "ward.csv", index=False)
    (data_directory / "ward.yml").write_text(make_schema(table).to_yaml(), encoding="utf-8")
    (data_directory / "small.yml").write_text(
        json.dumps({name: value for name, value in SMALL_PARAMETERS.items() if name != "folds"})
    )
    files = ["--data", data_directory / "ward.csv", "--schema", data_directory / "ward.yml"]
    files += ["-f", data_directory / "small.yml"]
    command = ["clinsift", "sweep", "bacteraemia", *files, "--out", "sweep", "--grid", "folds"]

    first = run_python_module(*command, "3", "100", cwd=tmp_path)
    assert first.returncode == 2
    assert "1 of 2 runs failed" in first.stderr
    assert "folds 100: Too few events" in first.stderr
    page = tmp_path / "sweep" / "comparison" / "index.html"
    assert "(folds 100)" in page.read_text(encoding="utf-8")
    modified_time = (tmp_path / "sweep" / "folds-3" / "results.json").stat().st_mtime_ns

    second = run_python_module(*command, "3", "2", cwd=tmp_path)
    assert (second.returncode, second.stderr) == (0, "")
    assert {"folds 3: already done", "folds 2: running"} <= set(second.stdout.splitlines())
    assert (tmp_path / "sweep" / "folds-3" / "results.json").stat().st_mtime_ns == modified_time

    for row in pd.read_csv(page.parent / "tables" / "sweep_runs.csv").to_dict("records"):
        results = json.loads((tmp_path / "sweep" / f"folds-{row['folds']}" / "results.json").read_text())
        assert results["parameters"]["folds"] == row["folds"]
        assert results["validated"]["auc"]["estimate"] == pytest.approx(row["Validated AUC"])
    links = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").select(".clinsift ol a")
    assert [(page.parent / link["href"]).is_file() for link in links] == [True, True]
    output_files = [path for path in (tmp_path / "sweep").rglob("*") if path.is_file()]
    assert [path for path in output_files if SECRET.encode() in path.read_bytes()] == []
