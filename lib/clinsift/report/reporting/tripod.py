"""The TRIPOD+AI items (Collins and others, 2024), paraphrased, and the report sections that answer them."""

from dataclasses import dataclass

METHODS_HEADING = "Methods paragraph"


@dataclass(frozen=True)
class TripodItem:
    """A checklist item. `locations` are keys of `Reporting.headings`, files of the run directory, or "methods".

    `author_task` is what the author must add, and is empty if `locations` answer the whole item. If a study has
    none of `locations`, the author must answer the whole item, and `fallback_note` says why.
    """

    number: str
    requirement: str
    locations: tuple[str, ...] = ()
    author_task: str = ""
    fallback_note: str = ""


_NO_OTHER_COHORT = "This run has one cohort. For another, see `clinsift validate`."
_NO_UPDATING = "The run updates no model. Say so, or describe any updating of your own."
_NO_CLUSTERS = "The run does not compare centres. Say so, or add an analysis."

TRIPOD_ITEMS = (
    TripodItem("1", "A title that names the kind of study, the population and the outcome"),
    TripodItem("2", "An abstract, which has a checklist of its own"),
    TripodItem(
        "3a", "The clinical setting, whether the aim is diagnosis or prognosis, and why existing models will not do"
    ),
    TripodItem("3b", "Who the model is for, who will use it, and at what point in care"),
    TripodItem("3c", "Inequalities in health that are already known between social or demographic groups"),
    TripodItem("4", "The aims, and whether a model is developed, validated or both"),
    TripodItem(
        "5a",
        "Where the data came from, why they were used, and whom they represent",
        ("data",),
        "How the data were collected, why you chose them, and how typical they are.",
    ),
    TripodItem("5b", "When recruitment began and ended, and when follow-up ended"),
    TripodItem("6a", "The care setting, with the number and location of centres"),
    TripodItem(
        "6b", "Who was eligible", ("data", "methods"), "Any criteria that were applied before the file was made."
    ),
    TripodItem("6c", "Treatments that people received, and how the analysis dealt with them"),
    TripodItem(
        "7",
        "How the data were prepared and checked, and whether alike for all groups",
        ("data", "cleaning", "schema.yml"),
        "Any cleaning before the export, and whether it differed between groups.",
    ),
    TripodItem(
        "8a",
        "The outcome: its definition, time horizon, assessment and rationale",
        ("outcome", "methods"),
        "How and when it was assessed, why it was chosen, and whether alike for all groups.",
    ),
    TripodItem("8b", "Who judged the outcome, if that took judgement"),
    TripodItem("8c", "Whether the outcome was assessed blind"),
    TripodItem(
        "9a",
        "How the candidate predictors were chosen",
        ("data", "candidates", "methods"),
        "Why these variables were collected, and why any were excluded beforehand.",
    ),
    TripodItem(
        "9b",
        "Each predictor's definition, and how and when it was measured",
        ("schema.yml",),
        "The method and timing of each measurement, and any blinding.",
    ),
    TripodItem("9c", "Who judged the predictors, if that took judgement"),
    TripodItem(
        "10",
        "How the study's size came about, and why it is enough",
        ("size",),
        "How the size was decided, and the grounds for the anticipated AUC. The run checks it only afterwards.",
        "The run makes no sample size calculation.",
    ),
    TripodItem("11", "How missing data were handled, and why any data were left out", ("data", "gaps", "methods")),
    TripodItem("12a", "How the data were divided between building and evaluating", ("validated", "methods")),
    TripodItem("12b", "The form in which predictors entered the model", ("model", "schema.yml", "model.json")),
    TripodItem(
        "12c",
        "The kind of model and why, each step of building and tuning, and the internal validation",
        ("winner", "methods"),
        "Why these kinds of model suit your question.",
    ),
    TripodItem(
        "12d",
        "How differences between centres or other clusters were handled",
        ("groups",),
        "Any comparison of coefficients. The report compares performance, and only if the schema names places.",
        _NO_CLUSTERS,
    ),
    TripodItem(
        "12e",
        "The measures and plots of performance, and why they were used",
        ("performance", "methods"),
        "Why these measures suit the intended use.",
    ),
    TripodItem("12f", "Any recalibration or other updating after evaluation", fallback_note=_NO_UPDATING),
    TripodItem("12g", "How the predictions were computed for evaluation", ("validated", "methods")),
    TripodItem("13", "Any correction for class imbalance, and recalibration after it", ("methods",)),
    TripodItem(
        "14",
        "What was done about fairness, and why",
        ("groups",),
        "What you did about any difference. The report only compares the subgroups that the schema names.",
        "The run takes no step on fairness.",
    ),
    TripodItem(
        "15",
        "What the model outputs, and how any threshold was set",
        ("cut-off", "methods"),
        "The clinical grounds for any threshold or target.",
    ),
    TripodItem("16", "How the development and evaluation data differ", ("methods",)),
    TripodItem("17", "Ethical approval, and consent or its waiver"),
    TripodItem("18a", "Who funded the study, and their role"),
    TripodItem("18b", "The authors' conflicts of interest"),
    TripodItem("18c", "Where the protocol is, or that there was none"),
    TripodItem("18d", "Where the study is registered, or that it is not"),
    TripodItem("18e", "Whether and how the data can be had"),
    TripodItem(
        "18f",
        "Whether and how the analysis code can be had",
        ("rerun", "notebook.ipynb"),
        "Where readers can get this folder, and any code that prepared the file.",
    ),
    TripodItem("19", "How patients and the public were involved, or that they were not"),
    TripodItem(
        "20a",
        "The flow of people through the study, with and without the outcome",
        ("data",),
        "Anyone lost before the file was made, and the length of any follow-up.",
    ),
    TripodItem(
        "20b",
        "The participants' characteristics and missing data, overall and by source or group",
        ("characteristics",),
        "A table of everyone analysed, with dates, treatments, follow-up, and differences between groups.",
        "The report has no table of participants' characteristics.",
    ),
    TripodItem(
        "20c",
        "How the evaluation cohort's predictors and outcome compare with the development cohort's",
        fallback_note=_NO_OTHER_COHORT,
    ),
    TripodItem(
        "21",
        "The people and events in each analysis",
        ("data", "methods"),
        "The events in any subset that was modelled, if the report does not give them.",
    ),
    TripodItem(
        "22",
        "The whole model, in a form that others can apply, and any limits on its use",
        ("model", "model.json"),
        "Where readers can get model.json, and on what terms.",
    ),
    TripodItem(
        "23a",
        "Performance with intervals, overall and in key subgroups",
        ("performance", "groups"),
        "Figures for any key subgroup that the report does not show.",
    ),
    TripodItem(
        "23b",
        "How performance varied between centres or other clusters, if that was examined",
        ("groups",),
        "Any clusters other than the schema's places.",
        _NO_CLUSTERS,
    ),
    TripodItem("24", "The results of any updating", fallback_note=_NO_UPDATING),
    TripodItem("25", "What the results mean, fairness included, beside the aims and earlier studies"),
    TripodItem(
        "26",
        "The study's limitations, and their effect on bias, uncertainty and reach",
        ("limits",),
        "The limits of your own data and design. The report gives those of the method.",
    ),
    TripodItem(
        "27a",
        "What to do about poor or absent inputs when the model is in use",
        ("methods",),
        "How users should judge an input's quality, and when not to use the model.",
    ),
    TripodItem("27b", "What users must do to apply the model, and the skill that takes"),
    TripodItem("27c", "What research should come next"),
)
