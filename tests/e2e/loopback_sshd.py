"""A real sshd on 127.0.0.1, for the tests and the benchmark of `--hosts`. Its keys, its settings and the home folder of
its logins are all in one folder, and the user's own SSH files are neither read nor written."""
import contextlib
import os
import shlex
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path
from typing import Optional

STARTUP_SECONDS = 60
# As root, sshd needs a user and a folder of its own, which only the system's package makes.
SSHD = shutil.which("sshd", path="/usr/sbin" if os.geteuid() == 0 else f"/usr/sbin:{os.environ['PATH']}") or ""


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def family_of(process: int) -> list[int]:
    """The process and its descendants, parents first."""
    family = [process]
    for member in family:
        for children in Path(f"/proc/{member}/task").glob("*/children"):
            with contextlib.suppress(OSError):
                family.extend(map(int, children.read_text().split()))
    return family


class LoopbackSshd:
    def __init__(self, folder: Path, path: Optional[Path] = None) -> None:
        """`path` replaces the PATH of its logins."""
        self.folder = folder
        self.home = folder / "a home"
        self.home.mkdir(parents=True)
        self.port = free_port()
        self.log = folder / "log"
        self.log.touch()
        for key in ("host_key", "user_key"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
        self.write_settings(path)
        if os.geteuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)  # as root it will not start without this empty folder
        self.process = subprocess.Popen([SSHD, "-D", "-f", folder / "sshd_config", "-E", self.log])
        deadline = time.monotonic() + STARTUP_SECONDS
        while "Server listening" not in self.log.read_text():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"sshd did not start: {self.log.read_text()}")
            time.sleep(0.02)

    def write_settings(self, path: Optional[Path]) -> None:
        folder = self.folder
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {(folder / 'host_key.pub').read_text()}")
        (folder / "sshd_config").write_text(f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey "{folder}/host_key"
            AuthorizedKeysFile "{folder}/user_key.pub"
            AuthenticationMethods publickey
            PidFile none
            StrictModes no
            PermitUserRC no
            SetEnv "HOME={self.home}" "PATH={path or os.environ['PATH']}"
        """)
        (folder / "ssh_config").write_text(f"""
            IdentityFile "{folder}/user_key"
            IdentityAgent none
            UserKnownHostsFile "{folder}/known_hosts"
            GlobalKnownHostsFile /dev/null
            StrictHostKeyChecking yes
        """)

    @property
    def login(self) -> str:
        return f"ssh -F {shlex.quote(str(self.folder / 'ssh_config'))} 127.0.0.1:{self.port}"

    def logins_so_far(self) -> int:
        return self.log.read_text().count("Accepted publickey")

    def kill(self) -> None:
        """With all that it has started, as a power cut would."""
        if self.process.poll() is None:
            for member in family_of(self.process.pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(member, signal.SIGKILL)
        self.process.wait()
