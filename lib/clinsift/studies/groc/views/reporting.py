"""The study's methods paragraph, and its headings that answer TRIPOD+AI items."""

from clinsift.report.reporting.methods import MEDIAN_IMPUTATION, Reporting


class GrocReporting(Reporting):
    headings = Reporting.headings | {
        "cleaning": ("Seeing through skip logic",),
        "outcome": ("The classes",),
        "winner": ("The winner",),
        "performance": ("The winner",),
        "cut-off": ("The winner",),
        "size": ("The final model",),
    }
    modelled_subset = "in the first and last classes"
    metrics = "the AUC, the Brier score"

    def describe_candidates(self) -> str:
        return (
            "Items were ranked by the information that they held on the outcome beyond that of the questions which "
            f"decided whether they were asked. {MEDIAN_IMPUTATION} We compared ridge logistic regression and boosted "
            "trees on all items and on short forms that were built one question at a time; and those two, a linear "
            f"support vector machine, a pruned tree and nearest neighbours{self.describe_stored_rows()} on the top "
            f"{self.parameters['top']} items (or half of all items, if fewer) with the questions that led to them."
        )
