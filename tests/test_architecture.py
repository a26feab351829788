"""The rules of the design that import-linter cannot check, and the completeness of the built-in studies."""

import re
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import pytest

import clinsift
from clinsift.cli.options import add_study_options
from clinsift.data.schema import find_packaged_schemas
from clinsift.publish.notebooks import get_notebook_path
from clinsift.publish.reporting import load_reporting_class
from clinsift.report.reporting import Reporting
from clinsift.studies.catalogue import STUDIES, find_study
from clinsift.teaching.synthesis.accuracy import read_accuracy_summary
from clinsift.teaching.synthesis.views.accuracy import STUDY_TITLES

PACKAGE_DIRECTORY = Path(clinsift.__file__).parent
# The closing chapters compare the studies.
PACKAGES_THAT_NAME_STUDIES = {"studies", "teaching"}


def list_imported_modules(code):
    command = [sys.executable, "-c", f"import sys\n{code}\nprint(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_shared_code_names_no_study():
    study_name = re.compile("|".join(STUDIES), re.IGNORECASE)
    paths = [path.relative_to(PACKAGE_DIRECTORY) for path in PACKAGE_DIRECTORY.rglob("*.py")]
    matches = [
        f"{path}: {line.strip()}"
        for path in paths
        if path.parts[0] not in PACKAGES_THAT_NAME_STUDIES
        for line in (PACKAGE_DIRECTORY / path).read_text(encoding="utf-8").splitlines()
        # A docstring's example has to run some study.
        if study_name.search(line) and not line.lstrip().startswith(">>>")
    ]
    assert matches == []


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_has_a_schema_a_notebook_a_reporting_class_and_an_entry_in_the_help(name):
    add_study_options(parser := ArgumentParser())
    assert name in parser.format_help()
    assert find_study(name).name == name
    assert find_study(name).simulator.name in find_packaged_schemas()
    assert get_notebook_path(name).is_file()
    assert issubclass(load_reporting_class(name), Reporting)


def test_the_accuracy_chapter_covers_every_study():
    assert {name: find_study(name).title for name in STUDIES} == STUDY_TITLES
    assert set(read_accuracy_summary()["study"]) == set(STUDIES)


def test_building_the_parser_imports_no_numerical_library():
    assert not {"numpy", "pandas", "pydantic"} & list_imported_modules(
        "import clinsift.cli; clinsift.cli._make_parser()"
    )


@pytest.mark.slow
def test_loading_one_study_imports_no_other():
    modules = list_imported_modules(
        "import clinsift.publish.run\n"
        "from clinsift.studies.catalogue import find_study, is_named_dataset\n"
        "study = find_study('groc')\n"
        "assert is_named_dataset(study.Parameters().data) and is_named_dataset('heart')\n"
        "assert not is_named_dataset('cohort.csv')"
    )
    assert [name for name in STUDIES if f"clinsift.studies.{name}" in modules] == ["groc"]
