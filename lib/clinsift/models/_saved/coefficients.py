"""The YAML format of a published logistic model."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from clinsift.data.variable import Codes, Labels
from clinsift.data.yaml_io import StrictModel

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?%?"
_NUMBER_WITH_BRACKETS = re.compile(rf"({_NUMBER})\s*(?:[(\[][^()\[\]]*[)\]])?")
_LIMITS = re.compile(r"[(\[](?:95\s*%\s*ci[:,]?\s*)?([\d.]+)\s*(?:to|-|,|;)\s*([\d.]+)[)\]]")
_INTERCEPT_NAMES = {"intercept", "constant", "_cons"}
_REFERENCE = re.compile(r"([01](\.0+)? *)?\(?ref(erence)?\.?\)?")


def _clean_text(raw: Any) -> str:
    """Normalise minus signs and decimal marks. A comma before exactly three digits stays, as it may group thousands."""
    text = str(raw).strip().lower().translate(str.maketrans("−–·", "--."))
    return re.sub(r"(?<=\d),(?=\d)(?!\d{3}(?!\d))|(?<=(?<![\d.])0),(?=\d)", ".", text)


def _parse_number(raw: Any) -> float:
    """Parse a number or percentage, ignoring a trailing part in brackets such as its interval."""
    if not (match := _NUMBER_WITH_BRACKETS.fullmatch(_clean_text(raw))):
        raise ValueError(f"{raw!r} is not a number. Write it with a decimal point, and no thousands separator")
    return float(match[1].rstrip("%")) / (100 if match[1].endswith("%") else 1)


def _parse_effect(raw: Any) -> Any:
    if not isinstance(raw, dict):
        return _parse_number(raw)
    return {key: None if _REFERENCE.fullmatch(_clean_text(cell)) else _parse_number(cell) for key, cell in raw.items()}


def _parse_with_limits(raw: Any) -> tuple[float, ...]:
    limits = _LIMITS.search(_clean_text(raw))
    return _parse_number(raw), *(map(float, limits.groups()) if limits else ())


Number = Annotated[float, BeforeValidator(_parse_number)]
Proportion = Annotated[Number, Field(ge=0, le=1)]
# A term's effect, or one for each level of a variable, where None marks the reference.
Effects = dict[str, Annotated[float | dict[str, float | None], BeforeValidator(_parse_effect)]]


class PredictorSpec(StrictModel):
    """How to decode one variable, and its distribution in the paper's cohort."""

    column: str | None = None
    label: str | None = None
    unit: str | None = None
    levels: Labels = {}
    missing: Labels = {}
    range: tuple[float, float] | None = None
    censored: bool = False
    if_missing: str | None = None
    mean: Number | None = None
    sd: Annotated[Number, Field(ge=0)] | None = None
    shares: dict[str, Proportion] = {}
    share_missing: Proportion | None = None

    @property
    def numeric_fill_value(self) -> float:
        return _parse_number(self.if_missing)


class EventColumn(StrictModel):
    """The outcome. `no_event` is needed only if the column has more than one other value."""

    column: str
    event: Codes
    no_event: Codes | None = None
    missing: Labels = {}
    label: str | None = None


class ReportedMetrics(StrictModel):
    """The metrics that the paper reports."""

    people: int | None = Field(None, gt=0)
    prevalence: Proportion | None = None
    auc: Annotated[tuple[Proportion, ...], BeforeValidator(_parse_with_limits)] = ()


class CoefficientFile(StrictModel):
    format: Literal["1"] = "1"
    title: str | None = None
    source: str | None = None
    outcome: EventColumn | None = None
    intercept: Number | None = None
    baseline_odds: Annotated[Number, Field(gt=0)] | None = None
    coefficients: Effects = {}
    odds_ratios: Effects = {}
    variables: dict[str, PredictorSpec] = {}
    cut_off: Proportion | None = None
    reported: ReportedMetrics = ReportedMetrics()

    @model_validator(mode="after")
    def _check_equation(self) -> Self:
        if not (self.coefficients or self.odds_ratios):
            raise ValueError("list the model's terms under `coefficients` or `odds_ratios`")
        if any(term.strip("() ").lower() in _INTERCEPT_NAMES for term in self.coefficients | self.odds_ratios):
            raise ValueError("the intercept is listed as a term. Give it on a line of its own, as `intercept: NUMBER`")
        if (self.intercept is None) == (self.baseline_odds is None):
            raise ValueError(
                "give one of `intercept` (in log odds) and `baseline_odds`. Without either, a model gives no risks"
            )
        if duplicates := self.coefficients.keys() & self.odds_ratios.keys():
            raise ValueError(f"{min(duplicates)!r} is under both coefficients and odds_ratios")
        for term, effect in self.odds_ratios.items():
            ratios = effect.values() if isinstance(effect, dict) else [effect]
            if any(ratio is not None and ratio <= 0 for ratio in ratios):
                raise ValueError(f"the odds ratio of {term!r} must be above 0. Is it a coefficient?")
        return self
