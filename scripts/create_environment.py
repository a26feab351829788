"""Create .venv with the Python that .python-version names, and install requirements.lock into it.

Runs on any Python 3.8 or later, with the standard library alone. Does nothing if .venv is up to date.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION = (ROOT / ".python-version").read_text().strip()
ENVIRONMENT = ROOT / ".venv"
STAMP = ENVIRONMENT / "requirements.sha256"
INTERPRETER = "Scripts/python.exe" if os.name == "nt" else "bin/python"
# A free-threaded build reports 3.14t, and TensorFlow has no wheel for it.
VERSION_PROBE = "import sys; print('%d.%d' % sys.version_info[:2] + getattr(sys, 'abiflags', ''))"


def read_output(*command):
    """Return the command's standard output, or None if it is missing or fails."""
    try:
        return subprocess.run([*map(str, command)], capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def has_required_version(*command):
    return read_output(*command, "-c", VERSION_PROBE) == VERSION


def find_python():
    """Return the command that starts the required Python. uv downloads one if none is installed."""
    for command in [sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"]:
        if has_required_version(*command):
            return command
    with tempfile.TemporaryDirectory() as directory:
        uv = shutil.which("uv") or install_uv(directory)
        python = read_output(uv, "python", "find", "--system", VERSION)
        if not python:
            print(f"Downloading Python {VERSION} with uv.", flush=True)
            read_output(uv, "python", "install", VERSION)
            python = read_output(uv, "python", "find", "--system", VERSION)
    if python and has_required_version(python):
        return [python]
    sys.exit(
        f"clinsift needs Python {VERSION}, the latest that TensorFlow supports. None was found, and uv could not "
        f"download one. With uv installed and a network connection, run this and then make:\n"
        f"    uv python install {VERSION}"
    )


def install_uv(directory):
    read_output(sys.executable, "-m", "pip", "install", "--target", directory, "uv")
    return shutil.which("uv", path=str(Path(directory, "bin"))) or "uv"


def install_requirements():
    """Install with uv if the user has it. Otherwise use pip, which follows the user's pip.conf."""
    python = str(ENVIRONMENT / INTERPRETER)
    installer = [python, "-m", "pip", "install"]
    if shutil.which("uv"):
        installer = ["uv", "pip", "install", "--python", python, "--compile-bytecode"]
    arguments = ["--quiet", "--no-deps", "--requirement", "requirements.lock", "--editable", "."]
    subprocess.run([*installer, *arguments], cwd=ROOT, check=True)


def main():
    # The path is hashed too: an environment's scripts and its editable install break when the checkout moves.
    inputs = [bytes(ROOT), *((ROOT / name).read_bytes() for name in ("requirements.lock", "pyproject.toml"))]
    digest = hashlib.sha256(b"\0".join(inputs)).hexdigest()
    if STAMP.is_file() and STAMP.read_text() == digest and has_required_version(ENVIRONMENT / INTERPRETER):
        return
    python = find_python()
    print(f"Creating .venv with Python {VERSION}.", flush=True)
    try:
        subprocess.run([*python, "-m", "venv", "--clear", str(ENVIRONMENT)], check=True)
        install_requirements()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Could not create .venv: `{' '.join(error.cmd)}` exited with status {error.returncode}.")
    STAMP.write_text(digest)


if __name__ == "__main__":
    main()
