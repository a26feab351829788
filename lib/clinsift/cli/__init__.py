"""The `clinsift` command. Each action imports what it needs, so that `--help` is instant."""

import gc
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from clinsift import __version__
from clinsift.cli import book, data, run, schema, scoring
from clinsift.errors import InputError, RunError, describe_os_error


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0 for success, 2 for invalid input, 1 for any other failure."""
    options = _make_parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if address := getattr(options, "scheduler", None):
            _use_cluster(address)
        options.action(options)
        sys.stdout.flush()
    except (InputError, RunError) as error:
        print(f"clinsift: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print(f"clinsift: {_describe_interrupt()}", file=sys.stderr)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"clinsift: {describe_os_error(error)}", file=sys.stderr)
        _discard_unwritable_output()
        return 1
    finally:
        if arguments is not None:  # called from Python: a frozen heap would hide the caller's objects from `gc`
            gc.unfreeze()
    return 0


def _describe_interrupt() -> str:
    from clinsift.output_directory import list_replaced_directories

    if replaced := list_replaced_directories():
        return f"interrupted after writing {', '.join(map(str, replaced))}. Any other earlier output is unchanged."
    return "interrupted. Any earlier report is unchanged."


def _discard_unwritable_output() -> None:
    """Python flushes standard output again at exit, and would print a second error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _use_cluster(address: str) -> None:
    from clinsift.cluster import connect_cluster
    from clinsift.parallel import SCHEDULER_ENV_VAR

    connect_cluster(address)
    os.environ[SCHEDULER_ENV_VAR] = address


def _make_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="clinsift", description="Run health studies as published and properly validated.")
    parser.add_argument("--version", action="version", version=f"clinsift {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (run, schema, scoring, book, data):
        module.add_commands(commands)
    return parser
