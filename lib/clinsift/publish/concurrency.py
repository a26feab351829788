"""Running notebooks concurrently. Much of a run is serial, so two runs with one worker each beat one with two."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import psutil
from joblib import cpu_count
from jupyter_core.utils import ensure_event_loop

from clinsift.errors import InputError, RunError
from clinsift.publish.kernel import kill_kernels

_BYTES_PER_RUN = 1.5e9


def run_concurrently(tasks: Mapping[str, Callable[[int], object]], jobs: int) -> dict[str, InputError | RunError]:
    """Start `tasks` in order, each with its worker count as argument, within `jobs` cores (0 is all).

    Returns the errors by task name: a failure does not stop other tasks. An interrupt kills the kernels and propagates.
    """
    core_count = jobs or cpu_count()
    thread_count = max(1, min(core_count, len(tasks), int(psutil.virtual_memory().available / _BYTES_PER_RUN)))
    with ThreadPoolExecutor(thread_count) as pool:
        futures = {name: pool.submit(_run_task, task, core_count // thread_count) for name, task in tasks.items()}
        try:
            while wait(futures.values(), timeout=0.5).not_done:  # on Windows, a wait with no timeout ignores Ctrl+C
                pass
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            while running := [future for future in futures.values() if not future.done()]:
                kill_kernels()
                wait(running, timeout=0.2)
            raise
    return {name: error for name, future in futures.items() if (error := future.result())}


def combine_errors(errors: Iterable[Exception], message: str) -> InputError | RunError:
    """Return an `InputError` if every error is one, otherwise a `RunError`."""
    return (InputError if all(isinstance(error, InputError) for error in errors) else RunError)(message)


def _run_task(task: Callable[[int], object], worker_count: int) -> InputError | RunError | None:
    try:
        with closing(ensure_event_loop()):  # the kernel client would open a loop for this thread, and never close it
            task(worker_count)
    except (InputError, RunError) as error:
        return error
    return None
