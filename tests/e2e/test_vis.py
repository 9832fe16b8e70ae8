"""`ahc vis`, `ahc run --show` and `ahc report` from the command line. tests/web opens the pages in a browser."""
import os
import pty
import subprocess
import time
from xml.etree import ElementTree

import pytest

from conftest import ROOT
from manual import run_page

SMALL = "0 0\n0 0 1\n2 3 1\n4 5 5\n10 20 30\n40 5 60\n70 80 9\n"


@pytest.fixture
def small(ws):
    ws.write("in.txt", SMALL)
    ws.write("out.txt", "DRD\n")
    return ws


def on_terminal(ws, *words, **settings):
    ours, theirs = pty.openpty()
    env = {key: value for key, value in ws.env.items() if key != "NO_COLOR"}
    subprocess.run(["ahc", *words], cwd=ws.path, env={**env, "TERM": "xterm", **settings}, stdout=theirs, check=True)
    text = os.read(ours, 1 << 16).decode(errors="replace")
    os.close(ours)
    os.close(theirs)
    return text


def svg_texts(path):
    return [node.text for node in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_the_manual(ws):
    assert run_page(ws, "docs/visualizer.md") > 0


def test_a_step_shows_that_moment(small):
    assert "score 135, step 3 of 3" in small.ahc("vis", "tiles", "in.txt", "out.txt").stdout
    assert "score 50, step 1 of 3" in small.ahc("vis", "in.txt", "-", "--step", 1, stdin="DRD").stdout
    assert "score 10, 5 tiles left out" in small.ahc("vis", "tiles", "in.txt").stdout


def test_colour_only_on_a_terminal_that_wants_it(small):
    words = ("vis", "tiles", "in.txt", "out.txt")
    assert "\x1b[" in on_terminal(small, *words)
    assert "\x1b[" not in on_terminal(small, *words, NO_COLOR="1") + small.ahc(*words).stdout


@pytest.mark.parametrize("problem, setting", [("tiles", "n=50"), ("tiles", "n=160"), ("maze", "size=300")])
def test_large_boards_fit_80_columns(ws, problem, setting):
    ws.env["COLUMNS"] = "80"
    ws.ahc("run", problem, 1, "--set", setting, *(["--strategy", "greedy"] if problem == "tiles" else []))
    for picture in (ws.ahc("vis").stdout, ws.ahc("vis", "--at", "0,49").stdout):
        assert max(map(len, picture.splitlines())) <= 80
        assert len(picture.splitlines()) < 60


def test_run_shows_what_vis_shows_after_it(ws):
    assert "ahc run 0" in ws.ahc("vis", status=2).stderr
    shown = ws.ahc("run", "tiles", 3, "--strategy", "greedy", "--show").stdout
    assert "◆" in shown and shown.endswith(ws.ahc("vis").stdout)


@pytest.mark.sanitized
def test_a_fault_gets_a_close_up(ws):
    ws.ahc("run", "tiles", 0, "--cmd", "echo DU", status=1)
    picture = ws.ahc("vis", status=1).stdout
    assert "rows 0-6, columns 43-49" in picture
    assert picture.count("╳") == 3 and "already used" in picture


def test_a_route_that_is_too_long_is_a_fault(ws):
    ws.write("maze.txt", "1 3 0\n.SE\n")
    assert "a shortest route has 1" in ws.ahc("vis", "maze", "maze.txt", "-", stdin="3 LRR", status=1).stdout


@pytest.mark.sanitized
def test_a_case_of_a_run(ws):
    ws.ahc("batch", "tiles", "--seeds", "0-1", "--strategy", "greedy", "--name", "<a&b>")
    ws.ahc("batch", "tiles", "--seeds", "0", "--cmd", "false", "--name", "crash", status=1)
    ws.ahc("vis", "<a&b>", "--seed", 1, "--out", "a.svg")
    title, caption, *_ = svg_texts(ws.path / "a.svg")
    assert title == "tiles, seed 1, <a&b>" and caption.startswith(f"score {ws.cases('prev')[1]['score']},")
    assert "no answer to this input" in ws.ahc("vis", "prev", "--seed", 1, "--against", "crash", status=2).stderr


@pytest.mark.parametrize("command, verdict, status", [
    ("exit 3", "RE (runtime error), score 0", 0),
    ("echo D; sleep 60", "TLE (time limit exceeded), score 0", 0),
    ("echo DU", "WA (wrong answer), score 0", 1),
])
def test_a_failure_shows_its_verdict_first(ws, command, verdict, status):
    limit = ["--time-limit", 1 if "sleep" in command else 60]
    ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", command, *limit, status=1)
    ws.ahc("run", "tiles", 0, "--cmd", command, *limit, status=1)
    for case in ([], ["last", 0]):
        assert ws.ahc("vis", *case, status=status).stdout.startswith(verdict)
        ws.ahc("vis", *case, "--out", "a.svg", status=status)
        assert svg_texts(ws.path / "a.svg")[1].startswith(verdict)


def test_tiles_ahead_of_the_walk_are_not_left_out(small):
    picture = small.ahc("vis", "tiles", "in.txt", "out.txt", "--step", 1).stdout
    assert "4 tiles not reached yet" in picture and "left out" not in picture


def test_every_maze_of_a_file_is_drawn_with_its_keys_and_jumps(ws):
    ws.write("mazes.txt", "3\n1 2 0\nSE\n1 3 0\nS.E\n1 6 1\nS3$#$E\n")
    ws.write("routes.txt", "1 R\n1 R\n3 RR(0,4)R\n")
    words = ("vis", "maze", "mazes.txt", "routes.txt")
    assert "maze 2 of 3" in ws.ahc(*words, status=1).stdout
    third = ws.ahc(*words, "--maze", 3, status=1).stdout
    assert "from step 1: took key 3" in third and "step 3: portal jump (adds no length) from (0, 2) to (0, 4)" in third
    assert "from 1 to 3" in ws.ahc(*words, "--maze", 4, status=2).stderr


def test_a_solvers_own_trace_is_replayed(ws):
    ws.ahc("run", "tiles", 0, "--work", 60, "--trace", "trace.tsv")
    ws.ahc("vis", "--trace", "trace.tsv", "--out", "search.html")
    records = len((ws.path / "trace.tsv").read_text().splitlines())
    assert (ws.path / "search.html").read_text().count('"seconds":') == records


def test_a_trace_of_another_input_gets_a_warning(small):
    small.write("trace.tsv", "0.1 D\n0.2 DDD\n")
    assert "1 of its 2 answers are wrong" in small.ahc("vis", "tiles", "in.txt", "--trace", "trace.tsv").stderr


def test_open_hands_the_file_to_the_browser(small):
    browser = small.write("my browser", '#!/bin/sh\necho "$1" > opening && mv opening opened\n', executable=True)
    small.env["BROWSER"] = str(browser)
    small.ahc("vis", "tiles", "in.txt", "--out", "$(a b).svg", "--open")
    deadline = time.monotonic() + 30
    while not (small.path / "opened").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (small.path / "opened").read_text() == f"{small.path}/$(a b).svg\n"
    small.env["BROWSER"] = "no-such-browser"
    assert "found no browser" in small.ahc("vis", "tiles", "in.txt", "--open").stderr


@pytest.mark.parametrize("words, message", [
    (["--out", "a.png"], "FILE.svg or FILE.html"),
    (["--step", "4"], "from 0 to 3"),
    (["--at", "3,0"], "from 0,0 to 2,2"),
    (["--against", "out.txt", "--out", "a.svg"], "needs an HTML page"),
    (["--trace", "out.txt"], "out.txt:1:1: a line of a trace"),
    (["--theme", "drak", "--out", "a.svg"], "dark"),
])
def test_mistakes_are_named(small, words, message):
    assert message in small.ahc("vis", "tiles", "in.txt", "out.txt", *words, status=2).stderr
    assert not list(small.path.glob("a.*"))


def test_a_report_keeps_to_its_size_and_says_what_it_left_out(ws):
    ws.ahc("batch", "tiles", "--seeds", "0-11", "--set", "n=300", "--strategy", "greedy")
    ws.ahc("report", "--pictures", 0, "--out", "bare.html")
    assert "of the 12 answers" in ws.ahc("report", "--pictures", 1, "--out", "some.html").stderr
    added = (ws.path / "some.html").stat().st_size - (ws.path / "bare.html").stat().st_size
    assert 2**19 < added <= 2**20


def test_drawing_leaves_no_code_in_a_bundle(ws):
    ws.write("main.cpp", '#include "tiles/draw.hpp"\nvoid peek(const ahc::tiles::State& s) { ahc::draw(s); }\n')
    compiler = (os.environ.get("CXX", "c++"), "-std=c++20", "-S", "-o-", f"-I{ROOT / 'solver'}", "main.cpp")
    assert "scene_of" in ws.run(*compiler).stdout
    assert "scene_of" not in ws.run(*compiler, "-DAHC_BUNDLE").stdout
