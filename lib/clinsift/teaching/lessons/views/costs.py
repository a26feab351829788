"""Views of the lesson on the cost of predictors."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from clinsift._typing import Ints
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import (
    format_bounds,
    format_percent,
    format_plural,
    format_three_decimals,
    format_with_interval,
)
from clinsift.report.sentences import MORE_OR_LESS, select_verdict
from clinsift.report.style import CHANCE_STYLE, GREY, apply_style, make_figure
from clinsift.selection.frontier import NearBest
from clinsift.teaching.lessons import costs
from clinsift.teaching.lessons.views.charts import (
    FLAWED_COLOUR,
    VALID_COLOUR,
    draw_distributions,
    draw_highlighted_point,
)
from clinsift.teaching.lessons.views.summaries import make_answer, make_sample_notice, make_table
from clinsift.teaching.monte_carlo import compute_mean_interval

_format_dollars = "{:,.0f}".format


def describe_data(prices: pd.DataFrame, y: Ints) -> tuple[Text, Table]:
    notice = make_sample_notice(y, "disease", ". The tests' prices and accuracy are invented.")
    needs_blood = np.where(prices["needs_blood"], "yes", "no")
    frame = pd.DataFrame({"Needs blood": needs_blood, "Price (dollars)": prices["price"]})
    caption = f"The price list. Drawing blood costs a further {costs.BLOOD_DRAW_COST} dollars, once."
    return notice, make_table(frame.rename_axis("Test"), caption, formats={"Price (dollars)": _format_dollars})


def tabulate_test_sets(set_table: pd.DataFrame, caption: str) -> Table:
    """`set_table` has one row per set of tests, and the columns tests, cost and auc."""
    frame = set_table.rename(columns={"tests": "Tests", "cost": "Cost (dollars)", "auc": "AUC"})
    return make_table(frame, caption, decimals=3, formats={"Cost (dollars)": _format_dollars})


def tabulate_choices(set_table: pd.DataFrame, choices: Mapping[str, int], caption: str) -> Table:
    rows = set_table.iloc[list(choices.values())]
    return tabulate_test_sets(rows.set_axis(pd.Index(list(choices), name="Choice")), caption)


def tabulate_increments(steps: pd.DataFrame) -> Table:
    """`steps` has the columns tests, cost, cases (true positives per patient) and ratio (cost per extra case)."""
    labels = {"cost": "Cost (dollars)", "cases": "Cases per 1,000 tested", "ratio": "Dollars per extra case"}
    frame = steps.assign(cases=1000 * steps["cases"]).set_index("tests")[list(labels)].rename(columns=labels)
    formats = dict.fromkeys(labels.values(), _format_dollars)
    return make_table(frame.rename_axis("Tests"), "Each step up the frontier.", formats=formats)


@apply_style
def plot_frontier(set_table: pd.DataFrame, frontier_indices: Ints, top_three: int, margin: float) -> Figure:
    figure = make_figure("Cost and AUC of every set of tests", 4.2)
    axes = figure.subplots()
    cost, auc = set_table["cost"].to_numpy(), set_table["auc"].to_numpy()
    frontier_cost, frontier_auc = cost[frontier_indices], auc[frontier_indices]
    axes.scatter(cost, auc, s=16, color=GREY, alpha=0.55, linewidths=0, label="A set of tests")
    axes.step(frontier_cost, frontier_auc, "o-", where="post", color=VALID_COLOUR, markersize=5, label="The frontier")
    draw_highlighted_point(axes, cost[top_three], auc[top_three], costs.TOP_THREE_RULE, size=70, marker="D")
    axes.axhline(auc.max() - margin, **CHANCE_STYLE, label="The highest AUC, less the margin")
    axes.set(xscale="log", xlabel="Cost for each patient (dollars, on a log scale)", ylabel="Cross-validated AUC")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_formatter=NullFormatter())
    figure.legend(loc="outside lower center", ncols=2)
    caption = "Every set below the frontier is beaten by one that costs no more."
    ends = frontier_indices[[0, -1]]
    first, last = (f"{format_three_decimals(auc[index])} at {_format_dollars(cost[index])} dollars" for index in ends)
    alt = f"Scatter plot of {len(set_table)} sets. The frontier rises from an AUC of {first} to {last}."
    return Figure("frontier", figure, caption, alt)


def describe_non_inferiority(set_table: pd.DataFrame, result: NearBest, margin: float) -> Text:
    cheapest = set_table.iloc[result.cheapest]
    label = f"“{cheapest['tests']}”, at {_format_dollars(cheapest['cost'])} dollars"
    if result.cheapest == result.best:
        text = f"No cheaper set is shown to be within {margin:g} of the best, {label}."
    else:
        loss = format_with_interval(result.loss, format_three_decimals)
        text = f"The cheapest set shown to be within {margin:g} of the best is {label}. It loses {loss} of AUC."
    if result.undecided:
        text += f" For {format_plural(result.undecided, 'cheaper set')}, the data cannot say."
    return make_answer(text)


@apply_style
def plot_decision_rules(results: pd.DataFrame, margin: float) -> tuple[Figure, Text]:
    rules = [costs.TOP_THREE_RULE, costs.MAX_AUC_RULE, costs.WITHIN_MARGIN_RULE, costs.NON_INFERIOR_RULE]
    cost, auc = (results.pivot(index="study", columns="rule", values=column)[rules] for column in ("cost", "auc"))
    figure = make_figure("What each rule spends, and what it gets", 3.6)
    left, right = figure.subplots(1, 2, sharey=True)
    colours = [FLAWED_COLOUR, FLAWED_COLOUR, VALID_COLOUR, VALID_COLOUR]
    cost_text = draw_distributions(left, cost, colours, _format_dollars)
    auc_text = draw_distributions(right, auc, colours, format_three_decimals)
    left.set_xlabel("Cost for each patient (dollars)")
    right.set_xlabel("AUC in new patients")
    right.tick_params(axis="y", length=0)
    for axes in left, right:
        axes.margins(x=0.1)
    caption = f"Each dot is one of {len(cost):,} independent studies. The bars mark the means."
    verdicts = [_describe_saving(rule, cost, auc, margin) for rule in rules[2:]]
    alt = f"Two dot plots. Cost in dollars. {cost_text}. AUC in new patients. {auc_text}."
    return Figure("rules", figure, caption, alt), make_answer(*verdicts)


def _describe_saving(rule: str, cost: pd.DataFrame, auc: pd.DataFrame, margin: float) -> str:
    reference = costs.MAX_AUC_RULE
    if (cost[rule] == cost[reference]).all():
        return f"“{rule}” saves nothing: it always spends as much as “{reference}”."
    saving, losses = 1 - cost[rule].mean() / cost[reference].mean(), auc[reference] - auc[rule]
    loss = compute_mean_interval(losses)
    return (
        f"Against “{reference}”, “{rule}” saves {format_percent(saving)} of the cost. On average it loses "
        f"{format_three_decimals(loss.estimate)} of true AUC (95% interval "
        f"{format_bounds(loss, format_three_decimals)}), which is {select_verdict(loss, margin, *MORE_OR_LESS)} "
        f"the margin. It loses more than the margin in {format_percent((losses > margin).mean())} of studies."
    )
