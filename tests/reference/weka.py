"""Tables with numeric, nominal and missing values, and wrappers that run Weka (Debian's `weka` package)."""

import re
import subprocess

import numpy as np
import pandas as pd
from scipy.special import expit

JAR = "/usr/share/java/weka.jar"
TABLE_SPECS = {
    "mixed": {"seed": 1, "rows": 800, "numeric_count": 5, "nominal_count": 5, "missing_proportion": 0.08},
    "survey": {"seed": 2, "rows": 1500, "numeric_count": 3, "nominal_count": 14, "missing_proportion": 0.15},
    "numbers": {"seed": 3, "rows": 600, "numeric_count": 10, "nominal_count": 2, "missing_proportion": 0.03},
    "sparse": {"seed": 4, "rows": 1000, "numeric_count": 4, "nominal_count": 6, "missing_proportion": 0.35},
}


def make_table(seed, rows, numeric_count, nominal_count, missing_proportion):
    """Columns `x…` are numbers, `f…` are codes with no order, and `y` is 0 or 1. Columns share three factors."""
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(rows, 3))
    columns, log_odds = {}, np.full(rows, -0.6)
    for index in range(numeric_count + nominal_count):
        score = 0.6 * factors[:, index % 3] + 0.8 * rng.normal(size=rows)
        strength = rng.choice([0, 0.5, 1.2])
        if index < numeric_count:
            columns[f"x{index}"] = (10 * score).round(index % 3)
            log_odds += strength * (np.abs(score) - 0.8 if index % 2 else score)
        else:
            levels = 2 + index % 4
            codes = np.searchsorted(np.linspace(-1.2, 1.2, levels + 1)[1:-1], score)
            columns[f"f{index}"] = codes.astype(float)
            log_odds += strength * rng.normal(size=levels)[codes]
    table = pd.DataFrame(columns)
    table = table.mask(rng.random(table.shape) < 2 * missing_proportion * rng.random(table.shape[1]))
    return table.assign(y=(rng.random(rows) < expit(log_odds)).astype(int))


def make_independent_causes_table():
    """Two causes in a perfectly balanced design, so that they share no information."""
    rows = [(a, b, int(index < 10 + 45 * a + 35 * b)) for a in (0, 1) for b in (0, 1) for index in range(100)]
    return pd.DataFrame(rows, columns=["f0", "f1", "y"])


def get_nominal_indices(table):
    return [index for index, name in enumerate(table.columns) if name.startswith("f")]


def write_arff(table, path, like=None):
    """`like` is the table whose levels are declared, if not this one."""
    lines = ["@relation table"]
    for name, column in (table if like is None else like).items():
        levels = ",".join(f"{level:g}" for level in sorted(column.dropna().unique()))
        lines.append(f"@attribute {name} {'numeric' if name.startswith('x') else '{' + levels + '}'}")
    body = table.to_csv(header=False, index=False, na_rep="?", float_format="%.10g")
    path.write_text("\n".join([*lines, "@data", body]))
    return path


def run_weka(*arguments):
    command = ["java", "-Xmx6g", "-cp", JAR, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def run_weka_cfs(path):
    """Return the selected column indices, and the merit of the subset that the search found."""
    search = "weka.attributeSelection.BestFirst -D 1 -N 5"
    output = run_weka("weka.attributeSelection.CfsSubsetEval", "-s", search, "-i", path)
    subset = re.search(r"Selected attributes: ([\d,]+)", output)[1]
    merit = re.search(r"Merit of best subset found: +([\d.]+)", output)[1]
    return {"subset": [int(number) - 1 for number in subset.split(",")], "merit": float(merit)}


def run_weka_j48(train, test):
    """The tree's size, and each test row's risk to three decimals."""
    size = re.search(r"Size of the tree :\s+(\d+)", run_weka("weka.classifiers.trees.J48", "-t", train, "-no-cv"))[1]
    output = run_weka("weka.classifiers.trees.J48", "-t", train, "-T", test, "-p", 0, "-distribution")
    return {"size": int(size), "risks": [float(risk) for risk in re.findall(r",\*?([\d.]+) *$", output, re.MULTILINE)]}
