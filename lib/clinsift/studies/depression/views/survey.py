"""Steps 1 to 3: the framework, the people, their design, and each variable against the outcome."""

from collections import defaultdict
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.ticker import FuncFormatter, NullLocator

from clinsift.data.cohort import Cohort
from clinsift.data.decoding import IMPLAUSIBLE
from clinsift.describe.odds_ratios import VariableOddsRatios
from clinsift.privacy.cells import CountCell
from clinsift.privacy.policy import HIDDEN, get_policy
from clinsift.privacy.suppression import (
    RARE_LEVEL,
    find_suppressed_groups,
    find_suppressed_rows,
    format_suppression_note,
)
from clinsift.report import figures
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import (
    format_bracketed,
    format_labels,
    format_list,
    format_percent_one_decimal,
    format_plural,
    format_with_interval,
)
from clinsift.report.marks import draw_arrow, draw_interval
from clinsift.report.style import (
    CHANCE_STYLE,
    CLASS_COLOURS,
    FIGURE_WIDTH,
    GREY,
    PUBLISHED_COLOUR,
    VALIDATED_COLOUR,
    apply_style,
    format_legend_label,
    get_figure,
    label_rows,
    make_canvas,
    make_figure,
    set_percent_ticks,
)
from clinsift.studies.depression import DepressionExploration, Respondents
from clinsift.studies.depression.codebook import RESPONDENT_COUNT, load_codebook
from clinsift.studies.depression.views.phrases import has_design, is_weighted

_STEPS = {
    "Understand\nthe question": "What would help\na clinician?",
    "Choose and\nexplore data": "Which survey, and\nwhich outcome?",
    "Clean\nand decode": "What does each\ncode mean?",
    "Reduce the\nvariables": "Which are worth\nkeeping?",
    "Fit and test\nmodels": "Which model can\nbe explained?",
    "Interpret\nthe results": "What can be\nacted on?",
}
_MAX_ROWS, _MAX_VARIABLES = 38, 8


@apply_style
def plot_framework() -> Figure:
    canvas, pitch = make_canvas("Six steps from a survey to a model", 2.25), FIGURE_WIDTH / len(_STEPS)
    draw_text = partial(canvas.text, ha="center", va="center", size=8)
    for index, (step, question) in enumerate(_STEPS.items()):
        middle = (index + 0.5) * pitch
        canvas.bar(middle, 0.68, pitch - 0.22, 0.55, color="#F7F7F7", edgecolor=GREY)
        draw_text(middle, 0.89, f"{index + 1}\n{step}", weight="bold", size=8.5)
        draw_text(middle, 1.68, question)
        draw_arrow(canvas, (middle, 1.45), (middle, 1.23))
        if index:
            draw_arrow(canvas, (index * pitch - 0.11, 0.89), (index * pitch + 0.11, 0.89))
    canvas.bar(FIGURE_WIDTH / 2, 0.72, FIGURE_WIDTH - 0.16, 1.45, color=PUBLISHED_COLOUR, alpha=0.18)
    draw_text(FIGURE_WIDTH / 2, 2.02, "People who know the field take part in every step", weight="bold", size=8.5)
    canvas.plot([5.5 * pitch, 5.5 * pitch, pitch / 2], [0.55, 0.3, 0.3], color=GREY, linewidth=1)
    draw_arrow(canvas, (pitch / 2, 0.3), (pitch / 2, 0.55))
    draw_text(FIGURE_WIDTH / 2, 0.25, "Repeat until the model makes clinical sense", va="bottom")
    alt = f"Diagram of six steps in a loop: {format_list(' '.join(step.lower().split()) for step in _STEPS)}."
    return Figure("framework", get_figure(canvas), "The paper's framework, after Fayyad.", alt, is_schema_only=True)


def describe_original_survey() -> Text:
    """Report two figures of the paper's own survey from CDC's 2011 codebook."""
    outcome, childhood = load_codebook()["ADDEPEV2"], load_codebook()["ACEDEPRS"]
    yes, no = (outcome.proportions[outcome.codes == code].sum() for code in (1, 2))
    undiagnosed, asked = map(format_percent_one_decimal, (no / (yes + no), float(childhood.proportions.sum())))
    return Text(
        "For the paper's own survey, the first and fourth points can be checked in CDC's 2011 codebook. Of those who "
        f"answered yes or no, {undiagnosed} had never been diagnosed, so that is the accuracy of saying “no” to "
        f"everyone. The first childhood question was put to {asked} of the {RESPONDENT_COUNT:,} respondents."
    )


