"""A published logistic equation, ready to score patients."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit

from clinsift._typing import Floats
from clinsift.data.schema import OutcomeSpec
from clinsift.data.variable import Variable
from clinsift.data.yaml_io import MAX_YAML_BYTES, parse_yaml, read_text, validate_document
from clinsift.errors import InputError, suggest_name
from clinsift.models._saved.case_mix import CaseMix, VariableSummary
from clinsift.models._saved.coefficients import CoefficientFile, PredictorSpec
from clinsift.models._saved.prediction_model import ModelSchema, PredictionModel
from clinsift.models._saved.terms import EquationTerm
from clinsift.models.encoding import EncodedColumn


@dataclass(frozen=True)
class PublishedModel(PredictionModel):
    """A logistic equation. Only `if_missing` imputes values; a row with any other missing value has NaN risk."""

    coefficient_file: CoefficientFile
    intercept: float
    terms: tuple[tuple[EquationTerm, float], ...]
    fill_values: dict[str, float | str]

    @classmethod
    def from_file(cls, path: Path) -> Self:
        subject = f"The coefficients in {path.name} cannot be used"
        # Text pasted from a paper contains tabs and no-break spaces, which are invalid in YAML.
        text = read_text(path, MAX_YAML_BYTES).replace("\u00a0", " ").expandtabs(4)
        spec = validate_document(CoefficientFile, parse_yaml(text, path.name), subject)
        try:
            return cls.from_coefficients(spec, path.stem)
        except ValueError as error:
            raise InputError(f"{subject}: {error}") from None

    @classmethod
    def from_coefficients(cls, spec: CoefficientFile, name: str) -> Self:
        terms, variables = tuple(_parse_terms(spec)), _make_variables(spec)
        # A placeholder, until a cohort supplies the outcome's other value.
        outcome = OutcomeSpec(column=spec.outcome.column if spec.outcome else "", classes={"no": ["0"], "yes": ["1"]})
        schema = ModelSchema.model_construct(format=1, title=spec.title, outcome=outcome, variables=variables)
        summaries, fills = {}, {}
        for key, predictor in spec.variables.items():
            summaries[key] = VariableSummary(predictor.share_missing, predictor.mean, predictor.sd, predictor.shares)
            if predictor.if_missing is not None:
                fills[key] = _get_fill_value(key, predictor, variables[key])
        intercept = float(np.log(spec.baseline_odds)) if spec.baseline_odds else spec.intercept or 0.0
        label = spec.title or name
        return cls(label, False, spec.cut_off, schema, spec, intercept, terms, fills, development=CaseMix(summaries))

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(name for term, _ in self.terms for name, _ in term.operands))

    def risk(self, values: pd.DataFrame) -> Floats:
        log_odds = np.full(len(values), self.intercept)
        for term, coefficient in self.terms:
            operands = {operand: self._encode_operand(values, *operand) for operand in term.operands}
            term_values = term.compute_values(operands)
            observed = ~np.isnan(list(operands.values())).any(axis=0)
            if (undefined := observed & ~np.isfinite(term_values)).any():
                first = int(undefined.argmax())
                where = " and ".join(f"{name} is {column[first]:g}" for (name, _), column in operands.items())
                raise InputError(
                    f"Row {values.index[first]}: the term {term.text!r} is undefined where {where} "
                    f"({undefined.sum():,} in all). Correct the value, or give the variable a `range` or a `missing` "
                    "code under `variables`."
                )
            log_odds += coefficient * np.where(observed, term_values, np.nan)
        return np.asarray(expit(log_odds))

    def _encode_operand(self, values: pd.DataFrame, name: str, level: str | None) -> Floats:
        column = EncodedColumn(name, () if level is None else (level,)).encode_values(values)
        if (fill := self.fill_values.get(name)) is None:
            return column
        return np.where(np.isnan(column), fill if level is None else fill == level, column)


def _parse_terms(spec: CoefficientFile) -> Iterator[tuple[EquationTerm, float]]:
    """Yield each term with its coefficient in log odds. A reference level has 0."""
    for effects, to_log_odds in (spec.coefficients, float), (spec.odds_ratios, np.log):
        for text, effect in effects.items():
            if not isinstance(effect, dict):
                yield EquationTerm.from_text(text), float(to_log_odds(effect))
            for level, value in effect.items() if isinstance(effect, dict) else ():
                yield EquationTerm.from_level(text, level), 0.0 if value is None else float(to_log_odds(value))


def _make_variables(spec: CoefficientFile) -> dict[str, Variable]:
    used: dict[str, list[str | None]] = defaultdict(list)
    for term, _ in _parse_terms(spec):
        for name, level in term.operands:
            used[name].append(level)
    if unused := [name for name in spec.variables if name not in used]:
        raise ValueError(f"no term uses {unused[0]!r}, which is under variables.{suggest_name(unused[0], used)}")
    effects, variables = spec.coefficients | spec.odds_ratios, {}
    for name, levels in used.items():
        listed_levels = list(effect) if isinstance(effect := effects.get(name), dict) else []
        variables[name] = _make_variable(name, levels, listed_levels, spec.variables.get(name, PredictorSpec()))
    return variables


def _make_variable(name: str, used: list[str | None], listed_levels: list[str], predictor: PredictorSpec) -> Variable:
    entry = predictor.model_dump(include={"label", "unit", "missing", "range", "censored"})
    entry["aliases"] = [predictor.column] if predictor.column else []
    if None in used:
        if any(used) or predictor.levels:
            raise ValueError(f"{name!r} is used both as a number and by its levels. Name a level as {name}[LEVEL].")
        return validate_document(Variable, entry | {"type": "continuous"}, name)
    levels = predictor.levels or {level: level for level in listed_levels}
    labels = list(dict.fromkeys(levels.values()))
    if len(labels) < 2:
        raise ValueError(f"list every level of {name!r}, its reference too, as in {name}: {{no: reference, yes: 0.5}}.")
    for level in [*used, *predictor.shares]:
        if level not in labels:
            raise ValueError(f"{level!r} is not a level of {name!r}, whose levels are {', '.join(labels)}.")
    if listed_levels and (unlisted := [label for label in labels if label not in listed_levels]):
        raise ValueError(f"the level {unlisted[0]!r} of {name!r} needs a number, or the word reference.")
    return validate_document(Variable, entry | {"type": "nominal", "levels": levels}, name)


def _get_fill_value(name: str, predictor: PredictorSpec, variable: Variable) -> float | str:
    if variable.is_continuous:
        return predictor.numeric_fill_value
    if predictor.if_missing not in variable.level_labels:
        raise ValueError(f"if_missing for {name!r} must be one of its levels: {', '.join(variable.level_labels)}.")
    return str(predictor.if_missing)
