"""`clinsift predict` and `clinsift validate`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from clinsift.cli.options import Subparsers, add_command, add_sheet_option, print_message
from clinsift.imports import freeze_gc_after_imports

_AMONG_NOTE = "The model was built without the middle classes, so each risk holds only among people whose class is {}."


def add_commands(commands: Subparsers) -> None:
    predict = add_command(commands, "predict", _print_predictions, "Print each row's risk from a model, as CSV.")
    _add_model_and_file(predict)

    validate = add_command(commands, "validate", _validate_model, "Report how a model performs in another cohort.")
    _add_model_and_file(validate)
    validate.add_argument("--out", metavar="DIR", help="the output directory (default: runs/validate)")
    outcome = validate.add_argument_group("the outcome, if it is not named and coded as the model's was")
    outcome.add_argument("--outcome", metavar="COLUMN")
    for flag, description in ("event", "the event"), ("no-event", "no event"), ("outcome-missing", "it is unknown"):
        outcome.add_argument(f"--{flag}", action="append", metavar="VALUE", help=f"a value that means {description}")
    outcome.add_argument("--classes", metavar="A,B,C", help="a value for each of the model's classes, in its order")
    design = validate.add_argument_group("how people were sampled, if not as in the development data")
    design.add_argument("--id", metavar="COLUMN", help="rows that share an id are one person")
    for role in "weight", "stratum", "cluster":
        design.add_argument(f"--{role}", metavar="COLUMN")


def _add_model_and_file(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a run directory, or a YAML file of published coefficients")
    parser.add_argument("data", metavar="FILE", help="the patients")
    parser.add_argument("--schema", metavar="NAME|FILE", help="the file's names and codes, if not the model's")
    parser.add_argument("--decimal", choices=(".", ","), metavar=".|,", help="the decimal mark, if it is ambiguous")
    add_sheet_option(parser)


def _print_predictions(options: Namespace) -> None:
    from clinsift.data.issues import format_row_numbers
    from clinsift.data.schema import load_schema
    from clinsift.models._saved.prediction_model import SKIPPED_ROWS_KEY
    from clinsift.scoring.prediction import AMONG_COLUMN, predict

    schema = load_schema(options.schema) if options.schema else None
    table = predict(options.model, options.data, schema, options.sheet, options.decimal)
    table.to_csv(sys.stdout, float_format="%.10g", lineterminator="\n")
    sys.stdout.flush()
    skipped_rows = table.attrs[SKIPPED_ROWS_KEY]
    notes = [f"{reason} is not scored: {format_row_numbers(rows)}." for reason, rows in skipped_rows.items()]
    if AMONG_COLUMN in table and len(table):
        notes.append(_AMONG_NOTE.format(table[AMONG_COLUMN].iloc[0]))
    is_unscored = table["risk"].isna()
    if imputed_count := ((table["values_missing"] > 0) & ~is_unscored).sum():
        notes.append(f"{imputed_count:,} of {len(table):,} rows lack a value, which the model filled in.")
    if count := is_unscored.sum():
        notes.append(f"{count:,} of {len(table):,} rows have no risk: they lack a value that has no `if_missing`.")
    sys.stderr.writelines(f"{note}\n" for note in notes)


def _validate_model(options: Namespace) -> None:
    from clinsift.publish.kernel import Kernel

    with closing(Kernel(1, ["clinsift.scoring.views"])) as kernel:
        with freeze_gc_after_imports():
            from clinsift.publish.validate import validate_model
            from clinsift.scoring.external import Parameters
        output_directory = validate_model({name: getattr(options, name) for name in Parameters.get_names()}, kernel)
    print_message(f"The report is at {output_directory / 'index.html'}")
