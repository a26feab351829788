"""Views of the lesson on baselines, calibration, predictive values and net benefit."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import format_number, format_percent, format_plural, format_with_interval
from clinsift.report.sentences import DOES_BETTER_OR_WORSE, select_verdict
from clinsift.report.style import CHANCE_STYLE, TEXT_COLOUR, apply_style, make_figure, set_percent_ticks
from clinsift.teaching.lessons.mortality import DATA_ATTRIBUTION
from clinsift.teaching.lessons.views.charts import FLAWED_COLOUR, VALID_COLOUR
from clinsift.teaching.lessons.views.summaries import make_answer, make_table
from clinsift.validation.interval import Interval

_COLOURS = {"Plain": VALID_COLOUR, "Reweighted": FLAWED_COLOUR}
_METRIC_LABELS = {"test_accuracy": "Accuracy", "test_recall": "Deaths found (sensitivity)", "test_roc_auc": "AUC"}


def describe_data(y: Ints, censored_count: int, years: int) -> tuple[Text, Text]:
    return Text(f"Real, open data. {DATA_ATTRIBUTION}", "notice"), Text(
        f"Of {len(y):,} people, {y.sum():,} ({format_percent(y.mean())}) died within {format_plural(years, 'year')}. "
        f"Another {censored_count:,} were last seen alive before then, and are left out."
    )


def describe_accuracy(scores: Mapping[str, Floats]) -> Text:
    return make_answer(f"The model's accuracy is {scores['test_accuracy'].mean():.1%}.")


def tabulate_metrics(scores: Mapping[str, Mapping[str, Floats]]) -> Table:
    means = {name: [folds[key].mean() for key in _METRIC_LABELS] for name, folds in scores.items()}
    formats = dict.fromkeys(list(_METRIC_LABELS.values())[:2], "{:.1%}".format)
    caption = "Means over the folds. A death is predicted when its risk is above one half."
    return make_table(
        pd.DataFrame(means, list(_METRIC_LABELS.values())).T.rename_axis("Model"), caption, formats=formats
    )


@apply_style
def plot_calibration(deciles: Mapping[str, pd.DataFrame]) -> Figure:
    figure = make_figure("Predicted risk against the share who died", 3.7)
    axes = figure.subplots()
    for (name, groups), marker in zip(deciles.items(), "os", strict=True):
        axes.plot(groups["risk"], groups["died"], marker=marker, markersize=5, color=_COLOURS[name], label=name)
    limit = 1.05 * max(groups.to_numpy().max() for groups in deciles.values())
    axes.plot([0, limit], [0, limit], **CHANCE_STYLE, label="Perfect calibration")
    axes.set(xlim=(0, limit), ylim=(0, limit), xlabel="Mean predicted risk", ylabel="Share who died")
    set_percent_ticks(axes)
    axes.legend(loc="upper left")
    caption = (
        "Each point is a tenth of the people, grouped by out-of-fold risk. Below the diagonal, risks are too high."
    )
    alt = " ".join(
        f"{name}: the top tenth is given {format_percent(groups['risk'].iloc[-1])}, "
        f"and {format_percent(groups['died'].iloc[-1])} died."
        for name, groups in deciles.items()
    )
    return Figure("calibration", figure, caption, f"Calibration plot. {alt}")


def tabulate_calibration(metrics: pd.DataFrame, y: Ints) -> Table:
    caption = (
        f"In fact {format_percent(y.mean())} died. Giving that risk to everyone has a Brier score of "
        f"{format_number(y.mean() * (1 - y.mean()), 3)}. The ideal intercept is 0, and the ideal slope is 1."
    )
    formats = {"Mean risk": format_percent, "Brier score": lambda score: format_number(score, 3)}
    return make_table(metrics.T.rename_axis("Model"), caption, formats=formats)


@apply_style
def plot_ppv(ppv: pd.Series, y: Ints, flagged: Ints) -> tuple[Text, Figure]:
    figure = make_figure("The same test's PPV at other prevalences", 3.1)
    axes = figure.subplots()
    axes.plot(ppv.index, ppv, color=VALID_COLOUR, linewidth=2, label="The plain model")
    axes.plot(ppv.index, ppv.index, **CHANCE_STYLE, label="Flagging at random")
    text = "The model flags nobody at this threshold, so it has no PPV."
    if flagged.any():
        sensitivity, specificity = flagged[y == 1].mean(), 1 - flagged[y == 0].mean()
        cohort_ppv = y[flagged == 1].mean()
        axes.plot(y.mean(), cohort_ppv, "o", color=TEXT_COLOUR, label="This cohort")
        text = (
            f"The model flags {format_percent(flagged.mean())} of people. Its sensitivity is "
            f"{format_percent(sensitivity)}, its specificity {format_percent(specificity)} and its PPV "
            f"{format_percent(cohort_ppv)}."
        )
    axes.set(xlim=(0, ppv.index.max()), ylim=(0, 1), xlabel="Prevalence", ylabel="Flagged people who die (PPV)")
    set_percent_ticks(axes)
    axes.legend(loc="upper left")
    caption = "Bayes' rule, with sensitivity and specificity held at their values in this cohort."
    final_ppv, final_prevalence = format_percent(ppv.iloc[-1]), format_percent(ppv.index[-1])
    alt = f"PPV rises with prevalence, to {final_ppv} at a prevalence of {final_prevalence}."
    return make_answer(text), Figure("predictive_value", figure, caption, alt)


@apply_style
def plot_decision_curve(curves: pd.DataFrame, threshold: float) -> Figure:
    figure = make_figure("Net benefit of acting on each model", 3.6)
    axes = figure.subplots()
    for name, curve in curves.items():
        colour, width = (_COLOURS[str(name)], 2) if name in _COLOURS else (TEXT_COLOUR, 1)
        axes.plot(curves.index, 100 * curve, label=name, color=colour, linewidth=width)
    axes.axhline(0, **CHANCE_STYLE, label="Treat no one")
    axes.axvline(threshold, color=TEXT_COLOUR, linewidth=0.8, linestyle=":", label="Our threshold")
    maximum = 100 * curves.to_numpy().max()
    axes.set(
        xlim=(0, curves.index.max()), ylim=(-0.5 * maximum, 1.1 * maximum), ylabel="Net deaths found per 100 people"
    )
    axes.set_xlabel("Threshold: the risk at which acting is worthwhile")
    set_percent_ticks(axes, "x")
    axes.legend(loc="upper right")
    caption = "A decision curve. At any threshold the highest line is the best policy, and one below zero does harm."
    nearest = curves.iloc[np.abs(curves.index.to_numpy() - threshold).argmin()]
    values = ", ".join(f"{name} {format_number(100 * value, 1)}" for name, value in nearest.items())
    return Figure("decision_curve", figure, caption, f"Net benefit per 100 people. Near our threshold: {values}.")


def describe_net_benefit(gain_draws: Floats, reweighting_draws: Floats, threshold: float) -> Text:
    """`gain_draws` and `reweighting_draws` are bootstrap replicates of differences in net benefit."""
    gain, change = (Interval.from_draws(100 * draws) for draws in (gain_draws, reweighting_draws))
    verdict = select_verdict(gain, 0, *DOES_BETTER_OR_WORSE)
    effect = select_verdict(change, 0, "helps", "makes no clear difference", "does harm")
    return make_answer(
        f"At a threshold of {format_percent(threshold)}, the plain model {verdict} the best policy that needs no "
        f"model: the difference is {format_with_interval(gain)} net deaths found per 100 people. Reweighting "
        f"{effect}: it changes the net benefit by {format_with_interval(change)}."
    )
