"""`ahc bundle`: its output is compiled with the judge's flags and run."""
import json
import os
import shutil

import pytest
from conftest import BIN, ROOT

COMPILER = os.environ.get("CXX", "g++")
TOOLCHAIN = (COMPILER, *os.environ.get("CXXFLAGS", "").split())
JUDGE_FLAGS = ["-std=gnu++2b", "-O2", "-Wall", "-Wextra", "-march=native", "-DATCODER", "-DONLINE_JUDGE"]

TUNABLE_MAIN = """\
#include <cstdio>
#include "core/param.hpp"
#ifdef LOCAL
#include "debug.hpp"
#else
#define SHOW(value)
#endif
const int kWidth = ahc::param("width", 10, 1, 100, "how wide");
const double kHeat = ahc::param("heat", 0.5, 0.0, 9.0);
int main() {
  ahc::params_declared();
  SHOW(kWidth);
  std::printf("%d %g %g\\n", kWidth, kHeat, ahc::time_limit(2));
}
"""
DEBUG_HEADER = '#pragma once\n#include "core/timer.hpp"\n#define SHOW(value) std::fputs(#value, stderr)\n'


def compile_for_judge(ws, source, *flags, toolchain=TOOLCHAIN):
    """Nothing but the file itself and the system's headers is at hand, and a warning is an error."""
    ws.write("judge/Main.cpp", (ws.path / source).read_text())
    ws.run(*toolchain, *JUDGE_FLAGS, "-Werror", *flags, "Main.cpp", "-o", "a.out", cwd=ws.path / "judge")
    return ws.path / "judge" / "a.out"


