"""Time reading and decoding a SAS XPORT file, against pandas.read_sas, which only reads.

Usage: python benchmarks/read_xpt.py FILE, where FILE holds raw BRFSS rows as XPT or Parquet.
"""

import subprocess
import sys
from pathlib import Path

from brfss_files import convert_to_xport

RUN_COUNT = 3
SCRIPT_TEMPLATE = """
import sys, time
from pathlib import Path
{imports}
wall, cpu = time.perf_counter(), time.process_time()
{work}
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(time.perf_counter() - wall, time.process_time() - cpu, int(peak) / 1e6)
"""
READERS = {
    "pandas.read_sas": ("import pandas", "pandas.read_sas(sys.argv[1], format='xport')"),
    "clinsift, decoded": (
        "from clinsift.data.cohort import read_cohort\nfrom clinsift.data.schema import load_schema\n"
        "schema = load_schema('brfss')",
        "read_cohort(Path(sys.argv[1]), schema)",
    ),
}


def measure_reader(imports, work, path):
    """Measure wall seconds, CPU seconds and peak GB in a new process, excluding imports and the schema."""
    command = [sys.executable, "-c", SCRIPT_TEMPLATE.format(imports=imports, work=work), path]
    return tuple(map(float, subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()))


def main(source):
    path = convert_to_xport(Path(source))
    print(f"{path.name}: {path.stat().st_size / 1e6:,.0f} MB. The best of {RUN_COUNT} runs.")
    timings = {name: min(measure_reader(*code, path) for _ in range(RUN_COUNT)) for name, code in READERS.items()}
    for name, (wall, cpu, peak) in timings.items():
        print(f"{name}: {wall:.2f} s, {cpu:.2f} s of CPU, {peak:.2f} GB")
    pandas_timing, clinsift_timing = timings.values()
    wall_ratio, cpu_ratio = (pandas_timing[index] / clinsift_timing[index] for index in (0, 1))
    print(f"{wall_ratio:.1f} times as fast, and {cpu_ratio:.1f} times in CPU time")


if __name__ == "__main__":
    main(*sys.argv[1:2]) if sys.argv[1:] else sys.exit(__doc__)
