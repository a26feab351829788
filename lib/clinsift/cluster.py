"""Running tasks on a Dask cluster through joblib's backend, with each array transferred to each worker once.

The backend dispatches the tasks, but its own data transfer (`scatter`) is not used. It covers only top-level
arguments, is repeated on every call, and loses the data when the worker that holds them dies.
"""

import atexit
import hashlib
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from joblib import Parallel, delayed, parallel_config

from clinsift._typing import NUMERICAL_LIBRARIES
from clinsift.errors import InputError

_MIN_SHARED_BYTES = 1024
_MAX_CACHED_FUTURES = 512
_TIMEOUT_SECONDS = 10


class Cluster:
    """A connection to the Dask scheduler at `address`."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client

            self.client = Client(address, timeout=_TIMEOUT_SECONDS, set_as_default=False)
        except ImportError:
            raise InputError("A cluster needs Dask: install clinsift with its `cluster` extra.") from None
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
        atexit.register(self.client.close)
        self._futures: dict[str, Any] = {}  # least recently used first
        self._address = address
        self._checked_workers: set[str] = set()
        self._check_workers()

    def map_tasks(self, function: Callable[[Any], Any], tasks: Sequence[Any]) -> Iterator[Any]:
        """Yield `function(task)` for each task, in order. A lost worker's tasks are rerun on the other workers."""
        import cloudpickle

        def keep_in_band(buffer: pickle.PickleBuffer) -> bool:
            if not (is_small := buffer.raw().nbytes < _MIN_SHARED_BYTES):
                buffers.append(buffer.raw())
            return is_small

        self._check_workers()
        buffers: list[memoryview] = []
        pickled_function = memoryview(cloudpickle.dumps(function, protocol=5, buffer_callback=keep_in_band))
        futures = [self._upload_bytes(content) for content in (pickled_function, *buffers)]
        with parallel_config(backend="dask", client=self.client):
            pool = Parallel(return_as="generator", batch_size=1, pre_dispatch="all")
        # joblib never scatters `bytes`, so pickling a task keeps it recoverable.
        results: Iterator[Any] = pool(delayed(_run_pickled_task)(pickle.dumps(task), *futures) for task in tasks)
        return results

    def _upload_bytes(self, content: memoryview) -> Any:
        """Return a future for `content`. The scheduler stores the bytes, so it can resend them to any worker."""
        key = f"clinsift-data-{hashlib.sha256(content).hexdigest()}"
        if (future := self._futures.pop(key, None)) is None:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                future = self.client.submit(bytearray, content.tobytes(), key=key)
        self._futures[key] = future
        if len(self._futures) > _MAX_CACHED_FUTURES:
            del self._futures[next(iter(self._futures))]
        return future

    def _check_workers(self) -> None:
        """Reject a worker whose package versions could change a result. Runs before each stage, as workers can join."""
        try:
            self.client.wait_for_workers(1, timeout=_TIMEOUT_SECONDS)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at {self._address} has no workers.") from None
        if not (new_workers := list(self.client.nthreads().keys() - self._checked_workers)):
            return
        for package in "clinsift", *NUMERICAL_LIBRARIES:
            for worker, actual in self.client.run(version, package, workers=new_workers, on_error="return").items():
                if actual != (expected := version(package)) and not isinstance(actual, OSError):  # OSError: worker lost
                    installed = f"{package} {actual}" if isinstance(actual, str) else f"no {package}"
                    raise InputError(f"The Dask worker at {worker} has {installed}. Install {expected}, as here.")
        self._checked_workers.update(new_workers)


@cache
def connect_cluster(address: str) -> Cluster:
    return Cluster(address)


def _run_pickled_task(pickled_task: bytes, pickled_function: bytearray, *buffers: bytearray) -> Any:
    return pickle.loads(pickled_function, buffers=buffers)(pickle.loads(pickled_task))