def describe_research_question(cohort: Cohort) -> Text:
    outcome = cohort.schema.outcome
    return Text(
        f"Here the outcome is “{outcome.label or outcome.column}”. The question is which few answers best tell the "
        f"class “{cohort.classes[1]}” from “{cohort.classes[0]}”."
    )


def plot_participant_flow(respondents: Respondents) -> Figure:
    cohort, modelled_count = respondents.cohort, len(respondents.modelled_cohort)
    total = f"All {len(cohort):,}"
    modelled = f"{modelled_count:,} who answered\nall of the final set" if modelled_count < len(cohort) else total
    branches = {"Describing and selecting variables": total, "Fitting and judging models": modelled}
    return figures.plot_cohort_flow(cohort, branches)


def describe_prevalence(cohort: Cohort, exploration: DepressionExploration) -> Text:
    unweighted, weighted, survey = exploration.unweighted_prevalence, exploration.prevalence, exploration.survey
    prevalence = format_with_interval(unweighted.proportion_interval, format_percent_one_decimal)
    text = f"Counting each of the {len(cohort):,} rows once, the prevalence is {prevalence}."
    if not has_design(cohort):
        return Text(f"{text} With no design to follow, weighted and unweighted results are the same on this page.")
    prevalence = format_with_interval(weighted.proportion_interval, format_percent_one_decimal)
    text += f" Following the design, it is {prevalence}, and its variance is "
    text += f"{(weighted.se / unweighted.se) ** 2:.1f} times that of a simple random sample."
    if cohort.schema.design.stratum:
        text += f" Of the {survey.stratum_count:,} strata, {survey.lonely_stratum_count:,} have a single cluster."
    return Text(text)


def tabulate_optional_modules(cohort: Cohort, exploration: DepressionExploration) -> Table | Text:
    if not exploration.modules:
        return Text("The schema marks no group of questions as put to only some people.")
    rows = []
    for module in exploration.modules:
        rates = [HIDDEN if module.asked_count else ""] * 2
        if module.asked_count and not find_suppressed_groups([(module.asked_count, module.event_count)], cohort)[0]:
            prevalence = format_bracketed(module.prevalence.proportion_interval, format_percent_one_decimal)
            rates = [format_percent_one_decimal(module.population_proportion), prevalence]
        asked = CountCell(module.asked_count, len(cohort))
        rows.append((module.label, module.item_count, asked, module.site_count, *rates))
    headings = ["Items", "People asked", "Places", "Weighted share asked", "Prevalence among them (95% interval)"]
    frame = pd.DataFrame(rows, columns=["Module", *headings]).dropna(axis="columns", how="all")
    caption = "Who was asked each optional module. Prevalences are subpopulation estimates."
    caption += format_suppression_note(cohort)
    return Table("modules", frame, caption, dict.fromkeys(headings, str), non_count_columns=["Items", "Places"])


def tabulate_missing_reasons(cohort: Cohort) -> Table | None:
    """Count the variables and cells with each reason for a missing value."""
    counts_by_reason: dict[str, list[int]] = defaultdict(list)
    for name in cohort.schema.variables:
        for reason, count in cohort.reasons[name].value_counts().items():
            counts_by_reason[str(reason)] += [count] if count else []
    largest = sorted(counts_by_reason.items(), key=lambda pair: -sum(pair[1]))[:12]
    rows = [(reason, len(counts), get_policy(cohort).format_total(counts)) for reason, counts in largest if counts]
    frame = pd.DataFrame(rows, columns=["Why there is no answer", "Variables", "Cells"])
    caption = "Each variable's own codes, decoded. Only a skip that settles the answer is given a value."
    formats = {"Variables": str, "Cells": str}
    return Table("unanswered", frame, caption, formats, non_count_columns=["Variables"]) if rows else None


def tabulate_implausible_values(cohort: Cohort) -> Table | None:
    counts = ((name, int((cohort.reasons[name] == IMPLAUSIBLE).sum())) for name in cohort.schema.variables)
    rows = [(cohort.schema.get_label(name), name, CountCell(count)) for name, count in counts if count]
    frame = pd.DataFrame(rows, columns=["Variable", "Column", "People"])
    caption = "Values that are outside the schema's ranges or codes, and are treated as missing."
    return Table("stray_codes", frame, caption, {"People": str}, "Implausible values") if rows else None