def git(ws, folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    return ws.run("git", "-C", folder, *identity, *words).stdout.strip()


@pytest.fixture
def copied(ws):
    """`ahc` and its library in a folder of their own, with no checkout round them."""
    home = ws.path.parent / "copy"
    (home / "bin").mkdir(parents=True)
    shutil.copy(BIN / "ahc", home / "bin")
    shutil.copytree(ROOT / "solver", home / "share" / "ahc" / "solver")
    shutil.copy(ROOT / "LICENSE", home / "share" / "ahc")
    ws.env["PATH"] = f"{home / 'bin'}{os.pathsep}{ws.env['PATH']}"
    ws.write("main.cpp", '#include "core/timer.hpp"\nint main() {}\n')
    return home / "share" / "ahc"


@pytest.mark.parametrize("toolchain", sorted({TOOLCHAIN, ("g++",)}), ids=" ".join)
def test_tiles_bundle_gives_the_built_solvers_answers(ws, toolchain):
    ws.ahc("bundle", "tiles", "--strategy", "beam", "--out", "beam.cpp", "--no-check")
    assert (ws.path / "beam.cpp").stat().st_size < 512 * 1024
    assert "Permission is hereby granted" in (ws.path / "beam.cpp").read_text()
    program = compile_for_judge(ws, "beam.cpp", toolchain=toolchain)
    case = ws.ahc("gen", "tiles", "--seed", 0).stdout

    built = ws.run("tiles_solver", "--strategy", "beam", "--work", 100000, stdin=case).stdout
    assert len(built) > 500
    assert ws.run(program, stdin=case, env={**ws.env, "AHC_WORK": "100000"}).stdout == built

    for strategy in json.loads(ws.run(program, env={**ws.env, "AHC_LIST": "1"}).stdout)["strategies"]:
        work = "30" if strategy["name"] == "strip" else "50000"
        env = {**ws.env, "AHC_STRATEGY": strategy["name"], "AHC_WORK": work}
        assert ws.run(program, stdin=case, env=env).stdout == ws.run("tiles_solver", stdin=case, env=env).stdout


def test_bare_bundle_takes_the_default_problem_and_strategy(ws):
    assert "both give the same answers" in ws.ahc("bundle", "--time-limit", 0.5).stderr
    assert '"AHC_STRATEGY=strip\\n"' in (ws.path / "submission.cpp").read_text()


def test_maze_bundle_keeps_its_format(ws):
    assert "same answers" in ws.ahc("bundle", "maze", "--set", "format=anykey", "--out", "maze.cpp").stderr
    assert ws.run(compile_for_judge(ws, "maze.cpp"), stdin="1 4\nPS.T\n").stdout == "4\n"


def test_a_setting_goes_over_those_of_a_run(ws):
    ws.ahc("batch", "maze", "--seeds", 0, "--set", "size=9")
    assert "AHC_FORMAT=anykey" in ws.ahc("bundle", "--run", "last", "--set", "format=anykey", "--out", "-").stdout


def test_own_main_with_tunable_numbers_and_a_debug_header(ws):
    ws.write("src/main.cpp", TUNABLE_MAIN)
    ws.write("src/debug.hpp", DEBUG_HEADER)
    ws.ahc("bundle", "src/main.cpp", "--param", "width=7", "--time-limit", 3, "--out", "out.cpp")
    done = ws.run(compile_for_judge(ws, "out.cpp"))
    assert (done.stdout, done.stderr) == ("7 0.5 3\n", "")

    program = compile_for_judge(ws, "out.cpp", "-DLOCAL", "-O0")
    assert ws.run(program).stderr == "kWidth"
    listing = json.loads(ws.run(program, env={**ws.env, "AHC_LIST": "1"}).stdout)
    assert [parameter["key"] for parameter in listing["strategies"][0]["parameters"]] == ["width", "heat"]
    assert "from 0 to 9" in ws.run(program, env={**ws.env, "AHC_PARAM_heat": "10"}, status=2).stderr
    assert "(known: width, heat)" in ws.run(program, env={**ws.env, "AHC_PARAM_widht": "1"}, status=2).stderr


def test_a_main_without_the_library_gets_parameters_through_getenv(ws):
    code = '#include <cstdio>\n#include <cstdlib>\nint main() { std::puts(std::getenv("AHC_PARAM_x")); }\n'
    ws.write("main.cpp", code)
    plain = ws.ahc("bundle", "main.cpp", "--out", "-")
    assert (plain.stdout, plain.stderr) == (code, "")
    ws.ahc("bundle", "main.cpp", "--param", 'x=a"b\\')
    assert ws.run(compile_for_judge(ws, "submission.cpp")).stdout == 'a"b\\\n'


@pytest.mark.sanitized
def test_a_run_is_bundled_as_it_was(ws):
    ws.ahc("batch", "tiles", "--seeds", 0, "--strategy", "beam", "--param", "width=3", "--name", "thin", "--work", 100)
    assert '"AHC_PARAM_width=3\\n"' in ws.ahc("bundle", "--run", "thin", "--out", "-", "--no-check").stdout

    ws.write("ahc.toml", '[problems.tiles]\nsolver = "echo"\nmain = "main.cpp"\n')
    ws.write("main.cpp", "int yesterday;\n")
    ws.ahc("batch", "tiles", "--seeds", 0, "--name", "mine")
    ws.write("main.cpp", "int today;\n")
    assert ws.ahc("bundle", "--run", "mine", "--out", "-", "--no-check").stdout == "int yesterday;\n"
    assert ws.ahc("bundle", "--out", "-", "--no-check").stdout == "int today;\n"


def test_a_solver_that_does_not_build_is_not_bundled(ws):
    ws.write("ahc.toml", '[problems.tiles]\nsolver = "./a.out"\nbuild = "false"\nmain = "main.cpp"\n')
    ws.write("main.cpp", "int main() {\n")
    assert "the build failed" in ws.ahc("bundle", status=1).stderr
    assert not (ws.path / "submission.cpp").exists()


def test_copy_hands_the_bundle_to_the_clipboard(ws):
    ws.write("main.cpp", "int main() {}\n")
    ws.write("bin/pbcopy", "#!/bin/sh\ncat > clipboard.txt\n", executable=True)
    ws.env["PATH"] = f"{ws.path / 'bin'}{os.pathsep}{ws.env['PATH']}"
    ws.ahc("bundle", "main.cpp", "--copy")
    assert (ws.path / "clipboard.txt").read_text() == "int main() {}\n"


@pytest.mark.sanitized
@pytest.mark.parametrize("words, message", [
    (["tiles", "--strategy", "baem"], "did you mean 'beam'"),
    (["tiles", "--strategy", "beam", "--param", "width=-1"], "width must be"),
    (["gone.cpp"], "gone.cpp"),
    (["main.cpp", "--out", "./main.cpp"], "one of the solver's source files"),
    (["main.cpp", "--out", "a.hpp"], "one of the solver's source files"),
])
def test_mistakes_are_refused_and_nothing_is_lost(ws, words, message):
    ws.write("main.cpp", '#include "a.hpp"\n')
    ws.write("a.hpp", "int a;\n")
    assert message in ws.ahc("bundle", *words, status=2).stderr
    assert (ws.path / "main.cpp").read_text() == '#include "a.hpp"\n'
    assert (ws.path / "a.hpp").read_text() == "int a;\n"
    assert not (ws.path / "submission.cpp").exists()


def test_the_url_is_pinned_in_a_checkout_and_in_an_install(ws, copied):
    def bundle():
        return ws.ahc("bundle", "main.cpp", "--out", "-", "--no-check")

    assert "no public URL" in bundle().stderr and "http" not in bundle().stdout

    git(ws, copied, "init")
    git(ws, copied, "add", ".")
    git(ws, copied, "commit", "-m", "all")
    git(ws, copied, "remote", "add", "origin", "git@example.org:me/ahc.git")
    url = f"https://example.org/me/ahc/tree/{git(ws, copied, 'rev-parse', 'HEAD')}"
    assert "http" not in bundle().stdout and "none of your solutions" in bundle().stderr
    git(ws, copied, "update-ref", "refs/remotes/origin/main", "HEAD")
    (copied / "solver" / "solution.hpp").write_text("int secret;\n")
    git(ws, copied, "add", ".")
    git(ws, copied, "commit", "-m", "a solution, which must not be pushed")
    assert url in bundle().stdout and bundle().stderr == ""

    git(ws, copied, "reset", "--hard", "origin/main")
    with open(copied / "solver" / "core" / "timer.hpp", "a") as header:
        header.write("// mine\n")
    assert "core/timer.hpp" in bundle().stderr

    git(ws, copied, "commit", "-am", "a later version")
    git(ws, copied, "update-ref", "refs/remotes/origin/later", "HEAD")
    assert git(ws, copied, "rev-parse", "HEAD") in bundle().stdout
    git(ws, copied, "checkout", "origin/main", "--", "solver/core")
    assert url in bundle().stdout and bundle().stderr == ""
    git(ws, copied, "reset", "--hard")
    git(ws, copied, "update-ref", "-d", "refs/remotes/origin/later")

    (copied / "provenance.json").write_text(ws.ahc("bundle", "--provenance").stdout)
    shutil.rmtree(copied / ".git")
    assert url in bundle().stdout and "core/timer.hpp" in bundle().stderr
    shutil.copy(ROOT / "solver" / "core" / "timer.hpp", copied / "solver" / "core")
    assert bundle().stderr == ""

    ws.write("ahc.toml", 'library_url = "https://example.org/mirror"\n')
    assert "https://example.org/mirror/tree/" in bundle().stdout
