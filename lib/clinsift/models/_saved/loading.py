"""Loading a run's model or a published one from a path."""

from pathlib import Path

from clinsift.errors import InputError
from clinsift.models._saved.prediction_model import PredictionModel
from clinsift.models._saved.published_model import PublishedModel
from clinsift.models.risk_model import MODEL_FILE, load_model


def load_any_model(source: Path | str) -> PredictionModel:
    """Load a run directory, its model.json, or a YAML file of published coefficients."""
    path = Path(source).expanduser()
    if path.is_dir() or path.name == MODEL_FILE:
        return load_model(get_run_directory(path))
    if not path.exists():
        raise InputError(f"{source} is not a run directory or a file of coefficients: it does not exist.")
    if path.suffix.lower() not in (".yml", ".yaml", ".txt"):
        remedy = "Give a run directory or a .yml file of coefficients first, and then the data."
        raise InputError(f"{path.name} is not a model. {remedy}")
    return PublishedModel.from_file(path)


def get_run_directory(path: Path) -> Path:
    return path if path.is_dir() else path.parent
