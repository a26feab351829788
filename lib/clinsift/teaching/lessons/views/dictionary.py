"""Views of the lesson on data dictionaries."""

import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import format_p_value, format_percent
from clinsift.report.marks import draw_interval
from clinsift.report.style import TEXT_COLOUR, apply_style, label_rows, make_figure, set_percent_ticks
from clinsift.teaching.lessons.dictionary import MEAN_PRESSURE
from clinsift.teaching.lessons.views import summaries
from clinsift.teaching.lessons.views.charts import draw_reference_line, plot_interval_coverage
from clinsift.teaching.lessons.views.summaries import make_answer, make_table
from clinsift.validation.interval import wilson

_LABELS = {
    "AGE": "Age (years)",
    "SICKDAYS": "Days of illness",
    "CIGS": "Cigarettes a day",
    "SBP": "Blood pressure (mmHg)",
}


def describe_data(raw: pd.DataFrame) -> tuple[Text, Table]:
    notice = summaries.make_simulation_notice(f"The survey has {len(raw):,} respondents.")
    return notice, make_table(raw.head(8), "The first rows of the file.", decimals=0)


def tabulate_means(tables: dict[str, pd.DataFrame], true_values: pd.DataFrame) -> Table:
    tables = tables | {"Truth": true_values}
    means = pd.DataFrame({name: table[true_values.columns].mean() for name, table in tables.items()})
    caption = "Means over all respondents. The truth is what these same people would have given with full answers."
    return make_table(means.rename(index=_LABELS).rename_axis("Variable"), caption, decimals=1)


def tabulate_missing_reasons(counts: pd.DataFrame) -> Table:
    frame = counts.fillna(0).astype(int).T.rename(columns=str.capitalize).rename_axis("Column")
    return make_table(frame, "Respondents who gave no value, by reason.")


@apply_style
def plot_outcome_by_menthol(cohort: Cohort) -> Figure:
    figure = make_figure("Heart disease, by the answer to the menthol question", 2.3)
    axes = figure.subplots()
    groups = pd.Series(cohort.outcome).groupby(cohort.values["MENTHOL"]).agg(["mean", "size"])
    for row, (proportion, size) in enumerate(groups.itertuples(index=False)):
        draw_interval(axes, row, wilson(proportion, size), TEXT_COLOUR, line_width=1.6, marker_size=6)
    names = [f"{str(name).capitalize()} ({size:,} people)" for name, size in groups["size"].items()]
    label_rows(axes, names)
    draw_reference_line(axes, float(cohort.outcome.mean()), "everyone")
    axes.set(xlim=(0, None), xlabel="Share with heart disease, with its 95% interval")
    axes.locator_params(axis="x", steps=[1, 2, 5, 10])
    set_percent_ticks(axes, "x")
    caption = "Only smokers were asked. In the simulation, menthol has no effect on anyone's risk."
    alt = "; ".join(f"{name}: {format_percent(mean)}" for name, mean in zip(names, groups["mean"], strict=True))
    return Figure("echo", figure, caption, f"Share with heart disease. {alt}.")


def describe_p_values(overall: float, within_gate: float) -> Text:
    overall_text, within_gate_text = format_p_value(overall), format_p_value(within_gate)
    return make_answer(f"The p-value is {overall_text} in everyone, and {within_gate_text} in those asked.")


def describe_false_positives(p_values: pd.DataFrame) -> Text:
    rates = (p_values < 0.05).apply(summaries.describe_false_positive_rate)
    return make_answer(
        f"Over {len(p_values):,} surveys, the test in everyone calls menthol significant {rates['overall']}. "
        f"The test in those asked does so {rates['within_gate']}."
    )


def tabulate_estimates(estimates: dict[str, tuple[float, float]]) -> Table:
    frame = pd.DataFrame(estimates, ["Mean", "Standard error"], dtype=float).T.rename_axis("Method")
    return make_table(frame, f"Blood pressure in mmHg. The population's true mean is {MEAN_PRESSURE:.0f}.")


def plot_imputation_coverage(results: pd.DataFrame) -> tuple[Figure, Text]:
    title, axis_label = "Three ways to handle missing blood pressures", "Estimated mean blood pressure (mmHg)"
    return plot_interval_coverage(results, MEAN_PRESSURE, title=title, axis_label=axis_label, unit="mmHg")
