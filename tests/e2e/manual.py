"""Runs a page of the manual, so that its code and commands cannot go stale.

A fenced block whose opening line ends in `file=NAME` is written to that file. In a `console` block each line that
starts with `$ ` is a shell command (a trailing backslash continues it), which must succeed. The lines under a command
must appear in its output, in order; `...` in them stands for any text. A block with `norun` on its opening line is
skipped. One with `varies` is run but its output is not compared, as for times and timed scores.
"""
import re
from dataclasses import dataclass, field

from conftest import ROOT

FENCED_BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Command:
    text: str
    shown: list = field(default_factory=list)


def commands_in(block):
    commands = []
    for line in block.replace("\\\n", "").splitlines():
        if line.startswith("$ "):
            commands.append(Command(line.removeprefix("$ ")))
        elif line.strip():
            commands[-1].shown.append(line)
    return commands


def check_output(command, output):
    lines = (" ".join(line.split()) for line in output.splitlines())
    for shown in command.shown:
        pattern = ".*".join(re.escape(piece) for piece in " ".join(shown.split()).split("..."))
        found = shown.strip() == "..." or any(re.fullmatch(pattern, line) for line in lines)
        assert found, f"`{command.text}` did not print {shown!r}:\n{output}"


def run_page(ws, page):
    """Follows `page`, a path from the project's root, in the workspace. Returns how many commands it ran.

    Commands see $AHC_HOME, the project's root. Each has a shell of its own, so `cd` does not last.
    """
    count = 0
    environment = {**ws.env, "AHC_HOME": str(ROOT)}
    for opening, block in FENCED_BLOCK.findall((ROOT / page).read_text()):
        words = opening.split()
        if words and words[-1].startswith("file="):
            ws.write(words[-1].removeprefix("file="), block)
        elif "console" in words and "norun" not in words:
            for command in commands_in(block):
                done = ws.run("bash", "-e", "-o", "pipefail", "-c", f"exec 2>&1\n{command.text}", env=environment)
                if "varies" not in words:
                    check_output(command, done.stdout)
                count += 1
    return count
