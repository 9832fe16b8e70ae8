"""MinIO, a store like S3, on 127.0.0.1, for the tests and the benchmark of `--cloud`. `.ci/run` installs it."""
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path
from typing import Any

from loopback_sshd import STARTUP_SECONDS, free_port

ROOT = Path(__file__).resolve().parents[2]
MINIO = shutil.which("minio", path=f"{ROOT}/build/minio/bin:{os.environ['PATH']}") or ""
PASSWORD = "the-stores-secret"


class LoopbackStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        variables = {"MINIO_ROOT_USER": "the-user", "MINIO_ROOT_PASSWORD": PASSWORD, "MINIO_BROWSER": "off",
                     "MINIO_UPDATE": "off", "HOME": str(folder)}
        (folder / "data").mkdir(parents=True)
        self.process = subprocess.Popen([MINIO, "server", "--quiet", "--address", f"127.0.0.1:{port}", folder / "data"],
                                        env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + STARTUP_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return
            time.sleep(0.05)
        self.kill()
        raise RuntimeError("MinIO did not start")

    def configuration(self) -> dict[str, Any]:
        """For Lithops."""
        return {"lithops": {"storage": "minio"}, "aws_lambda": {"execution_role": "none", "region": "none"},
                "minio": {"endpoint": self.url, "access_key_id": "the-user", "secret_access_key": PASSWORD,
                          "storage_bucket": "cases"}}

    def uploads(self) -> list[str]:
        """Lithops' note of what it has deployed is not among them."""
        bucket = self.folder / "data/cases"
        return [os.path.relpath(folder, bucket) for folder, _, files in os.walk(bucket / "lithops.jobs") if files]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