@apply_style
def plot_top_odds_ratios(cohort: Cohort, exploration: DepressionExploration) -> Figure | None:
    schema, usable = cohort.schema, set(cohort.schema.list_predictors())
    chosen: list[VariableOddsRatios] = []
    names: list[str] = []
    for odds in sorted(exploration.odds_ratios, key=lambda odds: -odds.association):
        has_room = len(chosen) < _MAX_VARIABLES and len(names) + 1 + len(odds.levels) <= _MAX_ROWS
        if odds.variable in usable and has_room and not find_suppressed_rows(odds.counts, cohort).any():
            chosen.append(odds)
            names += [schema.get_label(odds.variable), *odds.levels]
    if not chosen:
        return None
    figure = make_figure("How the outcome varies with each answer", 1.4 + 0.165 * len(names))
    left, right = figure.subplots(1, 2, sharey=True)
    label_rows(left, names, 36)
    row = 0
    for odds in chosen:
        left.get_yticklabels()[row].set_fontweight("bold")
        rows, proportions = row + 1 + np.arange(len(odds.levels)), odds.counts / odds.counts.sum()
        for label, start in (1, 0), (0, proportions[:, 1]):
            name = None if row else format_legend_label(cohort.classes[label], 22)
            left.barh(rows, proportions[:, label], 0.75, start, color=CLASS_COLOURS[label], label=name)
        name = None if row else "Reference"
        right.plot(1, rows[0], "o", color=GREY, markerfacecolor="white", markersize=4, label=name)
        series = [(odds.unweighted, PUBLISHED_COLOUR, "Unweighted")]
        if is_weighted(cohort):
            series.append((odds.weighted, VALIDATED_COLOUR, "Weighted"))
        for series_index, (estimates, colour, name) in enumerate(series):
            for index, estimate in zip(rows[1:], estimates[1:], strict=True):
                y = index + 0.36 * (series_index - (len(series) - 1) / 2)
                draw_interval(right, y, estimate.ratio_interval, colour, label=name if index == 2 else None)
        row = rows[-1] + 1
    left.set_xlabel("Share of those who answered")
    set_percent_ticks(left, "x")
    right.axvline(1, **CHANCE_STYLE)
    right.set(xscale="log", xlabel="Odds ratio, with its 95% interval")
    low, high = right.get_xlim()
    right.set_xticks([tick for tick in (0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 100) if low <= tick <= high])
    right.xaxis.set(major_formatter=FuncFormatter(lambda value, _: f"{value:g}"), minor_locator=NullLocator())
    right.tick_params(axis="y", length=0)
    right.grid(axis="x")
    figure.legend(loc="outside lower center", ncols=5)
    note = get_policy(cohort).format_note(" A variable with a small count is left out, however strong.")
    caption = "The strongest, by chi-squared, that pass the expert filter and fit. "
    caption += f"Each level is compared with the first.{note}"
    alt = f"Stacked bars and odds ratios for {format_labels(schema, (odds.variable for odds in chosen))}."
    return Figure("strongest_odds", figure, caption, alt)


def tabulate_crude_odds_ratios(cohort: Cohort, exploration: DepressionExploration) -> Table:
    rows = []
    for odds in exploration.odds_ratios:
        is_suppressed, label = find_suppressed_rows(odds.counts, cohort), cohort.schema.get_label(odds.variable)
        for index, (level, counts) in enumerate(zip(odds.levels, odds.counts, strict=True)):
            estimates, total = (odds.unweighted, odds.weighted), counts.sum()
            ratios = [format_bracketed(ratio[index].ratio_interval) if index else "reference" for ratio in estimates]
            ratios = [HIDDEN] * 2 if is_suppressed[0] else ratios
            cells = [f"{total:,}", format_percent_one_decimal(counts[1] / total), *ratios]
            answer = RARE_LEVEL if get_policy(cohort).is_small(total) else level
            rows.append(("" if index else label, answer, *([HIDDEN] * 4 if is_suppressed[index] else cells)))
    headings = ["Variable", "Answer", "People", "With the outcome", "Unweighted odds ratio", "Design-based odds ratio"]
    frame = pd.DataFrame(rows, columns=headings).iloc[:, : 5 + has_design(cohort)]
    caption = "Counts are unweighted, and 95% intervals are in brackets. Numbers are cut into bands."
    caption += format_suppression_note(cohort)
    variable_count = format_plural(len(exploration.odds_ratios), "variable")
    summary = f"Distributions and odds ratios of all {variable_count} that vary"
    return Table("odds_ratios", frame, caption, dict.fromkeys(headings[2:], str), summary)
