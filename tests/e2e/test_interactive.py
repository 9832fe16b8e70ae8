"""Interactive problems: whose fault a failure is, whose time is measured, and replays."""
import shutil
import sys

import pytest

from contests import TOOLS, init, scores

TESTERS = ["usual", "waits", "silent-on-crash", "walks-away", "hangs-up", "no-score", "input-argument two-scores"]
PLAY = "for turn in range({turns}): print({digit}, flush=True); input()\n"


def solver(ws, *steps, name="solver.py"):
    """Reads the first line, then takes the steps: a pair is a digit and how often to say it, and the rest is code."""
    code = "".join(PLAY.format(digit=step[0], turns=step[1]) if isinstance(step, tuple) else step + "\n"
                   for step in steps)
    ws.write(name, "import os, sys, time\nfirst = input()\n" + code)
    return f"{sys.executable} -S {name}"


def verdicts(ws, command, *options, seeds="0-3"):
    ws.ahc("batch", "--seeds", seeds, "--jobs", 4, "--cmd", command, *options, status=None)
    return {case["verdict"] for case in ws.cases()}


@pytest.mark.parametrize("habits", TESTERS)
def test_verdicts_do_not_depend_on_the_tester(ws, habits):
    assert ": interactive" in init(ws, "statistics", *habits.split(), interactive=True).stderr
    assert verdicts(ws, solver(ws, (2, 10))) == {"AC"}
    assert scores(ws) == [20, 40, 60, 80]
    assert verdicts(ws, solver(ws, (2, 9), "print(2)")) == {"AC"}
    assert verdicts(ws, solver(ws, (2, 3), "os.abort()")) == {"RE"}
    assert verdicts(ws, solver(ws, (2, 10), "sys.exit(3)")) == {"RE"}
    # This one then dies of the tester's going, by an EOFError or a broken pipe.
    assert verdicts(ws, solver(ws, (2, 3), (77, 7))) == {"WA"}
    assert "Out of range: 77" in ws.cases()[0]["message"]
    assert verdicts(ws, solver(ws, (2, 3))) == {"WA"}
    assert verdicts(ws, solver(ws, (2, 3), "input()"), "--time-limit", 0.5) == {"TLE"}


def test_a_solver_cannot_print_its_own_score(ws):
    init(ws, "no-score", interactive=True)
    boast = "print('Score = 999', file=sys.stderr, flush=True)"
    assert verdicts(ws, solver(ws, boast, ("'Score = 999'", 1))) == {"WA"}
    done = ws.ahc("run", 0, "--cmd", solver(ws, (1, 10), boast))
    assert done.stdout == "1\n" * 10
    assert "Score = 999\nAC  Score = 10 " in done.stderr


def test_the_testers_time_and_memory_are_not_the_solvers(ws):
    init(ws, "heavy", interactive=True)
    assert verdicts(ws, solver(ws, (1, 10)), "--memory-limit", 100, seeds="0") == {"AC"}
    assert ws.cases()[0]["cpu_ms"] < 500


def test_a_solver_that_the_tester_kills_keeps_its_time_and_memory(ws):
    init(ws, interactive=True)
    busy = ["held = b'x' * (80 << 20)", "while time.process_time() < 0.3: pass", "print(77, flush=True)"]
    assert verdicts(ws, solver(ws, *busy, "time.sleep(60)"), seeds="0") == {"WA"}
    [case] = ws.cases()
    assert 300 <= case["cpu_ms"] and 300 <= case["wall_ms"] < 20_000 and case["peak_kib"] > 80 << 10
    assert verdicts(ws, solver(ws, *busy), "--memory-limit", 40, seeds="0") == {"MLE"}


def test_a_child_that_holds_the_pipe_does_not_hold_up_the_case(ws):
    init(ws, interactive=True)
    assert verdicts(ws, solver(ws, "os.system('sleep 60 &')", (1, 3))) == {"WA"}


def test_a_tester_that_fails_before_the_solver_is_not_the_solvers_fault(ws):
    init(ws, interactive=True)
    ws.write("cases/0000.txt", "1 1\n")
    ws.ahc("batch", "--inputs", "cases", "--cmd", solver(ws, (1, 10)), status=1)
    [case] = ws.cases()
    assert case["verdict"] == "IE" and "did not start the solver" in case["message"]


def test_without_a_scorer_an_answer_is_scored_through_the_tester(ws):
    init(ws, interactive=True)
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace("scorer =", "# scorer ="))
    (ws.path / TOOLS / "target/release/vis").unlink()
    ws.write("in.txt", ws.ahc("gen", "--seed", 1).stdout)
    assert ws.ahc("score", "in.txt", "-", stdin="3\n" * 10).stdout == "Score = 60\n"
    assert "terminated unexpectedly" in ws.ahc("score", "in.txt", "-", stdin="3\n", status=1).stdout


@pytest.mark.sanitized
def test_a_recording_replays_and_says_where_it_diverges(ws):
    init(ws, interactive=True)
    command = solver(ws, (1, 4), (2, 6))
    assert "Score = 32" in ws.ahc("run", 1, "--cmd", command, "--record", "録音").stderr
    assert (ws.path / "録音/replies.txt").read_text() == "11 51\n" + "2\n" * 4 + "4\n" * 6
    assert "diverged" not in ws.ahc("replay", "録音", "--cmd", command).stderr
    changed = ws.ahc("replay", "録音", "--cmd", solver(ws, "print('# note')", (1, 10)), status=1).stderr
    assert "diverged: line 5 of the recorded output is '2', but now the solver says '1'" in changed


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_a_crash_replays_under_gdb(ws):
    ws.write("main.cpp", """#include <cstdlib>
#include <iostream>
void give_up() { std::abort(); }
int main() {
  int n, m, reply;
  std::cin >> n >> m;
  std::cout << 3 << std::endl;
  if (std::cin >> reply && reply == 6) give_up();
}""")
    init(ws, interactive=True)
    assert "SIGABRT" in ws.ahc("run", 1, "--record", "crash", status=1).stderr
    done = ws.ahc("replay", "crash", "--gdb", stdin="run\nbacktrace\n")
    assert "give_up" in done.stdout and "diverged" not in done.stderr


def test_a_tester_that_crashes_is_not_the_solvers_fault(ws):
    ws.write("in/0000.txt", "1\n")
    ws.write("tester", '#!/bin/sh\necho 1 | "$@"\nkill -SEGV $$\n', executable=True)
    ws.write("ahc.toml", '[problems.demo]\nobjective = "max"\ninputs = "in"\ntester = "./tester {solver}"\n')
    assert verdicts(ws, "cat", seeds="0") == {"IE"}


def test_the_line_that_reruns_a_case_has_its_conditions(ws):
    init(ws, interactive=True)
    verdicts(ws, solver(ws, (2, 10)), "--work", 7, "--rng-seed", 5, seeds="0")
    line = ws.ahc("show", "--seed", 0).stdout.splitlines()[-1].removesuffix(" --gdb")
    assert line.count("--work 7 --rng-seed 5") == 2
    assert "the same as in the recording" in ws.run("sh", "-c", line).stderr
