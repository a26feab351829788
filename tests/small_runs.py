"""Whole runs that take seconds."""

import os
import subprocess
import sys

from clinsift.studies.bacteraemia import Parameters

SMALL_PARAMETERS = {
    "folds": 3,
    "trees": 20,
    "bootstraps": 100,
    "refits": 4,
    "nested_below": 0,
    "forest_spreads": "0.5",
    "boosting_depths": "1",
    "boosting_trees": "20",
    "svm_costs": "0.25",
    "tree_complexities": "0.02",
}


def make_small_parameters(**given):
    return Parameters.parse(SMALL_PARAMETERS | {"jobs": 1} | given)


def make_small_flags(**given):
    return [argument for name, value in (SMALL_PARAMETERS | given).items() for argument in ("-p", name, str(value))]


def run_python_module(*arguments, cwd, **environment):
    """Run a module in its own process, as a user would."""
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, check=False)
