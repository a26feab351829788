"""Formatting of numbers, intervals, lists and labels for a page."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from clinsift.data.cohort import Cohort
from clinsift.data.schema import Schema
from clinsift.privacy.policy import get_policy
from clinsift.protocols.parameters import RunParameters
from clinsift.validation.interval import Interval

UNDEFINED = "undefined"


def format_number(value: float, decimals: int = 2) -> str:
    return UNDEFINED if np.isnan(value) else f"{round(value, decimals) + 0:.{decimals}f}".replace("-", "−")


def format_three_decimals(value: float) -> str:
    return format_number(value, 3)


def format_signed(value: float) -> str:
    return ("+" if round(value, 3) > 0 else "") + format_number(value, 3)


def format_percent(proportion: float) -> str:
    """Format a percentage. A `proportion` strictly between 0 and 1 is never rounded to 0% or 100%."""
    proportion = round(proportion, 12)
    needs_decimal = 0 < proportion < 0.02 or 0.99 < proportion < 1
    return format_percent_one_decimal(proportion) if needs_decimal or np.isnan(proportion) else f"{proportion:.0%}"


def format_percent_one_decimal(proportion: float) -> str:
    """Format a percentage with one decimal: accuracy and its baseline often differ by less than a point."""
    if 1e-12 < proportion < 0.0005:
        return "<0.1%"
    if 0.9995 <= proportion < 1 - 1e-12:
        return ">99.9%"
    return UNDEFINED if np.isnan(proportion) else f"{proportion:.1%}"


def format_p_value(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else format_number(p_value, 3)


def format_bounds(interval: Interval, formatter: Callable[[float], str] = format_number) -> str:
    return "" if np.isnan(interval.low) else f"{formatter(interval.low)} to {formatter(interval.high)}"


def format_with_interval(interval: Interval, formatter: Callable[[float], str] = format_number) -> str:
    limits = format_bounds(interval, formatter)
    return formatter(interval.estimate) + (f" (95% interval {limits})" if limits else "")


def format_bracketed(interval: Interval, formatter: Callable[[float], str] = format_number) -> str:
    if not interval.is_defined:
        return "not estimable"
    return formatter(interval.estimate) + (f" ({limits})" if (limits := format_bounds(interval, formatter)) else "")


def count_subjects(cohort: Cohort) -> int:
    """Count distinct subjects, of whom each may have several rows."""
    return len(np.unique(cohort.design.people))


def format_cohort_percent(subject_count: int, cohort: Cohort) -> str:
    """Format `subject_count` as a percentage of `cohort`, or as a bound if it or its complement is small."""
    percent = format_percent(subject_count / len(cohort))
    return get_policy(cohort).format_count(subject_count, len(cohort), percent, " people")


def format_plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def format_list(items: Iterable[str], max_items: int = 12) -> str:
    words = list(items)
    if len(words) > max_items:
        words = [*words[: max_items - 1], f"{len(words) - max_items + 1} more"]
    separator = "; " if any(", " in word for word in words) else ", "
    return f"{separator.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words) or "none"


def format_labels(schema: Schema, names: Iterable[str], max_items: int = 12) -> str:
    return format_list(map(schema.get_label, names), max_items)


def format_axis_label(schema: Schema, name: str) -> str:
    """Return the label of variable `name`, with its unit and transform."""
    spec = schema.variables[name]
    unit = f"{spec.unit}, " if spec.unit else ""
    scale = {"log": f"{unit}log", "log1p": f"{unit}log(1 + x)", None: spec.unit}
    return schema.get_label(name) + (f" ({scale[spec.transform]})" if scale[spec.transform] else "")


def describe_difference(value: float, reference: float) -> str:
    difference = round(value, 2) - round(reference, 2)
    if np.isnan(difference):
        return "not comparable with"
    direction = "above" if difference > 0 else "below"
    return "level with" if abs(difference) < 0.005 else f"{abs(difference):.2f} {direction}"


def uppercase_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowercase_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def describe_parameter(parameters: RunParameters, name: str) -> str:
    """Return the description of parameter `name`, with quotation marks instead of backticks."""
    return re.sub("`(.*?)`", r"“\1”", type(parameters).model_fields[name].description or "")
