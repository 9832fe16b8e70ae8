"""Mazes as a user meets them: maze_solver alone, and through `ahc`."""
import json

import pytest
from conftest import ROOT
from manual import run_page

FORMATS = ["gems", "anykey", "allkeys", "boj1194"]
STRATEGIES = ["auto", "multi-source", "places", "bfs"]
SAMPLES = ROOT / "inputs" / "samples" / "maze"


def test_the_manual_runs(ws):
    assert run_page(ws, "docs/maze.md") >= 5


@pytest.mark.parametrize("maze_format", FORMATS)
@pytest.mark.sanitized
def test_a_sample_is_solved_and_its_route_accepted(ws, maze_format):
    sample = SAMPLES / f"{maze_format}.txt"
    answer = ws.run("maze_solver", "--format", maze_format, "--route", stdin=sample.read_text()).stdout
    scored = ws.ahc("score", "maze", sample, ws.write("out.txt", answer), "--set", f"format={maze_format}")
    assert scored.stdout.splitlines()[-1] == f"Score = {answer.split()[0]}"


def test_a_wrong_route_is_rejected_at_its_move(ws):
    maze = ws.write("in.txt", "1 4 0\nS.#E\n")
    done = ws.ahc("score", "maze", maze, ws.write("out.txt", "3\nRRR\n"), "--json", status=1)
    [detail] = json.loads(done.stdout)["mazes"]
    assert detail["cells"] == [[0, 0], [0, 1]]
    assert detail["error"] == "move 2, from (0,1): R runs into the wall at (0,2)"


@pytest.mark.parametrize("maze_format", FORMATS)
def test_strategies_tie_in_a_batch_that_leaves_out_mazes_with_no_route(ws, maze_format):
    ws.ahc("batch", "maze", "--seeds", "0-29", "--strategy", ",".join(STRATEGIES),
           "--set", f"format={maze_format}", "--set", "size=21")
    cases = ws.cases()
    steps = [case["score"] for case in cases if case["score"] is not None]
    assert 20 < len(steps) < len(cases) == 30
    runs = ws.compare()["runs"]
    assert len(runs) == len(STRATEGIES)
    for run in runs:
        assert (run["total"], run["failures"]) == (sum(steps), 0)
        assert run["mean"] == pytest.approx(sum(steps) / len(steps))


def test_each_program_suggests_its_own_way_to_name_the_format(ws):
    sample = SAMPLES / "anykey.txt"
    assert "try --format anykey" in ws.run("maze_solver", stdin=sample.read_text(), status=2).stderr
    assert "try --set format=anykey" in ws.ahc("score", "maze", sample, ws.write("out.txt", "1\n"), status=2).stderr


@pytest.mark.parametrize("text, message", [
    ("2 3 0\nS.E\n..\n", "<stdin>:3:3: row 2 has 2 cells, not 3"),
    ("1 3 0\n..E\n", "no start 'S'"),
    ("99999 99999 1\nS\n", "The limits are 25000000 cells"),
    ("5000 5000 1\n", "expected row 1 of 5000"),
    ("", "expected the header 'R C K'"),
])
@pytest.mark.sanitized
def test_bad_input_gets_a_message_and_no_answer(ws, text, message):
    done = ws.run("maze_solver", stdin=text, status=2)
    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("limit", [["--memory-limit", "40"], ["--time-limit", "0.05"]])
def test_a_search_stops_at_a_limit_with_no_answer(ws, limit):
    maze = ws.ahc("gen", "maze", "--seed", "1", "--set", "size=600", "--set", "kinds=10").stdout
    done = ws.run("maze_solver", "--strategy", "bfs", *limit, stdin=maze, status=1)
    assert limit[0].strip("-").replace("-", " ") in done.stderr
    assert done.stdout == ""
