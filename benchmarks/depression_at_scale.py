"""Wall time and the process tree's peak memory for the whole depression study, report included.

Usage: python benchmarks/depression_at_scale.py [CASE]... [--jobs N]. A case is a file of raw BRFSS rows, `simulated`
for a zipped transport file of the 2011 survey's size, or `default`. With no case, it runs the last two.
"""

from argparse import ArgumentParser
from pathlib import Path

import psutil

from brfss_files import CACHE_DIRECTORY, make_simulated_zip
from interfaces import measure_command


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=["default", "simulated"])
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    CACHE_DIRECTORY.mkdir(exist_ok=True)
    for case in options.cases:
        arguments = ["-m", "clinsift", "run", "depression", "--jobs", options.jobs, "--out", f"run-{Path(case).stem}"]
        if case != "default":
            data_path = make_simulated_zip() if case == "simulated" else Path(case).resolve()
            arguments += ["--data", data_path, "--schema", "brfss"]
        measurement = measure_command(arguments, CACHE_DIRECTORY)
        print(f"{Path(case).name}: {measurement} (load {psutil.getloadavg()[0]:.1f})", flush=True)
    print(f"The reports are in {CACHE_DIRECTORY}")


if __name__ == "__main__":
    main()
