"""Views of the lesson on weights, strata and clusters."""

from collections.abc import Mapping

import pandas as pd

from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import format_number, format_percent_one_decimal
from clinsift.teaching.lessons.survey_design import REGIONS, TRUE_PREVALENCE
from clinsift.teaching.lessons.views import summaries
from clinsift.teaching.lessons.views.charts import plot_interval_coverage
from clinsift.teaching.lessons.views.summaries import describe_false_positive_rate, make_answer, make_table


def describe_data(survey: pd.DataFrame) -> tuple[Text, Table]:
    notice = summaries.make_simulation_notice(
        f"The survey has {len(survey):,} respondents in {survey['cluster'].nunique():,} neighbourhoods. "
        f"The country's true prevalence is {format_percent_one_decimal(TRUE_PREVALENCE)}."
    )
    regions = survey.groupby("region")
    frame = REGIONS.set_axis(["Adults", "True prevalence"], axis=1).rename_axis("Region")
    frame["Respondents"] = regions.size().to_numpy()
    frame["Weight"] = regions["weight"].first().round().astype(int).to_numpy()
    caption = "The regions, and how each was sampled."
    return notice, make_table(frame, caption, formats={"True prevalence": "{:.0%}".format})


def tabulate_estimates(estimates: Mapping[str, tuple[float, float]]) -> Table:
    frame = 100 * pd.DataFrame(estimates, ["Prevalence (%)", "Standard error (points)"]).T.rename_axis("Method")
    return make_table(frame, f"Estimates from one survey. The truth is {format_percent_one_decimal(TRUE_PREVALENCE)}.")


def describe_design_effect(effect: float, respondent_count: int) -> Text:
    return make_answer(
        f"The design effect is {format_number(effect, 1)}. These {respondent_count:,} respondents are worth about "
        f"{round(respondent_count / effect, -1):,.0f} drawn at random from the whole country."
    )


def plot_prevalence_coverage(results: pd.DataFrame) -> tuple[Figure, Text]:
    percentages = results.assign(**{column: 100 * results[column] for column in ("estimate", "low", "high")})
    title, axis_label = "Intervals for the prevalence, with more and more of the design", "Estimated prevalence (%)"
    return plot_interval_coverage(percentages, 100 * TRUE_PREVALENCE, title=title, axis_label=axis_label, unit="points")


def describe_false_positives(significant: pd.DataFrame) -> Text:
    rates = significant.apply(describe_false_positive_rate)
    return make_answer(*(f"“{method}” finds hard water significant {rate}." for method, rate in rates.items()))
