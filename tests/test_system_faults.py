"""System errors: a long TMPDIR, a full disk and an interrupt."""

import gc
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
import pytest

from clinsift.cli import main
from clinsift.output_directory import replace_directory
from clinsift.publish.execute import execute_notebook
from clinsift.publish.notebooks import make_cell

STORED_RUN = Path(__file__).parent / "models" / "format_1_run"
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def make_notebook(source):
    kernelspec = {"name": "python3", "display_name": "Python", "language": "python"}
    return nbformat.v4.new_notebook(cells=[make_cell("code", source, "cell")], metadata={"kernelspec": kernelspec})


def run_main_with(action, monkeypatch, capsys):
    """Return the exit status and standard error of a command that performs `action`."""
    monkeypatch.setattr("clinsift.cli.run._run_study", lambda options: action())
    return main(["run", "bacteraemia"]), capsys.readouterr().err


@pytest.mark.slow
def test_a_notebook_runs_when_tmpdir_is_too_long_for_a_unix_socket(tmp_path, monkeypatch):
    (directory := tmp_path / ("d" * 120)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(directory))
    source = "from ipykernel import get_connection_info; 'curve_secretkey' in get_connection_info(unpack=True)"
    assert execute_notebook(make_notebook(source), {}).cells[-1].outputs[0].data["text/plain"] == "True"


@pytest.mark.slow
@needs_full_device
def test_predict_to_a_full_device_prints_one_error_line():
    command = [sys.executable, "-m", "clinsift", "predict", STORED_RUN, STORED_RUN / "patients.csv"]
    with Path("/dev/full").open("w") as device:
        process = subprocess.run(command, stdout=device, stderr=subprocess.PIPE, text=True, check=False)
    assert process.returncode == 1
    assert process.stderr.startswith("clinsift: No space left on device.")
    assert process.stderr.count("\n") == 1


@pytest.mark.slow
@needs_full_device
def test_a_full_disk_inside_a_notebook_prints_one_error_line(monkeypatch, capsys):
    notebook = make_notebook("open('/dev/full', 'wb', buffering=0).write(b'x')")
    status, message = run_main_with(lambda: execute_notebook(notebook, {}), monkeypatch, capsys)
    assert (status, message.count("\n")) == (1, 1)
    assert message.startswith("clinsift: No space left on device.")


@pytest.mark.parametrize("is_replaced", [False, True])
def test_an_interrupt_says_whether_the_report_was_replaced(tmp_path, monkeypatch, capsys, is_replaced):
    monkeypatch.setattr("clinsift.output_directory._staged_inodes", {})

    def rename_and_interrupt(source, target):
        if source.name == "new" and not is_replaced:
            raise KeyboardInterrupt
        os.replace(source, target)  # noqa: PTH105 (Path.rename is patched)
        raise KeyboardInterrupt

    def write_report():
        with replace_directory(tmp_path / "run") as staging_directory:
            (staging_directory / "index.html").touch()

    monkeypatch.setattr(Path, "rename", rename_and_interrupt)
    status, message = run_main_with(write_report, monkeypatch, capsys)
    assert (status, (tmp_path / "run").exists()) == (1, is_replaced)
    assert (f"after writing {tmp_path / 'run'}" in message) == is_replaced


def test_a_command_called_from_python_leaves_no_objects_frozen(tmp_path):
    assert main(["build", "--only", "no-such-chapter", "--out", str(tmp_path / "book")]) == 2
    assert gc.get_freeze_count() == 0
