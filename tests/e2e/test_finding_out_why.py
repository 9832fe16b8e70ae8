"""From a table to its cause: expressions, groups, reported values, logs, and what a failure says."""
import csv
import io
import re

import pytest
from contests import init, set_keys, toy
from test_interactive import solver


def rows(ws, *words):
    return list(csv.DictReader(io.StringIO(ws.ahc(*words, "--format", "csv").stdout)))


@pytest.fixture
def grid(ws):
    """N is 1 to 4 and M is 1 to 3. Run b is twice as good as run a where M is 3."""
    toy(ws)
    ws.write("gen.sh", "echo $(($1 % 4 + 1)) $(($1 % 3 + 1))\n")
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace("echo {seed}", "sh gen.sh {seed}"))
    for name, score in [("a", "10 * n"), ("b", "10 * n * (m == 3 ? 2 : 1)")]:
        ws.ahc("batch", "--seeds", "0-11", "--name", name,
               "--cmd", f'read n m; echo "[DATA] iters = $((1000 * n))" >&2; echo $(({score}))')
    set_keys(ws, 'features = ["N", "M"]')
    return ws


@pytest.mark.sanitized
def test_expressions_filter_and_group_by_features_that_came_later(grid):
    assert grid.compare("a", "--where", "(N+1)*M>=10")["runs"][0]["cases"] == 3
    assert grid.compare("a", "--where", "relative<0.6")["runs"][0]["cases"] == 4
    assert [(row["N/2"], row["mean"]) for row in rows(grid, "compare", "a", "--by", "N/2")][:2] == [
        ("0.5", "10"), ("1", "20")]
    assert "--by:1:3: unknown name 'm'" in grid.ahc("compare", "--by", "N,m", status=2).stderr
    grid.write("area.sh", 'read n m < "$1"; echo "area=$((n * m))"\n')
    set_keys(grid, 'feature_script = "sh area.sh {input}"')
    assert grid.cases("a")[11]["features"] == {"N": 4, "M": 3, "area": 12}
    grid.ahc("batch", "--seeds", "0-11", "--cmd", "echo 1", "--where", "area>8")
    assert len(grid.cases()) == 2
    grid.write("area.sh", "exit 1\n")
    done = grid.ahc("compare", "a", "--by", "area")
    assert done.stderr.count("the stored ones are used") == 1 and "12" in done.stdout


@pytest.mark.sanitized
def test_two_values_give_a_two_way_table(grid):
    text = grid.ahc("compare", "a", "b", "--by", "N,M").stdout
    assert re.search(r"a: mean.*\nN . M +1 +2 +3\n1 +10.00 \(1\)", text)
    assert re.search(r"b against a(.*\n){5}4 +0 \(1\) +0 \(1\) +\+40.0 \(1\)", text)
    listed = rows(grid, "compare", "a", "b", "--by", "N,M")
    assert {row["new_failures"] for row in listed} == {"0"}
    assert [row["difference"] for row in listed if (row["run"], row["M"]) == ("b", "3")] == ["10", "20", "30", "40"]


@pytest.mark.sanitized
def test_reported_values_are_in_tables_and_exports(grid):
    assert re.search(r"iters.*\n.* 2,500", grid.ahc("compare").stdout)
    assert "2,500" in grid.ahc("runs", "--data", "iters").stdout
    assert grid.compare("--where", "data.iters>2000")["runs"][0]["data"] == {"iters": 3500}
    assert rows(grid, "compare", "--by", "N", "--data", "iters")[-1]["data.iters"] == "4000"
    assert "did you mean 'iters'" in grid.ahc("compare", "--data", "iter", status=2).stderr
    case = rows(grid, "export", "a")[3]
    assert (float(case["N"]), float(case["M"]), case["iters"]) == (4, 1, "4000")


@pytest.mark.sanitized
def test_show_gives_relative_scores_and_takes_a_seed(grid):
    listed = re.findall(r"^ *(\d+)  AC .* ([\d.]+)%", grid.ahc("show", "a", "--worst").stdout, re.MULTILINE)
    assert listed[:5] == [("8", "50.00"), ("5", "50.00"), ("2", "50.00"), ("11", "50.00"), ("0", "100.00")]
    assert grid.ahc("show", "a", 3).stdout == grid.ahc("show", "a", "--seed", 3).stdout


def test_vis_draws_the_latest_answer_to_a_seed(ws):
    assert "ahc run 3" in ws.ahc("vis", 3, status=2).stderr
    ws.ahc("batch", "--seeds", "2-3", "--strategy", "greedy", "--set", "n=6")
    of_batch = ws.ahc("vis", "last", "--seed", 3).stdout
    assert ws.ahc("vis", 3).stdout == ws.ahc("vis", "greedy", 3).stdout == of_batch
    ws.ahc("run", "tiles", 3, "--cmd", "true", "--set", "n=6")
    assert ws.ahc("vis", 3).stdout == ws.ahc("vis").stdout != of_batch
    ws.ahc("resume", "last")
    assert ws.ahc("vis", "tiles", 3).stdout == of_batch


