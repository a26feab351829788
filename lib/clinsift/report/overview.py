"""Every case study's result in one figure, for the book's front page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from clinsift.report import style
from clinsift.report.blocks import Figure, Text
from clinsift.report.formatting import format_number, format_plural, format_with_interval
from clinsift.report.marks import draw_chance_line, draw_interval
from clinsift.validation.interval import Interval

_MARKER_OFFSET = 0.19


@dataclass(frozen=True)
class ChapterAucs:
    """One chapter's AUCs. `holdout_aucs` are those of the published and validated final models on holdout data."""

    study: str
    title: str
    is_simulated: bool
    published_auc: float
    validated_auc: Interval
    holdout_aucs: tuple[Interval, Interval] | None = None


@style.apply_style
def plot_overview(chapters: Sequence[ChapterAucs]) -> Figure:
    figure, axes = style.make_axes("The same data, analysed as published and validated", 1.15 + 0.27 * len(chapters))
    for row, chapter in enumerate(chapters):
        _draw_chapter(axes, row, chapter)
        if row % 2:
            axes.axhspan(row - 0.5, row + 0.5, color=style.LIGHT_GREY, alpha=0.45, linewidth=0, zorder=0)
    study_ends = np.cumsum([len(list(group)) for _, group in groupby(chapters, lambda chapter: chapter.study)])
    for edge in study_ends[:-1]:
        axes.axhline(edge - 0.5, color=style.CHANCE_STYLE["color"], linewidth=0.6)
    style.label_rows(axes, [_format_title(chapter) for chapter in chapters], max_width=60)
    draw_chance_line(axes, -0.42)
    values = [value for chapter in chapters for value in (chapter.published_auc, chapter.validated_auc.low)]
    axes.set(xlim=(np.nanmin([0.5, *values]) - 0.02, 1.005), xlabel="AUC: 0.5 is chance and 1 is perfect")
    axes.grid(axis="x")
    handles = [
        Line2D([], [], marker="s", linestyle="", color=style.PUBLISHED_COLOUR, label="As published"),
        Line2D([], [], marker="o", color=style.VALIDATED_COLOUR, label="Validated, with 95% interval"),
    ]
    if any(chapter.holdout_aucs for chapter in chapters):
        label = "That model's true AUC"
        handles.append(Line2D([], [], marker="D", markersize=3.5, linewidth=1, color=style.TRUTH_COLOUR, label=label))
    figure.legend(handles=handles, loc="outside lower center", ncols=3)
    caption = "The true AUC is what a protocol's final model scores on many people whom neither protocol saw."
    alt_text = " ".join(["AUC by chapter and protocol.", *map(_describe_chapter, chapters)])
    return Figure("overview", figure, caption, alt_text)


def describe_auc_differences(chapters: Sequence[ChapterAucs]) -> Text:
    """Count the published AUCs outside the validated interval, and give the largest holdout errors."""
    if not chapters:
        return Text("")
    above_count = sum(chapter.published_auc > chapter.validated_auc.high for chapter in chapters)
    below_count = sum(chapter.published_auc < chapter.validated_auc.low for chapter in chapters)
    text = (
        f"Of {format_plural(len(chapters), 'cohort')}, the published figure lies above the validated interval in "
        f"{above_count or 'none'}, and below it in {below_count or 'none'}."
    )
    errors = [
        (chapter.published_auc - holdout[0].estimate, chapter.validated_auc.estimate - holdout[1].estimate)
        for chapter in chapters
        if (holdout := chapter.holdout_aucs)
    ]
    if errors:
        published, validated = np.abs(errors).max(axis=0)
        text += (
            f" In the {len(errors)} where the truth is known, it misses by up to {format_number(published)}, "
            f"and the validated figure by up to {format_number(validated)}."
        )
    return Text(text)


def _draw_chapter(axes: Axes, row: int, chapter: ChapterAucs) -> None:
    upper, lower = row - _MARKER_OFFSET, row + _MARKER_OFFSET
    axes.plot(chapter.published_auc, upper, "s", color=style.PUBLISHED_COLOUR, markersize=6.5)
    draw_interval(axes, lower, chapter.validated_auc, style.VALIDATED_COLOUR, line_width=2.4, marker_size=7)
    for height, auc in zip((upper, lower), chapter.holdout_aucs or (), strict=False):
        draw_interval(axes, height, auc, style.TRUTH_COLOUR, line_width=1, marker_size=3.5, marker="D")
    if chapter.holdout_aucs:
        endpoints = [chapter.published_auc, chapter.holdout_aucs[0].estimate]
        axes.plot(endpoints, [upper] * 2, ":", color=style.PUBLISHED_COLOUR, zorder=1)


def _format_title(chapter: ChapterAucs) -> str:
    needs_suffix = chapter.is_simulated and "simulated" not in chapter.title.lower()
    return f"{chapter.title} (simulated)" if needs_suffix else chapter.title


def _describe_chapter(chapter: ChapterAucs) -> str:
    published, validated = format_number(chapter.published_auc), format_with_interval(chapter.validated_auc)
    holdout = " and ".join(format_number(auc.estimate) for auc in chapter.holdout_aucs or ())
    text = f"{_format_title(chapter)}: as published {published}, validated {validated}"
    return f"{text}; truly {holdout}." if holdout else f"{text}."
