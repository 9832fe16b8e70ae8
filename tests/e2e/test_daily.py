"""The main job: generate, score, run, batch, and look at what came of it."""
import contextlib
import csv
import hashlib
import io
import json
import os
import pty
import re
import shutil
import subprocess

import pytest
from conftest import ROOT

pytestmark = pytest.mark.sanitized

BOARD = "0 0\n0 1 1\n2 3 4\n2 5 4\n1 2 3\n4 5 6\n7 8 9\n"


def test_generated_files_are_the_official_ones(ws):
    ws.ahc("gen", "tiles", "--seeds", "0-99", "--out", "in")
    files = b"".join((ws.path / "in" / f"{seed:04}.txt").read_bytes() for seed in range(100))
    assert hashlib.md5(files).hexdigest() == "60a77d9d78d757bf4dc45c30dd822cb9"
    assert ws.ahc("gen", "tiles", "--seed", 1).stdout == (ROOT / "inputs/samples/tiles/0001.txt").read_text()


def test_score_prints_what_the_official_vis_prints(ws):
    ws.write("board", BOARD)
    assert ws.ahc("score", "tiles", "board", ws.write("good", "RDDL\n")).stdout == "Score = 23\n"
    wrong = ws.ahc("score", "tiles", "board", ws.write("bad", "RRD\n"), status=1)
    assert wrong.stdout == "Stepped on the same tile twice\nScore = 0\n"
    detail = json.loads(ws.ahc("score", "tiles", "board", "bad", "--json", status=1).stdout)
    assert (detail["error_step"], detail["tile_counts"]) == (2, [1, 2, 0, 0, 1, 0])
    assert detail["cells"] == [[0, 0], [0, 1], [0, 2], [1, 2]]


@pytest.mark.parametrize("saved", [
    BOARD.replace("\n", "\r\n"), "\ufeff" + BOARD, BOARD.replace(" ", "\t"), BOARD.replace("\n", "  \n\n"),
    BOARD.rstrip(), BOARD.replace("\n", "\r"), BOARD.replace(" ", "\u3000"), BOARD.replace(" ", "\u00a0")])
def test_a_board_as_people_save_it_reads_like_a_clean_one(ws, saved):
    assert ws.ahc("score", "tiles", ws.write("board", saved), "-", stdin="RDDL").stdout == "Score = 23\n"


@pytest.mark.parametrize("board, message", [
    (BOARD[:-6], "board:6: the file ends here"),
    (BOARD.replace("0 0", "0 3", 1), "board:1:3: expected the start's column"),
    (BOARD.replace("2 3 4", "2 3"), "board:3:3: row 2"),
    (BOARD.replace("2 3 4", "2 1 4"), "board:3:3: tile 1 is not 1x1, 1x2 or 2x1"),
    ("My board\n" + BOARD, "board:1:1: the first line must be"),
    (BOARD.encode("utf-16"), "Save the file as UTF-8"),
    ("0 0\n" + "0 " * 1001, "wider than the limit of 1000"),
])
def test_a_bad_board_is_named_with_its_line_and_cause(ws, board, message):
    path = ws.write("board", board)
    assert message in ws.ahc("score", "tiles", "board", "-", status=2).stderr
    solver = ws.run("tiles_solver", stdin=path.read_bytes().decode(errors="surrogateescape"), status=2)
    assert message.removeprefix("board") in solver.stderr


@pytest.mark.parametrize("words, message", [
    ("bacth", "did you mean 'batch'"),
    ("batch tils", "did you mean 'tiles'"),
    ("batch tiles --sedes 1", "did you mean '--seeds'"),
    ("batch tiles --strategy gredy", "did you mean 'greedy'"),
    ("batch tiles --strategy beam --param widht=3", "did you mean 'width'"),
    ("batch tiles --strategy beam --param width=x", "whole number"),
    ("batch tiles --seeds 9-3", "runs backward"),
    ("batch tiles --seeds 0-18446744073709551615", "at most 100000 seeds"),
    ("batch tiles --seeds @nowhere", "nowhere: cannot be read"),
    ("batch tiles --seeds 0 --set m=3", "unknown parameter 'm'"),
    ("batch tiles --seeds 0 --where M>3", "unknown name 'M'"),
    ("batch tiles --seeds 0 --cmd ./missing", "no such program"),
    ("batch tiles --seeds 0 --name last", "means another run"),
    ("batch tiles --jobs 0", "--jobs takes a whole number"),
    ("score tiles /dev/zero /dev/null", "larger than the limit"),
    ("show last", "no run 'last'"),
])
def test_bad_usage_is_refused_and_makes_no_run(ws, words, message):
    assert message in ws.ahc(*words.split(), status=2).stderr
    assert ws.ahc("runs", "--names").stdout == ""


