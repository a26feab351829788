"""The interface between a study and the code that runs it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from threadpoolctl import threadpool_limits

from clinsift.data.cohort import Cohort
from clinsift.errors import InputError
from clinsift.protocols.parameters import RunParameters
from clinsift.protocols.result import Result
from clinsift.protocols.simulator import Simulator


@dataclass(frozen=True, kw_only=True)
class Study[P: RunParameters, Prepared]:
    """An analysis, with what the commands need to run it and report it.

    Parameters
    ----------
    name : str
        The name that the commands take.
    title : str
        A short label for display.
    Parameters : subclass of RunParameters
        The study's parameters.
    load_cohort : callable
        `load_cohort(parameters)` reads the data that the parameters name. Most studies use
        `clinsift.studies.catalogue.load_study_cohort`.
    prepare : callable
        `prepare(cohort, parameters)` returns the input of `analyse`, or raises `InputError` if the study cannot run
        on the cohort. It must be fast: the commands call it before they execute the notebook.
    analyse : callable
        `analyse(prepared, parameters)` returns the `Result` that the notebook saves.
    notebook : Path, optional
        The notebook that the commands execute. Only a study that ships with clinsift can omit it.
    simulator : Simulator, optional
        Becomes a named data set.
    reporting : str, optional
        `"module:name"` of a subclass of `clinsift.report.reporting.Reporting`, which holds the TRIPOD+AI headings
        and the methods paragraph. It is imported only to render a report. Without it a run has no reporting page.
    needs_classes : bool, default True
        Whether to refuse an outcome type that has no classes.

    Examples
    --------
    >>> from clinsift.studies.catalogue import find_study
    >>> study = find_study("alzheimer")
    >>> parameters = study.Parameters.parse({"data": "craig_schapiro", "bootstraps": 50})
    >>> result = study.run(study.load_cohort(parameters), parameters)
    >>> result.details.search
    'exact'
    """

    name: str
    title: str
    Parameters: type[P]
    load_cohort: Callable[[P], Cohort]
    prepare: Callable[[Cohort, P], Prepared]
    analyse: Callable[[Prepared, P], Result]
    notebook: Path | None = None
    simulator: Simulator | None = None
    reporting: str | None = None
    needs_classes: bool = True

    def load(self, parameters: P) -> Prepared:
        """Read the data that `parameters` name, and raise `InputError` if the study cannot run on them."""
        return self._check_and_prepare(self.load_cohort(parameters), parameters)

    def run(self, cohort: Cohort, parameters: P) -> Result:
        """Run the study in the calling process, with no kernel and no output files.

        Parameters
        ----------
        cohort : Cohort
            From `load_cohort` or `make_cohort`.
        parameters : RunParameters
            An instance of `Parameters`. Its `data` and `out` are ignored.

        Returns
        -------
        Result
            The contents of `results.json`, and the final model.
        """
        # `data` defaults to a simulator, whose holdout sample must not be used to score a model of other data.
        parameters = parameters.model_copy(update={"data": cohort.origin.name if cohort.origin.is_public else ""})
        with threadpool_limits(1, "blas"):  # as in a notebook's kernel, so that sums are taken in the same order
            return self.analyse(self._check_and_prepare(cohort, parameters), parameters)

    def _check_and_prepare(self, cohort: Cohort, parameters: P) -> Prepared:
        if self.needs_classes and not (outcome_type := cohort.schema.outcome.outcome_type).has_classes:
            raise InputError(f"The {self.name} study needs an outcome with classes, got type {outcome_type.name}.")
        return self.prepare(cohort, parameters)
