"""Working JupyterLab and a player as a user would. The benchmarks use this too."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat


class Lab:
    """`lab.run(source, ...)` makes a notebook of these cells, runs it, and returns its players."""

    def __init__(self, page, address, token, folder):
        self.page, self.address, self.token, self.folder = page, address, token, folder

    @staticmethod
    @contextmanager
    def serving(home):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        token, folder = secrets.token_hex(12), home / "lessons"
        folder.mkdir()
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(home / name) for name in places}
        environment.pop("MPLBACKEND", None)
        settings = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/notebook-extension"
        settings.mkdir(parents=True)
        # Cells that are out of sight stay in the page, where a test can find them.
        (settings / "tracker.jupyterlab-settings").write_text(json.dumps({"windowingMode": "none"}))
        command = [sys.executable, "-m", "hcteach", "lab", "--dir", str(folder), "--no-browser"]
        command += [f"--port={port}", f"--IdentityProvider.token={token}"]
        command += ["--LabApp.expose_app_in_browser=True"]
        log = home / "server.log"
        with log.open("w") as out:
            server = subprocess.Popen(command, env=environment, stdout=out, stderr=out)
        try:
            for _ in range(600):
                assert server.poll() is None, log.read_text()
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}", token, folder
        finally:
            server.terminate()
            server.wait(60)

    def open(self, name):
        workspace = secrets.token_hex(4)
        self.page.goto(f"{self.address}/lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"() => {kernel}?.status === 'idle'")

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = self.page.locator('[data-mime-type="application/vnd.jupyter.error"]')
        tracebacks = self.page.locator(".jp-OutputArea-output", has_text="Traceback")
        assert errors.all_inner_texts() + tracebacks.all_inner_texts() == []

    def run(self, *sources):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        self.run_all()
        return self.page.locator(".hcteach-player[data-step]")

    def python(self, code):
        """Runs code in the notebook's kernel, and returns what it prints. An exception fails."""
        printed, reply = self.page.evaluate(
            """async code => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const request = {code, store_history: false, stop_on_error: false};
                const future = kernel.requestExecute(request);
                let printed = "";
                future.onIOPub = ({content}) => (printed += content.text ?? "");
                const reply = await future.done;
                return [printed.trim(), reply.content];
            }""",
            code,
        )
        assert reply["status"] == "ok", f"{code}\n{reply.get('ename')}: {reply.get('evalue')}"
        return printed

    def python_prints(self, code, wanted):
        """Waits for the kernel to hear from the browser."""
        for _ in range(100):
            if (printed := self.python(code)) == wanted:
                return
            time.sleep(0.1)
        assert printed == wanted

    def stop_kernels(self):
        """Ends the test's kernels. The page closes first, or it would log the lost connection."""
        problems = list(getattr(self.page, "problems", ()))
        self.page.goto("about:blank")
        headers = {"Authorization": f"token {self.token}"}
        sessions = f"{self.address}/api/sessions"
        for session in self.page.request.get(sessions, headers=headers).json():
            self.page.request.delete(f"{sessions}/{session['id']}", headers=headers)
        self.page.problems = problems


def shown(player, panel, selector):
    """The marks that a panel shows now."""
    return player.locator(f'[data-panel="{panel}"] :is({selector}):not(.is-gone *)')


def matrix_of(player):
    """The names and the rows of the matrix that is on screen."""
    names = shown(player, "matrix", ".s-header").all_text_contents()[::2]
    cells = shown(player, "matrix", ".s-cell, .s-mirror").all_text_contents()
    return names, [cells[i : i + len(names)] for i in range(0, len(cells), len(names) or 1)]


def colours_of(player, panel="points"):
    """The colour that the browser paints each point in, in the order of the rows."""
    return shown(player, panel, ".s-point, .s-speck").evaluate_all(
        "dots => dots.map(dot => getComputedStyle(dot).fill)"
    )


def press(player, name):
    player.get_by_role("button", name=name, exact=True).click()
