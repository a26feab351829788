"""The study's methods paragraph, and its headings that answer TRIPOD+AI items."""

from clinsift.report.formatting import format_plural
from clinsift.report.reporting.methods import MEDIAN_IMPUTATION, Reporting, format_percent_significant


class BacteraemiaReporting(Reporting):
    headings = Reporting.headings | {
        "cleaning": ("Cleaning",),
        "characteristics": ("One variable at a time",),
        "winner": ("The winner",),
        "performance": ("The winner", "Beyond the AUC"),
        "cut-off": ("The cut-off",),
        "size": ("Would another sample agree?",),
    }

    def describe_candidates(self) -> str:
        parameters, sets = self.parameters, self.schema.sets
        named_sets = f"{format_plural(len(sets), 'set')} named in advance, " if sets else ""
        names = "missing_limit", "redundancy_limit", "pca_variance"
        missing, redundancy, variance = (format_percent_significant(parameters[name]) for name in names)
        return (
            f"Predictors were dropped if nearly constant, if more than {missing} missing, or if three others explained "
            f"{redundancy} of their variance. {MEDIAN_IMPUTATION} "
            f"We compared {self.saved.details.candidates:,} candidates: logistic regression, pruned trees (complexity "
            f"{self.format_grid('tree_complexities')}), random forests ({parameters['trees']:,} trees), boosted trees "
            f"({self.format_grid('boosting_trees')} trees; splits per tree {self.format_grid('boosting_depths')}; "
            f"learning rate {parameters['boosting_rate']:g}) and linear support vector machines (cost "
            f"{self.format_grid('svm_costs')}), on all predictors, {named_sets}those with a univariate p value below "
            f"{parameters['alpha']:g}, those kept by the LASSO, and principal components "
            f"({variance} of variance), or after selection by forward AIC or by "
            f"importance (threshold {parameters['importance_threshold']:g} of 100); an ensemble; nearest neighbours"
            f"{self.describe_stored_rows()}; and ridge logistic regression on all predictors, with and without splines."
        )
