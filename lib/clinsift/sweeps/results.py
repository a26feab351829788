"""Reading the finished runs of a sweep."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from clinsift.data.schema import load_schema
from clinsift.protocols.stored_results import SavedResults
from clinsift.sweeps.grid import GridPoint


class SweepManifest(BaseModel):
    """The input of the comparison notebook. `finished` maps each run's directory name to its display values."""

    study: str
    command: str
    finished: dict[str, dict[str, str]]
    failed_labels: list[str]


@dataclass(frozen=True)
class SweepRun:
    """A finished run. `selected_labels` are the schema's labels of the final model's variables."""

    point: GridPoint
    saved: SavedResults
    selected_labels: list[str]


@dataclass(frozen=True)
class Sweep:
    manifest: SweepManifest
    runs: list[SweepRun]

    @property
    def is_simulated(self) -> bool:
        return any(run.saved.data.simulated for run in self.runs)


def read_sweep(manifest_file: str | Path, sweep_directory: str | Path) -> Sweep:
    manifest = SweepManifest.model_validate_json(Path(manifest_file).read_bytes())
    runs = []
    for directory_name, display_values in manifest.finished.items():
        run_directory = Path(sweep_directory, directory_name)
        saved, schema = SavedResults.from_directory(run_directory), load_schema(run_directory / "schema.yml")
        labels = [schema.get_label(name) if name in schema.variables else name for name in saved.selected]
        runs.append(SweepRun(GridPoint(directory_name, display_values, {}), saved, labels))
    return Sweep(manifest, runs)
