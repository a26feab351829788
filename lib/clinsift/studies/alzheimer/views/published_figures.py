"""The source's figures: ROC curves and importance for each category, and the stepwise paths."""

import numpy as np
from matplotlib.lines import Line2D
from sklearn.metrics import roc_curve

from clinsift._typing import Bools, Floats
from clinsift.privacy.aggregation import coarsen_thresholds
from clinsift.privacy.policy import DisclosurePolicy, get_policy
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_list, format_number, lowercase_first
from clinsift.studies.alzheimer import CostPatients, CostReplicationResult
from clinsift.studies.alzheimer.views.wording import format_cost_heading, format_set_name

_MAX_PANELS = 12
_MAX_VARIABLES = 6


def rank_categories(published: CostReplicationResult) -> list[int]:
    return sorted(range(len(published.category_models)), key=lambda index: -published.category_models[index].auc)


def _compute_roc_curve(y: Bools, risk: Floats, policy: DisclosurePolicy) -> tuple[Floats, Floats]:
    """Return the false and true positive rates. In private data, thresholds are coarsened so no step is one row."""
    thresholds = coarsen_thresholds(y.astype(int), risk, np.unique(risk), policy)
    false_positive_rate, true_positive_rate, _ = roc_curve(y, np.digitize(risk, thresholds))
    return false_positive_rate, true_positive_rate


@style.apply_style
def plot_category_roc_curves(patients: CostPatients, published: CostReplicationResult) -> Figure:
    indices, classes = rank_categories(published)[:_MAX_PANELS], patients.cohort.classes
    y, labels, grid = patients.cohort.outcome[patients.test_indices], patients.categories.labels, np.linspace(0, 1, 401)
    column_count = 4 if len(indices) > 6 else 3
    figure, panels = style.make_panels(
        "How well each category tells the classes apart", len(indices), column_count, 2.1
    )
    colours, policy = style.make_class_colours(len(classes)), get_policy(patients.cohort)
    class_indices = range(len(classes)) if len(classes) > 2 else [1]
    for axes, index in zip(panels, indices, strict=True):
        model = published.category_models[index]
        curves = [_compute_roc_curve(y == label, model.test_risks[:, label], policy) for label in class_indices]
        scores = [(model.class_auc[label], colours[label]) for label in class_indices]
        for curve, (_, colour) in zip(curves, scores, strict=True):
            axes.plot(*curve, color=colour, linewidth=1.1)
        if len(curves) > 1:
            mean = np.mean([np.interp(grid, *curve) for curve in curves], axis=0)
            axes.plot(np.append(0, grid), np.append(0, mean), color=style.TEXT_COLOUR, linewidth=1.7)
            scores = [*scores[:4], (model.auc, style.TEXT_COLOUR)]
        for line, (auc, colour) in enumerate(reversed(scores)):
            axes.text(0.99, 0.02 + 0.095 * line, format_number(auc), color=colour, ha="right", size=8, weight="bold")
        axes.plot([0, 1], [0, 1], **style.CHANCE_STYLE)
        axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        axes.set_title(style.wrap_text(labels[index], 22), size=8.5)
        axes.tick_params(labelsize=7.5)
    figure.supxlabel("Share of everyone else who is flagged (1 − specificity)", size=9)
    figure.supylabel("Share of the class found (sensitivity)", size=9)
    handles = [
        Line2D([], [], color=colours[label], label=style.format_legend_label(classes[label], 14))
        for label in class_indices
    ]
    handles += [Line2D([], [], color=style.TEXT_COLOUR, linewidth=1.7, label="Average")]
    if len(classes) > 2:
        figure.legend(handles=handles, loc="outside right center", fontsize=8, handlelength=1)
    caption = "ROC curves in the test set, with each one's AUC. The dashed line is chance."
    caption += policy.format_note(" Steps of only a few patients are joined, but the AUCs are exact.")
    caption += f" The best {_MAX_PANELS} categories are shown." if len(labels) > _MAX_PANELS else ""
    auc_list = format_list(
        f"{labels[index]} {format_number(published.category_models[index].auc)}" for index in indices
    )
    return Figure("roc_curves", figure, caption, f"ROC curves for each category. Average AUCs: {auc_list}.")


@style.apply_style
def plot_category_importance(patients: CostPatients, published: CostReplicationResult) -> Figure | None:
    models = published.category_models
    indices = [index for index in rank_categories(published) if len(models[index].importance) > 1][:_MAX_PANELS]
    if not indices:
        return None
    figure, panels = style.make_panels("What each category's model relies on", len(indices), min(2, len(indices)), 1.45)
    top_variables = []
    for axes, index in zip(panels, indices, strict=True):
        importance, title = models[index].importance, patients.categories.labels[index]
        names = [patients.cohort.schema.get_label(name) for name in importance.index[:_MAX_VARIABLES]]
        axes.barh(range(len(names)), importance.iloc[:_MAX_VARIABLES], color=style.PUBLISHED_COLOUR, height=0.7)
        style.label_rows(axes, names, 26)
        axes.set_ylim(_MAX_VARIABLES - 0.5, -0.5)
        axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], title=style.truncate_text(title, 32))
        axes.tick_params(labelsize=8)
        style.set_percent_ticks(axes, "x")
        top_variables.append(f"{names[0]} in {title}")
    figure.supxlabel("Share of the trees' gain in fit", size=9)
    caption = (
        f"Up to {_MAX_VARIABLES} variables of each category that has several. The shares add to 100% even in a "
        "useless category, and favour variables with many values."
    )
    alt_text = f"Bar charts of importance. The leaders are {format_list(top_variables)}."
    return Figure("importance", figure, caption, alt_text)


@style.apply_style
def plot_stepwise_path(patients: CostPatients, published: CostReplicationResult, scenario: int) -> Figure:
    path, categories, name = published.paths[scenario], patients.categories, patients.scenarios[scenario].name
    steps, best = np.arange(len(path.added_categories)), published.best_steps[scenario]
    title = f"Scenario {scenario + 1} ({style.truncate_text(name, 24)}): adding categories one by one"
    figure = style.make_figure(title, 1.5 + 0.24 * len(steps))
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=[3, 2])
    left.plot(path.accuracy, steps, "o-", color=style.GREY, markersize=4, linewidth=1, label="Accuracy")
    left.plot(path.score, steps, "o-", color=style.PUBLISHED_COLOUR, markersize=4, label="Cost-adjusted accuracy")
    left.plot(path.score[best], best, "*", color=style.TEXT_COLOUR, markersize=12, label="Best score")
    left.set(xlabel="Accuracy in the test set")
    style.set_percent_ticks(left, "x")
    left.grid(axis="y")
    right.barh(steps, path.cost, color=style.GREY, height=0.6)
    right.set(xlabel=style.truncate_text(f"Total {lowercase_first(format_cost_heading(categories))}", 36))
    right.tick_params(axis="y", length=0)
    labels = [categories.labels[index] for index in path.added_categories]
    style.label_rows(left, [labels[0], *(f"+ {label}" for label in labels[1:])], 34)
    figure.legend(loc="outside lower center", ncols=3)
    peak = format_set_name(categories, path.sets[best])
    caption = f"Each row adds one category to those above it. The score peaks at “{peak}”."
    order = format_list(labels)
    return Figure(f"stepwise_{scenario + 1}", figure, caption, f"Accuracy, score and cost, adding in turn {order}.")
