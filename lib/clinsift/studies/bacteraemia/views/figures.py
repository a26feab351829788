"""The published protocol's figures."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.ticker import MaxNLocator

from clinsift.privacy.aggregation import aggregate_points
from clinsift.privacy.policy import get_policy
from clinsift.protocols.risk_protocol import ValidationResult
from clinsift.report import figures, style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_number, format_percent, format_plural
from clinsift.report.panels import Panel, sample_row_indices
from clinsift.studies.bacteraemia import (
    BacteraemiaExploration,
    BacteraemiaHoldoutPerformance,
    BacteraemiaPatients,
    BacteraemiaReplicationResult,
)

_MAX_GROUPS = 8


def plot_patient_flow(patients: BacteraemiaPatients) -> Figure:
    cohort, split = patients.cohort, patients.split
    excluded = get_policy(cohort).format_count(len(cohort) - len(split.train_indices) - len(split.test_indices))
    note = f"{excluded} of them excluded after exploring" if cohort.post_hoc else ""
    train_count = len(split.exploration_indices)
    return figures.plot_split_flow(cohort, train_count, len(cohort) - train_count, note)


def plot_protocol_aucs(
    published: BacteraemiaReplicationResult, validated: ValidationResult, truth: BacteraemiaHoldoutPerformance | None
) -> Figure:
    holdout_aucs, count = ((truth.published.auc, truth.validated.auc), truth.patient_count) if truth else ((), 0)
    return figures.plot_protocol_aucs(published.auc, validated.performance.auc, holdout_aucs, count)


def plot_variable_groups(patients: BacteraemiaPatients, exploration: BacteraemiaExploration) -> list[Figure | None]:
    """A pair plot and a plot of components, for each of the first eight groups."""
    cohort, y = patients.cohort, patients.cohort.outcome[patients.split.exploration_indices]
    return [
        plot(cohort, group, y, f"group_{number}_{kind}")
        for number, group in enumerate(exploration.groups[:_MAX_GROUPS], start=1)
        for kind, plot in (("pairs", figures.plot_scatter_matrix), ("components", figures.plot_group_components))
    ]


@style.apply_style
def plot_model_aucs(published: BacteraemiaReplicationResult) -> Figure:
    table = published.model_table.sort_values("family", kind="stable", key=lambda column: column.factorize()[0])
    labels, positions = [], []
    for family, models in table.groupby("family", sort=False):
        labels.append(str(family))
        for name, converged in zip(models["set"], models["converged"], strict=True):
            positions.append(len(labels))
            labels.append(style.truncate_text(name, 38) + ("" if converged else " *"))
    figure, axes = style.make_axes(f"The {len(table)} models, as published", 1.3 + 0.16 * len(labels))
    axes.hlines(positions, table["low"], table["high"], color=style.PUBLISHED_COLOUR, linewidth=1.3)
    test_label = "Test set, with DeLong's 95% interval"
    axes.plot(table["test_auc"], positions, "o", color=style.PUBLISHED_COLOUR, markersize=5, label=test_label)
    axes.plot(
        table["cv_auc"], positions, "s", color=style.GREY, markersize=3.5, label="Cross-validation in the training set"
    )
    axes.axvline(0.5, **style.CHANCE_STYLE, label="Chance")
    style.label_rows(axes, labels)
    for row, text in enumerate(axes.get_yticklabels()):
        text.set(size=8, weight="normal" if row in positions else "bold")
    axes.set(xlabel="AUC", xlim=(min(0.45, table["low"].min() - 0.02), 1.005))
    axes.grid(axis="x")
    figure.legend(loc="outside lower center", ncols=3, fontsize=8.5)
    caption = "Each model at its tuned setting."
    caption += "" if table["converged"].all() else " A star marks a fit that did not converge."
    lowest, highest = map(format_number, table["test_auc"].agg(["min", "max"]))
    alt_text = f"Dot plot of AUCs. Test values run from {lowest} to {highest}."
    return Figure("model_aucs", figure, caption, alt_text)


@style.apply_style
def plot_probability_panels(published: BacteraemiaReplicationResult) -> Figure:
    table = published.model_table
    families = list(dict.fromkeys(table["family"]))
    shared = [name for name, uses in table["set"].value_counts(sort=False).items() if uses >= len(families)]
    rows = sample_row_indices(len(published.test_y), 400 * published.policy.min_group_size)
    order = published.test_risks[published.ensemble_member_indices[0], rows].argsort().argsort() / len(rows)
    width, height, left = 1.2, 0.56, 1.7
    row_count = len(shared) + 2
    canvas = style.make_canvas("Predicted risk against outcome, for every model", height * row_count + 0.65)
    occupied = set()
    for index, (family, name) in enumerate(zip(table["family"], table["set"], strict=True)):
        row, column = shared.index(name) if name in shared else len(shared), families.index(family)
        row += (row, column) in occupied
        occupied.add((row, column))
        box = (left + width * column, 0.25 + height * row, width - 0.08, height - 0.07)
        panel = Panel(canvas, box, (-0.03, 1.03), (-0.5, 1.5))
        panel.draw_line(np.array([0.5, 0.5]), np.array([-0.5, 1.5]), "#CCCCCC")
        panel.draw_line(np.array([-0.03, 1.03]), np.array([0.5, 0.5]), "#CCCCCC")
        points, y = np.column_stack([published.test_risks[index, rows], order]), published.test_y[rows]
        points, y = aggregate_points(points, y, published.policy)
        heights = y + np.random.default_rng(0).uniform(-0.3, 0.3, len(y))
        colours = colormaps["viridis"](0.9 * points[:, 1])
        panel.draw_points(points[:, 0], heights, colours, 5 if len(y) < 150 else 2.5, 0.9)
        if column == 0:
            panel.draw_ticks("y", ["no", "yes"])
            text = f"{name}, or importance" if row == len(shared) else name
            canvas.text(
                left - 0.3, box[1] + box[3] / 2, style.wrap_text(text, 22, 3), ha="right", va="center", size=7.5
            )
        if (row, column) == (row_count - 1, 0) or (row == len(shared) and column > 1):
            panel.draw_ticks("x")
    for column, family in enumerate(families):
        canvas.text(left + width * (column + 0.47), 0.2, family, ha="center", va="bottom", size=7.5, weight="bold")
    canvas.text(left + width * 2.5, height * row_count + 0.5, "Predicted risk (across) and outcome (up)", ha="center")
    point = published.policy.format_note("the mean of {threshold} or more similar test patients", "a test patient")
    caption = (
        f"Each point is {point}, coloured from dark to light by the risk that logistic regression gives on the "
        "univariate set. Where the colours run in order, a model ranks the patients as that one does."
    )
    return Figure(
        "probability_panels", style.get_figure(canvas), caption, "Small scatter plots of risk against outcome."
    )


@style.apply_style
def plot_parsimony_curve(published: BacteraemiaReplicationResult) -> Figure:
    curve = published.auc_by_variable_count
    figure, axes = style.make_axes("A forest on fewer and fewer variables", 2.9)
    axes.plot(curve.index, curve, "o-", color=style.PUBLISHED_COLOUR)
    axes.axhline(0.5, **style.CHANCE_STYLE, label="Chance")
    axes.set(xlabel="Most important variables kept", ylabel="Cross-validated AUC", xlim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="lower right", bbox_to_anchor=(1, 0.05))
    variables = format_plural(curve.index[int(curve.argmax())], "variable")
    peak = f"The peak is {format_number(curve.max())}, with {variables}."
    caption = f"{peak} Importance was measured on the same training set, so the curve may flatter small sets."
    return Figure("parsimony", figure, caption, f"Line chart of AUC against number of variables. {peak}")


@style.apply_style
def plot_published_cut_off(published: BacteraemiaReplicationResult, target: float) -> Figure:
    cut_off = published.cut_off
    figure, axes = style.make_axes("The ensemble's cut-offs in the test set", 3.1)
    line: dict[str, Any] = {"marker": "."} if published.policy.is_private else {"drawstyle": "steps-pre"}
    axes.plot(
        cut_off.curve["ppv"], color=style.PUBLISHED_COLOUR, linewidth=1.6, label="Positive predictive value", **line
    )
    axes.plot(cut_off.curve["sensitivity"], color=style.GREY, linewidth=1.6, label="Sensitivity", **line)
    axes.axhline(target, color=style.TEXT_COLOUR, linewidth=1, linestyle=":", label="Target PPV")
    axes.plot(cut_off.risk, cut_off.rates.ppv[0], "o", color=style.TEXT_COLOUR, label="Chosen cut-off")
    axes.set(xlabel="Cut-off: flag at or above this risk", xlim=(0, None), ylim=(0, 1.04))
    style.set_percent_ticks(axes)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = f"PPV is stated for a prevalence of {format_percent(cut_off.prevalence)}."
    caption += published.policy.format_note(" Cut-offs that differ by only a few patients are not drawn apart.")
    return Figure("published_cut_off", figure, caption, "PPV and sensitivity against the cut-off, with the target.")
