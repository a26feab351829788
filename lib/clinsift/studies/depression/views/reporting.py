"""The study's methods paragraph, and its headings that answer TRIPOD+AI items."""

from clinsift.report.formatting import format_labels, format_plural
from clinsift.report.reporting.methods import Reporting
from clinsift.report.reporting.tripod import METHODS_HEADING


class DepressionReporting(Reporting):
    headings = Reporting.headings | {
        "cleaning": ("Step 3: cleaning",),
        "outcome": ("Step 1: the question",),
        "candidates": ("Step 4: fewer variables",),
        "characteristics": ("Step 2: a first look",),
        "winner": ("The winner",),
        "performance": ("The winner", "Are the risks right, and worth acting on?"),
        "cut-off": ("Are the risks right, and worth acting on?",),
        "size": (METHODS_HEADING,),
        "groups": ("For whom does it work?",),
    }
    modelled_subset = "with answers to the whole final set"

    def describe_candidates(self) -> str:
        parameters, details = self.parameters, self.saved.details
        cfs = "correlation-based feature selection (CFS)"
        if details.final_set_named_in_advance:
            final_set = f"a final set named in advance ({format_labels(self.schema, details.final_set, 50)})"
        else:
            final_set = (
                f"a final set of {format_plural(parameters['final_size'], 'predictor')}, chosen by consensus of "
                f"{cfs} and the top {parameters['shortlist']} by correlation, principal components and regression"
            )
            cfs = "CFS"
        return (
            f"We compared {details.candidates:,} candidates: a C4.5 tree (pruning confidence "
            f"{parameters['confidence']:g}), a tree of depth {parameters['tree_depth']}, a random forest "
            f"({parameters['trees']:,} trees), a multilayer perceptron, AdaBoost.M1 "
            f"({format_plural(parameters['adaboost_rounds'], 'round')}), a linear support vector machine (cost "
            f"{parameters['svm_cost']:g}) and logistic regression on {final_set}; C4.5 and logistic regression on the "
            f"predictors chosen by {cfs}; and gradient boosting and ridge logistic regression on all predictors. C4.5 "
            "shared a missing value among its branches, and the other models replaced it by the mean."
        )
