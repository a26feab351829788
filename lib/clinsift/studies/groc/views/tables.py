"""The survey study's tables."""

from functools import partial

import numpy as np
import pandas as pd

from clinsift.report.blocks import ColumnFormatters, Table
from clinsift.report.formatting import (
    format_bounds,
    format_bracketed,
    format_cohort_percent,
    format_number,
    format_p_value,
    format_percent,
    format_signed,
    format_three_decimals,
)
from clinsift.studies.groc import AblationLosses, GrocReplicationResult, GrocSurvey, ItemRanking, ShortForm
from clinsift.studies.groc.algorithms.item_sets import REGRESSION, TREE
from clinsift.studies.groc.algorithms.item_sweep import KNN, NETWORK, SVM
from clinsift.studies.groc.published import ALL_ITEMS, REMAINING_ITEMS, RERANKED_ITEMS, TOP_ITEMS
from clinsift.validation.class_performance import ClassPerformance
from clinsift.validation.interval import wilson

_CLASSIFIERS = [SVM, NETWORK, TREE, KNN]
_format_rank = partial(format_number, decimals=1)


def _format_caption(table_number: int, description: str) -> str:
    return f"Counterpart of the paper's Table {table_number}: {description}"


def tabulate_classifier_performance(survey: GrocSurvey, published: GrocReplicationResult) -> Table:
    scores, (first, last) = published.get_scores(ALL_ITEMS), survey.binary_cohort.classes
    names = {"accuracy": "Accuracy", "first_class": f"In “{first}”", "last_class": f"In “{last}”", "auc": "AUC"}
    frame = scores.loc[_CLASSIFIERS, list(names)].rename(columns=names).reset_index(names="Model")
    caption = _format_caption(1, "test results on all items, where chance is 0.500.")
    caption += f" Linear regression has an in-sample R² of {format_three_decimals(scores['r_squared'][REGRESSION])}."
    return Table("general_performance", frame, caption, dict.fromkeys(names.values(), format_three_decimals))


