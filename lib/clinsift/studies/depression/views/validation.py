"""The validated protocol: every candidate, the AUC loss of small sets, and the difference from the published AUC."""

from clinsift.data.cohort import Cohort
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import (
    count_subjects,
    format_bounds,
    format_bracketed,
    format_labels,
    format_number,
    format_percent_one_decimal,
    format_plural,
    format_signed,
    format_three_decimals,
    format_with_interval,
)
from clinsift.report.marks import draw_auc_axis, draw_interval
from clinsift.report.sentences import (
    BETTER_OR_WORSE,
    DOES_BETTER_OR_WORSE,
    describe_discrimination,
    describe_ignored_design,
    describe_interval_position,
    select_verdict,
)
from clinsift.report.style import PUBLISHED_COLOUR, VALIDATED_COLOUR, apply_style, label_rows, make_figure
from clinsift.studies.depression import (
    DepressionReplicationResult,
    DepressionValidationResult,
    Respondents,
    VariableReduction,
)
from clinsift.studies.depression.result import mask_candidate_scores
from clinsift.studies.depression.views.phrases import format_majority_rule, format_percentage_points, is_weighted
from clinsift.validation.interval import Interval


def tabulate_candidates(cohort: Cohort, validation: DepressionValidationResult) -> Table:
    table, contest = validation.validated.candidates, validation.validated.contest
    weighted, unweighted = mask_candidate_scores(cohort, validation)
    untuned = table["family"] + ": " + table["set"]
    names = untuned.where(~untuned.duplicated(keep=False), table["label"])
    bounds = [format_bounds(contest.estimate_candidate_auc(index)).replace(" ", "\u00a0") for index in table.index]
    frame = names.where(table["share_converged"] == 1, names + " †").to_frame("Candidate")
    frame["AUC"], frame["95% interval"] = weighted["auc"], bounds
    frame["Accuracy"], frame["Sensitivity"] = weighted["accuracy"], weighted["sensitivity"]
    baseline = format_percent_one_decimal(weighted["baseline"].iloc[0])
    if is_weighted(cohort):
        frame["Unweighted AUC"], frame["Unweighted accuracy"] = unweighted["auc"], unweighted["accuracy"]
        unweighted_baseline = format_percent_one_decimal(unweighted["baseline"].iloc[0])
        baseline += f" weighted and {unweighted_baseline} unweighted; the risks are the same in both"
    footnote = " † Did not always converge." if (table["share_converged"] < 1).any() else ""
    caption = f"Out-of-fold results in {len(cohort):,} people, flagging a risk of one half or more. "
    caption += f"The baseline accuracy is {baseline}.{footnote}"
    headings = frame.columns[1:]
    formats = {name: format_three_decimals if "AUC" in name else format_percent_one_decimal for name in headings}
    frame = frame.sort_values("AUC", ascending=False, kind="stable")
    return Table("candidates", frame, caption, formats | {"95% interval": str})


def _compare_with_baseline(cohort: Cohort, validation: DepressionValidationResult) -> str:
    score, prevalence = validation.default_threshold_score, validation.validated.performance.baseline.prevalence
    verdict, rule = select_verdict(score.gain, 0, *BETTER_OR_WORSE), format_majority_rule(cohort, prevalence)
    accuracy, baseline = map(format_percent_one_decimal, (score.accuracy.estimate, score.baseline.estimate))
    return f"accuracy of {accuracy} is {verdict} the {baseline} that comes from {rule} in the same resamples"


def describe_accuracy(cohort: Cohort, validation: DepressionValidationResult) -> Text:
    score = validation.default_threshold_score
    return Text(
        f"The winner's {_compare_with_baseline(cohort, validation)}: the difference in points is "
        f"{format_with_interval(score.gain, format_percentage_points)}. At that threshold it finds "
        f"{format_with_interval(score.sensitivity, format_percent_one_decimal)} of those with the outcome."
    )


