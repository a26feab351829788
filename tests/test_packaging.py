"""The set-up script, and the declared Python version and dependencies."""

import ast
import importlib.util
import re
import sys
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def normalize_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_every_imported_library_is_declared():
    declared = {*map(normalize_name, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"])}
    modules = set()
    for path in (ROOT / "lib").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module.partition(".")[0])
    providers = packages_distributions()
    third_party = modules - sys.stdlib_module_names - {"clinsift"}
    assert [module for module in third_party if declared.isdisjoint(map(normalize_name, providers[module]))] == []


@pytest.fixture
def script(tmp_path, monkeypatch):
    """The set-up script, with its environment in `tmp_path`. `installs` counts calls to the installer."""
    spec = importlib.util.spec_from_file_location("create_environment", ROOT / "scripts" / "create_environment.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.ENVIRONMENT, module.STAMP, module.installs = tmp_path / ".venv", tmp_path / ".venv" / "stamp", []
    monkeypatch.setattr(module, "install_requirements", lambda: module.installs.append(1))
    return module


def test_the_required_python_is_the_one_in_python_version(script):
    major, minor = map(int, script.VERSION.split("."))
    assert PROJECT["requires-python"] == f">={major}.{minor},<{major}.{minor + 1}"
    assert f"python={script.VERSION} " in (ROOT / "environment.yml").read_text()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script as the interpreter")
def test_an_environment_is_kept_until_its_python_is_another_version(script):
    venv.create(script.ENVIRONMENT)
    script.main()
    script.main()
    assert len(script.installs) == 1
    (python := script.ENVIRONMENT / script.INTERPRETER).unlink()
    python.write_text("#!/bin/sh\necho 3.15\n")
    python.chmod(0o755)
    script.main()
    assert len(script.installs) == 2
    assert script.has_required_version(python)


def test_a_machine_without_the_required_python_is_given_one_command(script, monkeypatch):
    monkeypatch.setattr(script, "read_output", lambda *command: None)
    with pytest.raises(SystemExit, match=rf"\n    uv python install {script.VERSION}$"):
        script.main()
    assert not script.ENVIRONMENT.exists()
