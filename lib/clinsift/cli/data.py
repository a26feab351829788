"""`clinsift data`."""

from argparse import Namespace
from pathlib import Path

from clinsift.cli.options import Subparsers, add_command, print_message
from clinsift.errors import InputError, suggest_name


def add_commands(commands: Subparsers) -> None:
    parser = add_command(commands, "data", None, "List, fetch or simulate data.")
    data = parser.add_subparsers(required=True, metavar="ACTION")
    add_command(data, "list", _list_data, "Show the named data sets.")
    fetch = add_command(data, "fetch", _fetch_data, "Download open cohorts. Nothing else uses the network.")
    fetch.add_argument("names", nargs="*", metavar="NAME", help="default: all of them")
    simulate = add_command(data, "simulate", _simulate_data, "Write a simulated cohort as CSV or Parquet.")
    simulate.add_argument("name", metavar="NAME")
    simulate.add_argument("--out", type=Path, required=True, metavar="FILE")
    simulate.add_argument("--rows", type=int, metavar="N", help="default: as many as the source had")
    simulate.add_argument("--seed", type=int, default=0, metavar="N")


def _list_data(options: Namespace) -> None:
    from clinsift.data.sources import get_data_directory, load_data_sources
    from clinsift.studies.catalogue import get_simulators

    for name, simulator in get_simulators().items():
        print_message(f"{name:<24}{'simulated':<11}{simulator.credit}")
    for name, source in load_data_sources().items():
        hint = "" if source.is_available else f" Get it with: clinsift data fetch {name}"
        print_message(f"{name:<24}{'present' if source.is_available else 'absent':<11}{source.title}.{hint}")
    print_message(f"\nOpen cohorts are kept in {get_data_directory()} (set CLINSIFT_DATA to change that).")


def _fetch_data(options: Namespace) -> None:
    from clinsift.data.sources import load_data_sources

    sources = load_data_sources()
    for name in options.names:
        if name not in sources:
            hint = suggest_name(name, sources) or f" The open cohorts are: {', '.join(sources)}."
            raise InputError(f"There is no open cohort called {name!r}.{hint}")
    for name in options.names or sources:
        print_message(f"{name} is at {sources[name].fetch()}")


def _simulate_data(options: Namespace) -> None:
    from clinsift.studies.catalogue import get_simulators

    simulators = get_simulators()
    if (simulator := simulators.get(options.name)) is None:
        raise InputError(f"There is no simulator called {options.name!r}. The simulators are: {', '.join(simulators)}.")
    simulator.write_table(options.out, options.rows, options.seed)
    schema_name = simulator.schema_file or simulator.name
    print_message(f"Simulated data are in {options.out}. Read them with --schema {schema_name}")
