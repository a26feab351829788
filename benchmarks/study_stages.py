"""Time `Study.run` by stage, for `interfaces.py`. Arguments: STUDY DATA SCHEMA JOBS TIMINGS_FILE.

A stage is a call that the study's `analyse` function makes directly, and is named after the called function.
"""

import json
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from sys import monitoring

from clinsift.studies.catalogue import find_study


def main(study_name, data, schema, jobs, timings_file):
    study = find_study(study_name)
    parameters = study.Parameters.parse({"data": data, "schema": schema, "jobs": jobs})
    stage_starts = [("loading", time.perf_counter())]

    def record_call(code, offset, function, first_argument):
        stage_starts.append((function.__name__.replace("_", " "), time.perf_counter()))

    monitoring.use_tool_id(monitoring.PROFILER_ID, "study_stages")
    monitoring.register_callback(monitoring.PROFILER_ID, monitoring.events.CALL, record_call)
    monitoring.set_local_events(monitoring.PROFILER_ID, study.analyse.__code__, monitoring.events.CALL)
    study.run(study.load_cohort(parameters), parameters)

    seconds = Counter()
    for (stage, start), (_, end) in pairwise([*stage_starts, ("", time.perf_counter())]):
        seconds[stage] += end - start
    Path(timings_file).write_text(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
