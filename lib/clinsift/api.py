"""The Python API, with one function per command."""

import json
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict, Unpack

import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.data.io.reading import convert_dataframe
from clinsift.data.metadata import format_code, get_column_metadata
from clinsift.data.schema import Schema, load_schema
from clinsift.draft import Draft, DraftRequest, OpenDecisions, draft_from_file, draft_from_table
from clinsift.draft.request import split_classes
from clinsift.errors import InputError
from clinsift.models.risk_model import RiskModel, load_model
from clinsift.scoring import external, prediction
from clinsift.studies.catalogue import load_cohort

__all__ = ["InputError", "OpenDecisions", "Run", "check", "draft_schema", "predict", "run", "validate"]

Data = str | os.PathLike[str] | pd.DataFrame
SchemaSource = str | os.PathLike[str] | Schema | Draft


class DraftOptions(TypedDict, total=False):
    """The options of `clinsift init`. `decide` maps a column to its answer, or to several."""

    event: object
    classes: Sequence[object] | str
    dictionary: str | os.PathLike[str]
    decide: Mapping[str, str | Sequence[str]]
    accept: bool


@dataclass(frozen=True)
class Run:
    """The output directory of a run. It is path-like, so `predict` and `validate` accept it as `model`.

    Parameters
    ----------
    folder : Path
        The run directory.
    """

    folder: Path

    def __fspath__(self) -> str:
        return os.fspath(self.folder)

    @property
    def report(self) -> Path:
        """The path of the report's index.html."""
        return Path(self, "index.html")

    @cached_property
    def results(self) -> dict[str, Any]:
        """The contents of results.json."""
        return dict(json.loads(Path(self, "results.json").read_text(encoding="utf-8")))

    @cached_property
    def model(self) -> RiskModel:
        """The saved model, loaded from model.json."""
        return load_model(self.folder)


