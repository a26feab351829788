"""The survey study's figures beyond the paper."""

from collections import defaultdict
from itertools import takewhile

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from clinsift.data.schema import Schema
from clinsift.privacy.policy import get_policy
from clinsift.protocols.risk_protocol import ValidationResult
from clinsift.report import figures
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_cohort_percent, format_labels, format_number, format_plural
from clinsift.report.marks import draw_band, draw_box
from clinsift.report.style import (
    CHANCE_STYLE,
    GREY,
    MISSING_COLOUR,
    PUBLISHED_COLOUR,
    TEXT_COLOUR,
    VALIDATED_COLOUR,
    apply_style,
    get_figure,
    label_rows,
    make_canvas,
    make_figure,
    set_percent_ticks,
    truncate_text,
)
from clinsift.studies.groc import AblationLosses, GrocReplicationResult, GrocSurvey, ItemRanking, ShortForm
from clinsift.studies.groc.simulator import GATE_ONLY, NOISE, STRONG, WEAK
from clinsift.validation.class_performance import ClassPerformance
from clinsift.validation.interval import Interval

_MAX_ITEMS = 20
_MAX_BRANCH_LINES = 56
_ROLE_LABELS = {STRONG: "Strong items", WEAK: "Weak items", GATE_ONLY: "Gate-only items", NOISE: "Pure noise"}


def plot_protocol_comparison(published: GrocReplicationResult, validated: ValidationResult) -> Figure:
    published_auc = Interval(published.primary_metrics["auc"], np.nan, np.nan)
    return figures.plot_protocol_aucs(published_auc, validated.performance.auc)


@apply_style
def plot_skip_logic(survey: GrocSurvey) -> Figure | None:
    cohort, gates, descendants = survey.cohort, survey.branching.gates, survey.branching.map_descendants()
    children: dict[str | None, list[str]] = defaultdict(list)
    for name in survey.all_items:
        children[gates[name].items[-1] if name in gates and gates[name].items else None].append(name)
    lines: list[tuple[int, str, str, int]] = []  # depth, text, the item that it represents, index of the parent line

    def add_branch(gate: str, depth: int, parent_index: int) -> None:
        index = len(lines)
        lines.append((depth, cohort.schema.get_label(gate), gate, parent_index))
        leaves_by_mask: dict[bytes, list[str]] = defaultdict(list)
        for name in (name for name in children[gate] if name not in descendants):
            leaves_by_mask[gates[name].is_asked.tobytes()].append(name)
        for name, *others in leaves_by_mask.values():
            suffix = f", and {len(others)} more" if others else ""
            lines.append((depth + 1, truncate_text(cohort.schema.get_label(name), 34) + suffix, name, index))
        for name in (name for name in children[gate] if name in descendants):
            add_branch(name, depth + 1, index)

    roots = sorted((name for name in children[None] if name in descendants), key=lambda name: -len(descendants[name]))
    if not roots:
        return None
    for root in takewhile(lambda _: len(lines) < _MAX_BRANCH_LINES, roots):
        add_branch(root, 0, -1)
    shown_count = sum(depth == 0 for depth, *_ in lines)
    is_truncated, lines = len(lines) > 2 * _MAX_BRANCH_LINES, lines[: 2 * _MAX_BRANCH_LINES]
    step, indent = 0.235, 0.4
    canvas = make_canvas("Which answers open which questions", step * len(lines) + 0.4)
    canvas.text(5.55, 0.2, "Share who are asked", va="center", size=8, color=GREY)
    for index, (depth, text, name, parent_index) in enumerate(lines):
        left, top = 0.1 + indent * min(depth, 4), 0.33 + step * index
        draw_box(canvas, left, top, 3.6, step - 0.045, GREY if depth else TEXT_COLOUR)
        canvas.text(left + 0.07, top + 0.1, truncate_text(text, 54), va="center", size=8)
        if depth:
            asked, is_detected = gates[name].is_asked, gates[name].is_detected
            colour, line_width, suffix = (MISSING_COLOUR, 2, ", detected") if is_detected else (GREY, 1, "")
            corner = [left - 0.25, left - 0.25, left], [0.33 + step * (parent_index + 1) - 0.045, top + 0.1, top + 0.1]
            canvas.plot(*corner, color=colour, linewidth=line_width, scalex=False, scaley=False)
            end = 5.55 + 1.4 * get_policy(cohort).mask_proportion(float(asked.mean()), len(cohort))
            canvas.plot([5.55, end], [top + 0.1] * 2, color=colour, lw=6, solid_capstyle="butt")
            note = format_cohort_percent(int(asked.sum()), cohort) + suffix
            canvas.text(end + 0.07, top + 0.1, note, va="center", size=8)
    caption = "Each indented question is asked only after certain answers to the one that it hangs from."
    caption += f" The {shown_count} largest of {len(roots)} branches are shown." if shown_count < len(roots) else ""
    caption += " The last branch is cut short." if is_truncated else ""
    alt = f"Tree of questions under {format_labels(cohort.schema, roots, 5)}."
    return Figure("branching", get_figure(canvas), caption, alt)