def test_run_prints_the_answer_and_passes_standard_error_through(ws):
    done = ws.ahc("run", "tiles", "--input", ws.write("board", BOARD), "--cmd", r"printf 'x\033[1m\n' >&2; echo RD")
    assert done.stdout == "RD\n"
    assert done.stderr.startswith("x\033[1m\nAC  Score = 8 ")
    assert ws.ahc("runs", "--names").stdout == ""


def test_a_batch_of_strategies_and_a_sweep(ws):
    table = ws.ahc("batch", "tiles", "--seeds", "3,7,18446744073709551615", "--set", "n=8", "--work", 2000,
                   "--strategy", "greedy,beam", "--param", "width=1,20", "--name", "try").stdout
    names = ["try-greedy", "try-beam-width=1", "try-beam-width=20"]
    assert ws.ahc("runs", "--names").stdout.split() == names
    assert all(name in table for name in names)
    cases = ws.cases("try-beam-width=20")
    assert [case["seed"] for case in cases] == [3, 7, 2**64 - 1]

    board = ws.ahc("gen", "tiles", "--seed", 7, "--set", "n=8").stdout
    answer = ws.run("tiles_solver", "--strategy", "beam", "--param", "width=20", "--work", 2000, stdin=board).stdout
    assert ws.ahc("show", "last", "--seed", 7, "--answer").stdout == answer
    assert ws.ahc("score", ws.write("board", board), "-", stdin=answer).stdout == f"Score = {cases[1]['score']}\n"
    assert ws.compare()["runs"][2]["total"] == sum(case["score"] for case in cases)
    rows = list(csv.DictReader(io.StringIO(ws.ahc("export", "last", "--format", "csv").stdout)))
    assert [int(row["score"]) for row in rows] == [case["score"] for case in cases]
    assert "in use" in ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", "true", "--name", "try-greedy", status=2).stderr


def test_settings_reach_any_solver_through_the_environment_alone(ws):
    ws.env["AHC_PARAM_stale"] = "1"
    done = ws.ahc("run", "tiles", 0, "--cmd", "env | grep ^AHC_ | grep -v SHARING | sort >&2",
                  "--param", "Key_1=a b", "--time-limit", 30)
    assert done.stderr.splitlines()[1:4] == ["AHC_MEMORY_LIMIT=1024", "AHC_PARAM_Key_1=a b", "AHC_TIME_LIMIT=30"]


def test_a_folder_of_inputs_has_cases_without_seeds(ws):
    ws.write("in/0007.txt", BOARD)
    ws.write("in/0007.txt:Zone.Identifier", "[ZoneTransfer]")
    ws.ahc("batch", "tiles", "--inputs", "in", "--cmd", "echo RD")
    assert [(case["seed"], case["file"], case["score"]) for case in ws.cases()] == [(None, "0007.txt", 8)]


def test_the_workspace_is_found_upward_or_named(ws):
    ws.write("ahc.toml", '[problems.tiles]\nseeds = "4-5"\nstrategy = "greedy"\n')
    (ws.path / "deep").mkdir()
    ws.ahc("batch", cwd=ws.path / "deep")
    assert ws.ahc("--workspace", ws.path, "runs", "--names", cwd="/").stdout == "greedy\n"
    assert [case["seed"] for case in ws.cases()] == [4, 5]


def test_a_slip_in_the_default_problem_names_its_line(ws):
    ws.write("ahc.toml", '\nproblem = "tile"\n')
    assert "ahc.toml:2: unknown problem 'tile'; did you mean 'tiles'?" in ws.ahc("gen", "--seed", 0, status=2).stderr
    assert ws.ahc("gen", "maze", "--seed", 0).stdout


