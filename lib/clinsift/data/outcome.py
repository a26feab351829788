"""Outcome types: how an outcome is decoded, stratified and scored."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints, Targets
from clinsift.data.cells import ColumnCells

if TYPE_CHECKING:
    from clinsift.data.decoding import Decoder

# A tree can predict exactly 0, whose logarithm is infinite.
_MIN_PROBABILITY = 1e-15


@dataclass(frozen=True)
class DecodedOutcome:
    """Each row's outcome. `rating` is the signed degree behind a two-part rating of change."""

    y: Targets
    is_missing: Bools
    rating: Floats | None = None


class Outcome(ABC):
    """A type of outcome. Subclass it and apply `register_outcome`; a schema then names it as `outcome.type`.

    Attributes
    ----------
    name : str
        The value of `outcome.type` that selects this type.
    metric_names : tuple of str
        The default metrics. Candidates are selected on the first.
    prediction_ndims : tuple of int
        The number of dimensions that one row's prediction may have: 0 for a number, 1 for a vector.
    has_classes : bool
        Whether the schema lists `classes`. Otherwise the outcome's column is read as numbers.
    """

    name: ClassVar[str]
    metric_names: ClassVar[tuple[str, ...]]
    prediction_ndims: ClassVar[tuple[int, ...]] = (0,)
    has_classes: ClassVar[bool] = False

    @abstractmethod
    def decode(self, decoder: "Decoder") -> DecodedOutcome:  # noqa: UP037 (inspect.signature evaluates annotations)
        """Decode each row's outcome.

        Parameters
        ----------
        decoder : Decoder
            Holds the table and its schema.

        Returns
        -------
        DecodedOutcome
            The outcomes, and a mask of the rows that have none.
        """

    @abstractmethod
    def get_strata(self, y: Targets) -> Ints:
        """Return the strata that are distributed evenly over the folds.

        Parameters
        ----------
        y : array with one entry per row
            Outcomes, as `decode` returns them.

        Returns
        -------
        int array of shape (row_count,)
            Each row's stratum, numbered from 0.
        """

    @abstractmethod
    def compute_log_likelihood(self, y: Targets, prediction: Floats) -> Floats:
        """Compute the log likelihood of each row's outcome under its prediction.

        Parameters
        ----------
        y : array with one entry per row
            Outcomes, as `decode` returns them.
        prediction : array with one entry per row
            Each entry has a number of dimensions in `prediction_ndims`.

        Returns
        -------
        array of shape (row_count,)
            Natural logarithms.
        """


OUTCOME_TYPES: dict[str, type[Outcome]] = {}


def register_outcome[Type: type[Outcome]](outcome_type: Type) -> Type:
    """Make an outcome type available to schemas. Use it as a class decorator.

    Parameters
    ----------
    outcome_type : subclass of Outcome
        Registered under its `name`.

    Returns
    -------
    subclass of Outcome
        `outcome_type`, unchanged.
    """
    OUTCOME_TYPES[outcome_type.name] = outcome_type
    return outcome_type


@register_outcome
class Multiclass(Outcome):
    """Classes coded from 0 in the schema's order. A prediction is a probability for each class."""

    name = "multiclass"
    metric_names = ("auc", "brier", "accuracy", "log_loss")
    prediction_ndims: ClassVar[tuple[int, ...]] = (1,)
    has_classes = True

    def decode(self, decoder: Decoder) -> DecodedOutcome:
        spec = decoder.schema.outcome
        if spec.direction is None:
            y = decoder.decode_variable(spec.column).values.cat.codes.to_numpy(dtype=int)
            return DecodedOutcome(y, y < 0)
        direction, degree = decoder.decode_variable(spec.direction.column).values, decoder.decode_numbers(spec.column)
        remedy = "A degree of change takes its sign from the direction."
        decoder.get_cells(spec.column).report_invalid_cells(degree < 0, "is negative", remedy)
        is_direction = [direction == label for label in ("better", "worse", "same")]
        rating = np.select(is_direction, [degree, 0 - degree, 0.0], np.nan)
        signed_column = pd.Series(rating, decoder.table.index)
        cells = ColumnCells(f"{spec.column}, with its sign", signed_column, issues=decoder.issues)
        level_indices = cells.match_codes(spec.levels)
        is_unmatched = (level_indices < 0) & ~np.isnan(rating) & ~(degree < 0)
        cells.report_invalid_cells(is_unmatched, "is in no class", "Add it to the outcome's classes or `missing`.")
        y = np.array([*map(list(spec.classes).index, spec.levels.values()), -1])[level_indices]
        return DecodedOutcome(y, y < 0, rating)

    def get_strata(self, y: Targets) -> Ints:
        return y

    def compute_log_likelihood(self, y: Targets, prediction: Floats) -> Floats:
        if prediction.ndim == 1:
            prediction = np.column_stack([1 - prediction, prediction])
        return np.asarray(np.log(np.maximum(prediction[np.arange(len(y)), y], _MIN_PROBABILITY)))


@register_outcome
class Binary(Multiclass):
    """Two classes, of which 1 is the event. A prediction is the event's risk, or a probability for each class."""

    name = "binary"
    prediction_ndims = (0, 1)
