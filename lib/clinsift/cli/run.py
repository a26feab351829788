"""`clinsift run`, `clinsift parameters` and `clinsift sweep`."""

import textwrap
from argparse import Namespace
from contextlib import closing

from clinsift.cli.options import Subparsers, add_command, add_study_options, collect_parameters, print_message
from clinsift.cli.schema import add_draft_options, make_draft_request
from clinsift.errors import InputError
from clinsift.imports import freeze_gc_after_imports
from clinsift.studies.registry import STUDIES, find_study

_GRID_HELP = "a parameter and its values, with spaces between them; 1..5 is a range. Repeat it for every combination"


def add_commands(commands: Subparsers) -> None:
    run = add_command(commands, "run", _run_study, "Run one study and write its report.")
    add_study_options(run)
    add_draft_options(run, required=False)
    run.add_argument("--out", metavar="DIR", help="the output directory (default: runs/STUDY)")

    parameters = add_command(commands, "parameters", _list_parameters, "List a study's parameters.")
    parameters.add_argument("study", metavar="STUDY")

    sweep = add_command(commands, "sweep", _run_sweep, "Run a study over a grid of parameters, and compare the runs.")
    add_study_options(sweep)
    sweep.add_argument("--grid", nargs="+", action="append", required=True, metavar=("NAME", "VALUE"), help=_GRID_HELP)
    sweep.add_argument("--out", metavar="DIR", help="the output directory (default: runs/STUDY-sweep)")


def _run_study(options: Namespace) -> None:
    from clinsift.publish.kernel import Kernel

    overrides = collect_parameters(options)
    # The kernel starts first, so that its imports run concurrently with this process's imports and checks.
    modules = [f"clinsift.studies.{options.study}.views"] if options.study in STUDIES else []
    with closing(Kernel(overrides.get("jobs", 0), modules)) as kernel:
        with freeze_gc_after_imports():
            from clinsift.publish.run import run_study
        request = make_draft_request(options)
        output_directory = run_study(options.study, overrides, request, options.sheet, print_message, kernel)
    print_message(f"The report is at {output_directory / 'index.html'}")


def _list_parameters(options: Namespace) -> None:
    for name, type_name, default, description in find_study(options.study).Parameters.tabulate_fields():
        print(f"{name}  ({type_name}; default {default})\n{textwrap.indent(textwrap.fill(description, 92), '    ')}")


def _run_sweep(options: Namespace) -> None:
    with freeze_gc_after_imports():
        from clinsift.publish.sweep import run_sweep

    grid: dict[str, list[str]] = {}
    for name, *values in options.grid:
        if name in grid:
            raise InputError(f"{name} is in the grid twice. Give all its values after one --grid.")
        grid[name] = values
    print_message(f"The comparison is at {run_sweep(options.study, grid, collect_parameters(options), print_message)}")
