"""The cache of compiled kernels."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from clinsift import _jit

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


def write_kernel(path, imports, expression):
    header = f"from clinsift._jit import compiled\n{imports}\n"
    path.write_text(f"{header}@compiled\ndef compute_{path.stem}():\n    return {expression}\n")


def call_outer_kernel(directory):
    """Return the kernel's value and its number of cache hits, in a new process."""
    code = "from outer import compute_outer as f; print(f(), sum(f.stats.cache_hits.values()))"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(directory / "cache")}
    output = subprocess.check_output([sys.executable, "-B", "-c", code], cwd=directory, env=environment)
    return tuple(map(int, output.split()))


@pytest.mark.slow
def test_a_kernel_is_recompiled_when_a_kernel_or_constant_from_another_file_changes(tmp_path):
    (tmp_path / "constants.py").write_text("OFFSET = 10")
    write_kernel(tmp_path / "inner.py", "", 1)
    write_kernel(tmp_path / "middle.py", "from inner import compute_inner", "compute_inner()")
    imports = "from middle import compute_middle\nfrom constants import OFFSET"
    write_kernel(tmp_path / "outer.py", imports, "compute_middle() + OFFSET")
    assert [call_outer_kernel(tmp_path) for _ in range(2)] == [(11, 0), (11, 1)]
    write_kernel(tmp_path / "inner.py", "", 2)
    assert call_outer_kernel(tmp_path) == (12, 0)
    (tmp_path / "constants.py").write_text("OFFSET = 20")
    assert call_outer_kernel(tmp_path) == (22, 0)


@pytest.fixture
def private_directory(tmp_path, monkeypatch):
    """Make the package and the home directory unwritable, even for root, and return the remaining cache location."""
    monkeypatch.setattr(_jit, "__file__", f"{os.devnull}/clinsift/_jit.py")
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    for name in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, f"{os.devnull}/home")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    _jit.find_cache_directory.cache_clear()
    yield Path(tmp_path, f"clinsift-kernels-{os.getuid()}")
    _jit.find_cache_directory.cache_clear()


def increment_number(number):
    return number + 1


def test_a_read_only_install_with_no_home_caches_in_a_private_temporary_directory(private_directory):
    assert _jit.compiled(increment_number)(1) == 2
    assert list(private_directory.rglob("*.nbi"))
    assert private_directory.stat().st_mode & 0o777 == 0o700


def test_a_temporary_directory_that_others_can_write_is_never_used(private_directory):
    private_directory.mkdir()
    private_directory.chmod(0o777)
    kernel = _jit.compiled(increment_number)
    assert (kernel(1), kernel.stats.cache_path) == (2, None)
    assert not list(private_directory.iterdir())
