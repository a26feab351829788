"""Inside a task every BLAS and OpenMP pool has one thread, whatever the environment asks for."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

# A new process, because a library reads its thread count once, when it is loaded.
PROGRAM = """
import json
from threadpoolctl import threadpool_info, threadpool_limits
from clinsift.parallel import run_tasks, run_threaded_tasks

def list_thread_counts(task):
    import sklearn.cluster  # brings OpenMP and scipy's own BLAS
    return [(pool["user_api"], pool["num_threads"]) for pool in threadpool_info()]

run_tasks(abs, [1], jobs=1)  # before those libraries are loaded
list_thread_counts(0)
threadpool_limits(3)
pools = {
    "before": [list_thread_counts(0)],
    "in_process": run_tasks(list_thread_counts, range(2), jobs=1),
    "workers": run_tasks(list_thread_counts, range(4), jobs=2),
    "threads": run_threaded_tasks(list_thread_counts, range(4), 2, "Threads"),
    "after": [list_thread_counts(0)],
}
print(json.dumps(pools))
"""


@pytest.fixture(scope="module")
def pools():
    environment = os.environ | {"OMP_NUM_THREADS": "3", "OPENBLAS_NUM_THREADS": "3"}
    process = subprocess.run(
        [sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True, check=True
    )
    return {
        context: {tuple(pool) for task in tasks for pool in task}
        for context, tasks in json.loads(process.stdout).items()
    }


@pytest.mark.parametrize("context", ["in_process", "workers"])
def test_a_task_has_one_thread_in_every_pool(pools, context):
    assert ("openmp", 1) in pools[context]
    assert {thread_count for _, thread_count in pools[context]} == {1}


def test_threads_share_no_threaded_blas(pools):
    assert all(thread_count == 1 for user_api, thread_count in pools["threads"] if user_api == "blas")


def test_the_callers_limits_are_restored(pools):
    assert pools["after"] == pools["before"]
    assert {thread_count for _, thread_count in pools["after"]} == {3}
