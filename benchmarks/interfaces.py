"""Time and peak memory of each study's default run, by stage, on simulated tables that no chapter uses.

Every figure is from a new process. Memory is the resident memory of the whole process tree, added up, and
"Cores" is its CPU time over its wall time.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import yaml

STUDIES = "bacteraemia", "groc", "depression", "alzheimer"
VARIABLES_PER_GROUP = 5


@dataclass(frozen=True)
class Shape:
    """A fifth of the columns are nominal. The missing proportion rises evenly across the columns, within `missing`."""

    label: str
    row_count: int = 300
    column_count: int = 50
    level_count: int = 4
    missing: tuple[float, float] = (0.1, 0.1)


SHAPES = {
    "base": Shape("300 × 50"),
    "rows": Shape("3,000 × 50", row_count=3000),
    "columns": Shape("300 × 500", column_count=500),
    "levels": Shape("300 × 50, 40 levels", level_count=40),
    "missing": Shape("300 × 50, 65% missing", missing=(0.35, 0.95)),
    "large": Shape("15,000 × 50", row_count=15_000),
}
SHAPES_FOR_ALL_INTERFACES = "base", "large"


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float
    gigabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.gigabytes:.1f} GB"

    def format_cells(self):
        return {
            "Wall s": f"{self.seconds:.{2 if self.seconds < 1 else 1}f}",
            "Cores": f"{self.cpu_seconds / self.seconds:.1f}" if self.seconds >= 1 else "",
            "GB": f"{self.gigabytes:.1f}",
        }


def write_table(directory, shape):
    """Correlated numbers in priced groups, of which the first six predict the outcome."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(shape.row_count, shape.column_count)) + 0.5 * rng.normal(size=(shape.row_count, 1))
    table = pd.DataFrame(numbers.round(3)).add_prefix("v")
    nominal = table.columns[::5]
    table[nominal] = table[nominal].rank(pct=True).mul(shape.level_count - 0.001).astype(int)
    table = table.mask(rng.random(table.shape) < np.linspace(*shape.missing, shape.column_count)).copy()
    variables = {
        name: {"type": "nominal" if name in nominal else "continuous", "group": f"g{index // VARIABLES_PER_GROUP}"}
        for index, name in enumerate(table.columns)
    }
    table["y"] = (0.4 * numbers[:, :6].sum(axis=1) + rng.logistic(size=shape.row_count) > 1.2).astype(int)
    schema = {
        "format": 1,
        "outcome": {"column": "y", "classes": {"well": [0], "ill": [1]}},
        "groups": {spec["group"]: {"costs": {"price": int(rng.integers(5, 200))}} for spec in variables.values()},
        "variables": variables,
    }
    table.to_csv(directory / "table.csv", index=False)
    (directory / "table.yml").write_text(yaml.safe_dump(schema, sort_keys=False))
    return str(directory / "table.csv"), str(directory / "table.yml")


def measure_command(arguments, directory):
    """Measure a Python process that runs with `arguments` in `directory`."""
    started, peak, cpu = time.perf_counter(), 0, {}
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = psutil.Popen([sys.executable, *arguments], cwd=directory, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                tree = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in tree))
                cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in tree}
            time.sleep(0.01 if time.perf_counter() - started < 1 else 0.1)
        seconds = time.perf_counter() - started
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"Failed: {arguments}\n{log.read()[-2000:]}")
    return Measurement(seconds, sum(cpu.values()), peak / 1e9)


def measure_library(study, data, schema, jobs, directory):
    program = str(Path(__file__).resolve().with_name("study_stages.py"))
    measurement = measure_command([program, study, data, schema, str(jobs), "timings.json"], directory)
    return measurement, json.loads((directory / "timings.json").read_text()), "imports and exit"


def measure_run(study, data, schema, jobs, directory):
    options = "--data", data, "--schema", schema, "--jobs", str(jobs), "--out", study
    measurement = measure_command(["-m", "clinsift", "run", study, *options], directory)
    return measurement, json.loads((directory / study / "timings.json").read_text()), "imports, loading and rendering"


