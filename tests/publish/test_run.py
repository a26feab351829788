"""`clinsift run` and plain papermill, end to end, on a table that the library has never seen."""

import io
import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
import psutil
import pytest
from bs4 import BeautifulSoup

from builders import add_missing_values, make_patient_table, make_schema
from clinsift.publish.notebooks import get_notebook_path
from clinsift.validation.auc import auc
from small_runs import make_small_flags, run_python_module

pytestmark = pytest.mark.slow

SECRET = "zq-private"
LABELS = {"strong": {"label": "<script>alert(1)</script> $x$ and $y"}, "weak": {"label": "=cmd() | {include}"}}


def make_ward_table(row_count=200, seed=0):
    table = add_missing_values(make_patient_table(row_count, seed), "weak", "colour")
    return table.assign(id=[f"{SECRET}-id-{row}" for row in range(row_count)])


def make_run_arguments(out, *extra_arguments):
    files = ["--data", f"{SECRET}/ward {{final}}.csv", "--schema", f"{SECRET}/ward.yml"]
    return ["clinsift", "run", "bacteraemia", *files, "--out", out, *make_small_flags(), *extra_arguments]


@pytest.fixture(scope="module")
def working_directory(tmp_path_factory):
    """A directory with a user's files, a finished run, and a broken kernel registered as python3."""
    working_directory = tmp_path_factory.mktemp(SECRET)
    (working_directory / SECRET).mkdir()
    make_ward_table().assign(name=f"{SECRET} name").to_csv(working_directory / SECRET / "ward {final}.csv", index=False)
    (working_directory / SECRET / "ward.yml").write_text(
        make_schema(make_ward_table(), LABELS).to_yaml(), encoding="utf-8"
    )
    (working_directory / "kernels" / "python3").mkdir(parents=True)
    kernel = {"argv": ["no-such-python"], "display_name": "Broken", "language": "python"}
    (working_directory / "kernels" / "python3" / "kernel.json").write_text(json.dumps(kernel))
    process = run_python_module(
        *make_run_arguments("first", "--jobs", "2"), cwd=working_directory, JUPYTER_PATH=str(working_directory)
    )
    assert (process.returncode, process.stderr) == (0, "")
    return working_directory


def test_the_run_directory_follows_the_contract(working_directory):
    run = working_directory / "first"
    for name in ("index.html", "notebook.ipynb", "schema.yml", "timings.json", "model.json", "tables/table_one.csv"):
        assert (run / name).stat().st_size
    results = json.loads((run / "results.json").read_text())
    assert (results["format"], results["study"]) == (1, "bacteraemia")
    assert results["data"].items() >= {"name": "ward {final}.csv", "simulated": False, "rows_analysed": 200}.items()
    assert 0.5 < results["validated"]["auc"]["low"] < results["validated"]["auc"]["estimate"] < 1
    assert results["validated"]["accuracy"]["estimate"] > results["baseline"]["accuracy"]
    assert "strong" in results["selected"]
    assert not {"jobs", "out"} & results["parameters"].keys()


def test_results_do_not_depend_on_jobs_or_out(working_directory):
    assert run_python_module(*make_run_arguments("second", "--jobs", "1"), cwd=working_directory).returncode == 0
    assert (working_directory / "second" / "results.json").read_bytes() == (
        working_directory / "first" / "results.json"
    ).read_bytes()


def test_no_id_name_or_path_reaches_the_run_directory(working_directory):
    files = [path for path in (working_directory / "first").rglob("*") if path.is_file()]
    for marker in SECRET, sys.prefix, str(get_notebook_path("bacteraemia").parent):
        assert [path for path in files if marker.encode() in path.read_bytes()] == []


def test_the_page_keeps_labels_as_text_and_loads_nothing_from_elsewhere(working_directory):
    page = BeautifulSoup((working_directory / "first" / "index.html").read_text(encoding="utf-8"), "html.parser")
    assert all(spec["label"] in page.article.get_text() for spec in LABELS.values())
    assert "30 models were fitted. The schema lacks 3 named sets" in page.article.get_text()
    assert not page.article.select("script")
    assert all(image["alt"] for image in page.article.select("img"))
    for tag in page.select("script[src], link[rel=stylesheet]"):
        assert (working_directory / "first" / (tag.get("src") or tag["href"]).partition("?")[0]).is_file()


def test_the_saved_model_scores_new_patients_in_order(working_directory):
    new = make_ward_table(500, seed=1)
    new.drop(columns=["y", "id"]).to_csv(working_directory / "new.csv", index=False)
    risks = pd.read_csv(
        io.StringIO(run_python_module("clinsift", "predict", "first", "new.csv", cwd=working_directory).stdout)
    )
    assert risks["row"].tolist() == list(range(2, 502))
    assert auc(new["y"].to_numpy(), risks["risk"].to_numpy()) > 0.75


