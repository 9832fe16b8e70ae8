"""Taking over a pahcer project, and other tools' result files in and out."""
import json
import shutil

import pytest

from contests import FIXTURES, init, says, scores, write_tools

HEAD = r"""
[general]
version = "0.3.1"
[problem]
problem_name = "demo"
objective = "Max"
score_regex = '(?m)^\s*Score\s*=\s*(?P<score>\d+)\s*$'
[test]
start_seed = 0
end_seed = 3
threads = 0
out_dir = "./pahcer"
"""
STREAMS = {"stdin": "./tools/in/{SEED04}.txt", "stdout": "./tools/out/{SEED04}.txt", "measure_time": True}
SOLVER = 'read first; for turn in 0 1 2 3 4 5 6 7 8 9; do echo 2; done'


def step(kind, program, *args, **more):
    fields = {"program": program, "args": args, **more}
    return f"[[test.{kind}_steps]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())


COMPILE = step("compile", "cp", "main.sh", "a.sh")
SOLVE = step("test", "sh", "./a.sh", **STREAMS)
CARGO_VIS = step("test", "cargo", "run", "--bin", "vis", "--release", "./in/{SEED04}.txt", "./out/{SEED04}.txt",
                 current_dir="./tools", measure_time=False)
PROJECTS = {
    "batch": COMPILE + SOLVE + CARGO_VIS,
    "interactive": COMPILE + step("test", "cargo", "run", "--bin", "tester", "--release", "sh", "../a.sh",
                                  current_dir="./tools", **STREAMS),
    "moved tool": (COMPILE + step("compile", "rm", "-f", "./vis")
                   + step("compile", "mv", "./tools/target/release/vis", "./vis") + SOLVE
                   + step("test", "./vis", STREAMS["stdin"], STREAMS["stdout"], measure_time=False)),
    "own score": COMPILE + SOLVE,
}


def pahcer_result(*outcomes, tag="pahcer/sa2"):
    cases = [{"seed": seed, "score": score, "relative_score": 7.0, "execution_time": 1.5, "error_message": error}
             for seed, (score, error) in enumerate(outcomes)]
    return json.dumps({"start_time": "2026-01-02T03:04:05.123456789+09:00", "comment": "焼きなまし", "tag_name": tag,
                       "cases": cases}, indent=2, ensure_ascii=False) + "\n"


def pahcer_project(ws, kind="batch", seeds=(0, 1, 2)):
    write_tools(ws, interactive=kind == "interactive", folder="tools")
    ws.write("tools/seeds.txt", "\n".join(map(str, seeds)))
    ws.run("target/release/gen", "seeds.txt", cwd=ws.path / "tools")
    ws.write("tools/in/0000.txt:Zone.Identifier", "")
    ws.write("main.sh", SOLVER)
    ws.write("pahcer_config.toml", HEAD + PROJECTS[kind])


@pytest.mark.parametrize("kind", PROJECTS)
def test_a_pahcer_project_is_taken_over_with_its_history(ws, kind):
    pahcer_project(ws, kind)
    ws.write("pahcer/json/result_20260102_030405.json", pahcer_result((10, ""), (80, ""), (0, "Wrong Answer")))
    ws.ahc("init", "--from", "pahcer_config.toml", "--time-limit", 20)
    assert "cargo run" not in (ws.path / "ahc.toml").read_text()
    ws.ahc("batch", "--name", "new")
    assert scores(ws) == [20, 40, 60]
    relative = {run["name"]: run["relative"] for run in ws.compare()["runs"]}
    assert relative == pytest.approx({"sa2": 1.5 / 3, "new": 2.5 / 3})


@pytest.mark.skipif(not shutil.which("cargo"), reason="Cargo is not installed")
def test_cargo_run_becomes_a_build_and_a_program(ws):
    shutil.copytree(FIXTURES / "cargo", ws.path / "tools")
    ws.write("Cargo.toml", '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2021"\n')
    ws.write("src/main.rs", 'fn main() { print!("{}", "3\\n".repeat(10)); }')
    ws.write("pahcer_config.toml", HEAD + step("test", "cargo", "run", "-r", **STREAMS) + CARGO_VIS)
    ws.ahc("init", "--from", "pahcer_config.toml")
    ws.ahc("batch")
    assert scores(ws) == [30, 60, 90]
    assert ws.ahc("show", "last", 0).stdout.rstrip().endswith("target/release/mine")