def tabulate_mean_ranks(survey: GrocSurvey, published: GrocReplicationResult) -> Table:
    ranks, half = published.sweep.mean_rank[published.top_items], -(-len(published.top_items) // 2)
    frame = pd.DataFrame({"Item": map(survey.cohort.schema.get_label, ranks.index), "Mean rank": ranks.to_numpy()})
    frame = frame[:half].join(frame[half:].reset_index(drop=True).add_suffix(", continued"))
    caption = _format_caption(2, f"the top {len(ranks)} items by their mean rank over the five metrics.")
    formats = dict.fromkeys(frame.columns[1::2], _format_rank)
    return Table("mean_ranks", frame, caption, formats, non_count_columns=list(formats))


def tabulate_item_scores(survey: GrocSurvey, published: GrocReplicationResult) -> Table:
    ranks, scores = published.sweep.mean_rank, published.item_scores
    frame = _add_item_labels(survey, scores.loc[ranks.index].assign(**{"Mean rank": ranks}))
    formats: ColumnFormatters = {**dict.fromkeys(scores.columns, format_three_decimals), "Mean rank": _format_rank}
    return Table("item_scores", frame, "Every item alone.", formats, "All items, by all five metrics")


def _add_item_labels(survey: GrocSurvey, by_item: pd.DataFrame) -> pd.DataFrame:
    frame = by_item.reset_index(names="Column")
    frame.insert(0, "Item", frame["Column"].map(survey.cohort.schema.get_label))
    return frame


def tabulate_item_sets(survey: GrocSurvey, published: GrocReplicationResult) -> Table:
    top_count, frame = len(published.top_items), pd.DataFrame({"Model": [*_CLASSIFIERS, "Linear regression (R²)"]})
    headings = f"Top {top_count}", f"The other {len(survey.all_items) - top_count}", "All items"
    for heading, item_set in zip(headings, (TOP_ITEMS, REMAINING_ITEMS, ALL_ITEMS), strict=True):
        scores = published.get_scores(item_set)
        frame[heading] = [*scores["accuracy"].loc[_CLASSIFIERS], scores["r_squared"].loc[REGRESSION]]
    caption = _format_caption(3, "test accuracy, and in-sample R², on three sets of items.")
    return Table("item_sets", frame, caption, dict.fromkeys(headings, format_three_decimals))


def tabulate_topics(survey: GrocSurvey, loadings: pd.DataFrame, method: str) -> Table:
    is_signed, frame = method != "SSNMF", pd.DataFrame()
    for number, (_, weights) in enumerate(loadings.iterrows(), start=1):
        names = weights.abs().nlargest(10).index
        signs = np.where(weights[names] > 0, " [+]", " [−]") if is_signed else ""
        frame[f"Topic {number}"] = names.map(survey.cohort.schema.get_label) + signs
    caption = _format_caption(5 if is_signed else 4, f"the items with most weight in each topic of {method}.")
    return Table(f"topics_{method.lower().replace(' ', '_')}", frame, caption)


def tabulate_reranked_scores(published: GrocReplicationResult) -> Table:
    top, reranked, full = map(published.get_scores, (TOP_ITEMS, RERANKED_ITEMS, ALL_ITEMS))
    rows = []
    for model in _CLASSIFIERS:
        interval = wilson(reranked["accuracy"][model], published.test_size)
        rows.append((model, top["accuracy"][model], interval.estimate, format_bounds(interval, format_three_decimals)))
    for name, in_sample, held_out in ("top items", top, reranked), ("all items", full, full):
        r_squared = in_sample["r_squared"][REGRESSION], held_out["test_r_squared"][REGRESSION]
        rows.append((f"Linear regression on {name} (R²)", *r_squared, ""))
    frame = pd.DataFrame(rows, columns=["Model", "As published", "Test set kept apart", "95% interval"])
    caption = (
        f"The top {len(published.top_items)} again, ranked on each trial's training rows only, with R² measured on its "
        f"test set. Intervals are those of one test set of {published.test_size:,} people."
    )
    formats = dict.fromkeys(frame.columns[1:3], format_three_decimals) | {"95% interval": str}
    return Table("reranked", frame, caption, formats)


def tabulate_item_information(survey: GrocSurvey, ranking: ItemRanking, losses: AblationLosses) -> Table:
    names = {"adds": "Adds", "from_gate": "From gate or blanks", "p": "p", "low": "Best rank", "high": "Worst rank"}
    frame = ranking.information.join(ranking.beyond_gate_ranks)[list(names)].rename(columns=names)
    frame["AUC lost without it"] = losses.by_item["estimate"]
    format_nats, format_rank = partial(format_number, decimals=4), "{:.0f}".format
    formatters = format_nats, format_nats, format_p_value, format_rank, format_rank, format_signed
    formats: ColumnFormatters = dict(zip(frame.columns, formatters, strict=True))
    caption = "Items by what they add beyond their gates, in nats, with the span of 95% of their ranks."
    frame, rank_columns = _add_item_labels(survey, frame), ["Best rank", "Worst rank"]
    return Table("information", frame, caption, formats, "All items, by what they add", rank_columns)


def tabulate_branch_losses(survey: GrocSurvey, losses: AblationLosses) -> Table | None:
    names = {"estimate": "AUC lost", "low": "Lower 95%", "high": "Upper 95%"}
    frame = _add_item_labels(survey, losses.by_branch.rename(columns=names))
    caption, formats = "Each gate, with all below it, removed.", dict.fromkeys(names.values(), format_signed)
    return None if frame.empty else Table("branches", frame, caption, formats, "All branches")


def tabulate_short_form(survey: GrocSurvey, form: ShortForm) -> Table | None:
    if form.items == survey.usable_items:
        return None
    get_label, rows = survey.cohort.schema.get_label, []
    for name in form.items:
        gate = survey.branching.gates.get(name)
        asked = format_cohort_percent(int(gate.is_asked.sum()), survey.cohort) if gate else "everyone"
        rows.append((get_label(name), asked, ", ".join(map(get_label, gate.items)) if gate else ""))
    frame = pd.DataFrame(rows, columns=["Question", "Asked of", "Depending on"])
    return Table("short_form", frame, "The short form, in the order in which its questions were added.")


def tabulate_item_set_performance(losses: AblationLosses) -> Table:
    has_unavailable, rows = any(entry.includes_unavailable for entry in losses.item_set_performances), []
    for entry in losses.item_set_performances:
        label = "All" if entry.includes_unavailable or not has_unavailable else "Available at decision time"
        label += "" if entry.includes_restating else ", less those that restate the outcome"
        rows.append((label, entry.items, *map(format_bracketed, (entry.auc, entry.balanced_accuracy, entry.r_squared))))
    frame = pd.DataFrame(rows, columns=["Items", "Count", "AUC", "Balanced accuracy", "R², out of sample"])
    caption = "One penalised logistic model on each set of items, with 95% intervals."
    return Table("scopes", frame, caption, dict.fromkeys(frame.columns[1:], str), non_count_columns=["Count"])


def tabulate_class_performance(survey: GrocSurvey, performance: ClassPerformance | None) -> Table | None:
    if performance is None:
        return None
    rows = []
    for name, scores in zip(survey.cohort.classes, performance.classes, strict=True):
        intervals = scores.auc, scores.calibration.slope, scores.calibration.intercept
        rows.append((name, scores.prevalence, *map(format_bracketed, intervals)))
    rows.append(("Mean", np.nan, format_bracketed(performance.auc), "", ""))
    frame = pd.DataFrame(rows, columns=["Class", "Share", "AUC", "Calibration slope", "Calibration intercept"])
    formats: ColumnFormatters = {"Share": format_percent, **dict.fromkeys(frame.columns[2:], str)}
    return Table("classes", frame, "Each class against the rest, with 95% intervals.", formats)
