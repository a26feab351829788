"""Sentences and tables on the comparison of selection methods."""

from collections.abc import Callable, Sequence
from operator import attrgetter

import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.report import formatting
from clinsift.report.blocks import Block, BlockGroup, Table, Text
from clinsift.report.formatting import format_list, format_number, format_percent, format_plural, format_signed
from clinsift.selection.variable_groups import VariableGroups
from clinsift.teaching.synthesis.cohorts import COHORT_TITLES
from clinsift.teaching.synthesis.comparison import MethodComparison, MethodScore
from clinsift.teaching.synthesis.methods import ALL_VARIABLES, METHODS

SELECTION_METHODS = [method for method in METHODS if method != ALL_VARIABLES]


def format_cohort_title(cohort: Cohort) -> str:
    name = COHORT_TITLES.get(cohort.origin.name, cohort.origin.name)
    return f"{name} ({'simulated' if cohort.origin.is_simulated else 'real'})"


def collect_metric(comparisons: Sequence[MethodComparison], attribute: str) -> pd.DataFrame:
    """Tabulate a `MethodScore` attribute, such as "auc_gain.low", as selection methods × the cohorts that have it."""
    table, get_value = {}, attrgetter(attribute)
    for comparison in comparisons:
        values = [get_value(comparison.scores[method]) for method in SELECTION_METHODS]
        table[format_cohort_title(comparison.cohort)] = values
    return pd.DataFrame(table, SELECTION_METHODS, dtype=float).dropna(axis="columns", how="all")


def compute_selected_proportions(comparisons: Sequence[MethodComparison]) -> pd.DataFrame:
    totals = [comparison.scores[ALL_VARIABLES].variable_count for comparison in comparisons]
    return collect_metric(comparisons, "variable_count") / totals


def make_data_notice(cohorts: Sequence[Cohort], missing_names: Sequence[str]) -> Text:
    simulated_count = sum(cohort.origin.is_simulated for cohort in cohorts)
    text = f"This page uses {format_plural(len(cohorts) - simulated_count, 'real cohort')}"
    simulated = f"{format_plural(simulated_count, 'simulated one')}. Simulated data say nothing about real patients"
    text += f" and {simulated}." if simulated_count else "."
    if missing_names:
        text += f" To add the open cohorts that are not here, run: clinsift data fetch {' '.join(missing_names)}"
    return Text(text, "notice")


def describe_main_result(comparisons: Sequence[MethodComparison]) -> Text:
    gain, low, high = (collect_metric(comparisons, f"auc_gain.{field}") for field in ("estimate", "low", "high"))
    mean, proportions = gain.mean(axis=1).round(3), compute_selected_proportions(comparisons).mean(axis=1)
    better_count, worse_count = int((low > 0).sum().sum()), int((high < 0).sum().sum())
    unclear_count = gain.size - better_count - worse_count
    best, smallest, percentages = str(mean.idxmax()), str(proportions.idxmin()), proportions.map(format_percent)
    return Text(
        f"In {gain.size} pairings of a method with a cohort, selecting variables clearly beats using everything in "
        f"{better_count}, is clearly worse in {worse_count}, and cannot be told from it in {unclear_count}. "
        f"{best} has the highest mean AUC among the methods that select ({format_signed(mean[best])} against "
        f"everything), and keeps {percentages[best]} of the variables. {smallest} keeps the fewest, "
        f"{percentages[smallest]}, and its AUC differs from everything's by {format_signed(mean[smallest])}.",
        "answer",
    )


def tabulate_cohorts(cohorts: Sequence[Cohort]) -> Table:
    rows = [
        {
            "Cohort": format_cohort_title(cohort),
            "Outcome": " against ".join(reversed(cohort.classes)),
            "People": len(cohort),
            "Events": cohort.event_count,
            "Variables": len(cohort.schema.list_predictors("candidate", "forced")),
            "Categories": len(groups := VariableGroups.from_schema(cohort.schema)),
            "Prices": "Yes" if groups.has_costs else "No",
        }
        for cohort in cohorts
    ]
    formats = dict.fromkeys(["People", "Events", "Variables", "Categories"], "{:,}".format)
    return Table("cohorts", pd.DataFrame(rows), "The cohorts, as they are compared here.", formats)


