"""Prediction of risks for new patients."""

from pathlib import Path

import pandas as pd

from clinsift.data.schema import Schema, load_schema
from clinsift.models._saved.loading import get_run_directory, load_any_model
from clinsift.models._saved.prediction_model import TableSource
from clinsift.models.risk_model import RiskModel

AMONG_COLUMN = "among"


def predict(
    source: Path | str,
    data: TableSource,
    schema: Schema | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Call `PredictionModel.score`, and add a column if the model omits classes or was fitted on simulated data."""
    model = load_any_model(source)
    adapted = model.adapt_to_schema(schema) if schema else model
    table = adapted.override_read_options(decimal=decimal).score(data, sheet)
    path = get_run_directory(Path(source).expanduser()) / "schema.yml"
    classes = model.schema.outcome.classes
    if isinstance(model, RiskModel) and path.is_file() and classes.keys() < load_schema(path).outcome.classes.keys():
        table[AMONG_COLUMN] = " or ".join(classes)
    if model.simulated:
        table["model"] = "fitted on simulated data"
    return table
