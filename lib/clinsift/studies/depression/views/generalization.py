"""The winner's performance in subgroups, and at sites that were excluded from training."""

import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.privacy.policy import HIDDEN, get_policy
from clinsift.privacy.suppression import RARE_LEVEL, find_suppressed_groups, format_suppression_note
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import (
    format_bracketed,
    format_list,
    format_number,
    format_percent_one_decimal,
    format_plural,
    format_with_interval,
)
from clinsift.report.marks import draw_interval
from clinsift.report.style import CHANCE_STYLE, GREY, VALIDATED_COLOUR, apply_style, label_rows, make_figure
from clinsift.studies.depression.generalization import (
    MIN_SITE_CLASS_SIZE,
    MIN_SUBGROUP_CLASS_SIZE,
    LeaveSiteOutResult,
    SubgroupPerformance,
)

_MAX_SITES = 60


def tabulate_subgroups(cohort: Cohort, groups: list[SubgroupPerformance]) -> Table | Text:
    if not groups:
        return Text("The schema has no set called subgroups, so performance is not broken down.")
    policy, rows = get_policy(cohort), []
    for name in dict.fromkeys(group.variable for group in groups):
        levels = [group for group in groups if group.variable == name]
        rows.append([cohort.schema.get_label(name), *[""] * 6])
        is_suppressed = find_suppressed_groups([(group.subject_count, group.event_count) for group in levels], cohort)
        for group, hidden in zip(levels, is_suppressed, strict=True):
            cells = [HIDDEN if hidden else f"{group.subject_count:,}", "" if hidden else "too few", *[""] * 4]
            if (score := group.score) and not hidden:
                non_event_count = group.subject_count - group.event_count
                sensitivity = policy.mask_proportion(score.sensitivity.estimate, group.event_count)
                specificity = policy.mask_proportion(score.specificity.estimate, non_event_count)
                rates = sensitivity, specificity, score.observed.estimate, score.predicted.estimate
                cells[1:] = format_bracketed(score.auc).replace(" ", "\u00a0"), *map(format_percent_one_decimal, rates)
            level = RARE_LEVEL if policy.is_small(group.subject_count) else group.level
            rows.append(["\u2003" + level.replace(" ", "\u00a0", 2), *cells])
    headings = ["Group", "People", "AUC (95% interval)", "Sensitivity", "Specificity", "Prevalence", "Mean risk"]
    caption = (
        "The winner in each group, at the one cut-off. Counts are unweighted. A group needs "
        f"{MIN_SUBGROUP_CLASS_SIZE} people in each class to be scored.{format_suppression_note(cohort)}"
    )
    return Table("subgroups", pd.DataFrame(rows, columns=headings), caption, dict.fromkeys(headings[1:], str))


def describe_subgroup_heterogeneity(cohort: Cohort, groups: list[SubgroupPerformance]) -> Text | None:
    """Report two subgroups as different only if their intervals do not overlap, which is a conservative test."""
    differences, has_comparison = [], False
    for name in dict.fromkeys(group.variable for group in groups):
        scored = [(group.level, group.score.auc) for group in groups if group.variable == name and group.score]
        has_comparison |= len(scored) > 1
        if disjoint := [(high, low) for high in scored for low in scored if high[1].low > low[1].high]:
            widest = max(disjoint, key=lambda pair: pair[0][1].estimate - pair[1][1].estimate)
            contrast = " and ".join(f"{format_number(auc.estimate)} for “{level}”" for level, auc in widest)
            differences.append(f"{cohort.schema.get_label(name)} ({contrast})")
    if differences:
        return Text(f"The AUC clearly differs by {format_list(differences)}.")
    return Text("No two groups of the same kind have AUCs whose intervals are apart.") if has_comparison else None


def describe_leave_site_out(cohort: Cohort, result: LeaveSiteOutResult | None) -> Text:
    if result is None:
        return Text("No place could be left out: the schema has no set called place, or too few places were modelled.")
    return Text(
        f"The people come from {format_plural(result.site_count, 'place')} "
        f"(“{cohort.schema.get_label(result.variable)}”), left out in {format_plural(result.fold_count, 'round')}. "
        f"The AUC is {format_with_interval(result.overall.external_score.auc)} when the model has never seen a "
        f"person's place, and {format_with_interval(result.overall.internal_score.auc)} when it has."
    )


@apply_style
def plot_site_performance(result: LeaveSiteOutResult | None) -> Figure | None:
    if result is None or not result.sites:
        return None
    largest = sorted(result.sites, key=lambda site: -site.internal_score.row_count)[:_MAX_SITES]
    shown = [result.overall, *sorted(largest, key=lambda site: -site.external_score.auc.estimate)]
    row_height = 0.3 if len(shown) < 15 else 0.17
    figure = make_figure("Does the model work in a place that it never saw?", 1.4 + row_height * len(shown))
    axes = figure.subplots()
    for row, site in enumerate(shown):
        internal, external = site.internal_score.auc, site.external_score.auc
        draw_interval(axes, row - 0.19, internal, GREY, label=None if row else "Trained with the place")
        draw_interval(axes, row + 0.19, external, VALIDATED_COLOUR, label=None if row else "Trained without it")
    label_rows(axes, [f"{site.label} (n ≈ {round(site.internal_score.row_count, -1):,})" for site in shown])
    axes.axvline(0.5, **CHANCE_STYLE, label="Chance")
    axes.set(xlim=(min(0.47, axes.get_xlim()[0]), 1), xlabel="AUC, with its 95% interval")
    axes.grid(axis="x")
    figure.legend(loc="outside lower center", ncols=3)
    caption = f"The winner, overall and in places with {MIN_SITE_CLASS_SIZE} people in each class. Each n is rounded."
    caption += f" The {_MAX_SITES} largest of {len(result.sites)} are shown." if len(result.sites) > _MAX_SITES else ""
    overall = format_number(result.overall.external_score.auc.estimate)
    return Figure("places", figure, caption, f"AUC by place. Overall it is {overall} in places that were left out.")