@pytest.mark.skipif(not shutil.which("cargo"), reason="Cargo is not installed")
def test_cargo_run_in_another_folder_keeps_its_arguments(ws):
    pahcer_project(ws)
    ws.write("my solver/Cargo.toml", '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2021"\n')
    ws.write("my solver/src/main.rs",
             'fn main() { print!("{}", (std::env::args().last().unwrap() + "\\n").repeat(10)); }')
    solve = step("test", "cargo", "run", "--release", "--", "3", current_dir="./my solver", **STREAMS)
    ws.write("pahcer_config.toml", HEAD + COMPILE + solve + CARGO_VIS)
    ws.ahc("init", "--from", "pahcer_config.toml")
    ws.ahc("batch")
    assert scores(ws) == [30, 60, 90]


def test_a_takeover_keeps_input_files_that_are_not_their_numbers_seeds(ws):
    pahcer_project(ws, seeds=(100, 101, 102))
    ws.ahc("init", "--from", "pahcer_config.toml", "--time-limit", 20)
    ws.ahc("batch")
    assert scores(ws) == [2020, 2040, 2060]


def test_a_step_that_has_no_equal_is_refused_with_its_line(ws):
    pahcer_project(ws)
    ws.write("pahcer_config.toml", HEAD + step("test", "./a.out", "{SEED}", **STREAMS))
    assert "pahcer_config.toml:13: " in ws.ahc("init", "--from", "pahcer_config.toml", status=2).stderr
    assert not (ws.path / "ahc.toml").exists()


def test_an_imported_case_is_known_by_its_file(ws):
    pahcer_project(ws, seeds=(5, 1))
    ws.ahc("init", "demo", "--tools", "tools", "--objective", "max", "--bare")
    ws.write("pahcer/json/result_1.json", pahcer_result((120, ""), (40, ""), tag=None))
    ws.ahc("import", "pahcer")
    assert [(case["seed"], case["file"]) for case in ws.cases("result_1")] == [(None, "0000.txt"), (1, None)]
    ws.ahc("batch", "--seeds", "1,5", "--cmd", says(1), "--name", "new")
    assert {run["name"]: run["relative"] for run in ws.compare()["runs"]} == {"result_1": 1, "new": 0.5}


@pytest.mark.sanitized
def test_importing_twice_adds_nothing_however_the_file_was_saved(ws):
    pahcer = pahcer_result((2**53 + 1, ""), (0, "Failed to run (signal: 6 (SIGABRT))"), (0, "Score not found"))
    psytester = '{"id": 0, "score": 10, "mode": "a  b"}\n{"id": 1, "score": 0}\n{"id": 2}\n{"id": 3, "score": 8.0}\n'
    ws.ahc("import", "tiles", ws.write("a.json", pahcer), ws.write("b.res", psytester))
    assert [(case["verdict"], case["score"], case["wall_ms"]) for case in ws.cases("sa2")] == [
        ("AC", 2**53 + 1, 1500), ("RE", None, 1500), ("WA", None, 1500)]
    assert [(case["verdict"], case["score"]) for case in ws.cases("b")] == [
        ("AC", 10), ("WA", None), ("RE", None), ("AC", 8)]
    for name, clean in [("copy.json", pahcer), ("copy.res", psytester)]:
        for saved in [clean, "\ufeff" + clean, clean.replace("\n", " \t\r\n\r\n"), clean.rstrip()]:
            assert "already" in ws.ahc("import", "tiles", ws.write(name, saved)).stdout
    assert len(ws.compare()["runs"]) == 2


