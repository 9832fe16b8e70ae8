"""ahc rank, the published best scores, and the standings that ahc writes."""
import math
import random
from fractions import Fraction

import pytest

from contests import edit_config, set_keys, toy

TYPES = ["raw", "max", "min", "rank_max", "rank_min"]
SEEDS = [2**64 - 1, 12345678901234567890, 5, 70, 71, 900]


def contest(ws, kind="max"):
    """The input is the seed. The scorer's negative numbers are wrong answers."""
    toy(ws, "score_pattern = '^(\\d+)'", "zero_is_valid = true")
    if kind.endswith("min"):
        edit_config(ws, '"max"', '"min"')


def publish(ws, entrants, first_line="max,,", seeds=SEEDS):
    rows = "".join(f"{index:04},{seed},{index % 2}\n" for index, seed in enumerate(seeds))
    ws.write("final/input.csv", "file,seed,odd\n" + rows)
    rows = "".join(f"{name},{','.join(map(str, scores))}\n" for name, scores in entrants.items())
    ws.write("final/result.csv", f"{first_line}\n{rows}")


def run_with(ws, scores, *options, name="mine"):
    """A batch that gets these scores on the first seeds."""
    choices = "".join(f"{seed}) echo {score};; " for seed, score in zip(SEEDS, scores))
    ws.ahc("batch", "--seeds", "@final/input.csv", "--count", len(scores), "--name", name,
           "--cmd", f"read seed; case $seed in {choices}esac", *options, status=None)


def rank(ws, *options, **more):
    return ws.json("rank", "mine", "--standings", "final", *options, **more)


def naive_points(kind, base, score, field):
    passed = [other for other in field if other >= 0]
    if score < 0 or kind == "raw":
        return max(score, 0)
    if kind == "max":
        share = Fraction(score, max(passed)) if score else 0
    elif kind == "min":
        share = Fraction(min(passed), score) if score else 1
    else:
        better = sum(other > score if kind == "rank_max" else other < score for other in passed)
        share = 1 - (better + Fraction(passed.count(score) - 1, 2)) / len(field)
    return math.floor(base * share + Fraction(1, 2))


def naive_totals(kind, base, entrants, cases):
    return {name: sum(naive_points(kind, base, scores[case], [other[case] for other in entrants.values()])
                      for case in cases) for name, scores in entrants.items()}


@pytest.mark.parametrize("kind", TYPES)
def test_each_score_type_agrees_with_a_naive_version(ws, kind):
    rng = random.Random(kind)
    contest(ws, kind)
    for trial, highest in enumerate([2, 9, 1000, 2**62]):
        def draw():
            return [rng.randint(0, highest) if rng.random() < 0.8 else -1 for _ in SEEDS]
        publish(ws, {"first": draw()})
        mine = draw()[:rng.randint(2, len(SEEDS))]
        run_with(ws, mine, name=f"run{trial}")
        for _ in range(10):
            entrants = {f"user{index}": draw() for index in range(rng.randint(1, 12))}
            base = rng.choice([None, 7, 10**18])
            publish(ws, entrants, f"{kind},{base or ''},https://example.com")
            shown = ws.json("rank", "--standings", "final", "--by", "odd")
            entrants[f"run{trial}"] = mine
            totals = naive_totals(kind, base or 10**9, entrants, range(len(mine)))
            own = totals.pop(f"run{trial}")
            assert (shown["total"], shown["gap"]) == (own, max(totals.values()) - own)
            assert shown["rank"] == 1 + sum(total > own for total in totals.values())
            assert (shown["cases"], shown["published_cases"]) == (len(mine), len(SEEDS))
            for group in shown["groups"]:
                totals = naive_totals(kind, base or 10**9, entrants, range(group["odd"], len(mine), 2))
                assert group["rank"] == 1 + sum(total > totals[f"run{trial}"] for total in totals.values())
                assert group["gap"] == pytest.approx(totals[shown["top"]] - totals[f"run{trial}"], rel=1e-15, abs=0)


def test_a_record_lowers_the_others_and_the_neighbours_are_shown(ws):
    contest(ws)
    publish(ws, {f"user{place}": [100 - place] * 6 for place in range(1, 20)}, "max,1000")
    run_with(ws, [200, 70, 70, 70, 70, 70])
    shown = rank(ws)
    assert (shown["rank"], shown["total"], shown["entrants"]) == (19, 4535, 20)
    assert [(row["rank"], row["name"], row["total"]) for row in shown["neighbours"]][:2] == [
        (1, "user1", 495 + 5000), (16, "user16", 420 + 5 * 848)]
    text = ws.ahc("rank", "--standings", "final").stdout
    assert "mine would have rank 19 of 20" in text and "960 behind user1" in text and "only" not in text