@apply_style
def plot_item_information(survey: GrocSurvey, published: GrocReplicationResult, ranking: ItemRanking) -> Figure:
    names = [name for name in published.sweep.mean_rank.index if name in survey.usable_items][:_MAX_ITEMS]
    table = ranking.information.loc[names].clip(lower=0)
    figure = make_figure("Where the paper's top items get their information", 1.3 + 0.19 * len(names))
    axes, rows = figure.subplots(), range(len(names))
    axes.barh(rows, table["adds"], 0.7, color=VALIDATED_COLOUR, label="What its answers add")
    axes.barh(rows, table["from_gate"], 0.7, left=table["adds"], color="#BBBBBB", label="Who was asked, or answered")
    label_rows(axes, [survey.cohort.schema.get_label(name) for name in names])
    axes.set_xlabel("Information about the class (nats), less what chance would give")
    figure.legend(loc="outside lower center", ncols=2)
    axes.use_sticky_edges = False
    axes.set_xlim(left=0)
    caption = "Usable items, in the paper's order. One that is all grey tells nothing by its answers."
    return Figure("information", figure, caption, "Stacked bars of each item's own information and its gate's.")


def _draw_item_intervals(axes: Axes, table: pd.DataFrame, schema: Schema, colour: str) -> None:
    axes.hlines(range(len(table)), table["low"], table["high"], color=colour, linewidth=1.5)
    axes.plot(table["estimate"], range(len(table)), "o", color=colour, markersize=4.5)
    label_rows(axes, [schema.get_label(name) for name in table.index], 33)
    axes.tick_params(axis="y", labelsize=7.5)
    axes.grid(axis="x")


@apply_style
def plot_rank_intervals(survey: GrocSurvey, published: GrocReplicationResult, ranking: ItemRanking) -> Figure:
    panels = (
        ("The paper's ranking", published.sweep.mean_rank.index, ranking.paper_ranks, PUBLISHED_COLOUR),
        ("Beyond gates", ranking.information.index, ranking.beyond_gate_ranks, VALIDATED_COLOUR),
    )
    row_count = min(_MAX_ITEMS, len(survey.all_items))
    figure = make_figure("Two rankings, and how far each rank could move", 1.4 + 0.185 * row_count)
    for axes, (title, order, intervals, colour) in zip(figure.subplots(1, 2), panels, strict=True):
        table = intervals.loc[order[:_MAX_ITEMS]]
        table = table.assign(estimate=np.arange(1, len(table) + 1))
        _draw_item_intervals(axes, table, survey.cohort.schema, colour)
        axes.set(title=title, xlabel="Rank", xscale="log", xlim=(0.8, 1.2 * len(order)))
        ticks = [tick for tick in (1, 3, 10, 30, 100, 300, 1000) if tick <= len(order)]
        axes.set_xticks(ticks, map(str, ticks))
        axes.xaxis.set_minor_locator(NullLocator())
    caption = (
        "Each line spans 95% of an item's ranks in random halves of the cohort. "
        "For the paper's ranking, the halves use its four metrics other than the network."
    )
    top_labels = format_labels(survey.cohort.schema, ranking.information.index[:3])
    return Figure("ranks", figure, caption, f"Rank intervals. Beyond gates, the first are {top_labels}.")


