"""Simulated cohorts with a known signal."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from clinsift.data.cohort import SIMULATED_COLUMN, Cohort, DataOrigin, make_cohort
from clinsift.data.limits import MAX_ROWS
from clinsift.data.schema import load_schema
from clinsift.errors import InputError


@dataclass(frozen=True)
class Simulator:
    """`generate_rows(row_count, seed)` returns a raw table. Only the variables in `signal` are related to the outcome.

    `name` must be a Python identifier. `schema_file` decodes the table; by default, the shipped schema `name` does.
    """

    name: str
    credit: str
    row_count: int
    generate_rows: Callable[[int, int], pd.DataFrame]
    signal: tuple[str, ...]
    schema_file: str = ""

    def simulate_table(self, row_count: int | None = None, seed: int = 0) -> pd.DataFrame:
        return self.generate_rows(row_count or self.row_count, seed).assign(**{SIMULATED_COLUMN: self.name})

    def write_table(self, path: Path, row_count: int | None = None, seed: int = 0) -> None:
        """Save a table as CSV or Parquet. An existing file is never replaced."""
        if path.suffix.lower() not in (".csv", ".parquet"):
            raise InputError(f"{path.name} must end in .csv or .parquet.")
        if seed < 0 or not (row_count is None or 0 < row_count <= MAX_ROWS):
            raise InputError(f"The seed cannot be negative, and rows must be from 1 to {MAX_ROWS:,}.")
        table = self.simulate_table(row_count, seed)
        content = table.to_csv(index=False).encode() if path.suffix.lower() == ".csv" else table.to_parquet(index=False)
        try:
            with path.open("xb") as file:
                file.write(content)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error

    def simulate_cohort(self, row_count: int | None = None, seed: int = 0, schema: str = "") -> Cohort:
        table = self.simulate_table(row_count, seed)
        digest = hashlib.sha256(table.to_csv(index=False, lineterminator="\n").encode()).hexdigest()
        origin = DataOrigin(self.name, digest, is_simulated=True, is_public=True, credit=self.credit)
        return make_cohort(table, load_schema(schema or self.schema_file or self.name), origin)
