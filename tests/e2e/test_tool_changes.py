"""What counts as a change of a contest's tools, and how the shell reads their commands."""
import contextlib
import os
import shutil
import sqlite3

import pytest
from contests import scores

PYTHON_SCORE = "print(int(open(sys.argv[1]).read()) * SCALE)\n"
SHELL_SCORE = 'echo $(( $(cat "$1") * SCALE ))\n'
NODE_SCORE = 'console.log(SCALE * require("fs").readFileSync(process.argv[2], "utf8"));\n'
# A scorer's command, its files, and last the file that sets the scale.
SCORERS = {
    "module": ("python3 score.py", {
        "score.py": f'"""Try it with\nimport main\n"""\nimport sys, os as main\nfrom rules import *'
                    f"  # not: import util\n{PYTHON_SCORE}",
        "rules.py": "SCALE = 1\n"}),
    "package": ("python3 score.py", {
        "score.py": f"import sys\nif True: from judge import (\n  other as main,\n  rules)\nSCALE = rules.SCALE\n"
                    f"{PYTHON_SCORE}",
        "judge/__init__.py": "other = 0\n", "judge/rules.py": "def f():\n    from .util import SCALE\n"
                                                              "    return SCALE\nSCALE = f()\n",
        "judge/util.py": "SCALE = 1\n"}),
    "sys.path": ("python3 judge/score.py", {
        "judge/score.py": "import os, sys, util\nsys.path.append(os.path.join(sys.path[0], '..', 'lib', 'my 規則'))\n"
                          f"SCALE = __import__('rules').SCALE\n{PYTHON_SCORE}",
        "judge/util.py": "", "lib/my 規則/rules.py": "SCALE = 1\n"}),
    "-m": ("cd judge && PYTHONPATH=../lib python3 -m main", {
        "judge/main.py": f"import sys\r\nfrom a.b import SCALE\r\n{PYTHON_SCORE}", "lib/a/b.py": "SCALE = 1\n"}),
    "sourced": ("sh judge/score.sh", {
        "judge/score.sh": f'# not main.py\nif true; then . "$(dirname "$0")/../rules.env"; fi\n{SHELL_SCORE}',
        "rules.env": "SCALE=1\n"}),
    "wrapper": ("sh score", {
        "score": 'cd "$(dirname "$0")/judge"\nexec python3 main.py "$@"\n',
        "judge/main.py": f"import sys\nfrom util import SCALE\n{PYTHON_SCORE}", "judge/util.py": "SCALE = 1\n"}),
    "node": ("node score.js", {
        "score.js": f'require("util"); const {{ SCALE }} = require("./lib/rules");\n{NODE_SCORE}',
        "lib/rules.js": "exports.SCALE = 1;\n"}),
    "perl": ("perl score.pl", {
        "score.pl": 'use FindBin; use lib "$FindBin::Bin/lib";\nuse My::Rules;\nprint <> * $SCALE;\n',
        "lib/My/Rules.pm": "$SCALE = 1;\n"}),
}
C_SCORER = '#include <stdio.h>\nint main() { puts("%d"); }\n'


def contest(ws, scorer, *lines, generator="echo {seed}"):
    ws.write("ahc.toml", "\n".join(['[problems.toy]\nobjective = "max"\ntime_limit = 30\nseeds = "1-2"',
                                    f"generator = '''{generator}'''", f"scorer = '''{scorer}'''", *lines, ""]))


def query(ws, sql):
    with contextlib.closing(sqlite3.connect(ws.path / "results/ahc.db")) as database, database:
        return database.execute(sql).fetchall()


def tools_of_a_batch(ws, solver="echo 5", *words):
    ws.ahc("batch", "--cmd", solver, *words)
    return query(ws, "SELECT tools FROM runs ORDER BY id")[-1][0]


def write_scorer(ws, kind):
    command, files = SCORERS[kind]
    if kind in ["node", "perl"] and not shutil.which(kind):
        pytest.skip(f"needs {kind}")
    contest(ws, command + " {answer}")
    for name, text in files.items():
        ws.write(name, text)
    return name, text