@apply_style
def plot_item_recovery(proportions: pd.DataFrame | None, top: int) -> Figure | None:
    if proportions is None:
        return None
    figure = make_figure(f"Which planted items reach the top {top}?", 2.9)
    axes, by_role = figure.subplots(), proportions.groupby("role")
    for offset, name, label, colour in (
        (-0.19, "paper", "The paper's ranking", PUBLISHED_COLOUR),
        (0.19, "beyond_gate", "Beyond gates", VALIDATED_COLOUR),
    ):
        means, errors = (by_role[name].agg(method).loc[list(_ROLE_LABELS)].fillna(0) for method in ("mean", "sem"))
        bars = axes.barh(np.arange(len(means)) + offset, means, 0.36, xerr=1.96 * errors, color=colour, label=label)
        axes.bar_label(bars, [f"{mean:.0%}" for mean in means], padding=4, size=8)
    label_rows(axes, list(_ROLE_LABELS.values()))
    axes.set(xlim=(0, 1.08), xlabel=f"Share of these items in the top {top}, with its 95% interval")
    set_percent_ticks(axes, "x")
    axes.legend(loc="lower right")
    caption = (
        f"Means over {format_plural(proportions['seed'].nunique(), 'cohort')} with a known truth. "
        "To save time, the paper's ranking here uses its four metrics other than the network."
    )
    return Figure("recovery", figure, caption, "Bars of the share of each kind of item that each ranking puts on top.")


@apply_style
def plot_ablation_losses(survey: GrocSurvey, losses: AblationLosses) -> Figure:
    panels = {"Without one item": losses.by_item[:12], "Without a gate and its branch": losses.by_branch[:12]}
    panels = {title: table for title, table in panels.items() if len(table)}
    figure = make_figure("How much AUC is lost when a question is dropped?", 1.3 + 0.2 * len(losses.by_item[:12]))
    [subplots] = figure.subplots(1, len(panels), squeeze=False, sharex=True)
    for axes, (title, table) in zip(subplots, panels.items(), strict=True):
        _draw_item_intervals(axes, table, survey.cohort.schema, VALIDATED_COLOUR)
        axes.axvline(0, **CHANCE_STYLE)
        axes.set(xlabel="AUC lost, with its 95% interval", ylim=(len(losses.by_item[:12]) - 0.5, -0.5))
        axes.set_title(title, loc="right")
    caption = "The largest losses when the penalised model on all items is refitted. Being the largest, they lean high."
    alt = f"Dot plot of AUC lost. The first item is {format_labels(survey.cohort.schema, losses.by_item.index[:1])}."
    return Figure("ablation", figure, caption, alt)


@apply_style
def plot_short_form_auc(form: ShortForm, tolerance: float) -> Figure:
    curve = form.auc_by_length
    shortest, full = curve["estimate"].to_numpy()[[0, -1]]
    figure = make_figure("How many questions are enough?", 3.3)
    axes = figure.subplots()
    draw_band(axes, curve, "AUC, with its 95% band")
    axes.axhline(full - tolerance, color=TEXT_COLOUR, linewidth=1, label=f"All items, less {tolerance:g}")
    axes.axhline(0.5, **CHANCE_STYLE, label="Chance")
    axes.plot(len(form.items), curve["estimate"].loc[len(form.items)], "o", color=TEXT_COLOUR, label="The short form")
    axes.set(xscale="log", xlabel="Questions on the form, gates included", ylabel="Cross-validated AUC")
    axes.set_xticks(curve.index, map(str, curve.index))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    alt = f"AUC against length. It is {format_number(shortest)} at the shortest and {format_number(full)} in full."
    return Figure("short_form", figure, "The questions on each form are chosen anew in every fold.", alt)


def plot_class_calibration(survey: GrocSurvey, performance: ClassPerformance | None) -> Figure | None:
    if performance is None:
        return None
    caption = "Calibration of each class's probability"
    return figures.plot_class_calibration("class_calibration", survey.cohort.classes, performance, caption)
