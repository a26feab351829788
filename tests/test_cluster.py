"""A local Dask cluster of two worker processes gives the same results as local execution."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from functools import partial

import numpy as np
import psutil
import pytest

from clinsift import cluster
from clinsift.errors import InputError
from clinsift.parallel import SCHEDULER_ENV_VAR, run_tasks
from small_runs import make_small_flags, run_python_module

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50, "memory_limit": 0}
    local_directory = str(tmp_path_factory.mktemp("dask"))
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, local_directory=local_directory, **settings
        ) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def connected(client, monkeypatch):
    monkeypatch.setenv(SCHEDULER_ENV_VAR, client.scheduler.address)
    yield cluster.connect_cluster(client.scheduler.address)
    cluster.connect_cluster(client.scheduler.address).client.close()
    cluster.connect_cluster.cache_clear()


def test_an_array_reaches_each_worker_once_however_many_stages_use_it(client, connected):
    data = np.random.default_rng(0).normal(size=(40, 5000))

    def summarise_row(summary, data, row):
        time.sleep(0.01)
        return summary(data[row]), os.getpid()

    def list_received_sizes(dask_worker):
        """Return the size of each value that this worker has received, from the scheduler or from a peer."""
        task_states = dask_worker.state.tasks
        return [
            task_states[key].nbytes
            for key, event, *_ in dask_worker.state.log
            if event == "put-in-memory" and key in task_states
        ]

    for summary in np.mean, np.max:
        values, processes = zip(
            *run_tasks(partial(summarise_row, summary, data.copy()), range(40), jobs=0), strict=True
        )
        assert list(values) == [summary(row) for row in data]
        assert os.getpid() not in processes
    transfer_counts = [sum(size >= data.nbytes for size in sizes) for sizes in client.run(list_received_sizes).values()]
    assert transfer_counts == [1, 1]


def test_an_exception_in_a_task_propagates_with_its_type(connected):
    def raise_input_error(task):
        raise InputError(f"no {task}")

    with pytest.raises(InputError, match="no "):
        run_tasks(raise_input_error, range(3), jobs=0)


def test_a_worker_that_joins_later_with_other_packages_is_refused(connected, monkeypatch):
    monkeypatch.setattr(connected.client, "nthreads", lambda: {"tcp://worker": 1})
    monkeypatch.setattr(connected.client, "run", lambda *_, **__: {"tcp://worker": "0.0.1"})
    with pytest.raises(InputError, match=r"has clinsift 0\.0\.1"):
        run_tasks(abs, range(3), jobs=0)


def test_results_are_identical_on_a_cluster_that_loses_a_worker(client, tmp_path):
    run = ["clinsift", "run", "bacteraemia", *make_small_flags(fresh_patients=300, repeats=2)]
    assert run_python_module(*run, "--jobs", "1", "--out", "local", cwd=tmp_path).returncode == 0

    def count_finished_tasks():
        return Counter(client.run(lambda dask_worker: dask_worker.state.executed_count, on_error="ignore"))

    def list_busy_workers():
        return [worker for worker, keys in client.processing().items() if any("batch" in str(key) for key in keys)]

    before, processes = count_finished_tasks(), client.run(os.getpid)
    command = [sys.executable, "-m", *run, "--scheduler", client.scheduler.address, "--out", "remote"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as remote:
        while (count_finished_tasks() - before).total() < 20 or not (busy_workers := list_busy_workers()):
            assert remote.poll() is None, remote.stderr.read()
            time.sleep(0.05)
        psutil.Process(processes[busy_workers[0]]).kill()
        assert (remote.communicate()[1], remote.returncode) == ("", 0)

    results = [(tmp_path / name / "results.json").read_text() for name in ("local", "remote")]
    assert json.loads(results[0])["validated"]["auc"]["estimate"] > 0.7
    assert results[0] == results[1]
    files = [path for path in (tmp_path / "remote").rglob("*") if path.is_file()]
    assert not [path for path in files if client.scheduler.address.encode() in path.read_bytes()]
