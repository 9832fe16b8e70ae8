"""`ahc init`, its starters, and `ahc doctor`."""
import os
import shutil
import zipfile

import pytest

from conftest import BIN
from contests import FIXTURES, TOOLS, init, says, scores, write_tools, zip_folder
from manual import run_page

needs_cargo = pytest.mark.skipif(not shutil.which("cargo"), reason="Cargo is not installed")

OWN_MAIN = r"""
#include <cstdio>
#include <vector>
int main() {
#ifdef LOCAL
  std::vector<int> empty(1);
  std::fprintf(stderr, "local %d\n", *(empty.data() + 1));
#endif
  for (int turn = 0; turn < 10; ++turn) std::puts("7");
}
"""


def init_from(ws, tools, name="demo", status=0):
    return ws.ahc("init", name, "--tools", tools, "--objective", "max", "--bare", status=status)


@pytest.mark.parametrize("interactive", [False, True])
def test_the_strategies_starter_builds_runs_and_bundles_as_it_stands(ws, interactive):
    init(ws, interactive=interactive, options=("--starter", "strategies"))
    assert "kTimeLimit = 20;" in (ws.path / "main.cpp").read_text()
    ws.ahc("batch", "--seeds", "0-1", "--work", 1000)
    assert scores(ws) == [90, 180]
    ws.ahc("bundle", "--out", "submit/a.cpp")
    ws.run("g++", "-std=c++20", "a.cpp", cwd=ws.path / "submit")
    assert ws.run("submit/a.out", stdin="1 1\n" * 11, env={"AHC_WORK": "1000"}).stdout == "9\n" * 10


def test_a_main_that_is_there_is_adopted_and_can_be_debugged(ws):
    ws.write("main.cpp", OWN_MAIN)
    init(ws, options=())
    assert (ws.path / "main.cpp").read_text() == OWN_MAIN
    assert "Score = 70" in ws.ahc("run", 0).stderr
    assert "heap-buffer-overflow" in ws.ahc("run", 0, "--debug", status=1).stderr
    ws.write("main.cpp", OWN_MAIN.replace('"7"', '"8"'))
    assert "Score = 80" in ws.ahc("run", 0).stderr


def test_debug_lifts_the_limits(ws):
    init(ws)
    slow = ("run", 0, "--time-limit", 0.05, "--cmd", f"sleep 0.3; {says(1)}")
    assert "TLE" in ws.ahc(*slow, status=1).stderr
    ws.ahc(*slow, "--debug")


def test_bare_writes_no_starter_and_the_assumed_limit_is_shown(ws):
    write_tools(ws)
    assert "assumed" in init_from(ws, TOOLS).stderr
    assert "time_limit = 2  # seconds; ASSUMED" in (ws.path / "ahc.toml").read_text()
    assert not list(ws.path.glob("*.cpp"))


def test_a_second_contest_adds_a_table_and_becomes_the_default(ws):
    ws.write("main.cpp", OWN_MAIN)
    init(ws)
    before = (ws.path / "ahc.toml").read_text()
    write_tools(ws, "double", folder="next")
    ws.ahc("init", "次", "--tools", "next", "--objective", "min")
    assert (ws.path / "ahc.toml").read_text().startswith(before)
    assert (ws.path / "次.cpp").exists()
    ws.write("in.txt", "1 1\n" + "1 " * 10)
    assert ws.ahc("score", "in.txt", "-", stdin="1 " * 10).stdout == "Score = 20\n"
    assert ws.ahc("score", "demo", "in.txt", "-", stdin="1 " * 10).stdout == "Score = 10\n"
    for taken in ("demo", "tiles"):
        assert "already" in init_from(ws, "next", taken, status=2).stderr