@apply_style
def _plot_aucs(name: str, title: str, rows: dict[str, tuple[Interval, str]], caption: str) -> Figure:
    """`rows` has an AUC and a colour for each label."""
    figure = make_figure(title, 1.1 + 0.33 * len(rows))
    axes = figure.subplots()
    for row, (auc, colour) in enumerate(rows.values()):
        draw_interval(axes, row, auc, colour)
        axes.text(1.02, row, format_bracketed(auc), va="center", transform=axes.get_yaxis_transform())
    label_rows(axes, list(rows))
    draw_auc_axis(axes, [auc for auc, _ in rows.values()])
    alt = "; ".join(f"{label}, {format_number(auc.estimate)}" for label, (auc, _) in rows.items())
    return Figure(name, figure, caption, f"AUCs with intervals. {alt}.")


def plot_set_comparisons(
    cohort: Cohort, validation: DepressionValidationResult, reduction: VariableReduction
) -> Figure:
    final_size = format_plural(len(reduction.final_set), "variable")
    full_size = format_plural(len(cohort.schema.list_predictors("candidate", "forced")), "variable")
    names = f"Final set ({final_size})", "CFS set, chosen in each fold", f"All {full_size}"
    rows = {name: (entry.auc, VALIDATED_COLOUR) for name, entry in zip(names, validation.set_comparisons, strict=True)}
    caption = f"The best model on each set, allowing for its having been picked, in the same {len(cohort):,} people."
    return _plot_aucs("ladder", "A few questions against all of them", rows, caption)


def describe_auc_loss(validation: DepressionValidationResult) -> Text:
    sentences = (
        f"The {comparison.label} {select_verdict(comparison.loss, 0, *reversed(DOES_BETTER_OR_WORSE))} all variables: "
        f"using them all changes the AUC by {format_with_interval(comparison.loss, format_signed)}."
        for comparison in validation.set_comparisons[:-1]
    )
    return Text(" ".join(sentences))


def describe_protocol_difference(
    respondents: Respondents, published: DepressionReplicationResult, validation: DepressionValidationResult
) -> Text:
    contest, published_auc = validation.validated.contest, published.auc.estimate
    same_tree = contest.estimate_candidate_auc(validation.tree_index)
    variables = "the same final set" if respondents.prespecified_set else "a final set chosen anew in each fold"
    position = describe_interval_position(published_auc, same_tree)
    verdict = select_verdict(contest.auc, published_auc, "above", "not clearly different from", "below")
    return Text(
        f"As published, the tree's AUC is {format_number(published_auc)}. Validated on {variables}, the same algorithm "
        f"gives {format_with_interval(same_tree)}, so the published figure {position} that interval. The best that the "
        f"validated search can promise is {format_with_interval(contest.auc)}, which is {verdict} the published figure."
        + describe_ignored_design(respondents.modelled_cohort)
    )


def describe_main_result(
    respondents: Respondents,
    reduction: VariableReduction,
    published: DepressionReplicationResult,
    validation: DepressionValidationResult,
) -> Text:
    cohort, validated, final = respondents.modelled_cohort, validation.validated, validation.set_comparisons[0]
    unit = "people" if count_subjects(cohort) == len(cohort) else "rows"
    unit = f"simulated {unit}" if cohort.origin.is_simulated else unit
    chosen = format_labels(cohort.schema, reduction.final_set, 6)
    chosen = chosen if respondents.prespecified_set else f"chosen anew in each fold; on everyone, {chosen}"
    return Text(
        f"In {len(cohort):,} {unit}, the best model on {format_plural(len(reduction.final_set), 'question')} "
        f"({chosen}) has {describe_discrimination(final.auc)}. The best model of all, “{validated.winner.label}”, "
        f"reaches {format_with_interval(validated.performance.auc)}, against {format_number(published.auc.estimate)} "
        f"for the tree as published. Its {_compare_with_baseline(cohort, validation)}.",
        "answer",
    )


def plot_protocol_comparison(published: DepressionReplicationResult, validation: DepressionValidationResult) -> Figure:
    contest = validation.validated.contest
    rows = {
        "The tree, as published": (published.auc, PUBLISHED_COLOUR),
        "The same algorithm, validated": (contest.estimate_candidate_auc(validation.tree_index), VALIDATED_COLOUR),
        "Best model on the final set": (validation.set_comparisons[0].auc, VALIDATED_COLOUR),
        "Best model on any questions": (contest.auc, VALIDATED_COLOUR),
    }
    caption = "The AUC is the chance that someone with the outcome is given a higher risk than someone without it."
    return _plot_aucs("protocols", "As published, and validated", rows, caption)
