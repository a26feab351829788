"""A methods paragraph, written from a run's own parameters and the description of its data."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from clinsift.data.schema import load_schema
from clinsift.models.risk_model import load_model
from clinsift.protocols.risk_protocol import SMALL_COHORT_REPEATS
from clinsift.protocols.stored_results import SavedResults
from clinsift.report.formatting import format_labels, format_list, format_plural

MEDIAN_IMPUTATION = "A missing number was replaced by its median, and a missing category by the shares of its levels."


def format_percent_significant(proportion: float) -> str:
    return f"{100 * proportion:.3g}%"


class Reporting(ABC):
    """Describes a saved run of the validated protocol. A study's subclass overrides what differs for that study.

    Parameters
    ----------
    run_directory : Path
        Holds results.json, schema.yml and model.json.

    Attributes
    ----------
    headings : dict
        For each key in `TripodItem.locations`, the notebook's headings that answer it.
    modelled_subset : str
        Which records were modelled, if not all were.
    metrics : str
        The reported metrics, other than calibration.
    training_limit : str
        How strictly the `training_rows` parameter limits a fit.
    """

    headings: ClassVar[dict[str, tuple[str, ...]]] = {
        "data": ("The data",),
        "validated": ("Validated",),
        "model": ("The final model",),
        "limits": ("Limits",),
        "rerun": ("Rerun this page",),
    }
    modelled_subset = "that the study could use"
    metrics = "the AUC, the Brier score, net benefit"
    training_limit = "at most"

    def __init__(self, run_directory: Path) -> None:
        self.saved = SavedResults.from_directory(run_directory)
        self.parameters = self.saved.parameters
        self.schema = load_schema(run_directory / "schema.yml")
        self.model = load_model(run_directory)

    def describe_methods(self) -> str:
        """Return the whole methods paragraph, on one line."""
        parts = [
            self.describe_data(),
            self.describe_candidates(),
            self.describe_validation(),
            self.describe_selection(),
            self.describe_class_balance(),
            self.describe_metrics(),
            self.describe_final_model(),
        ]
        return " ".join(" ".join(parts).split())

    def describe_data(self) -> str:
        data, schema, outcome = self.saved.data, self.schema, self.schema.outcome
        records = "simulated records" if data.simulated else "records"
        text = f"We analysed {data.rows_analysed:,} {records} ({schema.title or data.name})"
        text += ", which describe no real patients." if data.simulated else "."
        if event_count := self.parameters.get("events"):
            text += f" They were drawn at random from a larger cohort, so as to hold {event_count:,} events."
        text += " Any record with no outcome was excluded"
        if reasons := [f"“{rule.reason}”" for rule in schema.eligibility if not rule.post_hoc]:
            text += f", as was any marked {' or '.join(reasons)}"
        classes = [f"“{label}”" for label in outcome.classes]
        text += f". The outcome, {outcome.label or outcome.column}, had the classes {format_list(classes)}"
        text += f", and the event was {classes[-1]}." if len(self.model.schema.outcome.classes) == 2 else "."
        if self.saved.modelled_row_count < data.rows_analysed:
            text += f" Models were built on the {self.saved.modelled_row_count:,} records {self.modelled_subset}."
        predictor_count = len(schema.list_predictors("candidate", "forced"))
        text += f" There were {format_plural(predictor_count, 'candidate predictor')}"
        if forced := schema.list_predictors("forced"):
            verb = "was" if len(forced) == 1 else "were"
            text += f", of which {format_labels(schema, forced, 50)} {verb} in every model"
        return text + "."

    @abstractmethod
    def describe_candidates(self) -> str:
        """Return the sentences on preprocessing and on the models that were compared."""

    def describe_validation(self) -> str:
        design, repeats = self.schema.design, self.parameters["repeats"]
        if self.saved.details.nested_cv_auc is not None:
            repeats = max(repeats, SMALL_COHORT_REPEATS)
        repetition = f" repeated {repeats} times" if repeats > 1 else ""
        text = (
            f"Validation was internal, by stratified {self.parameters['folds']}-fold cross-validation{repetition}; "
            "there was no separate evaluation cohort. Imputation, selection and fitting used each training fold "
            "alone, and risks were predicted for the records held out."
        )
        if units := [unit for unit, column in (("person", self.schema.id), ("cluster", design.cluster)) if column]:
            text += f" Records of one {' or '.join(units)} stayed together in folds and resamples."
        if design.stratum:
            text += " Resampling was within survey strata."
        if design.weight:
            text += " Survey weights were used in fitting and in scoring."
        return text

    def describe_selection(self) -> str:
        return f"The candidate with the highest AUC won. {self.describe_bias_correction()}"

    def describe_bias_correction(self) -> str:
        text = (
            "Performance was corrected for that choice by bootstrap bias-corrected cross-validation (Tsamardinos and "
            f"others, 2018), with 95% intervals from {self.parameters['bootstraps']:,} resamples."
        )
        if self.saved.details.nested_cv_auc is not None:
            text += (
                " As the cohort was small, the reported AUC is the mean of that estimate and one from nested "
                "cross-validation, and its interval was moved with it."
            )
        return text

    def describe_class_balance(self) -> str:
        if not self._is_undersampled:
            return "The classes were not rebalanced."
        return (
            f"To save time, each fit used {self.training_limit} {self.parameters['training_rows']:,} records, drawn "
            "at random with the rarer classes spared, and risks were corrected to the real class mix."
        )

    def describe_metrics(self) -> str:
        parameters = self.parameters
        stated = self.schema.outcome.prevalence if parameters["prevalence"] == "schema" else parameters["prevalence"]
        if isinstance(stated, float):
            prevalence = f"a prevalence of {format_percent_significant(stated)}"
        elif self.saved.modelled_row_count < self.saved.data.rows_analysed:
            prevalence = "the prevalence among the records modelled"
        else:
            prevalence = "the cohort's own prevalence"
        text = (
            f"We report {self.metrics}, and the calibration intercept, slope and curve. The model gives a risk. Its "
            f"threshold was the lowest risk that flagged at least {parameters['min_flagged']:,} people with a "
            f"positive predictive value of {format_percent_significant(parameters['target_ppv'])} at {prevalence} "
            "or, failing that, the risk with the best such value. It was chosen anew in each resample, and kept low "
            "enough for the final model to flag that many."
        )
        if size := self.saved.details.sample_size:
            text += (
                f" For {size.parameters:,} parameters and an anticipated AUC of {parameters['anticipated_auc']:g}, "
                f"the criteria of Riley and others (2019) call for {size.minimum:,} people."
            )
        return text

    def describe_final_model(self) -> str:
        versions, model = self.saved.versions, self.model
        sample = "a limited sample, as above, of all" if self._is_undersampled else "all"
        return (
            f"The final model, “{model.label}”, was refitted on {sample} {self.saved.modelled_row_count:,} records, "
            f"uses {format_plural(len(model.pipeline.variables), 'predictor')}, and handles a missing value in use by "
            f"the rule that was validated. We used clinsift {versions['clinsift']} (Python {versions['python']}), "
            f"with its {self.parameters['profile']} profile and the random seed {self.parameters['seed']}."
        )

    def describe_stored_rows(self) -> str:
        """Return the clause that follows the name of a model that stores its training rows."""
        return "" if self.parameters["allow_stored_rows"] else " (which could not win, as it stores records)"

    def format_grid(self, parameter: str) -> str:
        return format_list((f"{value:g}" for value in self.parameters[parameter]), 20)

    @property
    def _is_undersampled(self) -> bool:
        return bool(0 < self.parameters["training_rows"] < self.saved.modelled_row_count)
