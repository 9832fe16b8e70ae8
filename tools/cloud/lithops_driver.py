"""Runs chunks with Lithops for `ahc --cloud`. Each line of input stops the last request, and may be a new one.

It prints what the chunks print, and objects with news; the one with "end" is a request's last. When its input ends,
also because ahc was killed, it removes all that it has uploaded.
"""
# mypy: disable-error-code="import"
import json
import logging
import math
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, Iterator

# Lithops keeps credentials and uploads in the temporary folder, where other users could read them.
PRIVATE = tempfile.TemporaryDirectory(prefix="ahc-", ignore_cleanup_errors=True)
os.environ["TMPDIR"] = tempfile.tempdir = PRIVATE.name
try:
    import lithops
    from lithops.config import get_default_config_filename, load_config
    from lithops.wait import ALWAYS
    from yaml import YAMLError
    if tuple(map(int, lithops.__version__.split(".")[:2])) < (3, 9):
        raise ImportError(f"it has Lithops {lithops.__version__}")
except Exception as refusal:  # ahc tries another Python, or shows this
    print(*str(refusal).split())
    sys.exit(1)

Message = dict[str, Any]
SOLVERS_VARIABLES = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "AHC_SHARING_DIR")  # others may hold credentials


def run_chunk(chunk: bytes, key: str, jobs: int, storage: Any) -> bytes:
    """What a worker runs. Lambda can write only to the temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "payload.tgz").write_bytes(storage.get_object(storage.bucket, key))
        shutil.unpack_archive(Path(folder, "payload.tgz"), folder)
        done = subprocess.run([f"{folder}/ahc-chunk", "1", str(jobs)], input=zlib.decompress(chunk),
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env={name: os.environ[name] for name in SOLVERS_VARIABLES if name in os.environ})
    if done.returncode < 0:
        done.check_returncode()
    return zlib.compress(done.stdout, 1)


def configuration(request: Message) -> Message:
    """The user's, with a whole core and enough memory for each case. Lambda gives a core for each 1,769 MB."""
    backend = request["backend"]
    config: Message = load_config()
    own = config[backend] = config.get(backend) or {}
    config["lithops"] = {"monitoring_interval": 1, **(config.get("lithops") or {}), "backend": backend,
                         "data_cleaner": False, "data_limit": False}
    if backend == "localhost":
        own.setdefault("runtime", sys.executable)
        own["worker_processes"] = request["workers"] or request["local_jobs"]
        return config
    cores = own.setdefault("worker_processes", 1)
    own["runtime_cpu"] = max(own.get("runtime_cpu", 0), cores)
    memory = 2048 * math.ceil((request["memory_mib"] + 512) / 2048)
    own["runtime_memory"] = max(own.get("runtime_memory", 0), cores * memory)
    if request["workers"]:
        own["max_workers"] = math.ceil(request["workers"] / cores)
    return config


def secrets_in(config: Any, name: str = "") -> Iterator[str]:
    if isinstance(config, dict):
        for key, value in config.items():
            yield from secrets_in(value, str(key))
    elif len(str(config)) > 3 and re.search("key|secret|token|password|url", name, re.IGNORECASE):
        yield str(config)


def tell(line: str = "", **news: Any) -> None:
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "w", closefd=False) as output:
        print(line or json.dumps(news), file=output)


