"""The part of a schema that describes one variable."""

import operator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from clinsift.data.yaml_io import StrictModel

NO, YES = "no", "yes"
BOUND_OPERATORS = {"above": operator.gt, "at_least": operator.ge, "below": operator.lt, "at_most": operator.le}


def _coerce_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _coerce_labels(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    if any(isinstance(code, list | dict) for code in _coerce_list(value)):
        raise ValueError("give a list of codes, such as [1, 2], or codes with their labels, such as {1: no, 2: yes}")
    return {code: code for code in _coerce_list(value)}


Codes = Annotated[list[str], BeforeValidator(_coerce_list, json_schema_input_type=Any), Field(min_length=1)]
Labels = Annotated[dict[str, str], BeforeValidator(_coerce_labels, json_schema_input_type=Any)]


class Bounds(StrictModel):
    """Limits on a number. All that are given must hold."""

    above: float | None = None
    at_least: float | None = None
    below: float | None = None
    at_most: float | None = None


def _coerce_test(value: Any) -> Any:
    return Bounds.model_validate(value) if isinstance(value, dict) else value


_Test = Annotated[Bounds | Codes, BeforeValidator(_coerce_test, json_schema_input_type=Bounds | Codes)]
Condition = dict[str, _Test]


class SumTerm(StrictModel):
    """One term of a sum: a number, its logarithm, or 1 for a level and 0 for the others."""

    of: str
    times: float = 1
    log: bool = False
    level: str | None = None


class Residual(StrictModel):
    """The residual of the linear regression of `of` on `given`."""

    of: str
    given: Codes


class Derivation(StrictModel):
    """How a variable is computed from others. Give one of any, sum, residual and component."""

    any: Condition | None = None
    sum: list[SumTerm] | None = None
    plus: float = 0
    residual: Residual | None = None
    component: Codes | None = None

    @model_validator(mode="after")
    def _check_form_count(self) -> Self:
        return self._require_single_field("any", "sum", "residual", "component")

    @property
    def inputs(self) -> list[str]:
        if self.residual:
            return [self.residual.of, *self.residual.given]
        return list(self.any or self.component or [term.of for term in self.sum or []])

    @property
    def is_fitted(self) -> bool:
        """Whether its coefficients are learnt from data, and so belong inside the folds."""
        return bool(self.residual or self.component)


class ScaledRange(StrictModel):
    """Numbers from the first of `codes` to the second stand for (number − `minus`) × `times`."""

    codes: tuple[float, float]
    minus: float = 0
    times: float = 1


class Variable(StrictModel):
    """What a column means, or how a new one is derived."""

    type: Literal["continuous", "ordinal", "nominal"]
    label: str | None = None
    unit: str | None = None
    group: str | None = None
    aliases: list[str] = []
    alias_codes: dict[str, dict[str, str]] = {}
    levels: Labels = {}
    missing: Labels = {}
    blank: str | None = Field(None, min_length=1)
    range: tuple[float, float] | None = None
    recode: dict[str, float] = {}
    scaled: list[ScaledRange] = []
    censored: bool = False
    text_is_missing: bool = False
    transform: Literal["log", "log1p"] | None = None
    asked_if: Condition = {}
    skipped_if: Condition = {}
    skipped: str | None = None
    derive: Derivation | None = None
    role: Literal["candidate", "forced", "named_sets_only", "unavailable"] = "candidate"
    optional: bool = False
    defines_outcome: bool = False
    exclude: str | None = Field(None, min_length=1)

    @property
    def is_continuous(self) -> bool:
        return self.type == "continuous"

    @property
    def is_fitted(self) -> bool:
        return self.derive is not None and self.derive.is_fitted

    @property
    def gate_condition(self) -> Condition:
        """`asked_if` or `skipped_if`, whichever is set."""
        return self.asked_if or self.skipped_if

    @property
    def level_labels(self) -> list[str]:
        """The declared levels in order. Codes that share a label are one level."""
        return [NO, YES] if self.derive and self.derive.any else list(dict.fromkeys(self.levels.values()))

    @model_validator(mode="after")
    def _check_key_combinations(self) -> Self:
        continuous_keys = ["range", "recode", "scaled", "censored", "text_is_missing", "transform"]
        forbidden_keys = ["levels", "alias_codes"] if self.is_continuous else continuous_keys
        if self.derive:
            forbidden_keys += ["aliases", "levels", "missing", "recode", "scaled", "censored", "asked_if", "skipped_if"]
        if self.is_fitted:
            forbidden_keys += ["range", "transform"]
        for key in forbidden_keys:
            if getattr(self, key):
                raise ValueError(f"{key} does not apply to a {'derived ' if self.derive else ''}{self.type} variable")
        if self.derive and bool(self.derive.any) == self.is_continuous:
            raise ValueError("`any` makes a nominal variable; the other derivations make a continuous one")
        if self.type == "ordinal" and not self.level_labels:
            raise ValueError("an ordinal variable needs its levels, in order")
        if self.range and self.range[0] > self.range[1]:
            raise ValueError("range must give the lower limit first")
        if conflicts := self.levels.keys() & self.missing.keys():
            raise ValueError(f"{min(conflicts)!r} is both a level and a missing code")
        if unknown := self.alias_codes.keys() - set(self.aliases):
            raise ValueError(f"alias_codes names {min(unknown)!r}, which is not under aliases")
        if self.asked_if and self.skipped_if:
            raise ValueError("give asked_if or skipped_if, not both")
        if self.exclude and self.role == "forced":
            raise ValueError("a variable cannot be both forced and excluded")

        if self.skipped is None:
            return self
        if not self.gate_condition:
            raise ValueError("skipped needs asked_if or skipped_if, to tell who skipped the item")
        if self.is_continuous:
            float(self.skipped)
        elif self.skipped not in self.levels:
            raise ValueError(f"skipped must be one of the codes under levels, not {self.skipped!r}")
        return self