def test_a_run_on_some_cases_says_so_and_how_to_run_the_others(ws):
    contest(ws)
    publish(ws, {"ann": [1, 1, 9, 9, 9, 9]})
    ws.ahc("batch", "--cmd", "echo 2", "--name", "usual")
    assert "--seeds @final/input.csv" in ws.ahc("rank", "--standings", "final", status=2).stderr
    ws.ahc("batch", "--run", "usual", "--seeds", "@final/input.csv", "--count", 2, "--name", "mine")
    text = ws.ahc("rank", "--standings", "final").stdout
    assert "rank 1 of 2" in text and "ahead of ann" in text and "only 2 of the 6 cases" in text
    ws.run("sh", "-c", text.split("To run the others: ")[1].splitlines()[0])
    assert [case["seed"] for case in ws.cases("mine")] == SEEDS and rank(ws)["rank"] == 2


def test_a_count_starts_with_the_default_seeds(ws):
    contest(ws)
    publish(ws, {"ann": [1] * 6})
    edit_config(ws, "0-1", "@final/input.csv")
    ws.ahc("batch", "--count", 8, "--cmd", "echo 1")
    assert [case["seed"] for case in ws.cases()] == [*SEEDS, 901, 902]


def test_input_files_are_matched_by_their_content(ws):
    contest(ws)
    publish(ws, {"ann": [1, 1, 10, 1, 1, 1]}, "raw")
    ws.write("in/0000.txt", "5\n")
    ws.write("in/0001.txt", "6\n")
    ws.ahc("batch", "--inputs", "in", "--cmd", "cat", "--name", "mine")
    assert [rank(ws)[key] for key in ("cases", "total", "gap")] == [1, 5, 5]


def test_other_inputs_and_another_objective_are_refused(ws):
    contest(ws)
    publish(ws, {"ann": [1] * 6})
    run_with(ws, [1] * 6, "--set", "N=3", name="other")
    assert "another input for seed" in ws.ahc("rank", "--standings", "final", status=2).stderr
    run_with(ws, [1] * 6, "--time-limit", 60)
    assert "--time-limit 60" in rank(ws)["warnings"][0]
    publish(ws, {"ann": [1] * 6}, "rank_min")
    assert "objective is max" in rank(ws, status=2)["error"]
    publish(ws, {"ann": [1] * 6})
    set_keys(ws, 'feature_script = "echo {input} odd=0"')
    assert "input.csv:3: 'odd' is 1 here, but 0 in your input" in rank(ws, status=2)["error"]
    assert "input.csv:3: " in ws.ahc("import", "final/input.csv", status=2).stderr


@pytest.mark.parametrize("old, new, cause", [("echo {seed}", "echo {seed} 1", "another generator"),
                                             ("time_limit", "score_scale = 10\ntime_limit", "ahc rescore")])
def test_a_run_from_before_a_change_of_the_tools_is_refused(ws, old, new, cause):
    contest(ws)
    publish(ws, {"ann": [1] * 6})
    run_with(ws, [1] * 6)
    edit_config(ws, old, new)
    assert cause in rank(ws, status=2)["error"]


@pytest.mark.parametrize("kind, relative", [("max", [0.25, 1, 1]), ("min", [0.5, 0.2, 1])])
def test_published_bests_are_the_reference_of_relative_scores(ws, kind, relative):
    contest(ws, kind)
    publish(ws, {"ann": [40, 2, -1, 1, 1, 1], "bob": [5, 8, -1, 1, 1, 1]}, kind)
    run_with(ws, [10, 10, 10])
    assert "as published-best" in ws.ahc("import", "final").stdout
    assert "already here" in ws.ahc("import", "final").stdout
    groups = ws.json("compare", "mine", "--by", "seed", "--metric", "relative")["rows"]
    assert [row["relative"] for row in reversed(groups)] == relative
    assert ws.compare("last")["runs"][0]["relative"] == pytest.approx(sum(relative) / 3)
    assert ws.json("runs")["best"] == "mine"
    ws.ahc("rm", "published-best")
    assert ws.compare()["runs"][0]["relative"] is None


@pytest.mark.parametrize("objective, metric, kind", [
    ("max", "absolute", "raw"), ("max", "relative", "max"), ("max", "rank", "rank_max"),
    ("min", "absolute", "min"), ("min", "rank", "rank_min")])