def tabulate_non_inferiority(comparisons: Sequence[MethodComparison], margin: float) -> Table:
    rows = []
    for comparison in comparisons:
        sizes = {method: score.variable_count for method, score in comparison.scores.items()}
        gains = {method: comparison.scores[method].auc_gain for method in SELECTION_METHODS}
        smaller = [method for method in SELECTION_METHODS if sizes[method] < sizes[ALL_VARIABLES]]
        non_inferior = [method for method in smaller if gains[method].low > -margin]
        inferior = [method for method in SELECTION_METHODS if gains[method].high < -margin]
        smallest = min(non_inferior, key=lambda method: sizes[method], default="None is shown")
        row = {
            "Cohort": format_cohort_title(comparison.cohort),
            "Smallest set shown to be within the margin": smallest,
            "Variables": f"{sizes[smallest]:.0f} of {sizes[ALL_VARIABLES]:.0f}" if non_inferior else "",
            "Shown to lose more than the margin": format_list(inferior) if inferior else "None is shown",
        }
        rows.append(row)
    caption = f"Verdicts from the whole 95% interval of each difference, with a margin of {margin:g} in AUC."
    return Table("smallest_safe", pd.DataFrame(rows), caption)


def describe_costs(comparisons: Sequence[MethodComparison]) -> Text:
    paragraphs, proportions = [], compute_selected_proportions(comparisons)
    for comparison in comparisons:
        title = format_cohort_title(comparison.cohort)
        if (costs := collect_metric([comparison], "relative_cost").get(title)) is not None:
            cheapest, misleading = str(costs.idxmin()), str((costs - proportions[title]).idxmax())
            paragraphs.append(
                f"{title}: {cheapest} is the cheapest, at {format_percent(costs[cheapest])} of the full cost. Its AUC "
                f"differs from everything's by {_format_gain(comparison.scores[cheapest])}. {misleading} keeps "
                f"{format_percent(proportions[title][misleading])} of the variables, and pays "
                f"{format_percent(costs[misleading])} of the cost."
            )
    return Text("\n\n".join(paragraphs) or "None of these cohorts has prices.")


def describe_stability(comparisons: Sequence[MethodComparison]) -> Text:
    mean = collect_metric(comparisons, "stability").mean(axis=1).dropna()
    if mean.empty:
        return Text("Every method kept all variables or none, so stability is undefined.")
    return Text(
        f"Averaged over cohorts, the most stable method is {mean.idxmax()} ({format_number(mean.max())}), and the "
        f"least stable is {mean.idxmin()} ({format_number(mean.min())})."
    )


def describe_signal_recovery(comparisons: Sequence[MethodComparison]) -> Text:
    recall = collect_metric(comparisons, "signal_recall").mean(axis=1)
    fdr = collect_metric(comparisons, "false_discovery_rate").mean(axis=1)
    if fdr.isna().all():
        return Text("No variables were kept from a simulated cohort, so there is no planted truth to compare with.")
    best_recall, best_fdr = str(recall.idxmax()), str(fdr.idxmin())
    return Text(
        f"Averaged over the simulated cohorts, {best_recall} finds the most planted variables "
        f"({format_percent(recall[best_recall])}), and {format_percent(fdr[best_recall])} of what it keeps was not "
        f"planted. {best_fdr} has the smallest share of unplanted variables ({format_percent(fdr[best_fdr])}), and "
        f"finds {format_percent(recall[best_fdr])} of the planted ones."
    )


def tabulate_scores(comparisons: Sequence[MethodComparison]) -> BlockGroup:
    formats: dict[str, Callable[[float], str]] = {"Variables": "{:.0f}".format}
    formats |= dict.fromkeys(["AUC", "Stability"], format_number)
    formats |= dict.fromkeys(["Cost", "Planted found", "Not planted"], format_percent)
    tables: list[Block] = []
    for comparison in comparisons:
        rows = [
            {
                "Method": method,
                "AUC": score.auc.estimate,
                "Less everything's (95% interval)": "" if method == ALL_VARIABLES else _format_gain(score),
                "Variables": score.variable_count,
                "Cost": score.relative_cost,
                "Stability": score.stability,
                "Planted found": score.signal_recall,
                "Not planted": score.false_discovery_rate,
            }
            for method, score in comparison.scores.items()
        ]
        frame = pd.DataFrame(rows).dropna(axis="columns", how="all")
        caption = f"{format_cohort_title(comparison.cohort)}."
        tables.append(Table(comparison.cohort.origin.name, frame, caption, formats))
    return BlockGroup(tables, "Every figure, cohort by cohort")


def _format_gain(score: MethodScore) -> str:
    return formatting.format_bracketed(score.auc_gain, format_signed)
