"""The README's commands. The real install is run by .ci/run; here it is only recorded."""

import os
import subprocess

import pytest

import run


@pytest.fixture
def calls(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("one")
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.chdir(tmp_path)
    made = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: made.append(command[1:]) or 0)
    monkeypatch.setattr(run, "become", lambda command: made.append(command[1:]))
    return made


def installed(calls):
    return [call[-1] for call in calls if "pip" in call]


def test_only_the_first_run_needs_the_network(calls):
    run.main(["lab", "--port", "9000"])
    run.main(["lab", "--port", "9000"])
    assert installed(calls) == ["."]
    assert calls[-1] == ["-m", "hcteach", "lab", "--port", "9000"]


def test_the_tests_bring_their_tools_and_new_requirements_are_installed(calls, tmp_path):
    run.main(["test", "-x"])
    assert calls[-1] == ["-m", "pytest", "-n", "2", "--dist", "loadfile", "-x"]
    run.main(["lab"])
    assert installed(calls) == [".[dev]"]
    (tmp_path / "pyproject.toml").write_text("two")
    run.main(["lab"])
    assert installed(calls) == [".[dev]", "."]


def test_a_failed_install_is_tried_again(calls, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(subprocess, "call", lambda command, **_: int("pip" in command))
        with pytest.raises(SystemExit, match="network"):
            run.main(["lab"])
    run.main(["lab"])
    assert installed(calls) == ["."]