def test_exported_standings_have_a_line_for_each_run(ws, objective, metric, kind):
    contest(ws, objective)
    set_keys(ws, 'features = ["N"]', 'web_visualizer = "https://example.com/vis.html?lang=en"')
    publish(ws, {"ann": [1] * 6})
    run_with(ws, [2**53 + 1, -1, 3])
    run_with(ws, [4, 5, 6, 7], name='=<img src="x">,y')
    run_with(ws, [8], name="short")
    done = ws.ahc("export", "mine", 2, "short", "--format", "standings", "--out", "site", "--metric", metric)
    assert "lack some cases of mine: short" in done.stderr
    assert (ws.path / "site/result.csv").read_text().splitlines() == [
        f"{kind},1000000000,https://example.com/vis.html", f"mine,{2**53 + 1},-1,3", "__img src=_x___y,4,5,6"]
    assert (ws.path / "site/input.csv").read_text().splitlines()[::3] == ["file,seed,N", "0002,5,5"]
    assert ws.json("rank", "mine", "--standings", "site")["cases"] == 3


def test_an_export_needs_no_options_and_keeps_downloaded_files(ws):
    contest(ws)
    publish(ws, {"ann": [1] * 6})
    ws.write("in/a.txt", "5\n")
    ws.ahc("batch", "--inputs", "in", "--cmd", "cat", "--name", "mine")
    ws.ahc("export", "--format", "standings")
    assert ws.json("rank", "--standings", "results/standings")["total"] == 5
    ws.ahc("export", "--format", "standings", "--out", "final")
    assert "ann" in next((ws.path / "results/replaced").rglob("result.csv")).read_text()


def test_names_stay_text(ws):
    contest(ws)
    publish(ws, {'"a, ""b"""': [3] * 6, "\x1b[2J{}%s": [9] * 6, "007": [1] * 6})
    run_with(ws, [2] * 6)
    assert [row["name"] for row in rank(ws)["neighbours"]] == ["\x1b[2J{}%s", 'a, "b"', "mine", "007"]
    assert "\x1b" not in ws.ahc("rank", "--standings", "final").stdout


@pytest.mark.sanitized
def test_files_from_a_spreadsheet_read_like_clean_ones(ws):
    contest(ws)
    publish(ws, {"ann": [1, 2, 3, 4, 5, -1], "bob": [3] * 6})
    run_with(ws, [2] * 6)
    expected = rank(ws, "--by", "odd")
    for save in [lambda line: '"' + line.replace(",", '","') + '"\r\n', lambda line: line + ",,,\r,,\r",
                 lambda line: line.replace("-1", "-1.0") + "\n",
                 lambda line: line.replace(",", "\u00a0, ").replace("seed", "SEED") + "\n\n"]:
        publish(ws, {"ann": [1, 2, 3, 4, 5, -1], "bob": [3] * 6})
        for file in (ws.path / "final").iterdir():
            file.write_bytes(("\ufeff" + "".join(map(save, file.read_text().splitlines()))).encode())
        assert rank(ws, "--by", "odd") == expected
        ws.ahc("batch", "--seeds", "@final/input.csv", "--cmd", "echo 1")
        assert [case["seed"] for case in ws.cases()] == SEEDS


@pytest.mark.parametrize("file, content, cause", [
    ("result.csv", "", "result.csv:1: the file ends here"),
    ("result.csv", "max\n", "expected a line for each entrant"),
    ("result.csv", "maximum\nann,1,2\n", "result.csv:1:1: "),
    ("result.csv", "max,0\nann,1,2\n", "result.csv:1:5: expected the points for a case"),
    ("result.csv", "max\nann,1,2\nbob,1", "result.csv:3:1: expected a name and 2 scores"),
    ("result.csv", "max\nann,1,2.5\n", "result.csv:2:7: expected a score"),
    ("result.csv", "max\nann" + ",1" * 100_001, "result.csv:2:1: a line may have at most 100000 values"),
    ("result.csv", "max\n太郎,1,2\n".encode("shift_jis"), "Save the file as UTF-8"),
    ("input.csv", "file,seed\n0000,1.84467E+19\n0001,1\n", "input.csv:2:6: expected a seed"),
    ("input.csv", "file;seed\n0000;1\n0001;2\n", "input.csv:2: this case has no seed"),
    ("input.csv", "file,seed\n", "a line for each case"),
], ids=range(11))
def test_a_bad_file_is_refused_with_its_place(ws, file, content, cause):
    contest(ws)
    publish(ws, {"ann": [1, 2]}, seeds=SEEDS[:2])
    run_with(ws, [1, 2])
    ws.write(f"final/{file}", content)
    assert cause in rank(ws, status=2)["error"]
