"""CPU seconds to draft a schema from a long and from a wide Parquet or CSV file, apart from reading it.

A third of the columns are measurements, a third are answers, and a third are answers with a gate.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from clinsift.data.io.reading import read_table
from clinsift.draft import DraftRequest, draft_from_table


def make_survey(row_count, column_count):
    rng = np.random.default_rng(0)
    table = {"y": rng.integers(0, 2, row_count)}
    for index in range(column_count // 3):
        table[f"lab{index}"] = rng.normal(50, 10, row_count).round(2)
        table[f"q{index}"] = rng.integers(1, 4, row_count, dtype=np.int8)
        table[f"q{index}b"] = np.where(table[f"q{index}"] == 1, rng.integers(1, 6, row_count), np.nan)
    return pd.DataFrame(table)


for row_count, column_count in (500, 5001), (300_000, 300):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, f"survey.{sys.argv[1] if sys.argv[1:] else 'parquet'}")
        getattr(make_survey(row_count, column_count), f"to_{path.suffix[1:]}")(path, index=False)
        table = read_table(path)
    start_time = time.process_time()
    draft = draft_from_table(table, DraftRequest("y"))
    line_count = len(draft.text.splitlines())
    gate_count = sum("asked_if" in entry for entry in draft.document["variables"].values())
    seconds, peak_gb = time.process_time() - start_time, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    shape = f"{row_count:,} x {column_count:,}"
    print(f"{shape}: {seconds:.1f} s, {gate_count} gates, {line_count} lines, peak {peak_gb:.1f} GB")
