"""The survey study's result."""

from dataclasses import dataclass

from clinsift.protocols.result import Result, make_binary_result
from clinsift.protocols.risk_protocol import ReferenceComparison, ValidationResult
from clinsift.studies.groc.parameters import Parameters
from clinsift.studies.groc.published import GrocReplicationResult, run_published
from clinsift.studies.groc.ranking import ItemRanking, rank_beyond_gates
from clinsift.studies.groc.respondents import GrocSurvey
from clinsift.studies.groc.side_analyses import AblationLosses, ItemSetPerformance, analyse_all_classes, measure_losses
from clinsift.studies.groc.validated import ShortForm, choose_short_form, run_validated
from clinsift.validation.class_performance import ClassPerformance
from clinsift.validation.interval import Interval
from clinsift.validation.performance import Baseline


@dataclass(frozen=True)
class _GrocPublishedDetails:
    model: str
    per_class: int


@dataclass(frozen=True)
class _ShortFormDetails:
    items: list[str]
    seen: float
    seen_in_full: float
    auc: Interval
    loss: Interval


@dataclass(frozen=True)
class _OrdinalDetails:
    auc: Interval
    accuracy: Interval
    balanced_accuracy: Interval
    baseline: Baseline


@dataclass(frozen=True)
class GrocDetails:
    """`details` in results.json."""

    ranking: list[str]
    ranking_beyond_gate: list[str]
    classes_compared: list[str]
    rows_compared: int
    winner: str
    nested_cv_auc: float | None
    penalised: tuple[ReferenceComparison, ...]
    published: _GrocPublishedDetails
    detected_gates: dict[str, str]
    restating: list[str]
    scopes: list[ItemSetPerformance]
    short_form: _ShortFormDetails
    all_classes: _OrdinalDetails | None


def run_analysis(survey: GrocSurvey, parameters: Parameters) -> Result[GrocDetails]:
    """Run every stage that results.json needs."""
    published = run_published(survey, parameters)
    ranking = rank_beyond_gates(survey, parameters)
    validated = run_validated(survey, parameters)
    losses = measure_losses(survey, ranking.outcome_proxy_aucs.index, parameters)
    short_form = choose_short_form(survey, validated, parameters)
    all_classes = analyse_all_classes(survey, parameters)
    return summarise(survey, parameters, published, validated, ranking, short_form, losses, all_classes)


def summarise(
    survey: GrocSurvey,
    parameters: Parameters,
    published: GrocReplicationResult,
    validated: ValidationResult,
    ranking: ItemRanking,
    short_form: ShortForm,
    losses: AblationLosses,
    all_classes: ClassPerformance | None,
) -> Result[GrocDetails]:
    question_counts, ordinal = (short_form.question_count, short_form.full_question_count), None
    if all_classes is not None:
        accuracies = all_classes.accuracy, all_classes.balanced_accuracy
        ordinal = _OrdinalDetails(all_classes.auc, *accuracies, all_classes.baseline)
    details = GrocDetails(
        ranking=list(published.sweep.mean_rank.index),
        ranking_beyond_gate=list(ranking.information.index),
        classes_compared=survey.binary_cohort.classes,
        rows_compared=len(survey.binary_cohort),
        winner=validated.winner.label,
        nested_cv_auc=validated.nested_auc,
        penalised=validated.penalised,
        published=_GrocPublishedDetails(published.best_model, survey.get_trial_class_size(parameters)),
        detected_gates={name: gate.items[0] for name, gate in survey.branching.gates.items() if gate.is_detected},
        restating=list(ranking.outcome_proxy_aucs.index),
        scopes=losses.item_set_performances,
        short_form=_ShortFormDetails(short_form.items, *question_counts, short_form.auc, short_form.loss),
        all_classes=ordinal,
    )
    return make_binary_result("groc", survey.cohort, parameters, published.primary_metrics, validated, details)
