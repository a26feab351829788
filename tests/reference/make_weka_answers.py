"""Writes weka_answers.json and weka_tables.parquet. Run in tests/: python -m reference.make_weka_answers"""

import json
import tempfile
from pathlib import Path

import pandas as pd

from reference.weka import (
    TABLE_SPECS,
    make_independent_causes_table,
    make_table,
    run_weka,
    run_weka_cfs,
    run_weka_j48,
    write_arff,
)

TEST_ROWS = 300


def main():
    output_directory, tables = Path(__file__).parent, {}
    answers = {"version": run_weka("weka.core.Version").split()[0], "test_rows": TEST_ROWS}
    with tempfile.TemporaryDirectory() as directory:
        for name, spec in TABLE_SPECS.items():
            table = tables[name] = make_table(**spec | {"rows": spec["rows"] + TEST_ROWS})
            train = write_arff(table[:-TEST_ROWS], Path(directory) / "train.arff", table)
            test = write_arff(table[-TEST_ROWS:], Path(directory) / "test.arff", table)
            answers[name] = {"columns": list(table), "cfs": run_weka_cfs(train), "j48": run_weka_j48(train, test)}
        answers["independent"] = run_weka_cfs(
            write_arff(make_independent_causes_table(), Path(directory) / "train.arff")
        )
    pd.concat(tables).droplevel(1).to_parquet(output_directory / "weka_tables.parquet", compression="zstd")
    (output_directory / "weka_answers.json").write_text(json.dumps(answers) + "\n")


if __name__ == "__main__":
    main()
