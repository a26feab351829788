"""Compare each protocol's reported metrics with its final model's holdout performance, over many cohorts.

Every repeat is appended to a log as it ends, so a second call does only what is missing. A summary of the log is
written beside it; `--repeats 0` does only that.
"""

import argparse
import json
import time
from functools import partial
from itertools import product
from pathlib import Path

import pandas as pd

from accuracy_protocols import REDUCTION_NOTES, SMALL_GRIDS, measure_protocols
from accuracy_settings import SETTINGS, load_population, sample_cohort_and_holdout, store_population
from clinsift.errors import InputError
from clinsift.parallel import run_tasks
from clinsift.teaching.synthesis.accuracy import (
    AUC,
    MAX_BIAS,
    MAX_BIAS_QUARTER_SIZE,
    NESTED_FOLLOW_UP,
    PPV,
    PUBLISHED_AUC,
    TEN_FOLD_FOLLOW_UP,
    get_results_path,
    read_accuracy_summary,
    read_reduced_settings,
    summarise_repeats,
)
from clinsift.validation.engine import derive_seed, make_rng

LOG_NAME = "repeats.jsonl"
# The corrections were tuned on other seeds. Use a new seed to test a correction that these results suggest.
SEED = 1000


def run_repeat(output_directory, task):
    (repeat, setting), start_time = task, time.process_time()
    population = load_population(output_directory, setting.data, setting.design)
    cohort, holdout = sample_cohort_and_holdout(population, setting, make_rng(SEED, setting.name, repeat, 1))
    overrides = {"seed": derive_seed(SEED, setting.name, repeat, 2), "target_ppv": setting.target_ppv}
    overrides = {name: value for name, value in overrides.items() if value is not None}
    overrides |= {"folds": 10, "bootstraps": 500} if setting.follow_up == TEN_FOLD_FOLLOW_UP else {}
    nested = setting.follow_up == NESTED_FOLLOW_UP
    try:
        metrics = measure_protocols(setting.study, cohort, holdout, overrides, nested=nested)
    except InputError as error:
        metrics = {"refused": str(error)}
    record = {"setting": setting.name, "repeat": repeat, "cpu_seconds": time.process_time() - start_time} | metrics
    with (output_directory / LOG_NAME).open("a") as log:
        log.write(json.dumps(record, default=float) + "\n")


def read_log(output_directory):
    lines = (output_directory / LOG_NAME).read_text().splitlines() if (output_directory / LOG_NAME).exists() else []
    return [json.loads(line) for line in lines]


def summarise_log(records):
    """Return the summary rows of each setting with at least two repeats, keyed by setting name."""
    summaries = {}
    for setting in SETTINGS:
        repeats = pd.DataFrame([record for record in records if record["setting"] == setting.name])
        if len(repeats) > 1:
            metadata = {
                "study": setting.study,
                "setting": setting.label,
                "follow_up": setting.follow_up,
                "simulated": setting.is_simulated,
                "people": setting.subject_count,
                "bias_limit": MAX_BIAS_QUARTER_SIZE if setting.is_quarter_size else MAX_BIAS,
                "target_ppv": setting.target_ppv,
            }
            summary = summarise_repeats(repeats.drop_duplicates("repeat"))
            summaries[setting.name] = pd.DataFrame(metadata, summary.index).join(summary).round(4)
    return summaries


def print_summary(summaries):
    summary = pd.concat(summaries).droplevel(1).pivot(columns="measure")
    columns = {
        "Repeats": ("repeats", AUC),
        "Published bias": ("bias", PUBLISHED_AUC),
        "Validated bias": ("bias", AUC),
        "from": ("bias_low", AUC),
        "to": ("bias_high", AUC),
        "AUC coverage": ("coverage", AUC),
        "PPV coverage": ("coverage", PPV),
    }
    table = pd.DataFrame({label: summary.get(key) for label, key in columns.items()})
    table = table.astype({"Repeats": "Int64"}).loc[list(summaries)]
    print(table.to_string(na_rep="", float_format="{:.3f}".format))


def store_summary(summaries):
    """Settings and studies that were not measured keep their stored rows."""
    stored, reductions = read_accuracy_summary(), read_reduced_settings().set_index("study")
    keys, stored_rows = stored[["study", "setting", "follow_up"]], {}
    for setting in SETTINGS:
        stored_rows[setting.name] = stored[(keys == [setting.study, setting.label, setting.follow_up]).all(axis=1)]
    pd.concat((stored_rows | summaries).values()).to_csv(get_results_path(), index=False)
    for study in {setting.study for setting in SETTINGS if setting.name in summaries}:
        grid = ", ".join(f"{name} {value}" for name, value in SMALL_GRIDS[study].items() if name != "jobs")
        reductions.loc[study] = REDUCTION_NOTES[study], grid
    reductions.to_csv(get_results_path("accuracy-cuts"))
    print(f"Stored in {get_results_path()}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=200)
    parser.add_argument("--brfss", type=Path, default="LLCP2016XPT.zip", help="a file of raw rows of the 2016 BRFSS")
    parser.add_argument("--only", default="", help="run the settings whose name holds this text")
    parser.add_argument("--folder", type=Path, default="runs/accuracy", help="the directory of the log")
    parser.add_argument("--jobs", type=int, default=0)
    parser.add_argument("--store", action="store_true", help="replace the book's rows for the settings in the log")
    options = parser.parse_args()
    names = [setting.name for setting in SETTINGS]
    if not any(options.only in name for name in names):
        parser.error("\n  ".join([f"no setting has {options.only!r} in its name:", *names]))
    output_directory = options.folder
    output_directory.mkdir(parents=True, exist_ok=True)
    requested = [setting for setting in SETTINGS if options.repeats and options.only in setting.name]
    settings = [setting for setting in requested if store_population(output_directory, setting, options.brfss)]
    completed = {(record["repeat"], record["setting"]) for record in read_log(output_directory)}
    # Settings are interleaved, so that an interrupted run has about as many repeats of each.
    tasks = [
        (repeat, setting)
        for repeat, setting in product(range(options.repeats), settings)
        if (repeat, setting.name) not in completed
        and (setting.follow_up != NESTED_FOLLOW_UP or 2 * repeat < options.repeats)
    ]
    run_tasks(partial(run_repeat, output_directory), tasks, options.jobs, "Repeats")
    records = read_log(output_directory)
    if not (summaries := summarise_log(records)):
        parser.exit(
            2, f"No setting has two repeats in {output_directory / LOG_NAME}, so there is nothing to summarise.\n"
        )
    pd.concat(summaries.values()).to_csv(output_directory / "accuracy.csv", index=False)
    print_summary(summaries)
    minutes = sum(record["cpu_seconds"] for record in records) / 60
    print(f"Wrote {output_directory / 'accuracy.csv'}. The log holds {minutes:.0f} CPU minutes.")
    if options.store:
        store_summary(summaries)


if __name__ == "__main__":
    main()
