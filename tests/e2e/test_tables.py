"""compare, best and duel, on solvers whose scores the tests choose."""
import csv
import io
import json
import re
import unicodedata

import pytest

pytestmark = pytest.mark.sanitized

# On the board of board(), staying scores the first number, R adds the second, and D the third.
STAY, RIGHT, DOWN = "true", "echo R", "echo D"


def board(ws, name, start, right, down, folder="in"):
    ws.write(f"{folder}/{name}.txt", f"0 0\n0 1\n2 3\n{start} {right}\n{down} 0\n")


def batch(ws, name, command, *options, folder="in"):
    return ws.ahc("batch", "tiles", "--inputs", folder, "--cmd", command, "--name", name, *options, status=None)


def test_the_metric_decides_between_absolute_and_relative_winners(ws):
    board(ws, "large", 90, 99, 79)
    board(ws, "small", 1, 0, 3)
    batch(ws, "right", RIGHT)
    batch(ws, "down", DOWN)
    right, down = ws.compare()["runs"]
    assert (right["total"], right["mean"], right["min"], right["wins"], right["relative"]) == (190, 95, 1, 1, 0.625)
    assert down["relative"] == pytest.approx((169 / 189 + 1) / 2)
    assert ws.compare()["best"] == "right"
    ws.write("ahc.toml", 'metric = "relative"\n')
    assert ws.compare()["best"] == ws.compare("best")["runs"][0]["name"] == "down"


def test_close_means_get_enough_digits(ws):
    for number in range(400):
        board(ws, number, number % 100, number // 100, number // 100 + (number == 0))
    batch(ws, "a", RIGHT)
    batch(ws, "b", DOWN)
    means = [line.split()[3] for line in ws.ahc("compare").stdout.splitlines()[1:3]]
    assert means == ["51.003", "51.000"]


def test_a_short_run_shrinks_no_other_and_is_not_best_by_luck(ws):
    ws.ahc("batch", "--seeds", "0-9", "--strategy", "greedy", "--set", "n=9", "--name", "long")
    short = ws.ahc("batch", "--seeds", "0-1", "--strategy", "beam", "--work", 5000, "--set", "n=9", "--name", "short")
    assert re.search(r"short against long: .*on 2 shared cases", short.stdout, re.DOTALL)
    long, short = ws.compare("long", "short")["runs"]
    assert (long["cases"], short["cases"], short["against_baseline"]["shared"]) == (10, 2, 2)
    assert "different cases" in ws.ahc("compare").stdout
    assert ws.compare("best")["runs"][0]["name"] == ws.compare()["best"] == ws.compare()["baseline"] == "long"


def test_a_run_can_be_kept_out_of_the_bests(ws):
    board(ws, "only", 10, 10, 30)
    batch(ws, "usual", RIGHT)
    batch(ws, "long", DOWN, "--no-best")
    assert [run["relative"] for run in ws.compare()["runs"]] == [1, 2]
    ws.ahc("best", "--out", "first")
    ws.ahc("edit", "long", "--best")
    assert ws.compare("usual")["runs"][0]["relative"] == 0.5
    ws.ahc("best", "--out", "second")
    assert [(ws.path / folder / "only.txt").read_text() for folder in ["first", "second"]] == ["R\n", "D\n"]


def test_per_seed_filters_and_groups(ws):
    for number, (right, down) in enumerate([(5, 0), (0, 9), (2, 2), (30, 0)]):
        board(ws, number, number, right, down)
    batch(ws, "down", DOWN)
    batch(ws, "right", "echo \"[DATA] parity = $(( $(sed -n '4s/ .*//p') % 2 ))\" >&2; echo R")

    def table(*words):
        return list(csv.DictReader(io.StringIO(ws.ahc("compare", "down", "right", *words, "--format", "csv").stdout)))
    assert [(row["case"], row["difference"]) for row in table("--per-seed")] == [
        ("3.txt", "30"), ("0.txt", "5"), ("2.txt", "0"), ("1.txt", "-9")]
    assert [float(row["difference"]) for row in table("--per-seed", "--metric", "relative")][-1] == -0.9
    groups = table("--by", "points", "--bins", "2")
    assert [(row["points"], row["cases"]) for row in groups if row["run"] == "down"] == [("5..6", "2"), ("10..33", "2")]
    assert ws.compare("right", "--where", "parity=1 and verdict==AC and time<60")["runs"][0]["total"] == 1 + 33
    batch(ws, "some", STAY, "--where", "points>=10")
    assert [case["file"] for case in ws.cases()] == ["1.txt", "3.txt"]


def test_tables_fit_and_line_up_with_japanese_names(ws):
    board(ws, "only", 1, 2, 3)
    batch(ws, "焼きなまし法の温度を高くしてみた二回目の長い名前の実験", RIGHT)
    batch(ws, "beam", DOWN)
    ws.env["COLUMNS"] = "70"
    lines = ws.ahc("compare").stdout.splitlines()
    widths = [sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in lines]
    assert max(widths) <= 70 and len(set(widths[:3])) == 1


def test_users_text_stays_text(ws):
    board(ws, "only", 1, 2, 3)
    batch(ws, "=1+1|<b>", r"printf '\033[2J'; printf '\033]0;x\007' >&2", "--comment", "@SUM(A1)\033[31m")
    for words in [["runs"], ["show", "last"], ["show", "last", "--case", "only.txt"], ["compare"]]:
        assert not re.search("[\033\007]", ws.ahc(*words).stdout)
    [row] = csv.DictReader(io.StringIO(ws.ahc("compare", "--format", "csv").stdout))
    assert row["name"].startswith("'=") and row["comment"].startswith("'@")
    assert r"=1+1\|&lt;b>" in ws.ahc("compare", "--format", "md").stdout


def test_the_best_answer_is_to_what_a_file_holds_now(ws):
    board(ws, "a", 1, 90, 0)
    batch(ws, "right", RIGHT)
    board(ws, "a", 1, 0, 5)
    batch(ws, "down", DOWN)
    ws.ahc("best", "--out", "answers")
    assert (ws.path / "answers/a.txt").read_text() == "D\n"


def test_a_duel_ends_early_on_a_large_difference(ws):
    duel = json.loads(ws.ahc("duel", "tiles", "--cmd", STAY, "--strategy", "greedy", "--json").stdout)
    assert duel["winner"] == "second" and duel["pairs"] <= 30
    seeds = [[case["seed"] for case in ws.cases(run)] for run in ["prev", "last"]]
    assert seeds[0] == seeds[1] and min(seeds[0]) >= 1_000_000


def test_a_duel_of_equals_says_how_large_the_difference_can_be(ws):
    text = ws.ahc("duel", "--strategy", "greedy", "--strategy", "greedy", "--max-seeds", 20, "--set", "n=9").stdout
    assert "No winner after 20 pairs" in text and "from 0 to 0" in text


def test_a_duel_neither_takes_the_title_nor_stands_between_two_batches(ws):
    ws.ahc("batch", "tiles", "--seeds", "0-2", "--cmd", STAY, "--name", "first")
    ws.ahc("duel", "tiles", "--strategy", "greedy", "--strategy", "greedy", "--max-seeds", 8)
    assert ws.compare()["best"] == "first"
    assert ws.ahc("compare").stdout.splitlines()[1].startswith("first ")
    ws.ahc("batch", "tiles", "--seeds", "0-2", "--cmd", "false", status=1)
    assert "greedy against first" in ws.ahc("batch", "tiles", "--seeds", "0-2", "--strategy", "greedy").stdout
    assert "with --run greedy --strategy greedy" in ws.ahc("bundle", "--run", "best").stderr
