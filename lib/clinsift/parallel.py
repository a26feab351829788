"""Running independent tasks on worker processes, with results that do not depend on the worker count."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import lru_cache, partial
from importlib import import_module

import psutil
from joblib import Parallel, delayed, parallel_config
from threadpoolctl import ThreadpoolController

from clinsift.cluster import connect_cluster
from clinsift.imports import freeze_gc_after_imports
from clinsift.progress import track_progress

# The address of a Dask scheduler, which replaces the local worker processes.
SCHEDULER_ENV_VAR = "CLINSIFT_SCHEDULER"

_is_inside_task = ContextVar("inside_a_task", default=False)


def run_tasks[Task, Result](
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, description: str | None = None
) -> list[Result]:
    """Return `function(task)` for each task, in order. `jobs` 0 uses every core."""
    return list(iterate_results(function, tasks, jobs, description))


def run_single_threaded[*Args, Result](function: Callable[[*Args], Result], *arguments: *Args) -> Result:
    """Call `function` in this process with one thread per library, as a worker would."""
    # Threaded BLAS would compete with other workers for cores, and change the summation order.
    with _get_thread_pools().limit(limits=1), _is_inside_task.set(True):
        return function(*arguments)


def iterate_results[Task, Result](
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, description: str | None = None
) -> Iterable[Result]:
    """Like `run_tasks`, but lazy, for results that do not fit in memory together."""
    results: Iterable[Result]
    address = os.environ.get(SCHEDULER_ENV_VAR)
    if len(tasks) < 2 or _is_inside_task.get() or (jobs == 1 and not address):
        results = (run_single_threaded(function, task) for task in tasks)
    elif address:
        results = connect_cluster(address).map_tasks(partial(_run_on_cluster_worker, function), tasks)
    else:
        # Workers start with one thread for every library, including libraries that a task imports later.
        with parallel_config("loky", inner_max_num_threads=1):
            pool = Parallel(jobs or -1, return_as="generator", initializer=_initialize_worker, initargs=(os.getpid(),))
        results = pool(delayed(run_single_threaded)(function, task) for task in tasks)
    return track_progress(results, description, len(tasks)) if description else results


def run_threaded_tasks[Task, Result](
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, description: str
) -> list[Result]:
    """Like `run_tasks`, but on threads: for TensorFlow, which is slow to import and releases the GIL."""
    with _get_thread_pools().limit(limits=1):
        results = Parallel(jobs or -1, return_as="generator", backend="threading")(map(delayed(function), tasks))
        return list(track_progress(results, description, len(tasks)))


def exit_on_parent_exit(parent_id: int) -> None:
    """Start a daemon thread that exits this process when the process `parent_id` ends, even by SIGKILL."""

    def watch_parent() -> None:
        try:
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        finally:
            os._exit(1)

    threading.Thread(target=watch_parent, daemon=True).start()


def _initialize_worker(parent_id: int) -> None:
    exit_on_parent_exit(parent_id)
    with freeze_gc_after_imports():
        for library in ("numba", "pandas", "sklearn.base"):
            import_module(library)


def _run_on_cluster_worker[Task, Result](function: Callable[[Task], Result], task: Task) -> Result:
    # The limit is process-wide, so it must not be restored while another worker thread runs a task.
    _get_thread_pools().limit(limits=1)
    return run_single_threaded(function, task)


def _get_thread_pools() -> ThreadpoolController:
    return _find_thread_pools(len(sys.modules))


@lru_cache(maxsize=1)
def _find_thread_pools(module_count: int) -> ThreadpoolController:
    """The search is slow, so it is repeated only when `module_count` changes: an import may load a library."""
    return ThreadpoolController()
