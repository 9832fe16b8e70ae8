"""--json, and the guide that a program follows."""
import json
import re

from contests import init, says, toy


def strings_in(value):
    if isinstance(value, (dict, list)):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in strings_in(item)]
    return [value] if isinstance(value, str) else []


def test_every_command_with_a_result_prints_one_object(ws):
    init(ws, interactive=True)
    ws.write("main.py", "print(1)\n")
    ws.write("in.txt", ws.json("gen", "tiles", "--seed", 0)["input"])
    ws.write("empty.txt", "")
    ws.write("final/input.csv", "seed\n0\n")
    ws.write("final/result.csv", "max\nann,5\n")
    ws.write("old.res", '{"id": 0, "score": 5}\n')
    ws.ahc("run", 0, "--cmd", says(1), "--record", "recording", status=None)
    greedy = "tiles --strategy greedy --work 100"
    commands = [f"run {greedy} 0", f"batch {greedy} --seeds 0-6 --name a", "batch tiles --seeds 0-6 --cmd true",
                "resume a --seeds 7", "runs", "compare", "compare a last --per-seed", "compare a last --by si,sj",
                "show a", "show a 1", "show a 1 --answer", "export a", "diff a last", "edit a --comment x",
                "best tiles --out answers", "source a --out restored", "report", "vis a 1", "vis a 1 --out a.svg",
                "score tiles in.txt empty.txt", "strategies tiles", "guide", "gen tiles --seeds 0-1", "doctor",
                "bundle main.py", "rescore", f"duel {greedy} --cmd true", "replay demo recording --cmd true",
                "tune tiles --strategy beam --work 100 --seeds 0-1 --trials 2 --fresh 0", "import tiles old.res",
                f"batch {greedy} --seeds 0-19 --name c --strategy random", "choose c-greedy c-random --by si",
                "rank a --standings final --by si", "calibrate", "prune a", "rm a",
                "init other --tools 公式\ntools --objective min --bare"]
    for command in commands:
        result = ws.json(*[word.replace("\n", " ") for word in command.split(" ")], status=None)
        assert not result.get("error") and len(result) > 1, command
        result.update(parameters=None, constants=None)  # text for --param
        assert not [text for text in strings_in(result) if re.fullmatch(r"-?\d+(\.\d+)?", text)], command
    listed = set(re.findall(r"^  (\w+) ", ws.ahc("--help").stdout, re.MULTILINE))
    assert listed - {command.split()[0] for command in commands} == {"serve", "completion"}


def test_errors_and_warnings_are_json_too(ws):
    toy(ws, 'build = "echo noise; false"', 'solver = "./solver"')
    for words, status, cause in [(["runs", "--no-such"], 2, "--no-such"), (["nothing"], 2, "nothing"),
                                 (["show", "absent"], 2, "absent"), (["run", 0], 1, "the build failed")]:
        result = ws.json(*words, status=status)
        assert cause in result["error"] and result["status"] == status
    assert "no listing" in ws.json("run", 0, "--cmd", "echo 1", "--param", "a=1")["warnings"][0]


def test_lists_can_be_limited_but_answers_are_whole(ws):
    toy(ws)
    ws.ahc("batch", "--seeds", "0-9", "--cmd", "echo 1")
    batch = ws.json("batch", "--seeds", "0-9", "--cmd", "read s; echo '[DATA] n = 1.5' >&2; echo $((20 - s))")
    assert batch["against_best"]["verdict"] == "better" and batch["best"] == batch["runs"][0]["name"]
    worst = ws.json("show", "--where", "score<13", "--limit", 1)["cases"]
    assert [(case["seed"], case["score"], case["data"]) for case in worst] == [(8, 12, {"n": 1.5})]
    gains = ws.json("compare", "prev", "last", "--per-seed", "--limit", 2)
    assert [row["difference"] for row in gains["rows"]] == [19, 18] and gains["rows_left_out"] == 8
    shown = ws.on_terminal("run", 0, "--cmd", "seq 100", "--json").splitlines()[-1]
    assert json.loads(shown)["answer"].split() == [str(number) for number in range(1, 101)]


def test_the_commands_of_the_guide_work(ws):
    toy(ws, 'solver = "python3 main.py"', 'main = "main.py"')
    ws.write("main.py", "print(1)\n")
    ws.run("sh", "-c", re.search(r"first run `(.*?)`", ws.ahc("guide").stdout)[1])
    ws.write("main.py", "print(2)\n")
    guide = ws.ahc("guide").stdout
    assert "now the run `main`" in guide and "The limits are 30 s" in guide and "{" not in guide
    commands = re.findall(r"(?:`|^ {7})(ahc (?!COMMAND)[^`\n]*)", guide, re.MULTILINE)
    assert len(commands) > 8
    for command in commands:
        ws.run("sh", "-c", command.replace("RUN", "main").replace("SEED", "1"))
    assert "print(2)" in (ws.path / "submission.py").read_text()
