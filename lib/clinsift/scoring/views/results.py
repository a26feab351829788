"""The results.json of an external validation."""

from dataclasses import asdict

from clinsift.models._saved.published_model import PublishedModel
from clinsift.privacy.policy import get_policy
from clinsift.report.run_directory import get_versions, serialize_sections
from clinsift.scoring.external import ExternalValidation
from clinsift.scoring.views import shareable

_CLASS_METRICS = (
    "prevalence",
    "mean_risk",
    "auc",
    "observed_to_expected",
    "calibration_intercept",
    "calibration_slope",
)


def serialize_result_files(result: ExternalValidation) -> dict[str, str]:
    cohort, model, development = result.cohort, result.model, result.development
    exclusions = [
        {"reason": step.reason, "rows": None if get_policy(cohort).is_small(step.row_count) else step.row_count}
        for step in cohort.exclusions
    ]
    classes = {
        label: {name: getattr(result.performance_by_class[label], name) for name in _CLASS_METRICS}
        | {"sample_size": asdict(size) | {"minimum": size.minimum}}
        for label, size in result.sample_sizes.items()
    }
    skipped_rules = result.scored_cohort.rules_not_applied
    kind = "published" if isinstance(model, PublishedModel) else "run"
    sections = {
        "model": {"label": model.label, "kind": kind, "simulated": model.simulated, "cut_off": model.cut_off},
        "versions": get_versions(),
        "same_data_as_development": result.is_development_data,
        "validated": shareable.mask_headline_metrics(result),
        "baseline": result.baseline,
        "development": {"rows": development.row_count, "prevalence": development.prevalence, **development.metrics},
        "selected": model.inputs,
        "details": {"left_out": exclusions, "rules_not_applied": skipped_rules, "classes": classes},
    }
    return {"results.json": serialize_sections("validate", cohort, sections), "schema.yml": cohort.schema.to_yaml()}
