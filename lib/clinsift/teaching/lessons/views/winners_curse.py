"""Views of the lesson on the winner's curse."""

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.report import formatting
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import format_number, format_plural, format_signed, format_with_interval
from clinsift.report.style import CHANCE_STYLE, GREY, apply_style, make_figure
from clinsift.teaching.lessons.population import Population
from clinsift.teaching.lessons.views import summaries
from clinsift.teaching.lessons.views.charts import draw_highlighted_point, plot_distributions
from clinsift.teaching.lessons.views.summaries import describe_bias, describe_coverage, make_answer, make_table
from clinsift.teaching.lessons.winners_curse import BEST_CV_METHOD, BIAS_CORRECTED_METHOD, TEST_SET_METHOD
from clinsift.validation.interval import Interval


def describe_data(population: Population, y: Ints, candidate_count: int) -> Text:
    text = f", {len(population.variable_names)} variables and {format_plural(candidate_count, 'candidate model')}."
    return summaries.make_sample_notice(y, "outcome", text)


def describe_best_test_auc(test_aucs: Floats, y_test: Ints) -> Text:
    best_auc = format_number(float(test_aucs.max()))
    return make_answer(f"The winner has an AUC of {best_auc} in {len(y_test):,} test patients.")


@apply_style
def plot_test_vs_true_auc(test_aucs: Floats, true_aucs: Floats) -> tuple[Figure, Text]:
    winner = int(test_aucs.argmax())
    test_auc, true_auc = test_aucs[winner], true_aucs[winner]
    figure = make_figure("Each candidate's AUC on the test set, and its true AUC", 3.7)
    axes = figure.subplots()
    axes.scatter(true_aucs, test_aucs, s=22, color=GREY, alpha=0.7, linewidths=0, label="A candidate")
    draw_highlighted_point(axes, true_auc, test_auc, "The winner", size=80)
    axes.axline((float(true_aucs.mean()),) * 2, slope=1, **CHANCE_STYLE, label="Test set equals truth")
    axes.set(xlabel="True AUC, in new patients", ylabel="AUC on the test set")
    figure.legend(loc="outside lower center", ncols=3)
    caption = "The contest sees only each dot's height. Its distance above the dashed line is luck."
    difference, true_rank = formatting.describe_difference(test_auc, true_auc), 1 + (true_aucs > true_auc).sum()
    text = (
        f"The winner's test AUC of {format_number(test_auc)} is {difference} its true AUC of "
        f"{format_number(true_auc)}. In truth it ranks {true_rank} of {len(true_aucs)}."
    )
    alt = f"Scatter plot of test AUC against true AUC. {text}"
    return Figure("against_truth", figure, caption, alt), make_answer(text)


def describe_best_cv_auc(cv_aucs: Floats) -> Text:
    return make_answer(f"The best cross-validated AUC is {format_number(float(cv_aucs.max()))}.")


def describe_corrected_auc(estimate: Interval, winners: Ints, true_auc: float) -> Text:
    distinct_winners = format_plural(len(np.unique(winners)), "candidate")
    return make_answer(
        f"The corrected AUC is {format_with_interval(estimate)}, and the final model's true AUC is "
        f"{format_number(true_auc)}. The {len(winners):,} draws were won by {distinct_winners} in all."
    )


def plot_auc_errors(results: pd.DataFrame) -> tuple[Figure, Table, Text]:
    methods = [TEST_SET_METHOD, BEST_CV_METHOD, BIAS_CORRECTED_METHOD]
    reported = results.pivot(index="study", columns="method", values="reported")[methods]
    true = results.pivot(index="study", columns="method", values="truth")[methods]
    errors = reported - true
    title, axis_label = "How far the reported AUC is from the winner's true AUC", "Reported AUC minus true AUC"
    caption = f"Each dot is one of {len(errors):,} independent studies."
    figure = plot_distributions(errors, title, axis_label, (0, "no error"), caption, formatter=format_signed)
    summary = {"Reported AUC": reported.mean(), "True AUC": true.mean(), "Typical error": (errors**2).mean() ** 0.5}
    caption = "Means over the studies. The typical error is the root mean square, which counts both bias and noise."
    table = make_table(pd.DataFrame(summary).rename_axis("Method"), caption, 3)
    corrected = results[results["method"] == BIAS_CORRECTED_METHOD]
    coverage = describe_coverage(corrected["truth"].between(corrected["low"], corrected["high"]))
    biases = (f"“{name}” {describe_bias(errors[name], formatting.format_three_decimals)}." for name in methods)
    return figure, table, make_answer(f"{' '.join(biases)} The corrected interval {coverage}.")