def run(
    study: str,
    data: Data | None = None,
    *,
    outcome: str | None = None,
    schema: SchemaSource | None = None,
    sheet: str | None = None,
    out: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Run:
    """Run a study and write its report, as `clinsift run` does.

    Parameters
    ----------
    study : str
        The name of a built-in or installed study.
    data : path-like, str or DataFrame, optional
        A file, a named data set or a table. By default, the study's own data.
    outcome : str, optional
        The column to predict. If given, a schema is drafted, and `schema` must be omitted.
    schema : str, path-like, Schema or Draft, optional
        The schema of `data`, or the name of a packaged one.
    sheet : str, optional
        The sheet to read, if `data` is a workbook.
    out : path-like, optional
        The output directory. By default, `runs/STUDY`.
    **options
        The options of `draft_schema`, and the study's parameters.

    Returns
    -------
    Run
        The output directory, with its report, results and model.

    Raises
    ------
    OpenDecisions
        If the drafted schema has unanswered questions.

    Examples
    --------
    >>> import clinsift
    >>> run = clinsift.run("bacteraemia", "ward.csv", outcome="culture", event="positive", seed=1)  # doctest: +SKIP
    >>> run.results["validated"]["auc"]  # doctest: +SKIP
    """
    from clinsift.publish.run import run_study  # slow to import

    draft_options: Any = {name: options.pop(name) for name in DraftOptions.__annotations__ if name in options}
    if draft_options and outcome is None:
        raise InputError(f"`{next(iter(draft_options))}` is for drafting a schema, so it needs `outcome`.")
    request = None if outcome is None else _make_draft_request(outcome, sheet, draft_options)
    with _write_temporary_files(data, schema) as files:
        overrides = options | files | ({"out": os.fspath(out)} if out else {})
        return Run(run_study(study, overrides, request, sheet).absolute())


def draft_schema(data: Data, outcome: str, *, sheet: str | None = None, **options: Unpack[DraftOptions]) -> Draft:
    """Draft a schema from a table, as `clinsift init` does.

    Parameters
    ----------
    data : path-like or DataFrame
        The table.
    outcome : str
        The column to predict.
    sheet : str, optional
        The sheet to read, if `data` is a workbook.
    **options
        `event` is the outcome's value to predict. `classes` lists its classes with the event last, and `A+B` merges
        two values. `dictionary` is the path of a REDCap data dictionary. `decide` maps a column, or a pattern with
        `*`, to one answer or several. If `accept` is true, each other question takes its suggested answer.

    Returns
    -------
    Draft
        The schema, with any unanswered questions.

    Examples
    --------
    >>> import clinsift, pandas as pd
    >>> table = pd.DataFrame({"ward": ["a", "b", "c"] * 10, "sepsis": ["no", "yes"] * 15, "notes": "seen"})
    >>> draft = clinsift.draft_schema(table, "sepsis")
    >>> list(draft.schema.variables), list(draft.left_out), draft.questions
    (['ward'], ['notes'], ())
    """
    request = _make_draft_request(outcome, sheet, options)
    if isinstance(data, pd.DataFrame):
        return draft_from_table(convert_dataframe(data), request)
    return draft_from_file(Path(data).expanduser(), request)


def check(data: Data, schema: SchemaSource, *, sheet: str | None = None) -> Cohort:
    """Decode a table with a schema, as `clinsift check` does.

    Parameters
    ----------
    data : path-like, str or DataFrame
        A file, a named data set or a table.
    schema : str, path-like, Schema or Draft
        The schema of `data`, or the name of a packaged one.
    sheet : str, optional
        The sheet to read, if `data` is a workbook.

    Returns
    -------
    Cohort
        The decoded rows.

    Raises
    ------
    InputError
        If `data` does not match `schema`. The message lists every problem.

    Examples
    --------
    >>> import clinsift, pandas as pd
    >>> table = pd.DataFrame({"ward": ["a", "b", "c"] * 10, "sepsis": ["no", "yes"] * 15})
    >>> len(clinsift.check(table, clinsift.draft_schema(table, "sepsis")))
    30
    """
    changes = {"sheet": sheet} if sheet else {}
    with _write_temporary_files(data, schema) as files:
        return load_cohort(files["data"], files["schema"], adapt=lambda loaded: loaded.model_copy(update=changes))


def predict(
    model: str | os.PathLike[str],
    data: Data,
    *,
    schema: SchemaSource | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Compute each row's risk from a saved or published model, as `clinsift predict` does.

    Parameters
    ----------
    model : path-like or Run
        A run directory, its model.json, or a YAML file of published coefficients.
    data : path-like or DataFrame
        The rows to score.
    schema : str, path-like, Schema or Draft, optional
        The names and codes of `data`, if they differ from the model's.
    sheet : str, optional
        The sheet to read, if `data` is a workbook.
    decimal : {".", ","}, optional
        The decimal mark, if it is ambiguous.

    Returns
    -------
    DataFrame
        Each row's `risk` and `values_missing`. If `data` is a DataFrame, the result has its index.

    Examples
    --------
    >>> import clinsift, pandas as pd, pathlib
    >>> _ = pathlib.Path("score.yml").write_text("intercept: -1\\ncoefficients: {lactate: 0.5}")
    >>> clinsift.predict("score.yml", pd.DataFrame({"lactate": [2, 4]}))["risk"].round(2).tolist()
    [0.5, 0.73]
    """
    if decimal not in (None, ".", ","):
        raise InputError(f"`decimal` must be '.' or ',', not {decimal!r}.")
    schema = schema.schema if isinstance(schema, Draft) else schema
    loaded_schema = schema if schema is None or isinstance(schema, Schema) else load_schema(os.fspath(schema))
    if isinstance(data, pd.DataFrame):
        return prediction.predict(Path(model), data, loaded_schema, sheet, decimal).set_axis(data.index)
    return prediction.predict(Path(model), Path(data), loaded_schema, sheet, decimal)


def validate(
    model: str | os.PathLike[str], data: Data, *, out: str | os.PathLike[str] | None = None, **options: Any
) -> external.ExternalValidation:
    """Evaluate a saved or published model in another cohort, as `clinsift validate` does.

    Parameters
    ----------
    model : path-like or Run
        A run directory, its model.json, or a YAML file of published coefficients.
    data : path-like or DataFrame
        The validation cohort.
    out : path-like, optional
        The output directory for the report. By default, no report is written.
    **options
        The options of `clinsift validate`, such as `schema`, `outcome` and `event`.

    Returns
    -------
    ExternalValidation
        The model's performance in `data`.

    Examples
    --------
    >>> import clinsift, pandas as pd, pathlib
    >>> _ = pathlib.Path("score.yml").write_text("intercept: -1\\ncoefficients: {lactate: 0.5}")
    >>> table = pd.DataFrame({"lactate": [1, 2, 3, 4, 5] * 20, "sepsis": [0, 1, 0, 0, 1] * 20})
    >>> len(clinsift.validate("score.yml", table, outcome="sepsis", event="1").cohort)
    100
    """
    with _write_temporary_files(data, options.pop("schema", None)) as files:
        if out:
            from clinsift.publish.validate import validate_model  # slow to import

            validate_model(options | files | {"model": Path(model), "out": Path(out)})
        return external.validate(Path(model), Path(files.pop("data")), **options, **files)


def _make_draft_request(outcome: str, sheet: str | None, options: DraftOptions) -> DraftRequest:
    if unknown := options.keys() - DraftOptions.__annotations__.keys():
        raise InputError(f"There is no option {min(unknown)!r}. They are: {', '.join(DraftOptions.__annotations__)}.")
    event = None if options.get("event") is None else format_code(options["event"])
    classes = options.get("classes") or ()
    codes = split_classes(classes) if isinstance(classes, str) else [*map(format_code, classes)]
    dictionary = Path(options["dictionary"]).expanduser() if options.get("dictionary") else None
    answers = []
    for column, value in (options.get("decide") or {}).items():
        answers += [(str(column), answer) for answer in ([value] if isinstance(value, str) else value)]
    return DraftRequest(str(outcome), event, codes, dictionary, sheet, answers, options.get("accept", False))


@contextmanager
def _write_temporary_files(data: Data | None, schema: SchemaSource | None) -> Iterator[dict[str, str]]:
    """Yield the paths of `data` and `schema` for the kernel. Objects are written to a private temporary directory."""
    with tempfile.TemporaryDirectory(prefix="clinsift-") as directory:
        if isinstance(data, pd.DataFrame):
            _convert_for_parquet(convert_dataframe(data)).to_parquet(
                data := Path(directory, "data.parquet"), index=False
            )
        if isinstance(schema, Draft | Schema):
            text = (schema.schema if isinstance(schema, Draft) else schema).to_yaml()
            (schema := Path(directory, "schema.yml")).write_text(text, encoding="utf-8")
        yield {name: os.fspath(path) for name, path in (("data", data), ("schema", schema)) if path is not None}


def _convert_for_parquet(table: pd.DataFrame) -> pd.DataFrame:
    """Give each column one type. Categories become strings, the only type whose order Parquet preserves."""
    if table.columns.has_duplicates:
        raise InputError(f"The data have more than one column called {table.columns[table.columns.duplicated()][0]!r}.")
    metadata, columns = get_column_metadata(table), {}
    for name in table.columns:
        column = table[name]
        if name in metadata or column.dtype == object:
            column = column.astype(object).map(format_code, na_action="ignore").astype("str")
        if name in metadata:
            column = column.astype(pd.CategoricalDtype(list(metadata[name].levels), metadata[name].is_ordered))
        columns[name] = column.array
    return pd.DataFrame(columns, copy=False)
