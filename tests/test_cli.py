"""The command line."""

import subprocess
import sys

import pytest

from clinsift.cli import main
from clinsift.publish import run
from clinsift.studies.bacteraemia import Parameters
from clinsift.studies.catalogue import load_cohort


@pytest.fixture(autouse=True)
def use_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLINSIFT_DATA", str(tmp_path / "data"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run bacteremia", "Did you mean 'bacteraemia'"),
        ("run bacteraemia -p sed 1", "Did you mean 'seed'"),
        ("run bacteraemia -f absent.yml", "Cannot read absent.yml"),
        ("run bacteraemia --data vienna", "clinsift data fetch vienna"),
        ("run bacteraemia --data absent.csv", "no file or named data set"),
        ("run bacteraemia -p folds 100", "Too few events"),
        ("build --only nothing", "no chapter called"),
        ("predict . new.csv", "no model.json"),
        ("data fetch viena", "Did you mean 'vienna'"),
        ("data simulate kdhtb_simulated --out x.csv --rows 0", "rows must be"),
    ],
)
def test_invalid_input_exits_with_2_and_writes_nothing(command, cause, capsys, tmp_path):
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_p_overrides_the_file_and_the_file_overrides_the_profile(tmp_path, monkeypatch):
    parsed = []

    def record_parameters(study, overrides, *_):
        parsed.append(Parameters.parse(overrides))
        return tmp_path

    monkeypatch.setattr(run, "run_study", record_parameters)
    (tmp_path / "parameters.yml").write_text("trees: 30\nrepeats: 2\n")
    assert main(["run", "bacteraemia", "--profile", "paper", "-f", "parameters.yml", "-p", "trees", "40"]) == 0
    assert (parsed[0].trees, parsed[0].repeats, parsed[0].refits) == (40, 2, 200)


def test_parameters_lists_types_defaults_and_meanings(capsys):
    main(["parameters", "bacteraemia"])
    assert "trees  (integer; default 150, or 500 in the paper profile)\n    Trees in each" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["renamed.csv", "renamed.parquet"])
def test_a_simulated_file_stays_labelled_and_is_never_overwritten(name):
    command = ["data", "simulate", "kdhtb_simulated", "--out", name, "--rows", "100", "--seed", "3"]
    assert (main(command), main(command)) == (0, 2)
    cohort = load_cohort(name, "kdhtb_simulated")
    assert (cohort.rows_read, cohort.origin.is_simulated) == (100, True)


def test_data_list_shows_how_to_fetch_absent_data(capsys):
    main(["data", "list"])
    assert "clinsift data fetch vienna" in capsys.readouterr().out


def test_the_cli_imports_neither_numpy_nor_pydantic():
    code = "import sys, clinsift.cli; sys.exit('numpy' in sys.modules or 'pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