@pytest.mark.parametrize("name, content, cause", [
    ("a.json", pahcer_result((1, ""))[:120], "a.json:6: the JSON is cut off"),
    ("a.json", pahcer_result((1, "")).encode("shift_jis"), "Save the file as UTF-8"),
    ("a.json", "My results\n" + pahcer_result((1, "")), "a.json:1: this is not JSON"),
    ("a.json", pahcer_result((-1, "")), "cases[0]: 'score' must be a whole number"),
    ("a.json", '{"0000": 1000}', "neither one of pahcer's"),
    ("a.json", "[" * 100_000, "nested too deeply"),
    ("a.res", '{"id": 0, "score": 1}\n\n{"id": "x", "score": 1}', "a.res:3: 'id' must be"),
    ("a.res", "", "no cases"),
], ids=range(8))
def test_a_bad_file_is_named_and_the_others_are_imported(ws, name, content, cause):
    good = ws.write("good.res", '{"id": 0, "score": 1}')
    assert cause in ws.ahc("import", "tiles", ws.write(name, content), good, status=2).stderr
    assert ws.ahc("runs", "--names").stdout == "good\n"


def test_export_writes_what_pahcer_writes(ws):
    init(ws, objective="min")
    ws.env["TZ"] = "JST-9"
    ws.ahc("batch", "--seeds", "0-1", "--cmd", says(1), "--cmd", f"grep -q '^10 ' && {says(4)}", status=1)
    result = json.loads(ws.ahc("export", "last", "--format", "pahcer").stdout)
    assert list(result) == ["start_time", "case_count", "total_score", "total_score_log10", "total_relative_score",
                            "max_execution_time", "comment", "tag_name", "wa_seeds", "cases"]
    assert result["start_time"].endswith("+09:00")
    assert (result["case_count"], result["total_score"], result["wa_seeds"]) == (2, 40, [1])
    assert [(case["seed"], case["score"], case["relative_score"]) for case in result["cases"]] == [
        (0, 40, 25), (1, 0, 0)]
    for run in ("prev", "last", "last"):
        ws.ahc("export", run, "--format", "pahcer", "--out", "pahcer")
    assert len(list(ws.path.glob("pahcer/json/result_????????_??????.json"))) == 2
    assert json.loads((ws.path / "pahcer/best_scores.json").read_text()) == {"0000": 10, "0001": 20}
    ws.ahc("import", ws.write("again.json", json.dumps(result)))
    assert scores(ws, "again") == [40, None]
    assert json.loads(ws.ahc("export", "again", "--format", "pahcer").stdout)["start_time"] == result["start_time"]


@pytest.mark.parametrize("experiment", [["--set", "n=60"], ["--time-limit", 20]])
def test_an_experiment_leaves_pahcers_bests_alone(ws, experiment):
    ws.ahc("batch", "tiles", "--seeds", 0, "--strategy", "greedy", *experiment)
    assert "were not updated" in ws.ahc("export", "last", "--format", "pahcer", "--out", "pahcer").stderr
    assert [path.name for path in (ws.path / "pahcer").iterdir()] == ["json"]


def test_a_missing_input_leaves_out_its_case_until_it_is_back(ws):
    pahcer_project(ws)
    ws.write("pahcer/json/result_1.json", "")
    ws.write("pahcer/json/result_2.json", pahcer_result(*[(score, "") for score in (1, 2, 3, 4, 5)]))
    said = ws.ahc("init", "--from", "pahcer_config.toml").stderr
    assert "result_1.json:1: " in said and "2 of its 5 cases were not imported: 3-4" in said
    assert scores(ws, "sa2") == [1, 2, 3]
    ws.ahc("gen", "--seeds", "3-4", "--out", "tools/in")
    ws.ahc("import", "pahcer/json/result_2.json")
    assert scores(ws, "sa2") == [1, 2, 3, 4, 5]
    assert "was imported" in ws.ahc("vis", "sa2", "--seed", 0, status=2).stderr


