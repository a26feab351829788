"""A fitted pipeline from decoded variables to risk, and its file format: versioned JSON, with no pickle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import TypeAdapter, ValidationError

from clinsift._typing import Bools, Floats
from clinsift.data.cohort import Cohort
from clinsift.data.decoding import IMPLAUSIBLE, NOT_ASKED
from clinsift.errors import InputError
from clinsift.models._saved.case_mix import CaseMix
from clinsift.models._saved.prediction_model import ModelSchema, PredictionModel
from clinsift.models._saved.step_checks import find_member_errors, find_non_finite_fields
from clinsift.models._saved.steps import Step, apply_steps
from clinsift.models.derived import DerivedFormula, apply_formulas
from clinsift.models.encoding import EncodedColumn, encode_columns, get_column_indices

MODEL_FILE = "model.json"
_REMEDY = "Restore the file from a copy, or run the study again."


@dataclass(frozen=True)
class EnsembleMember:
    """The steps that map the columns of `variables` to a risk."""

    variables: tuple[str, ...]
    steps: tuple[Step, ...]
    converged: bool = True


@dataclass(frozen=True)
class FittedEnsemble:
    """The mean risk of its members. Only an ensemble has more than one."""

    columns: tuple[EncodedColumn, ...]
    formulas: tuple[DerivedFormula, ...]
    members: tuple[EnsembleMember, ...]

    @property
    def variables(self) -> list[str]:
        used = {name for member in self.members for name in member.variables}
        return list(dict.fromkeys(column.variable for column in self.columns if column.variable in used))

    def predict_risk(self, values: pd.DataFrame) -> Floats:
        X = apply_formulas(encode_columns(values, self.columns), self.columns, self.formulas)
        risks = [apply_steps(member.steps, self.select_columns(X, member)) for member in self.members]
        return np.asarray(np.mean(risks, axis=0))

    def select_columns(self, X: Floats, member: EnsembleMember) -> Floats:
        return X[:, get_column_indices(self.columns, member.variables)]


@dataclass(frozen=True)
class RiskModel(PredictionModel):
    """A run's final model, with the part of the schema that it needs to decode new data.

    Get one from `load_model`. `predict` takes a raw table, and `risk` takes decoded values.

    Attributes
    ----------
    label : str
        The name of the selected candidate.
    simulated : bool
        Whether the development data were simulated.
    cut_off : float or None
        The decision threshold on the risk, if the run selected one.
    schema : Schema
        The variables that the model reads, and the outcome.
    pipeline : FittedEnsemble
        The encoded columns and the fitted steps.
    format : int
        The version of the file format.
    development : CaseMix or None
        Summaries of the development cohort, if stored.
    """

    pipeline: FittedEnsemble
    format: Literal[1] = 1

    @classmethod
    def from_ensemble(cls, label: str, pipeline: FittedEnsemble, cohort: Cohort, cut_off: float | None) -> Self:
        schema = cohort.schema
        variables = {}
        for name in schema.list_with_dependencies(column.variable for column in pipeline.columns):
            spec = variables[name] = schema.variables[name]
            if not (spec.is_continuous or spec.level_labels):  # store the levels inferred from the data
                levels = [level for level in cohort.values[name].cat.categories if level != NOT_ASKED]
                variables[name] = spec.model_copy(update={"levels": {level: level for level in levels}})
        layout = {name: getattr(schema, name) for name in ("title", "decimal", "header", "tables", "outcome")}
        # Undeclared codes are read as missing only if the development data had some.
        if any(spec.levels and (cohort.reasons[name] == IMPLAUSIBLE).any() for name, spec in variables.items()):
            layout["undeclared_codes"] = schema.undeclared_codes
        source_columns = {*variables, *(column for spec in variables.values() for column in spec.gate_condition)}
        carried = [name for name in schema.carried_forward if name in source_columns]
        layout |= {"id": schema.id if schema.tables or carried else None, "carried_forward": carried}
        model_schema = ModelSchema.model_construct(format=1, variables=variables, **layout)
        model = cls(label, cohort.origin.is_simulated, cut_off, model_schema, pipeline)
        return replace(model, development=CaseMix.from_cohort(cohort, model.inputs))

    @property
    def inputs(self) -> list[str]:
        """The names of the variables that the risk depends on, excluding those with a fitted formula."""
        names = dict.fromkeys(column.variable for column in self.pipeline.columns)
        return [name for name in names if not self.schema.variables[name].is_fitted]

    def risk(self, values: pd.DataFrame) -> Floats:
        """Predict risks from decoded values.

        Parameters
        ----------
        values : DataFrame
            A column for each of `inputs`, decoded as in `Cohort.values`.

        Returns
        -------
        array of shape (row_count,) or (row_count, class_count)
            The risk of the event or, for a multiclass model, of each class.
        """
        return self.pipeline.predict_risk(self.mask_unusable_values(values))

    def mask_unusable_values(self, values: pd.DataFrame) -> pd.DataFrame:
        """Replace `NOT_ASKED` with NaN in each variable that never had that level in development."""
        always_asked = (name for name, levels in self._get_development_levels().items() if NOT_ASKED not in levels)
        return values.assign(**{name: values[name].mask(values[name] == NOT_ASKED) for name in always_asked})

    def find_unseen_levels(self, values: pd.DataFrame) -> dict[str, Bools]:
        """Check nominal variables only: an ordinal level is encoded by its position on the scale."""
        return {
            name: (values[name].notna() & ~values[name].isin([*levels, NOT_ASKED])).to_numpy()
            for name, levels in self._get_development_levels().items()
            if self.schema.variables[name].type == "nominal"
        }

    def _get_development_levels(self) -> dict[str, list[str]]:
        summaries = self.development.variables if self.development else {}
        names = (name for name in self.inputs if name in summaries and summaries[name].shares)
        return {name: list(summaries[name].shares) for name in names}

    def save(self, run_directory: Path) -> None:
        (run_directory / MODEL_FILE).write_bytes(TypeAdapter(RiskModel).dump_json(self))


def load_model(run_folder: Path | str) -> RiskModel:
    """Load and validate the final model of a run.

    Parameters
    ----------
    run_folder : path
        The run directory, which contains model.json.

    Returns
    -------
    RiskModel
        The model. Loading parses JSON, and executes no stored code.

    Raises
    ------
    InputError
        If the file is absent, unreadable or inconsistent, or has a later format.

    Examples
    --------
    >>> load_model("absent")
    Traceback (most recent call last):
    clinsift.errors.InputError: absent is not a run directory: it has no model.json.
    >>> load_model("runs/bacteraemia").predict(new_patients)  # doctest: +SKIP
    """
    path = Path(run_folder) / MODEL_FILE
    if not path.is_file():
        raise InputError(f"{run_folder} is not a run directory: it has no {MODEL_FILE}.")
    try:
        model = TypeAdapter(RiskModel).validate_json(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        if any(issue["loc"] == ("format",) for issue in error.errors()):
            raise InputError(f"{path} cannot be read: it was written by a later clinsift. Upgrade to use it.") from None
        issue = error.errors()[0]
        location = f" at {' > '.join(map(str, issue['loc']))}" if issue["loc"] else ""
        raise InputError(f"{path} cannot be read: {issue['msg']}{location}. {_REMEDY}") from None
    with np.errstate(all="ignore"):
        if message := next(_find_model_errors(model), None):
            raise InputError(f"Invalid model file {path}: {message}. {_REMEDY}")
    return model


def _find_model_errors(model: RiskModel) -> Iterator[str]:
    """Yield inconsistencies in a loaded model. Each check assumes that the earlier ones passed."""
    pipeline, specs, class_count = model.pipeline, model.schema.variables, len(model.schema.outcome.classes)
    names = {column.variable for column in pipeline.columns}
    if not pipeline.members:
        yield "members is empty"
    if not (model.cut_off is None or 0 <= model.cut_off <= 1):
        yield f"cut_off must be from 0 to 1, got {model.cut_off}"
    for index, column in enumerate(pipeline.columns):
        if column.variable not in specs or specs[column.variable].is_continuous == bool(column.levels):
            yield f"columns[{index}] encodes {column.variable!r}, which the schema lacks or gives another type"
    fitted = {name for name in names if specs[name].is_fitted}
    if mismatched := fitted ^ {formula.variable for formula in pipeline.formulas}:
        yield f"formulas and the schema disagree on whether {min(mismatched)!r} has a formula"
    for index, formula in enumerate(pipeline.formulas):
        yield from (f"formulas[{index}] {message}" for message in find_non_finite_fields(formula))
        if not (formula.centre.shape == formula.weights.shape == (len(formula.inputs),) and {*formula.inputs} <= names):
            yield f"formulas[{index}] needs a column, a centre and a weight for each of {list(formula.inputs)}"
    X = apply_formulas(np.zeros((1, len(pipeline.columns))), pipeline.columns, pipeline.formulas)
    for index, member in enumerate(pipeline.members):
        if unknown := set(member.variables) - names:
            yield f"members[{index}] uses {min(unknown)!r}, which has no column"
        for message in find_member_errors(member.steps, pipeline.select_columns(X, member), class_count):
            yield f"members[{index}].{message}"
