"""Stand-in contests, in the shape of the official tools. tests/fixtures/contest/tool.py tells their rules."""
import sys
import zipfile

from conftest import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "contest"
TOOLS = "公式 tools"


def write_tools(ws, *habits, interactive=False, folder=TOOLS):
    source = (FIXTURES / "tool.py").read_text().replace("list[str] = []", f"list[str] = {list(habits)}")
    for name in ["gen", "vis"] + ["tester"] * interactive:
        ws.write(f"{folder}/target/release/{name}", f"#!{sys.executable} -S\n{source}", executable=True)


def init(ws, *habits, interactive=False, objective="max", options=("--bare",)):
    write_tools(ws, *habits, interactive=interactive)
    return ws.ahc("init", "demo", "--tools", TOOLS, "--objective", objective, "--time-limit", 20, *options)


def zip_folder(folder, archive):
    with zipfile.ZipFile(archive, "w") as zipped:
        for path in folder.rglob("*"):
            zipped.write(path, "tools" / path.relative_to(folder))


def set_keys(ws, *lines):
    """Adds lines to the last table of ahc.toml."""
    with open(ws.path / "ahc.toml", "a") as config:
        config.write("\n".join(lines) + "\n")


def edit_config(ws, old, new):
    ws.write("ahc.toml", (ws.path / "ahc.toml").read_text().replace(old, new, 1))


def says(digit):
    """A solver's command. Its score on seed S is 10 * digit * (S + 1)."""
    return f"yes {digit} | head -n 10"


def scores(ws, run="last"):
    return [case["score"] for case in ws.cases(run)]


def toy(ws, *lines):
    """A contest whose answer is its own score."""
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\ntime_limit = 30\nseeds = "0-1"\n'
                         'generator = "echo {seed}"\nscorer = "cat {answer}"\n')
    set_keys(ws, *lines)
