"""End-to-end tests drive the built programs as a user does. AHC_TEST_BIN names their folder."""
import contextlib
import fcntl
import json
import os
import pty
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("AHC_TEST_BIN", ROOT / "build" / "bin")).resolve()


class Workspace:
    """An empty folder in which the built programs are on PATH."""

    def __init__(self, path):
        self.path = path
        self.env = {key: value for key, value in os.environ.items() if not key.startswith("AHC_")}
        self.env.pop("COLUMNS", None)  # Python's readline sets it in some builds
        self.env["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
        self.env["AHC_SHARING_DIR"] = os.environ["AHC_SHARING_DIR"]

    def run(self, *words, status=0, stdin="", **options):
        """Runs a program to its end, and checks its exit status unless `status` is None."""
        options = {"cwd": self.path, "env": self.env, "timeout": 300, **options}
        done = subprocess.run([str(word) for word in words], input=stdin, capture_output=True, text=True,
                              errors="surrogateescape", **options)
        assert status is None or done.returncode == status, f"{words}: {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    def ahc(self, *words, **options):
        return self.run("ahc", *words, **options)

    def start(self, *words, **options):
        """Starts `ahc` in a process group of its own, as a shell would."""
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "start_new_session": True,
                   # Tests that run in the background would hand down a Ctrl-C that is ignored.
                   "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options}
        return subprocess.Popen(["ahc", *map(str, words)], cwd=self.path, env=self.env, **options)

    def on_terminal(self, *words, columns=120):
        """What a terminal shows of `ahc`, without colours."""
        screen, terminal = pty.openpty()
        process = subprocess.Popen(["ahc", *map(str, words)], cwd=self.path, stdout=terminal, stderr=terminal,
                                   env={**self.env, "NO_COLOR": "1", "COLUMNS": str(columns)})
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as reader:  # Linux ends it with an error
            while block := reader.read(4096):
                shown += block
        process.wait()
        return shown.decode().replace("\r\n", "\n")

    def write(self, name, content, executable=False):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if executable:
            path.chmod(0o755)
        return path

    def put_on_path(self, name, script):
        """Makes a shell script the first program of that name."""
        folder = Path(tempfile.mkdtemp(dir=self.path.parent))
        self.env["PATH"] = f"{folder}{os.pathsep}{self.env['PATH']}"
        return self.write(folder / name, f"#!/bin/sh\n{script}\n", executable=True)

    def json(self, *words, **options):
        return json.loads(self.ahc(*words, "--json", **options).stdout)

    def cases(self, run="last"):
        return [json.loads(line) for line in self.ahc("export", run, "--format", "jsonl").stdout.splitlines()]

    def compare(self, *words):
        return json.loads(self.ahc("compare", *words, "--format", "json").stdout)


@pytest.fixture(autouse=True, scope="session")
def own_cores(tmp_path_factory):
    """Tests that run side by side must not wait for each other's solvers, nor run at their user's calibrated speed."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))
    os.environ["AHC_SHARING_DIR"] = str(tmp_path_factory.mktemp("cores"))


@pytest.fixture
def alone():
    """For a test whose verdict depends on time: no other test runs beside it."""


@pytest.fixture(autouse=True)
def share_of_machine(request, tmp_path_factory):
    """The turnstile holds back new tests while one waits to be alone."""
    common = tmp_path_factory.getbasetemp().parent
    with open(common / "machine.lock", "w") as in_use:
        with open(common / "turnstile.lock", "w") as turnstile:
            fcntl.flock(turnstile, fcntl.LOCK_EX)
            fcntl.flock(in_use, fcntl.LOCK_EX if "alone" in request.fixturenames else fcntl.LOCK_SH)
        yield
        fcntl.flock(in_use, fcntl.LOCK_UN)


@pytest.fixture
def ws(tmp_path):
    path = tmp_path / "work space 作業"
    path.mkdir()
    return Workspace(path)
