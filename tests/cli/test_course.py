import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from hcteach import lab


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = tmp_path / "course"
    for name in ("01.ipynb", "02.ipynb", "solutions/01.ipynb", ".ipynb_checkpoints/01.ipynb"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    monkeypatch.setattr(lab, "course_folder", lambda: folder)


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())


@pytest.mark.usefixtures("course")
def test_solutions_are_copied_only_when_asked_for(hcteach):
    hcteach("lessons my/week")
    assert files_in("my/week") == ["01.ipynb", "02.ipynb"]
    hcteach("lessons my/week --solutions")
    assert files_in("my/week") == ["01.ipynb", "02.ipynb", "solutions/01.ipynb"]


@pytest.mark.usefixtures("course")
def test_a_students_work_is_never_overwritten(hcteach):
    hcteach("lessons mine")
    Path("mine/01.ipynb").write_text("my answers")
    Path("mine/02.ipynb").unlink()
    assert "copied: 1. Already there, and left as they were: 1." in hcteach("lessons mine")
    assert Path("mine/01.ipynb").read_text() == "my answers"
    assert Path("mine/02.ipynb").read_text() == "02.ipynb"


def test_a_folder_that_cannot_be_made_gets_a_message(hcteach):
    Path("file").touch()
    assert "Cannot make the folder" in hcteach("lessons file/mine", fails=True)


def test_worksheets_for_a_count_or_a_class_list(hcteach):
    hcteach("worksheet --count 2")
    assert files_in(".") == ["worksheets-keys.html", "worksheets.html"]
    assert "--overwrite" in hcteach("worksheet --count 3 --seed other", fails=True)
    Path("class.csv").write_text("name\nŁucja\nAli\n", encoding="utf-8")
    hcteach("worksheet class.csv -o week3.html -n 4 --linkage single --tie --title Homework")
    sheets = Path("week3.html").read_text(encoding="utf-8")
    assert "Łucja" in sheets
    assert "Homework" in sheets
    assert "not both" in hcteach("worksheet class.csv --count 2", fails=True)


def test_the_advice_for_an_unclear_class_list_works(hcteach):
    Path("class.csv").write_text("Hallgato,ID\nAnn Lee,4071\nBob Roy,4072\n")
    assert "columns 1 and 2: --columns 1,2" in hcteach("worksheet class.csv", fails=True)
    assert files_in(".") == ["class.csv"]
    for columns in ("1,2", "1-2", "Hallgato,ID"):
        said = hcteach(f"worksheet class.csv --columns {columns} --overwrite")
        assert "Wrote 2 worksheets, from Ann Lee (4071) to Bob Roy (4072)." in said


def wait_until_it_listens(port):
    """Jupyter prints its address a moment before it answers there."""
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def test_lab_serves_lesson_1_on_loopback_with_a_token_whatever_the_settings_file_says(tmp_path):
    settings = {"IdentityProvider": {"token": ""}, "ServerApp": {"ip": "localhost"}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings))
    own = {f"JUPYTER_{name}_DIR": str(tmp_path) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "hcteach", "lab", "--no-browser", "--port", "0"]
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | own, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            addresses = (re.search(r"(http://\S+?)(/\S*)\?token=(\w+)", x) for x in server.stderr)
            host, page, token = next(filter(None, addresses)).groups()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+", host)
            assert page == "/lab/tree/01-merging.ipynb"
            wait_until_it_listens(int(host.rpartition(":")[2]))
            lesson = f"{host}/api/contents/01-merging.ipynb"
            with fetch(f"{lesson}?token={token}") as answer:
                assert json.load(answer)["type"] == "notebook"
            with fetch(f"{host}{page}?token={token}") as answer:
                assert lab.ANNOUNCEMENTS in answer.read().decode()
            with pytest.raises(HTTPError, match="403"):
                fetch(lesson)
        finally:
            server.terminate()
    assert (tmp_path / "hcteach-lessons" / lab.FIRST_LESSON).is_file()
