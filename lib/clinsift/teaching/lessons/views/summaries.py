"""Tables and phrases that summarise repeated studies."""

from collections.abc import Callable

import pandas as pd
from pandas.api.types import is_float_dtype, is_integer_dtype

from clinsift._typing import Ints
from clinsift.report.blocks import ColumnFormatters, Table, Text
from clinsift.report.formatting import format_bounds, format_number, format_percent
from clinsift.report.sentences import MORE_OR_LESS, select_verdict
from clinsift.teaching.monte_carlo import compute_mean_interval, compute_proportion_interval
from clinsift.validation.interval import Interval

NumberFormatter = Callable[[float], str]


def make_table(
    values: pd.DataFrame | pd.Series, caption: str, decimals: int = 2, formats: ColumnFormatters | None = None
) -> Table:
    """Make a captioned table. A named or non-integer index becomes the first column."""
    frame = (values.to_frame(values.name or "Value") if isinstance(values, pd.Series) else values).rename(columns=str)
    default_formats: dict[str, Callable[..., str]] = {}
    for name, column in frame.items():
        if is_integer_dtype(column):
            default_formats[str(name)] = "{:,}".format
        elif is_float_dtype(column):
            default_formats[str(name)] = lambda value: format_number(value, decimals)
    if frame.index.name or not is_integer_dtype(frame.index):
        frame = frame.reset_index(names=str(frame.index.name or " "))
    return Table("table", frame, caption, {**default_formats, **(formats or {})})


def make_simulation_notice(description: str) -> Text:
    return Text(f"Simulated data. {description}", "notice")


def make_sample_notice(y: Ints, outcome_name: str, continuation: str) -> Text:
    """Make a simulation notice that starts with the patient and event counts. `continuation` ends that sentence."""
    return make_simulation_notice(f"There are {len(y):,} patients, {y.sum():,} with the {outcome_name}{continuation}")


def make_answer(*paragraphs: str) -> Text:
    return Text("\n\n".join(paragraphs), "answer")


def describe_bias(errors: pd.Series, formatter: NumberFormatter = format_number, unit: str = "") -> str:
    """Describe the mean of `errors` (estimate − true value), as a phrase that follows the estimator's name."""
    mean = compute_mean_interval(errors)
    magnitude = mean if mean.estimate > 0 else Interval(-mean.estimate, -mean.high, -mean.low)
    unit = f" {unit}".rstrip()
    amount = f"by {formatter(magnitude.estimate)}{unit} on average (95% interval {format_bounds(magnitude, formatter)})"
    error = f"mean error {formatter(mean.estimate)}{unit}, 95% interval {format_bounds(mean, formatter)}"
    return select_verdict(mean, 0, f"is too high {amount}", f"shows no clear bias ({error})", f"is too low {amount}")


def describe_coverage(covered: pd.Series) -> str:
    """Describe the coverage of a 95% interval, as a phrase that follows the interval's name."""
    rate = compute_proportion_interval(covered)
    verdict = select_verdict(rate, 0.95, *MORE_OR_LESS)
    return f"holds the truth in {format_percent(rate.estimate)} of studies, which is {verdict} the promised 95%"


def describe_false_positive_rate(rejected: pd.Series) -> str:
    """Describe how often a test at the 5% level rejected a true null hypothesis."""
    rate = compute_proportion_interval(rejected)
    verdict = select_verdict(rate, 0.05, *MORE_OR_LESS)
    return f"{format_percent(rate.estimate)} of the time, which is {verdict} the 5% expected by chance"
