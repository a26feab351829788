"""The survey paper's figures."""

import numpy as np
import pandas as pd

from clinsift._typing import Ints
from clinsift.data.cohort import Cohort
from clinsift.describe.odds_ratios import discretize_variable
from clinsift.privacy.policy import get_policy
from clinsift.privacy.suppression import find_suppressed_rows
from clinsift.report import figures
from clinsift.report.blocks import Figure, Text
from clinsift.report.formatting import format_labels, format_list
from clinsift.report.marks import draw_arrow, draw_box
from clinsift.report.style import (
    CHANCE_STYLE,
    FIGURE_WIDTH,
    PUBLISHED_COLOUR,
    apply_style,
    format_legend_label,
    get_figure,
    label_rows,
    make_canvas,
    make_class_colours,
    make_figure,
    set_percent_ticks,
    truncate_text,
    wrap_text,
)
from clinsift.studies.groc import GrocReplicationResult, GrocSurvey, Parameters
from clinsift.studies.groc.algorithms.item_sweep import INFORMATION_GAIN, KNN, NETWORK, R_SQUARED, SVM

_MEAN_RANK = "Mean rank"
_AXIS_LABELS = {R_SQUARED: "R²", INFORMATION_GAIN: "Information gain (nats)", _MEAN_RANK: "Mean rank (lower is better)"}
_SUPPRESSION_NOTE = " Bars that would give away a count below {threshold} are left out."
_MAX_ANSWERS = 10
_LAYER_LABELS = {"BatchNormalization": "Batch\nnorm"}


def _count_disclosed_rows(cohort: Cohort, level: Ints, level_count: int) -> Ints:
    """Count rows as levels × classes, with zeros for suppressed levels. A level of -1 is no answer."""
    counts = np.zeros((level_count + 1, len(cohort.classes)), dtype=int)
    np.add.at(counts, (level, cohort.outcome), 1)
    return np.where(find_suppressed_rows(counts[:-1], cohort)[:, None], 0, counts[:-1])


def plot_participant_flow(survey: GrocSurvey, parameters: Parameters) -> Figure:
    class_size = survey.get_trial_class_size(parameters)
    published = f"{class_size:,} from each of the first and last\nclasses, drawn anew in each trial"
    validated = f"All {len(survey.binary_cohort):,} in the first and last classes,\nat their real mix"
    return figures.plot_cohort_flow(survey.cohort, {"As published": published, "Validated": validated})


@apply_style
def plot_rating_distribution(cohort: Cohort) -> Figure | None:
    if cohort.rating is None:
        return None
    points, levels = np.unique(cohort.rating, return_inverse=True)
    counts = _count_disclosed_rows(cohort, levels, len(points))
    figure = make_figure("The rating of change, and the classes made from it", 2.8)
    axes = figure.subplots()
    for label, (name, colour) in enumerate(zip(cohort.classes, make_class_colours(len(cohort.classes)), strict=True)):
        axes.bar(points, counts[:, label], color=colour, label=format_legend_label(name, 28))
    axes.set(xlabel="Rating: below 0 is worse, above 0 is better", ylabel="People", xticks=points[counts.any(axis=1)])
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = "The two questions, which way and how much, joined into one scale."
    caption += get_policy(cohort).format_note(_SUPPRESSION_NOTE)
    return Figure("rating", figure, caption, "Bar chart of people at each point of the scale, coloured by class.")


@apply_style
def plot_network_layers(survey: GrocSurvey, published: GrocReplicationResult) -> Figure:
    canvas, layers = make_canvas("The layers of the neural network", 1.3), published.layers
    boxes = [f"Items\n\n{len(survey.all_items)}"]
    for layer in layers:
        boxes.append(_LAYER_LABELS.get(layer.kind, f"{layer.kind}\n{layer.detail}") + f"\n{layer.output_size}")
    step = FIGURE_WIDTH / len(boxes)
    for index, text in enumerate(boxes):
        colour = PUBLISHED_COLOUR if text.startswith("Dense") else "#999999"
        draw_box(canvas, index * step + 0.07, 0.15, step - 0.17, 0.75, colour)
        canvas.text((index + 0.48) * step, 0.525, text, ha="center", va="center", size=8)
        if index:
            draw_arrow(canvas, (index * step - 0.1, 0.525), (index * step + 0.07, 0.525))
    total = sum(layer.parameter_count for layer in layers)
    caption = f"Read from the built model, which has {total:,} parameters. Each box ends with its number of outputs."
    alt = f"Diagram of layers: {format_list(layer.kind for layer in layers)}."
    return Figure("network", get_figure(canvas), caption, alt, is_schema_only=True)