def test_standard_error_lies_whole_in_err_and_quiet_hides_it(ws):
    toy(ws)
    chatty = "seq 200000 >&2; echo 5"
    done = ws.ahc("run", 3, "--quiet", "--cmd", chatty)
    assert done.stdout == "" and re.fullmatch(r"AC  Score = 5 .*\n", done.stderr)
    ws.ahc("batch", "--cmd", chatty)
    whole = "".join(f"{number}\n" for number in range(1, 200001))
    assert [(ws.path / f"err/000{seed}.txt").read_text() == whole for seed in (0, 1, 3)] == [True] * 3
    assert f"[{len(whole) - (256 << 10)} bytes left out]" in ws.ahc("show", "last", 0).stdout
    ws.ahc("batch", "--cmd", "echo 5")
    assert (ws.path / "err/0000.txt").read_text() == ""
    ws.ahc("batch", "--cmd", "echo first >&2; echo 5", "--cmd", "echo second >&2; echo 5")
    assert [(ws.path / f"err/{folder}/0001.txt").read_text() for folder in ("run-3", ".")] == ["first\n", "second\n"]


def test_data_is_read_from_the_middle_of_a_flood_and_a_bad_line_warns_once(ws):
    toy(ws)
    flood = "yes | head -c 6000000"
    ws.write("s.sh", f"{{ {flood}; echo '[DATA] it = 123456789'; echo '[DATA] a b = 1'; {flood}; }} >&2; echo 5")
    done = ws.ahc("batch", "--cmd", "sh s.sh")
    assert [case["data"] for case in ws.cases()] == [{"it": "123456789"}] * 2
    assert done.stderr.count("was not read") == 1 and "[DATA] a b = 1" in done.stderr


@pytest.mark.parametrize("file, source, command, cause", [
    ("a.cpp", "#include <cassert>\nint main() {\n assert(1 > 2); }", "./a.out", "a.cpp:3: Assertion `1 > 2' failed"),
    ("a.cpp", "#include <cassert>\nint main() {\n assert(1 > 2); }", "./a.out; exit $?", "a.cpp:3: Assertion"),
    ("a.cpp", "#include <vector>\nint main() { std::vector<int>().at(7); }", "./a.out", "out_of_range': vector::"),
    ("a.py", "def f():\n    assert 1 > 2\nf()", "python3 a.py", 'a.py", line 2: AssertionError'),
    ("a.sh", "printf \"thread 'main' panicked at src/main.rs:4:5:\\nassertion failed: x\\nnote\\n\" >&2; exit 101",
     "sh a.sh", "src/main.rs:4:5: assertion failed: x"),
])
def test_a_crash_shows_its_line(ws, file, source, command, cause):
    toy(ws, *['build = "g++ a.cpp"'] * file.endswith(".cpp"), f'solver = "{command}"')
    ws.write(file, source)
    assert cause in ws.ahc("batch", "--seeds", 0, status=1).stderr
    assert cause in ws.cases()[0]["message"]


@pytest.mark.parametrize("step, is_waiting", [("input()", True), ("time.sleep(9)", False), ("while True: pass", False)])
def test_a_deadlock_says_that_the_solver_was_waiting(ws, step, is_waiting):
    init(ws, interactive=True)
    said = ws.ahc("run", 0, "--cmd", solver(ws, (2, 3), step), "--time-limit", 1.5, status=1).stderr
    assert "TLE" in said and ("waiting for input" in said) == is_waiting


def test_the_allowance_scores_a_late_case_and_flags_it(ws):
    toy(ws, "time_allowance = 20")
    late = ["--seeds", 0, "--cmd", 'echo "[DATA] told = $AHC_TIME_LIMIT" >&2; sleep 0.3; echo 5', "--time-limit", 0.1]
    assert "was late on 1 case" in ws.ahc("batch", *late).stdout
    [case] = ws.cases()
    assert (case["verdict"], case["score"], case["late"], case["data"]) == ("AC", 5, True, {"told": "0.1"})
    assert "late" in case["message"] and "1 late" in ws.on_terminal("runs")
    assert "was late on 1 case" in ws.ahc("duel", *late[2:], "--cmd", "echo 5", "--max-seeds", 1).stdout
    for allowance in (0, 0.05):
        assert "TLE" in ws.ahc("batch", *late, "--time-allowance", allowance, status=1).stderr


def test_a_count_of_seeds_and_milliseconds_are_pointed_out(ws):
    toy(ws)
    said = ws.ahc("batch", "--cmd", "echo 5", "--seeds", 100, "--time-limit", 2000).stderr
    assert "only the seed 100" in said and "0-99" in said and "in seconds" in said


def test_threads_start_under_any_memory_limit(ws):
    toy(ws)
    ws.write("a.py", "import threading\nthreading.Thread(target=print, args=[5]).start()\n")
    assert ws.ahc("run", 0, "--cmd", "python3 a.py", "--memory-limit", 1 << 24).stdout == "5\n"
