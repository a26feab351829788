"""Large BRFSS files for the benchmarks, cached in the temporary directory."""

import tempfile
import zipfile
from pathlib import Path

import polars
from polars_readstat import write_xpt

from clinsift.data.cohort import SHORT_SIMULATED_COLUMN
from clinsift.studies.depression.codebook import RESPONDENT_COUNT
from clinsift.studies.depression.simulator import simulate_survey

CACHE_DIRECTORY = Path(tempfile.gettempdir()) / "clinsift-benchmarks"


def write_xport(frame, path):
    """Write a version 5 XPORT file with eight bytes per number, as CDC does."""
    widths = dict.fromkeys(frame.columns, 8)
    write_xpt(frame.cast(polars.Float64), path, version=5, table_name="LLCP", storage_widths=widths)


def get_cached_file(name, write_file):
    CACHE_DIRECTORY.mkdir(exist_ok=True)
    if not (path := CACHE_DIRECTORY / name).exists():
        write_file(partial_path := path.with_stem("unfinished"))
        partial_path.rename(path)
    return path


def convert_to_xport(source):
    """Convert a Parquet file to XPORT. An XPORT file is returned unchanged."""
    if source.suffix.lower() == ".xpt":
        return source
    return get_cached_file(f"{source.stem}.xpt", lambda path: write_xport(polars.read_parquet(source), path))


def make_simulated_zip():
    """Make a zip like CDC's: 506,467 simulated rows × 454 columns, plus the simulation marker."""

    def write_zip(path):
        frame = polars.from_pandas(simulate_survey(RESPONDENT_COUNT, seed=0)).with_columns(
            **{SHORT_SIMULATED_COLUMN: 1}
        )
        write_xport(frame, xport_path := path.with_suffix(".xpt"))
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.write(xport_path, "LLCP2011.XPT ")
        xport_path.unlink()

    return get_cached_file("SIMULATED2011XPT.ZIP", write_zip)
