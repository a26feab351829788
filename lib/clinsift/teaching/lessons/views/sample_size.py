"""Views of the lesson on sample size and stability."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import format_bounds, format_number, format_percent
from clinsift.report.panels import sample_row_indices
from clinsift.report.style import CHANCE_STYLE, apply_style, make_figure, set_percent_ticks
from clinsift.teaching.lessons.population import Population
from clinsift.teaching.lessons.views.charts import FLAWED_COLOUR, VALID_COLOUR, plot_distributions
from clinsift.teaching.lessons.views.summaries import make_answer, make_sample_notice, make_table
from clinsift.validation.interval import Interval
from clinsift.validation.sample_size import SHRINKAGE, SampleSize

# Riley's size aims at a slope of 0.9 on average, so a study of that size lands on either side of it.
_SLOPE_TOLERANCE = 0.03


def describe_data(population: Population, y: Ints) -> Text:
    variable_count, signal_count = len(population.effects), (population.effects != 0).sum()
    text = f". Of the {variable_count} predictors, {signal_count} have an effect. The true model has an AUC of "
    return make_sample_notice(y, "outcome", f"{text}{format_number(population.best_auc)}.")


def tabulate_optimism(metrics: Mapping[str, tuple[float, float]]) -> Table:
    frame = pd.DataFrame(metrics, ["AUC", "Calibration slope"]).T.rename_axis("Judged on")
    return make_table(frame, "One model, judged on two sets of patients.")


def describe_required_size(r_squared: float, size: float) -> Text:
    return make_answer(f"With an R² of {format_number(r_squared, 3)}, it takes {int(np.ceil(size)):,} patients.")


def tabulate_criteria(size: SampleSize) -> Table:
    required_sizes = {
        "Coefficients need shrinking by at most 10%": size.for_shrinkage,
        "Nagelkerke's R² is optimistic by at most 0.05": size.for_optimism,
        "The overall risk is known within 5 points": size.for_overall_risk,
    }
    frame = pd.Series(required_sizes, name="Patients").rename_axis("Criterion").to_frame()
    frame["Events for each parameter"] = frame["Patients"] * size.prevalence / size.parameters
    return make_table(frame, f"Riley's criteria. Meeting all three takes {size.minimum:,} patients.", decimals=1)


def plot_calibration_slopes(results: pd.DataFrame, sizes: Mapping[str, int]) -> tuple[Figure, Table, Text]:
    groups = results.groupby("rule", sort=False)
    slopes = pd.DataFrame({f"{rule} ({sizes[str(rule)]:,})": rows["slope"].to_numpy() for rule, rows in groups})
    title = "Calibration slope in new patients, by the size of the study"
    axis_label = "Calibration slope (below 1, the risks are too extreme)"
    caption = f"Each dot is one of {len(slopes):,} independent studies, with the number of patients in brackets."
    figure = plot_distributions(slopes, title, axis_label, (1, "ideal"), caption)
    error_column, target_column = "Error in a patient's risk (points)", "Studies with a slope of 0.9 or more"
    frame = pd.DataFrame({"Patients": sizes, "AUC": groups["auc"].mean()}, pd.Index([*sizes], name="Rule"))
    frame[error_column] = 100 * groups["error"].mean()
    frame[target_column] = (results["slope"] >= SHRINKAGE).groupby(results["rule"]).mean()
    caption = "Means over the studies, in new patients. The error is the distance from the patient's true risk."
    table = make_table(frame, caption, formats={error_column: "{:.1f}".format, target_column: format_percent})
    verdicts = [f"“{rule}” gives a mean slope of {_describe_slope(rows['slope'].mean())}." for rule, rows in groups]
    return figure, table, make_answer(" ".join(verdicts))


@apply_style
def plot_risk_instability(risks: Mapping[str, Floats], refit_risks: Mapping[str, Floats]) -> Figure:
    """`refit_risks` maps each study to risks of shape (refit_count, patient_count)."""
    figure = make_figure("How a patient's risk changes when the model is refitted", 3.6)
    panels, titles = figure.subplots(1, len(risks), sharex=True, sharey=True), []
    for axes, (name, risk), colour in zip(panels, risks.items(), (FLAWED_COLOUR, VALID_COLOUR), strict=True):
        refits = refit_risks[name]
        indices, original = sample_row_indices(refits.size, 6000), np.tile(risk, len(refits))
        axes.scatter(original[indices], refits.ravel()[indices], s=4, color=colour, alpha=0.3, linewidths=0)
        axes.plot([0, 1], [0, 1], **CHANCE_STYLE)
        titles.append(f"{name}: moves by {100 * np.abs(refits - risk).mean():.1f} points on average")
        axes.set(xlim=(0, 1), ylim=(0, 1), title=titles[-1], xlabel="Risk from the study's model")
        set_percent_ticks(axes)
    panels[0].set_ylabel("Risk from a bootstrap refit")
    caption = "Each dot is one patient under one refit. A stable model keeps them close to the diagonal."
    return Figure("instability", figure, caption, f"Two scatter plots of refitted risks. {'. '.join(titles)}.")


def tabulate_selection_stability(supports: Mapping[str, Bools], stability: Mapping[str, Interval]) -> Table:
    """`supports` maps each study to selection masks of shape (bootstrap_count, variable_count)."""
    rows = []
    for name, masks in supports.items():
        distinct_count, index = len(np.unique(masks, axis=0)), stability[name]
        rows.append((name, distinct_count, masks.sum(axis=1).mean(), index.estimate, format_bounds(index)))
    frame = pd.DataFrame(rows, columns=["Study", "Different lists", "Mean length", "Stability", "95% interval"])
    caption = (
        f"Forward selection in {len(masks):,} bootstrap samples of each study. The interval allows "
        "only for the limited number of those samples: another study could give an index well outside it."
    )
    return make_table(frame, caption, formats={"Mean length": "{:.1f}".format, "95% interval": str})


def _describe_slope(slope: float) -> str:
    difference = slope - SHRINKAGE
    verdict = "close to" if abs(difference) <= _SLOPE_TOLERANCE else "above" if difference > 0 else "short of"
    return f"{format_number(slope)}, {verdict} the target of {SHRINKAGE}"