def test_plain_papermill_takes_a_changed_parameter(tmp_path):
    flags = make_small_flags(seed=5, fresh_patients=300, jobs=1, out="run")
    process = run_python_module("papermill", get_notebook_path("bacteraemia"), "out.ipynb", *flags, cwd=tmp_path)
    assert process.returncode == 0, process.stderr
    results = json.loads((tmp_path / "run" / "results.json").read_text())
    assert (results["parameters"]["seed"], results["data"]["simulated"]) == (5, True)
    assert all(np.all(pd.read_csv(path)["Data"] == "simulated") for path in (tmp_path / "run" / "tables").iterdir())


def count_workers(process):
    worker_count = 0
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # a short-lived child may have exited, or be a zombie
            worker_count += "LokyProcess" in " ".join(child.cmdline())
    return worker_count


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_a_run_keeps_the_last_report_and_leaves_no_process(working_directory, signal_name):
    before = (working_directory / "first" / "results.json").read_bytes()
    command = [sys.executable, "-m", *make_run_arguments("first", "--jobs", "2", "-p", "refits", "2000")]
    # A shell starts background jobs with SIGINT ignored, and the run would inherit that.
    restore_sigint = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with psutil.Popen(
        command, cwd=working_directory, stderr=subprocess.PIPE, text=True, preexec_fn=restore_sigint
    ) as run:
        while count_workers(run) < 2:
            assert run.poll() is None
            time.sleep(0.1)
        descendants = run.children(recursive=True)
        run.send_signal(getattr(signal, signal_name))
        assert run.wait(30) != 0
        if signal_name != "SIGKILL":
            assert run.stderr.read() == "clinsift: interrupted. Any earlier report is unchanged.\n"
    _, alive = psutil.wait_procs(descendants, timeout=15)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    assert (working_directory / "first" / "results.json").read_bytes() == before


def test_a_workbook_becomes_a_report_with_no_schema_and_nothing_private(tmp_path):
    table, data = make_ward_table().rename(columns={"id": "Patient ID"}), tmp_path / SECRET / "Ward data (final).xlsx"
    table["culture"] = table.pop("y").map({0: "negative", 1: "positive"})
    table["Name"] = [f"Ann {SECRET}{row}" for row in table.index]
    table["Seen by"] = np.resize([f"{SECRET} A", f"{SECRET} B"], len(table))
    table["Remarks"] = [f"ring {SECRET}" if row % 50 == 0 else None for row in table.index]
    table["Hospital number"] = 86753090 + table.index
    table["Hours to growth"] = table["noise"].abs().where(table["culture"] == "positive")
    table["CRP (mg/L)"] = ["<5" if row % 9 == 0 else 5 + row % 40 for row in table.index]
    data.parent.mkdir()
    with pd.ExcelWriter(data) as workbook:
        table.head(9).to_excel(workbook, sheet_name="Pilot", index=False)
        table.to_excel(workbook, sheet_name="Main", index=False, startrow=2)
    options = ["--data", data, "--sheet", "Main", "--outcome", "culture", "--event", "positive", "--out", "drafted"]
    process = run_python_module("clinsift", "run", "bacteraemia", *options, *make_small_flags(jobs=1), cwd=tmp_path)
    assert (process.returncode, process.stderr) == (0, "")

    run = tmp_path / "drafted"
    files = [path for path in run.rglob("*") if path.is_file()]
    for marker in SECRET, "8675309", "8675310", str(tmp_path):
        assert [path for path in files if marker.encode() in path.read_bytes()] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["drafted", SECRET]
    assert (run / "schema.yml").read_text(encoding="utf-8").startswith("# A schema drafted")
    excluded_columns = pd.read_csv(run / "tables" / "left_out.csv")["Column"]
    assert set(excluded_columns) == {"Patient ID", "Name", "Seen by", "Remarks", "Hospital number", "Hours to growth"}
    page = BeautifulSoup((run / "index.html").read_text(encoding="utf-8"), "html.parser").article
    assert "is read as that limit" in page.get_text()

    shutil.copy(run / "schema.yml", data.parent)
    rerun = next(code.get_text() for code in page.select("pre") if code.get_text().startswith("clinsift run"))
    assert run_python_module(*shlex.split(rerun), "--jobs", "1", cwd=data.parent).returncode == 0
    assert (data.parent / "runs/bacteraemia/results.json").read_bytes() == (run / "results.json").read_bytes()