class Driver:
    def __init__(self) -> None:
        self.requests: queue.Queue[str] = queue.Queue()
        self.uploads: dict[str, tuple[Any, str]] = {}  # by hash: the storage, and the key
        self.secrets = set(secrets_in(dict(os.environ)))

    def complain(self, problem: str) -> None:
        for secret in sorted(self.secrets, key=len, reverse=True):
            problem = problem.replace(secret, "***")
        tell(problem=problem)

    def listen(self) -> None:
        for line in chain(sys.stdin, [""]):
            self.requests.put(line)
        self.remove_payloads()  # at once, so that a call that was already sent runs no case

    def remove_payloads(self) -> None:
        for storage, key in list(self.uploads.values()):
            storage.delete_object(storage.bucket, key)

    def serve(self) -> None:
        threading.Thread(target=self.listen, daemon=True).start()
        tell("ready")
        for line in filter(str.strip, iter(self.requests.get, "")):
            try:
                self.run(json.loads(line))
            except YAMLError as error:  # its own message may quote a password
                self.complain(f"its configuration is not valid YAML{getattr(error, 'problem_mark', '')}")
            except Exception as error:
                self.complain(f"{type(error).__name__}: {error}")
            tell(end=True)
        self.remove_payloads()  # one may have been on its way

    def run(self, request: Message) -> None:
        config = configuration(request)
        self.secrets.update(secrets_in(config))
        executor = lithops.FunctionExecutor(config=config, log_level=None)
        own, storage = executor.config[executor.backend], executor.storage
        if request["case_seconds"] > own.get("runtime_timeout", math.inf):
            raise ValueError("the solvers of one case may need more than runtime_timeout. Raise it, or give fewer")
        tell(workers=own["max_workers"] * own["worker_processes"])
        fresh_key = f"lithops.jobs/ahc-{executor.executor_id}"  # `lithops clean` looks in this folder
        _, key = self.uploads.setdefault(request["hash"], (storage, fresh_key))
        if key == fresh_key:
            archive = shutil.make_archive(f"{PRIVATE.name}/payload", "gztar", request["payload"])
            storage.put_object(storage.bucket, key, Path(archive).read_bytes())
        timeout = math.ceil(4 * request["seconds"] + 15)  # only this shows that a worker has died
        try:
            with lithops.RetryingFunctionExecutor(executor) as retrying:
                chunks = [zlib.compress(Path(path).read_bytes(), 1) for path in request["chunks"]]
                calls = retrying.map(run_chunk, chunks, timeout=timeout, retries=2, include_modules=None,
                                     extra_args=(key, own["worker_processes"]))
                self.collect(retrying, calls, timeout)
        finally:
            if executor.config["lithops"]["backend_type"] == "faas":
                wait_for_running_calls(executor, timeout)
            if keys := storage.list_keys(storage.bucket, f"lithops.jobs/{executor.executor_id}"):
                storage.delete_objects(storage.bucket, keys)

    def collect(self, retrying: Any, pending: list[Any], timeout: float) -> None:
        """Lithops would wait for ever for a worker that dies before it reports its start."""
        deadline, used = time.monotonic() + (timeout if retrying.executor.backend == "localhost" else 600), 0.0
        while pending and self.requests.empty():
            time.sleep(0.05)
            done, pending = retrying.wait(pending, throw_except=False, return_when=ALWAYS, download_results=True,
                                          show_progressbar=False)
            for call in done:
                try:
                    tell(zlib.decompress(call.result()).decode(errors="replace").strip())
                except Exception as error:
                    self.complain(f"{type(error).__name__}: {error}")
            if done or any(call.response_future.running for call in pending):
                before, used = used, sum(call.stats.get("worker_exec_time", 0) for call in retrying.executor.futures)
                tell(used=used - before)
                deadline = time.monotonic() + timeout
            elif time.monotonic() > deadline:
                raise TimeoutError("no worker has started")


def wait_for_running_calls(executor: Any, seconds: float) -> None:
    """They cannot be stopped, and will still upload their results."""
    deadline = time.monotonic() + seconds
    while not all(call.done for call in executor.futures) and time.monotonic() < deadline:
        time.sleep(3)
        started, ended = executor.internal_storage.get_job_status(executor.executor_id)
        if {call for call, _ in started} <= ended:
            return


if __name__ == "__main__":
    logging.disable()
    os.environ["LITHOPS_CONFIG_FILE"] = os.path.abspath(get_default_config_filename() or os.devnull)
    os.chdir(PRIVATE.name)  # deploying writes into the current folder
    Driver().serve()
