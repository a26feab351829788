"""The notebook kernel: this interpreter, on private sockets. Few imports, so that a kernel can start early."""

import asyncio
import os
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

from clinsift.imports import freeze_gc_after_imports
from clinsift.progress import TERMINAL_ONLY_ENV_VAR

_MAX_SOCKET_PATH_BYTES = 103  # sun_path on macOS; Linux allows 107
_running_kernels: WeakSet[AsyncKernelManager] = WeakSet()


class Kernel(AsyncKernelManager):
    """Starts on construction, in a temporary directory, and imports `modules` in the background. `close` kills it.

    If `jobs` is a positive integer or its string form, it limits the kernel's thread pools.
    """

    def __init__(self, jobs: object, modules: Sequence[str] = ()) -> None:
        with ExitStack() as stack:
            scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="clinsift-", ignore_cleanup_errors=True))
            stderr = stack.enter_context(_capture_stderr())
            # Results never cross plain TCP: use Unix sockets in a private directory, or else encrypt.
            transport = {"transport": "ipc", "ip": f"{scratch}/k"}
            if os.name == "nt" or len(os.fsencode(f"{scratch}/k-1")) > _MAX_SOCKET_PATH_BYTES:
                transport = {"transport_encryption": "required"}
            super().__init__(**transport, connection_file=str(Path(scratch, "kernel.json")))
            self._spec = _make_kernel_spec(scratch, str(jobs), modules)
            _running_kernels.add(self)
            stack.callback(run_sync(self._kill_process), run_sync(_get_other_tasks)())
            run_sync(self.start_kernel)(cwd=scratch, stderr=stderr)
            self._exit_stack = stack.pop_all()

    @property
    def kernel_spec(self) -> KernelSpec:
        return self._spec

    def client(self, **settings: Any) -> AsyncKernelClient:  # type: ignore[override]
        client = super().client(**settings)
        self._exit_stack.callback(client.stop_channels)  # papermill leaves it open on a kernel that it did not start
        return client

    def close(self) -> None:
        self._exit_stack.close()

    async def _kill_process(self, unrelated_tasks: set[asyncio.Task[Any]]) -> None:
        """`shutdown_kernel` would interrupt it first, and a kernel that is still starting prints a traceback."""
        # After an interrupt nbclient's polling tasks are still pending, and each would log a DeadKernelError.
        pending = await _get_other_tasks() - unrelated_tasks
        for task in pending:
            task.cancel()
        await asyncio.gather(*pending, return_exceptions=True)
        if self.provisioner and await self.is_alive():
            await self.provisioner.kill()
            await self.provisioner.wait()
        await self.cleanup_resources()


async def _get_other_tasks() -> set[asyncio.Task[Any]]:
    return {task for task in asyncio.all_tasks() if task is not asyncio.current_task()}


def kill_kernels() -> None:
    """Kill the kernels that this process started. Their workers exit with them."""
    for manager in list(_running_kernels):
        if process := getattr(manager.provisioner, "process", None):
            process.kill()


def preload_modules(parent_id: int, modules: Sequence[str]) -> None:
    """Runs in the kernel, which does not watch for its parent's death until this returns."""
    with freeze_gc_after_imports():
        from clinsift.parallel import exit_on_parent_exit

        exit_on_parent_exit(parent_id)
        for module in modules:
            import_module(module)


def _make_kernel_spec(scratch: str, jobs: str, modules: Sequence[str]) -> KernelSpec:
    # Workers, not BLAS, use the cores. One thread also fixes the summation order on every machine.
    threads = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
    if jobs.isdecimal() and 0 < int(jobs) <= (os.cpu_count() or 1):
        threads |= dict.fromkeys(("OMP_NUM_THREADS", "POLARS_MAX_THREADS", "TF_NUM_INTEROP_THREADS"), jobs)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--HistoryManager.enabled=False"]
    # Progress bars go to the kernel's own stderr, so it must not be captured, and nothing else should be logged there.
    argv += ["--IPKernelApp.capture_fd_output=False", "--IPKernelApp.log_level=CRITICAL"]
    if modules:
        startup_code = f"from {__name__} import preload_modules; preload_modules({os.getpid()}, {modules!r})"
        argv += [f"--IPKernelApp.exec_lines={startup_code}"]
    environment = {TERMINAL_ONLY_ENV_VAR: "1", "IPYTHONDIR": scratch, "JOBLIB_TEMP_FOLDER": scratch, **threads}
    return KernelSpec(argv=argv, language="python", env=environment, metadata={"supported_encryption": "curve"})


@contextmanager
def _capture_stderr() -> Iterator[IO[str] | None]:
    """Buffer stderr off the main thread: concurrent kernels would overwrite each other's progress bars."""
    if threading.current_thread() is threading.main_thread():
        yield None
        return
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            yield log
        finally:
            log.seek(0)
            sys.stderr.write(log.read())
