"""CFS, and C4.5 with ten folds and a final tree, beside Weka: their answers and their CPU time.

Usage: python benchmarks/against_weka.py FILE [--without-weka], where FILE holds raw BRFSS rows. It needs Debian's
weka package. Each column of at most 14 whole codes that is over half full is used, as nominal.
"""

import re
import resource
import sys
from pathlib import Path

import pandas as pd
from sklearn.model_selection import StratifiedKFold

from brfss_files import CACHE_DIRECTORY
from clinsift.data.io.reading import read_table
from clinsift.data.schema import load_schema
from clinsift.models.c45 import C45
from clinsift.selection.cfs import CfsSelector

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from reference.weka import run_weka, run_weka_cfs, write_arff


def load_nominal_table(path):
    schema = load_schema("brfss")
    names = [
        *schema.outcome.columns,
        *(key for name, spec in schema.variables.items() for key in (name, *spec.aliases)),
    ]
    raw = read_table(path, names, compact=True, read_all_columns=True)
    raw.attrs.clear()  # Parquet cannot store the reader's metadata
    outcome = next(name for name in schema.outcome.columns if name in raw)
    raw = raw[raw[outcome].isin([1, 2])]
    raw = raw.select_dtypes("integer")
    columns = [
        name for name in raw if name != outcome and 1 < raw[name].nunique() <= 14 and raw[name].notna().mean() > 0.5
    ]
    return raw[columns].astype("float32").assign(y=(raw[outcome] == 1).astype(int))


def measure_cpu_time(function, process):
    def get_cpu_seconds():
        usage = resource.getrusage(process)
        return usage.ru_utime + usage.ru_stime

    before = get_cpu_seconds()
    return function(), get_cpu_seconds() - before


def evaluate_c45(X, y):
    correct = 0
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(X, y):
        correct += (C45(nominal="all").fit(X[train], y[train]).predict(X[test]) == y[test]).sum()
    return round(float(correct / len(y)), 6), len(C45(nominal="all").fit(X, y).step_.risk)


def evaluate_j48(arff):
    output = run_weka("weka.classifiers.trees.J48", "-t", arff, "-x", 10, "-v")
    accuracy = re.findall(r"Correctly Classified Instances +\d+ +([\d.]+)", output)[-1]
    return round(float(accuracy) / 100, 6), int(re.search(r"Size of the tree :\s+(\d+)", output)[1])


def main(source, *flags):
    table = load_nominal_table(Path(source))
    print(f"{len(table):,} rows × {table.shape[1] - 1} nominal columns", flush=True)
    CACHE_DIRECTORY.mkdir(exist_ok=True)
    table.to_parquet(stored := CACHE_DIRECTORY / "nominal.parquet")

    def load_arrays():
        rows = pd.read_parquet(stored)
        return rows.drop(columns="y").to_numpy(), rows["y"].to_numpy()

    X, y = (part[:2000] for part in load_arrays())
    for layout in "CF":  # compile before the clock starts
        C45(nominal="all").fit(X.copy(layout), y).predict(X)
        CfsSelector(nominal="all").fit(X.copy(layout), y)
    tasks = {
        "CFS": lambda: CfsSelector(nominal="all").fit(*load_arrays()).get_support(indices=True).tolist(),
        "C4.5 (accuracy, nodes)": lambda: evaluate_c45(*load_arrays()),
    }
    weka_tasks = [lambda arff: run_weka_cfs(arff)["subset"], evaluate_j48]
    arff = None if "--without-weka" in flags else write_arff(table, CACHE_DIRECTORY / "nominal.arff")
    for (name, function), weka_task in zip(tasks.items(), weka_tasks, strict=True):
        answer, seconds = measure_cpu_time(function, resource.RUSAGE_SELF)
        print(f"{name}, clinsift: {answer} in {seconds:.1f} s of CPU, with loading", flush=True)
        if arff:
            answer, weka_seconds = measure_cpu_time(
                lambda weka_task=weka_task: weka_task(arff), resource.RUSAGE_CHILDREN
            )
            ratio = seconds / weka_seconds
            print(f"{name}, Weka: {answer} in {weka_seconds:.1f} s. clinsift took {ratio:.2f} of that", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
