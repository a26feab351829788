"""Steps 2 and 3: understanding the data, and accounting for every column of the file."""

from collections import Counter
from dataclasses import dataclass

from clinsift.data.cohort import SIMULATION_MARKER_COLUMNS, Cohort
from clinsift.data.names import make_column_keys, normalize_name
from clinsift.describe.odds_ratios import VariableOddsRatios, compute_odds_ratios, discretize_variable
from clinsift.studies.depression.coverage import SurveyModule, find_optional_modules
from clinsift.studies.depression.respondents import get_set_variables
from clinsift.validation.survey import Estimate, Survey

# The reason, under `unused` in a schema, that marks calculated duplicates.
CALCULATED = "calculated"


@dataclass(frozen=True)
class FunnelStage:
    """The number of columns left after a step, and how many it removed for each reason."""

    label: str
    remaining_count: int
    removed_counts: dict[str, int]


@dataclass(frozen=True)
class DepressionExploration:
    survey: Survey
    prevalence: Estimate
    unweighted_prevalence: Estimate
    odds_ratios: list[VariableOddsRatios]
    modules: list[SurveyModule]
    funnel_stages: list[FunnelStage]


def explore(cohort: Cohort) -> DepressionExploration:
    survey, site_names = Survey(cohort.design), get_set_variables(cohort.schema, "place")
    site_codes = discretize_variable(cohort, site_names[0])[0] if site_names else None
    odds = (compute_odds_ratios(cohort, name, survey) for name in cohort.schema.variables)
    return DepressionExploration(
        survey=survey,
        prevalence=survey.mean(cohort.outcome),
        unweighted_prevalence=Survey.ignored(len(cohort)).mean(cohort.outcome),
        odds_ratios=list(filter(None, odds)),
        modules=find_optional_modules(cohort, survey, site_codes),
        funnel_stages=list_funnel_stages(cohort),
    )


def get_reason_category(reason: str) -> str:
    """Return the category of an exclusion reason, which has the form "category: details"."""
    return reason.partition(":")[0].strip()


def list_funnel_stages(cohort: Cohort) -> list[FunnelStage]:
    schema = cohort.schema
    markers = make_column_keys(*SIMULATION_MARKER_COLUMNS)
    in_file = [key for key in map(normalize_name, cohort.file.column_names) if key not in markers]
    roles = [*schema.outcome.columns, *filter(None, [schema.id, *dict(schema.design).values()])]
    purposes = {**schema.unused, "outcome or design": roles}
    reason_by_key = {key: reason for reason, names in purposes.items() for key in make_column_keys(*names)}
    measured = {name: spec for name, spec in schema.variables.items() if not spec.derive}
    read_keys = {key for name, spec in measured.items() for key in make_column_keys(name, *spec.aliases)}
    unread_keys = (key for key in in_file if key in reason_by_key and key not in read_keys)
    unread = Counter(get_reason_category(reason_by_key[key]) for key in unread_keys)
    unread["not in the schema"] = len(in_file) - len(measured) - unread.total()
    calculated = unread.pop(CALCULATED, 0)
    filtered = Counter(map(get_reason_category, filter(None, map(schema.get_exclusion_reason, schema.variables))))
    filtered["for named sets only"] = len(schema.list_predictors("named_sets_only"))
    stages = [FunnelStage("In the file", len(in_file), {})]
    if calculated:
        stages.append(FunnelStage("Without calculated duplicates", len(in_file) - calculated, {CALCULATED: calculated}))
    label = "Questions and derived variables" if len(measured) < len(schema.variables) else "Questions"
    stages.append(FunnelStage(label, len(schema.variables), +unread))
    stages.append(FunnelStage("After the expert filter", len(schema.list_predictors("candidate", "forced")), +filtered))
    return stages
