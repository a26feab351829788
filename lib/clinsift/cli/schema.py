"""`clinsift init` and `clinsift check`, and the drafting options that `run` shares."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from clinsift.cli.options import Subparsers, add_command, add_sheet_option, print_message
from clinsift.errors import InputError

if TYPE_CHECKING:
    from clinsift.draft import DraftRequest

_DECIDE_HELP = "answer the draft's question, or override it with keep, drop, id, continuous, ordinal or nominal"
_UNDECIDED_ADVICE = "Settle its `undecided` lines, or delete it and repeat the command with answers."


def add_commands(commands: Subparsers) -> None:
    init = add_command(commands, "init", _write_draft, "Draft a commented schema from a file.")
    init.add_argument("file", type=Path, metavar="FILE")
    add_draft_options(init, required=True)
    init.add_argument("--out", type=Path, metavar="SCHEMA.yml", help="a new file (default: FILE's name, with .yml)")

    check = add_command(commands, "check", _check_file, "List every problem that would stop a file from being read.")
    check.add_argument("file", metavar="FILE")
    check.add_argument("--schema", required=True, metavar="NAME|FILE", help="what the columns mean")
    add_sheet_option(check)


def add_draft_options(parser: ArgumentParser, required: bool) -> None:
    parser.add_argument("--outcome", required=required, metavar="COLUMN", help="draft a schema to predict this column")
    parser.add_argument("--event", metavar="VALUE", help="the outcome's value to predict")
    parser.add_argument("--classes", metavar="A,B,C", help="the outcome's classes, event last; A+B merges two values")
    parser.add_argument("--dictionary", type=Path, metavar="FILE", help="a REDCap data dictionary")
    add_sheet_option(parser)
    parser.add_argument("--decide", nargs=2, action="append", metavar=("COLUMN", "ANSWER"), help=_DECIDE_HELP)
    parser.add_argument("--accept", action="store_true", help="take the suggested answer to each open question")


def make_draft_request(options: Namespace) -> DraftRequest | None:
    from clinsift.draft.request import DraftRequest, split_classes

    if options.outcome is None:
        for name in "event", "classes", "dictionary", "decide", "accept":
            if getattr(options, name):
                raise InputError(f"--{name} is for drafting a schema, so it needs --outcome COLUMN.")
        return None
    classes, answers = split_classes(options.classes or ""), [*map(tuple, options.decide or ())]
    dictionary = options.dictionary and options.dictionary.expanduser()
    return DraftRequest(options.outcome, options.event, classes, dictionary, options.sheet, answers, options.accept)


def _write_draft(options: Namespace) -> None:
    from clinsift.draft import OpenDecisions, draft_from_file

    file, request = options.file.expanduser(), make_draft_request(options)
    assert request is not None
    draft = draft_from_file(file, request)
    path = options.out or Path(f"{Path(file.stem).stem if file.suffix.lower() in ('.gz', '.zip') else file.stem}.yml")
    draft.save(path)
    if draft.questions:
        print_message(f"{OpenDecisions(draft.questions)}\n\n{path} cannot run yet. {_UNDECIDED_ADVICE}")
    else:
        arguments = shlex.join(["--data", str(options.file), "--schema", str(path)])
        print_message(f"{draft.summary()}\n\nWrote {path}. Check it, then: clinsift run STUDY {arguments}")


def _check_file(options: Namespace) -> None:
    from clinsift.api import check
    from clinsift.data.summary import describe_cohort_file

    print_message(describe_cohort_file(check(options.file, options.schema, sheet=options.sheet)))
