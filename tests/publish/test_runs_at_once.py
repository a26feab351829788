"""Two concurrent commands in one working directory."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

from small_runs import make_small_flags, run_python_module

pytestmark = pytest.mark.slow


def test_two_concurrent_runs_each_get_their_own_report(tmp_path):
    def run_with_seed(seed):
        flags = make_small_flags(seed=seed, fresh_patients=300, jobs=1)
        return run_python_module("clinsift", "run", "bacteraemia", *flags, "--out", f"runs/{seed}", cwd=tmp_path)

    with ThreadPoolExecutor() as pool:
        assert [(process.returncode, process.stderr) for process in pool.map(run_with_seed, (1, 2))] == [(0, "")] * 2
    assert sorted(path.name for path in (tmp_path / "runs").iterdir()) == ["1", "2"]
    hashes = set()
    for seed in 1, 2:
        results = json.loads((tmp_path / f"runs/{seed}/results.json").read_text())
        page = BeautifulSoup((tmp_path / f"runs/{seed}/index.html").read_bytes(), "html.parser").get_text()
        assert results["parameters"]["seed"] == seed
        assert f"-p seed {seed}" in page
        assert results["data"]["sha256"] in page
        hashes.add(results["data"]["sha256"])
    assert len(hashes) == 2