def test_pahcers_best_scores_carry_over_and_are_no_solver(ws):
    pahcer_project(ws)
    ws.write("pahcer/json/result_1.json", pahcer_result((10, ""), (10, ""), (10, "")))
    ws.write("pahcer/best_scores.json", '{"0000": 80, "0001": 10, "0002": 120}')
    ws.ahc("init", "--from", "pahcer_config.toml", "--time-limit", 20)
    assert scores(ws) == [10, 10, 10]
    assert "pahcer-best" not in ws.ahc("batch", "--name", "new").stdout
    relative = {run["name"]: run["relative"] for run in ws.compare()["runs"]}
    assert relative == pytest.approx({"sa2": (1 / 8 + 1 / 4 + 1 / 12) / 3, "new": (1 / 4 + 1 + 1 / 2) / 3})
    assert scores(ws, "best") == [20, 40, 60]
    ws.ahc("export", "new", "--format", "pahcer", "--out", "copy")
    assert json.loads((ws.path / "copy/best_scores.json").read_text()) == {"0000": 80, "0001": 40, "0002": 120}
    assert "no better scores" in ws.ahc("import", "copy/best_scores.json").stdout
    ws.ahc("rm", "pahcer-best")
    assert ws.compare("new")["runs"][0]["relative"] == 1


@pytest.mark.parametrize("scoring", ["", step("test", "./vis", "./pahcer/in/{SEED04}.txt", "./tools/out/{SEED04}.txt")])
def test_the_tools_are_found_when_the_steps_do_not_lead_to_them(ws, scoring):
    pahcer_project(ws)
    shutil.move(ws.path / "tools/in", ws.write("pahcer/summary.md", "").parent)
    solve = step("test", "sh", "main.sh", **{**STREAMS, "stdin": "./pahcer/in/{SEED04}.txt"})
    moves = step("compile", "rm", "./vis", "-f") + step("compile", "mv", "../target/release/vis", "./vis")
    ws.write("pahcer_config.toml", HEAD + (moves if scoring else "") + solve + scoring)
    (ws.path / "tools").rename(ws.path / "away")
    assert "official tools into 'tools'" in ws.ahc("init", "--from", "pahcer_config.toml", status=2).stderr
    (ws.path / "away").rename(ws.path / "tools")
    ws.ahc("init", "--from", "pahcer_config.toml", "--time-limit", 20)
    ws.ahc("batch", "--seeds", "2-3")
    assert scores(ws) == [60, 80]


@pytest.mark.parametrize("options", [(), ("--set", "problem=B")])
def test_a_takeover_needs_no_problem_letter_while_it_has_the_files(ws, options):
    pahcer_project(ws)
    write_tools(ws, "letter-operand", folder="tools")
    ws.run("target/release/gen", "seeds.txt", "B", cwd=ws.path / "tools")
    ws.ahc("init", "--from", "pahcer_config.toml", "--time-limit", 20, *options)
    ws.ahc("batch")
    assert scores(ws) == [200, 400, 600]
    assert ("\ngenerator = " in (ws.path / "ahc.toml").read_text()) == bool(options)


@pytest.mark.skipif(not shutil.which("cargo"), reason="Cargo is not installed")
def test_a_member_of_a_cargo_workspace_is_built_into_the_workspaces_target(ws):
    pahcer_project(ws)
    ws.write("../Cargo.toml", f'[workspace]\nmembers = ["{ws.path.name}"]\nresolver = "2"\n')
    ws.write("Cargo.toml", '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2021"\n')
    ws.write("src/main.rs", 'fn main() { print!("{}", "3\\n".repeat(10)); }')
    ws.write("pahcer_config.toml", HEAD + step("test", "cargo", "run", "-r", **STREAMS) + CARGO_VIS)
    ws.ahc("init", "--from", "pahcer_config.toml")
    ws.ahc("batch")
    assert scores(ws) == [30, 60, 90]


@pytest.mark.skipif(not shutil.which("cargo"), reason="Cargo is not installed")
def test_a_scorer_in_a_cargo_project_of_ones_own_is_built(ws):
    pahcer_project(ws)
    ws.write("judge/Cargo.toml", '[package]\nname = "judge"\nversion = "0.1.0"\nedition = "2021"\n')
    ws.write("judge/src/main.rs", 'fn main() { println!("Score = {}", std::env::args().len()); }')
    ws.write("pahcer_config.toml", HEAD + COMPILE + SOLVE
             + step("test", "cargo", "run", "-r", "../tools/out/{SEED04}.txt", current_dir="./judge"))
    ws.ahc("init", "--from", "pahcer_config.toml")
    ws.ahc("batch")
    assert scores(ws) == [2, 2, 2]