@pytest.mark.sanitized
def test_a_zip_is_never_unpacked_over_a_folder(ws, tmp_path):
    write_tools(ws, folder="../download")
    ws.write("../download/説明.txt", "")
    zip_folder(tmp_path / "download", tmp_path / "公式 tools.zip")
    ws.write("tools/mine.cpp", "")
    init_from(ws, tmp_path / "公式 tools.zip")
    assert os.listdir(ws.path / "tools") == ["mine.cpp"]
    assert (ws.path / "demo-tools/説明.txt").exists()
    assert "Score = 10" in ws.ahc("run", 0, "--cmd", says(1)).stderr


@pytest.mark.parametrize("entry, cause", [("tools_x86_64-pc-windows-gnu/gen.exe", "Windows"),
                                          ("../escaped", "outside"), ("README.md", "not a contest's tools")])
def test_a_wrong_zip_is_refused_and_leaves_nothing(ws, tmp_path, entry, cause):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped:
        zipped.writestr(entry, "")
    assert cause in init_from(ws, tmp_path / "a.zip", status=2).stderr
    assert not os.listdir(ws.path)


def test_a_cut_zip_is_refused(ws, tmp_path):
    zip_folder(FIXTURES / "cargo", tmp_path / "a.zip")
    ws.write("cut.zip", (tmp_path / "a.zip").read_bytes()[:300])
    assert "not a complete zip" in init_from(ws, "cut.zip", status=2).stderr


def test_a_failed_cargo_build_says_how_to_get_a_recent_one(ws, tmp_path):
    zip_folder(FIXTURES / "cargo", tmp_path / "a.zip")
    ws.write("../bin/cargo", "#!/bin/sh\necho 'lock file version 4 requires a newer Cargo'; exit 101", executable=True)
    ws.env["PATH"] = f"{tmp_path}/bin:{ws.env['PATH']}"
    refusal = init_from(ws, tmp_path / "a.zip", status=2).stderr
    assert "lock file version 4" in refusal and "rustup" in refusal
    assert not os.listdir(ws.path)


@needs_cargo
def test_a_cargo_project_is_built_and_built_again_only_when_its_sources_change(ws):
    shutil.copytree(FIXTURES / "cargo", ws.path / TOOLS)
    init_from(ws, TOOLS)
    first = ws.ahc("run", 4, "--cmd", says(1)).stderr
    assert "Score = 50" in first and "building" not in first
    source = ws.path / TOOLS / "src/bin/vis.rs"
    source.write_text(source.read_text().replace("FACTOR: u64 = 1", "FACTOR: u64 = 3"))
    os.utime(source, (0, 0))  # as old as a file from a zip can be
    assert "Score = 150" in ws.ahc("run", 4, "--cmd", says(1)).stderr


@needs_cargo
def test_tools_inside_a_cargo_workspace_and_a_file_named_out(ws):
    ws.write("Cargo.toml", "[workspace]\n")
    ws.write("out", "a solver's answer")
    shutil.copytree(FIXTURES / "cargo", ws.path / TOOLS)
    init_from(ws, TOOLS)
    assert "Score = 50" in ws.ahc("run", 4, "--cmd", says(1)).stderr


def test_doctor_tries_the_compiler_and_the_contests_tools(ws):
    init(ws)
    ws.write("ahc.toml", 'library_url = "https://example.com/library"\n' + (ws.path / "ahc.toml").read_text())
    report = ws.ahc("doctor").stdout
    assert "g++" in report and "https://example.com/library" in report
    (ws.path / TOOLS / "target/release/gen").unlink()
    ws.env["PATH"] = str(BIN)
    failures = [line for line in ws.ahc("doctor", status=1).stdout.splitlines() if line.startswith("FAIL")]
    assert len(failures) == 2 and "g++" in failures[0] and "release/gen" in failures[1]


@pytest.mark.parametrize("page", ["docs/first-ten-minutes.md", "docs/first-ten-minutes.ja.md"])
def test_the_guide_to_the_first_ten_minutes(ws, tmp_path, page):
    write_tools(ws, folder="../download")
    zip_folder(tmp_path / "download", ws.path / "tools.zip")
    assert run_page(ws, page) == 8
