"""CPU seconds to read a table, and to decode it as well, beside pandas: python benchmarks/read_formats.py [DIRECTORY]

The table has 10 columns of measurements, 25 of answer codes and 5 of words. Each figure is the best of three.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

from clinsift.data.cohort import read_cohort
from clinsift.data.io.reading import read_table
from clinsift.data.schema import Schema

KINDS = {"m": (10, "continuous"), "c": (25, "nominal"), "w": (5, "nominal")}
VARIABLES = {f"{kind}{index}": {"type": type_} for kind, (count, type_) in KINDS.items() for index in range(count)}
SCHEMA = Schema.model_validate(
    {"format": 1, "outcome": {"column": "y", "classes": {"no": 0, "yes": 1}}, "variables": VARIABLES}
)
FORMATS = {
    "csv": (200_000, lambda table, path: table.to_csv(path, index=False), pd.read_csv),
    "xlsx": (10_000, lambda table, path: table.to_excel(path, index=False), partial(pd.read_excel, engine="openpyxl")),
    "sav": (100_000, pyreadstat.write_sav, pd.read_spss),
    "dta": (200_000, lambda table, path: table.to_stata(path, write_index=False, version=118), pd.read_stata),
}


def make_table(row_count):
    rng = np.random.default_rng(0)
    generators = {
        "m": lambda: np.where(rng.random(row_count) < 0.1, np.nan, rng.lognormal(3, 1, row_count).round(2)),
        "c": lambda: rng.integers(1, 6, row_count),
        "w": lambda: rng.choice(["north", "south", "east", "west"], row_count),
    }
    return pd.DataFrame({name: generators[name[0]]() for name in VARIABLES}).assign(y=rng.integers(0, 2, row_count))


def time_reader(read, *arguments, **options):
    times = []
    for _ in range(3):
        start = time.process_time()
        read(*arguments, **options)
        times.append(time.process_time() - start)
    return f"{min(times):.2f}"


with tempfile.TemporaryDirectory() as temporary:
    for suffix, (row_count, write, pandas_reader) in FORMATS.items():
        if not (path := Path(sys.argv[1] if sys.argv[1:] else temporary) / f"table.{suffix}").exists():
            write(make_table(row_count), path)
        line = f"{suffix}, {row_count:,} rows: read {time_reader(read_table, path)}"
        line += f", read and decode {time_reader(read_cohort, path, SCHEMA)}"
        extra = (
            f", pandas with calamine {time_reader(pandas_reader, path, engine='calamine')}" if suffix == "xlsx" else ""
        )
        print(f"{line}, pandas {time_reader(pandas_reader, path)}{extra}", flush=True)