@pytest.mark.parametrize("kind", SCORERS)
def test_a_scorer_changes_with_its_modules_and_not_with_the_solver(ws, kind):
    module, text = write_scorer(ws, kind)
    first = tools_of_a_batch(ws)
    for name in ["main.py", "util.py", "util.js", "main.sh"]:
        ws.write(name, "print(5)\n")
    ws.path = ws.path.rename(ws.path.with_name("moved"))
    assert tools_of_a_batch(ws, "python3 main.py") == first

    written = (ws.path / module).stat().st_mtime_ns
    os.utime(ws.write(module, text.replace("1", "2")), ns=(written, written))  # Python would trust its cache
    assert tools_of_a_batch(ws) != first and scores(ws) == [10, 10]
    ws.write(module, text)
    assert tools_of_a_batch(ws) == first


def test_a_module_that_changes_during_a_batch_gives_no_score(ws):
    write_scorer(ws, "module")
    ws.ahc("batch", "--seeds", 1, "--cmd", "echo 'SCALE = 100' > rules.py; echo 5", status=None)
    assert [(case["verdict"], "rules.py" in case["message"]) for case in ws.cases()] == [("IE", True)]


def test_the_modules_of_a_generator_a_feature_script_and_a_tester_count(ws):
    contest(ws, "cat {answer}", 'feature_script = "python3 features.py {input}"', generator="python3 gen.py {seed}")
    ws.write("gen.py", "import size\nprint(size.N)\n")
    ws.write("features.py", "import kind\nprint('K =', kind.N)\n")
    for size, kind in [(3, 1), (4, 1), (4, 2)]:
        ws.write("size.py", f"N = {size}\n")
        ws.write("kind.py", f"N = {kind}\n")
        ws.ahc("batch", "--seeds", 1, "--cmd", "cat")
        assert [(case["score"], case["features"]) for case in ws.cases()] == [(size, {"K": kind})]

    contest(ws, "cat {answer}", 'tester = "python3 tester.py {solver}"')
    ws.write("tester.py", "import subprocess, sys, size\nsubprocess.run(sys.argv[1:])\n"
                          "print('Score =', size.N, file=sys.stderr)\n")
    first = tools_of_a_batch(ws)
    ws.write("size.py", "N = 50\n")
    assert tools_of_a_batch(ws) != first


def test_runs_of_an_earlier_release_keep_their_tools_and_inputs(ws):
    """These are the fingerprints that it stored."""
    module, _ = write_scorer(ws, "module")
    assert tools_of_a_batch(ws) == "24b098b15321fd506bc2fbdd3e05531f"
    assert query(ws, "SELECT DISTINCT generator FROM seeds") == [("4c43ccfce09eeb8b315c097cc551ecb1",)]
    query(ws, "DELETE FROM tool_versions")
    ws.ahc("gen", "--seed", 0)
    ws.write(module, "SCALE = 20\n")
    assert tools_of_a_batch(ws) != "24b098b15321fd506bc2fbdd3e05531f"


def test_a_case_needs_no_database(ws):
    write_scorer(ws, "module")
    ws.ahc("run", 0, "--cmd", "echo 5")
    assert not (ws.path / "results/ahc.db").exists()
    ws.write("results/ahc.db", "damaged" * 100)
    ws.ahc("run", 0, "--cmd", "echo 5")


@pytest.mark.parametrize("build", ["cc $FLAGS score.c -o score", "make -s", "sh build.sh"])
def test_another_build_of_the_same_sources_is_no_change(ws, build):
    contest(ws, "./score {answer}", f'tools_build = "{build}"', 'tool_sources = ["score.c"]')
    ws.write("Makefile", "score: score.c\n\tcc $(FLAGS) score.c -o score\n")
    ws.write("build.sh", "cc $FLAGS score.c -o score\n")
    ws.write("score.c", C_SCORER % 1)
    first = tools_of_a_batch(ws)
    (ws.path / "score").unlink()
    shutil.rmtree(ws.path / "results/work")
    ws.env["FLAGS"] = "-O2"
    assert tools_of_a_batch(ws) == first
    ws.run("cc", "-g", "score.c", "-o", "score")
    assert tools_of_a_batch(ws) == first
    assert "building" not in ws.ahc("run", 0, "--cmd", "true").stderr
    ws.write("score.c", C_SCORER % 2)
    assert tools_of_a_batch(ws) != first and scores(ws) == [2, 2]