def plot_top_items(survey: GrocSurvey, published: GrocReplicationResult, item_count: int = 20) -> list[Figure]:
    """Plot the top `item_count` items by each metric, with two metrics in each figure."""
    scores = published.item_scores.assign(**{_MEAN_RANK: published.sweep.mean_rank})
    pairs = (R_SQUARED, INFORMATION_GAIN), (SVM, KNN), (NETWORK, _MEAN_RANK)
    return [_plot_metric_pair(survey, scores[list(pair)], item_count, part) for part, pair in enumerate(pairs, start=1)]


@apply_style
def _plot_metric_pair(survey: GrocSurvey, scores: pd.DataFrame, count: int, part: int) -> Figure:
    schema, count, leaders = survey.cohort.schema, min(count, len(scores)), []
    figure = make_figure(f"The top {count} items, each used alone (part {part} of 3)", 1.1 + 0.175 * count)
    for axes, metric in zip(figure.subplots(1, 2), scores.columns, strict=True):
        top = scores[metric].sort_values(ascending=metric == _MEAN_RANK, kind="stable")[:count]
        chance = 0 if metric in _AXIS_LABELS else 0.5
        if metric == _MEAN_RANK:  # a long bar would read as a good item
            axes.plot(top, range(count), "o", color=PUBLISHED_COLOUR, markersize=4.5)
            axes.grid(axis="y")
        else:
            axes.barh(range(count), top - chance, left=chance, color=PUBLISHED_COLOUR, height=0.7)
        label_rows(axes, [schema.get_label(name) for name in top.index], 33)
        axes.tick_params(axis="y", labelsize=7.5)
        axes.set_xlabel(_AXIS_LABELS.get(metric, f"{metric} test accuracy"))
        if chance:
            axes.axvline(chance, **CHANCE_STYLE)
            set_percent_ticks(axes, "x")
        leaders.append(f"{metric}: {format_labels(schema, top.index[:1])}")
    caption = "Means over the trials." + (" Bars for accuracy start at chance." if part > 1 else "")
    return Figure(f"top_items_{part}", figure, caption, f"Bar charts of items. The first are, by {'; '.join(leaders)}.")


@apply_style
def plot_answers_by_class(survey: GrocSurvey, published: GrocReplicationResult, chart_item: str = "") -> Figure | Text:
    cohort, ranked = survey.cohort, list(published.sweep.mean_rank.index)
    name = chart_item or next((name for name in ranked if name not in survey.branching.gates), ranked[0])
    level, answers = discretize_variable(cohort, name)
    if cohort.schema.variables[name].is_continuous and cohort.values[name].nunique() <= 8:
        level, numbers = pd.factorize(cohort.values[name], sort=True)
        answers = [f"{number:g}" for number in numbers]
    counts = pd.DataFrame(_count_disclosed_rows(cohort, level, len(answers)), answers)
    counts = counts[counts.any(axis=1)]
    counts = counts[counts.index.isin(counts.sum(axis=1).nlargest(_MAX_ANSWERS).index)]
    if counts.empty:
        return Text(f"The answers to “{cohort.schema.get_label(name)}” are not charted: each would show a small count.")
    figure = make_figure(f"Answers to “{truncate_text(cohort.schema.get_label(name), 44)}”", 3)
    axes, width = figure.subplots(), 0.8 / len(cohort.classes)
    for label, colour in enumerate(make_class_colours(len(cohort.classes))):
        positions = np.arange(len(counts)) + (label + 0.5) * width - 0.4
        axes.bar(positions, counts[label], width, color=colour, label=format_legend_label(cohort.classes[label], 28))
    axes.set_xticks(range(len(counts)), [wrap_text(str(answer), 64 // len(counts), 3) for answer in counts.index])
    axes.set_ylabel("People")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    alt = f"Grouped bar chart of answers to {cohort.schema.get_label(name)}, by class."
    caption = "How each class answered one item, in its commonest answers."
    caption += get_policy(cohort).format_note(_SUPPRESSION_NOTE)
    return Figure("answers_by_class", figure, caption, alt)
