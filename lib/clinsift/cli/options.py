"""Options and helpers that several commands share."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import Any

from clinsift.studies.registry import STUDIES

type Subparsers = "_SubParsersAction[ArgumentParser]"
type Action = Callable[[Namespace], None]


def add_command(commands: Subparsers, name: str, action: Action | None, summary: str) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.set_defaults(action=action)
    return parser


def add_execution_options(parser: ArgumentParser) -> None:
    parser.add_argument("--profile", choices=("quick", "paper"), help="quick (default), or the papers' full counts")
    parser.add_argument("--jobs", type=int, metavar="N", help="worker processes (default: every core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send the folds, and so the data, to this Dask cluster")


def add_sheet_option(parser: ArgumentParser) -> None:
    parser.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook to read")


def add_study_options(parser: ArgumentParser) -> None:
    """Add the options for a study, its data and its parameters, which `collect_parameters` reads."""
    parser.add_argument("study", metavar="STUDY", help=f"{', '.join(STUDIES)}, or an installed study")
    parser.add_argument("--data", metavar="NAME|FILE", help="a from_options data set, or your own file")
    parser.add_argument("--schema", metavar="NAME|FILE", help="what the columns mean")
    parser.add_argument("-p", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"), help="set a parameter")
    parser.add_argument("-f", type=Path, metavar="PARAMETERS.yml", help="read parameters from a file; -p overrides it")
    add_execution_options(parser)


def collect_parameters(options: Namespace) -> dict[str, Any]:
    """Merge the parameters. `-p` overrides the from_options options, which override the `-f` file."""
    from_file = {}
    if options.f:
        from clinsift.data.yaml_io import read_yaml

        from_file = read_yaml(options.f)
    from_options = {name: getattr(options, name) for name in ("data", "schema", "profile", "jobs", "out")}
    return from_file | {name: value for name, value in from_options.items() if value is not None} | dict(options.p)


def print_message(message: str) -> None:
    print(message, flush=True)