def test_a_run_keeps_its_settings_when_the_workspaces_change(ws):
    ws.ahc("batch", "maze", "--seeds", 0, "--set", "size=9")
    before = ws.ahc("vis", "last", "--seed", 0).stdout
    ws.write("ahc.toml", '[problems.maze]\nsettings = { format = "allkeys" }\n')
    assert ws.ahc("vis", "last", "--seed", 0).stdout == before


def test_a_reader_that_leaves_early_is_no_error_but_a_full_disk_is(ws):
    reader, writer = os.pipe()
    os.close(reader)
    assert ws.start("run", 0, "--strategy", "greedy", stdout=writer).wait() == 0
    os.close(writer)
    if os.path.exists("/dev/full"):
        assert "could not be written" in ws.run("sh", "-c", "ahc gen --seed 0 >/dev/full", status=1).stderr


def test_a_parameter_that_no_shell_would_pass_on_is_refused(ws):
    assert "letters, digits and _" in ws.ahc("bundle", "--param", "max-depth=3", status=2).stderr
    ws.write("ahc.toml", "[problems.tiles.parameters]\nmax-depth = 3\n")
    assert "ahc.toml:2: a parameter's key" in ws.ahc("run", 0, status=2).stderr


def test_progress_is_drawn_only_on_a_terminal(ws):
    words = ["batch", "tiles", "--seeds", "0-3", "--jobs", 1, "--cmd", "sleep 0.15"]
    assert "\r" not in ws.ahc(*words).stderr
    screen, terminal = pty.openpty()
    assert ws.start(*words, stderr=terminal).wait() == 0
    assert re.search(r"2/4  mean [\d.]+  0 failed  0:\d\d left", os.read(screen, 10000).decode())


def test_a_terminal_gets_the_end_of_a_long_answer_and_a_pipe_gets_all(ws):
    numbers = [str(number) for number in range(1, 501)]
    shown = ws.on_terminal("run", "tiles", 0, "--cmd", "echo my note >&2; seq 500").splitlines()
    assert shown[0] == "my note" and "first 490 lines" in shown[1] and shown[2:12] == numbers[-10:]
    assert ws.on_terminal("run", "tiles", 0, "--cmd", "seq 20").splitlines()[:20] == numbers[:20]
    assert ws.ahc("run", "tiles", 0, "--cmd", "seq 500", status=1).stdout.split() == numbers


def test_every_command_has_help_with_an_example(ws):
    commands = re.findall(r"^  (\w+) ", ws.ahc("--help").stdout, re.MULTILINE)
    assert {"run", "batch", "compare", "duel"} <= set(commands)
    for command in commands:
        assert f"Example: ahc {command}" in ws.ahc(command, "--help").stdout
    assert re.fullmatch(r"ahc \d+\.\d+\.\d+\n", ws.ahc("--version").stdout)


def test_completion_offers_commands_options_and_runs(ws):
    ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", "true", "--name", "my $(touch x)")

    def complete(*words):
        script = ('eval "$(ahc completion bash)"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_ahc_words; echo "${COMPREPLY[@]}"')
        return ws.run("bash", "-c", script, "bash", "ahc", *words).stdout.strip()
    assert complete("ba") == "batch"
    assert complete("batch", "--fail") == "--fail-fast"
    assert complete("show", "my") == r"my\ \$\(touch\ x\)"
    assert not (ws.path / "x").exists()


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
def test_tab_completes_in_zsh(ws):
    ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", "true", "--name", "my $(touch x)")
    ours, theirs = pty.openpty()
    shell = subprocess.Popen(["zsh", "-f", "-i"], stdin=theirs, stdout=theirs, stderr=theirs, cwd=ws.path,
                             env={**ws.env, "HOME": str(ws.path), "TERM": "xterm"}, start_new_session=True)
    os.write(ours, b'eval "$(ahc completion zsh)"\nahc expo\tmy\t--form\tcsv >cases.csv\nexit\n')
    os.close(theirs)
    with contextlib.suppress(OSError):  # Linux's way to say that the shell has gone
        while os.read(ours, 4096):
            pass
    os.close(ours)
    assert shell.wait() == 0
    assert (ws.path / "cases.csv").read_text().startswith("seed,score")
    assert not (ws.path / "x").exists()
