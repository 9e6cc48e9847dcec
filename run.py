"""Run hcteach from a fresh clone, with nothing installed but Python.

    python3 run.py lab       open the lessons in JupyterLab
    python3 run.py test      run all the tests
    python3 run.py --help    list the other commands

On Windows, write `py` for `python3`. The first run installs what it needs into `.venv`, beside
this file. Later runs need no network.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON = (3, 11)


def receipt(wanted: str) -> Path:
    """The file that says `wanted` is installed. New requirements or a moved folder need another."""
    state = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + wanted.encode()
    return VENV / f"installed-{hashlib.sha256(state).hexdigest()[:16]}"


def install(wanted: str) -> None:
    """Install `wanted` into the virtual environment, unless an earlier run has."""
    if receipt(wanted).exists():
        return
    print(f"Installing into {VENV}. This happens once, and takes a few minutes.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python could not make a virtual environment. The lines above say why.")
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "install", "--editable", wanted]
    if subprocess.call(pip, cwd=ROOT):
        sys.exit("The install failed. Check the network, then run the same command again.")
    receipt(".").touch()
    receipt(wanted).touch()


def become(command: "list[str]") -> None:
    """Hand over to the command, with its exit code and its answer to Ctrl+C."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process, so this one waits and lets Ctrl+C pass.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"hcteach needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not arguments:
        sys.exit(__doc__)
    if arguments[0] == "test":
        install(".[dev]")
        os.chdir(ROOT)
        # Two workers. A notebook's cells share a kernel, so each file stays with one worker.
        command = [PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadfile", *arguments[1:]]
    else:
        install(".")
        command = [PYTHON, "-m", "hcteach", *arguments]
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), *os.get_exec_path()])
    become(command)


if __name__ == "__main__":
    main(sys.argv[1:])
