"""Scenarios: named weightings of the cost criteria."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from clinsift._typing import Floats
from clinsift.data.yaml_io import parse_yaml
from clinsift.errors import InputError, suggest_name
from clinsift.studies.alzheimer.parameters import Parameters

MAX_SCENARIOS = 8


@dataclass(frozen=True)
class Scenario:
    name: str
    weights: Floats


def format_criterion_name(name: str) -> str:
    return name.replace("_", " ")


def parse_scenarios(parameters: Parameters, criteria: Sequence[str]) -> tuple[Scenario, ...]:
    """The scenarios that the parameters give, or else the source's three, as far as there are criteria for them."""
    if parameters.scenarios.strip():
        named = _parse_collection(parameters.scenarios, "scenarios")
        if not (isinstance(named, dict) and 0 < len(named) <= MAX_SCENARIOS):
            example = "{name: {criterion: 1}}"
            raise InputError(f"scenarios must give 1 to {MAX_SCENARIOS} names with weights, as {example}.")
        scenarios = [
            Scenario(name, _parse_weights(raw, criteria, f"The scenario {name!r}")) for name, raw in named.items()
        ]
    else:
        scenarios = [Scenario("baseline", np.ones(len(criteria)))]
        for index, criterion in enumerate(criteria[:2] if len(criteria) > 1 else []):
            weights = np.where(np.arange(len(criteria)) == index, parameters.stress, 1.0)
            scenarios.append(Scenario(f"{format_criterion_name(criterion)} first", weights))
    if parameters.weights.strip():
        weights = _parse_weights(_parse_collection(parameters.weights, "weights"), criteria, "weights")
        scenarios[0] = Scenario(scenarios[0].name, weights)
    return tuple(scenarios)


def _parse_collection(text: str, subject: str) -> Any:
    text = text.strip().replace("=", ": ")
    if not text.startswith(("{", "[")):
        text = f"{{{text}}}" if ":" in text else f"[{text}]"
    return parse_yaml(text, subject)


def _parse_weights(raw_weights: Any, criteria: Sequence[str], subject: str) -> Floats:
    """Parse a mapping from criteria to weights, or a list with a weight for every criterion."""
    criteria_hint = f"The cost criteria are: {', '.join(criteria)}."
    if isinstance(raw_weights, list) and len(raw_weights) == len(criteria):
        raw_weights = dict(zip(criteria, raw_weights, strict=True))
    if not isinstance(raw_weights, dict):
        raise InputError(f"{subject} must give a weight for each criterion, as {{{criteria[0]}: 1}}. {criteria_hint}")
    weights = np.zeros(len(criteria))
    for criterion, text in raw_weights.items():
        if criterion not in criteria:
            raise InputError(
                f"{subject}: {criterion!r} is not a criterion.{suggest_name(criterion, criteria)} {criteria_hint}"
            )
        try:
            weight = float(text)
        except TypeError, ValueError:
            weight = np.nan
        if not 0 <= weight < 1e12:
            cause = "cannot be negative" if weight < 0 else "must be a number below 10¹²"
            raise InputError(f"{subject}: the weight of {criterion!r} {cause}, but it is {text!r}.")
        weights[criteria.index(criterion)] = weight
    if not weights.any():
        raise InputError(f"{subject}: the weights are all zero, so nothing would have a cost. Raise at least one.")
    return weights