def measure_build(study, data, schema, jobs, directory):
    """In a copy of the project, with this table in place of the study's first chapter's data."""
    chapter, copy = f"{study}-simulated", Path(tempfile.mkdtemp(dir=directory)) / "project"
    shutil.copytree(Path(__file__).parents[1], copy, ignore=shutil.ignore_patterns(".*", "_build", "runs"))
    chapters = yaml.safe_load((chapters_file := copy / "book" / "chapters.yml").read_text())
    chapters[chapter] |= {"data": data, "parameters": {"schema": schema}}
    chapters_file.write_text(yaml.safe_dump(chapters, sort_keys=False))
    measurement = measure_command(
        ["-m", "clinsift", "build", "--only", chapter, "--jobs", str(jobs), "--out", "book"], copy / "lib"
    )
    stages = json.loads((copy / "lib" / "book" / "runs" / chapter / "timings.json").read_text())
    return measurement, stages, "imports, loading and rendering"


INTERFACES = {
    "library": ("the library", measure_library),
    "run": ("`clinsift run`", measure_run),
    "book": ("`clinsift build`", measure_build),
}


def time_study(study, options, directory):
    """A row for each table and interface, with a column for each stage."""
    rows = []
    for name in options.shape or SHAPES:
        data, schema = write_table(directory, SHAPES[name])
        for interface in options.interface or (INTERFACES if name in SHAPES_FOR_ALL_INTERFACES else ["library"]):
            print(f"{study}, {name}, {interface}", file=sys.stderr)
            measurement, stages, overhead_label = INTERFACES[interface][1](study, data, schema, options.jobs, directory)
            stages[overhead_label] = measurement.seconds - sum(stages.values())
            stage_cells = {stage.capitalize(): f"{seconds:.1f}" for stage, seconds in stages.items()}
            rows.append((interface, {"Table": SHAPES[name].label, **measurement.format_cells(), **stage_cells}))
    return rows


def print_table(title, rows, label_count=1):
    """Markdown, with all but the first `label_count` columns aligned as numbers."""
    if rows:
        columns = list(dict.fromkeys(column for row in rows for column in row))
        rule = ["---" if index < label_count else "--:" for index in range(len(columns))]
        lines = [columns, rule, *([row.get(column, "") for column in columns] for row in rows)]
        print(f"{title}\n", *(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True)


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", nargs="*", choices=STUDIES, default=STUDIES, help="give none to time no study")
    parser.add_argument("--shape", nargs="+", choices=SHAPES)
    parser.add_argument(
        "--interface", nargs="+", choices=INTERFACES, help="by default, only base and large go through all"
    )
    parser.add_argument("--jobs", type=int, default=0, help="worker processes; 0 uses every core")
    parser.add_argument("--book", nargs="?", const="quick", choices=("quick", "paper"), help="also build the book")
    return parser.parse_args()


def main():
    options = read_options()
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        for study in options.study:
            rows = time_study(study, options, directory)
            for interface, (label, _) in INTERFACES.items():
                print_table(
                    f"`{study}` through {label}, in seconds:",
                    [row for row_interface, row in rows if row_interface == interface],
                )
        commands = {"`clinsift --help`": ["--help"]}
        commands |= {f"`clinsift run {study}`": ["run", study, "--jobs", str(options.jobs)] for study in options.study}
        if options.book:
            build = ["build", "--profile", options.book, "--jobs", str(options.jobs), "--out", "book"]
            commands |= {f"`clinsift build --profile {options.book}`": build, "The same again, with no change": build}
        measurements = {
            label: measure_command(["-m", "clinsift", *arguments], directory) for label, arguments in commands.items()
        }
        print_table(
            "Other commands:",
            [{"Command": label, **measurement.format_cells()} for label, measurement in measurements.items()],
        )


if __name__ == "__main__":
    main()