@pytest.mark.parametrize("keys", [['tools_build = "true"', 'tool_sources = ["other.c"]'],
                                  ['tools_build = "cc score.c -o score"']])
def test_a_program_that_no_sources_explain_counts_by_its_bytes(ws, keys):
    contest(ws, "./score {answer}", *keys)
    ws.write("other.c", "")
    seen = []
    for score in [1, 1, 2]:
        ws.run("cc", ws.write("score.c", C_SCORER % score).name, "-o", "score")
        seen.append(tools_of_a_batch(ws))
    assert seen[0] == seen[1] != seen[2]


def test_a_solver_among_the_sources_of_the_official_tools_is_no_change(ws):
    contest(ws, "tools/target/release/vis {answer}", 'tool_sources = ["tools/src"]',
            'tools_build = "cd tools && cargo build -q --release"')
    ws.write("tools/Cargo.toml", '[package]\nname = "tools"\nversion = "0.1.0"\nedition = "2021"\n')
    ws.write("tools/src/bin/vis.rs", 'fn main() { println!("7"); }\n')
    first = tools_of_a_batch(ws)
    ws.write("tools/src/bin/solver.rs", "fn main() {}\n")
    assert tools_of_a_batch(ws) == first
    ws.env["RUSTFLAGS"] = "-C opt-level=0"
    ws.run("cargo", "build", "-q", "--release", "--target-dir", "target", cwd=ws.path / "tools")
    assert tools_of_a_batch(ws) == first


@pytest.mark.parametrize("scorer", [
    'echo "Score = $(cat {answer})"', 'echo "Score = `cat {answer}`"', "echo `cat {answer}`",
    'echo "$(cat "{answer}")"',
    'echo "$(sh score.sh {answer})"', 'echo "$(( $(cat {answer}) + 0 ))"',
    'answer=5; : {answer}; echo "${answer}"',
    """echo "$(echo ")'" >/dev/null; cat '{answer}')" """, "$(echo /bin)/cat {answer}"])
def test_a_tool_may_use_substitutions(ws, scorer):
    ws.env["TMPDIR"] = str(ws.write("a 'b' \"c\" $d `e` */file", "").parent)
    contest(ws, scorer)
    ws.write("score.sh", 'cat "$1"\n')
    assert "Score = 5 " in ws.ahc("run", 0, "--cmd", 'echo "$(echo "5\'" | tr -d "\'")"').stderr


def test_variables_are_expanded_beside_values_that_stay_text(ws):
    contest(ws, "cat {answer}", generator="""D=in; printf '%s\\n' "$D/{seed}.{K}" $D{K} '$D{K}' $(({seed} + 1))""")
    value = "a  \"'$D`echo b`$(echo c)*{seed}"
    assert ws.ahc("gen", "--seed", 7, "--set", f"K={value}").stdout.splitlines() == [
        f"in/7.{value}", f"in{value}", f"$D{value}", "8"]


def test_a_build_with_a_substitution_is_still_one_compiler_call(ws):
    contest(ws, "cat {answer}", """build = 'gcc -I"$(pwd)" main.c -o main'""", 'solver = "./main"')
    ws.write("main.c", C_SCORER % 5)
    assert ["building" in ws.ahc("run", 0).stderr for _ in range(2)] == [True, False]


def test_an_unclosed_substitution_is_refused_with_its_line(ws):
    contest(ws, "echo $(cat {answer}")
    message = ws.ahc("run", 0, status=2).stderr
    assert "ahc.toml:6" in message and "unclosed $(" in message
