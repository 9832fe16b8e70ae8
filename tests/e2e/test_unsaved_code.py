"""What a snapshot lacks never passes for the solver's failure, and today's code never runs under an old run's name."""
import shutil
import sqlite3

import pytest
from contests import scores, toy

HERE = pytest.param(["--hosts", ":"], marks=pytest.mark.skipif(not shutil.which("parallel"), reason="needs parallel"))


def verdicts(ws):
    return [case["verdict"] for case in ws.cases()]


@pytest.mark.parametrize("where", [[], HERE])
@pytest.mark.parametrize("answer", ["1", "'no score'"])
@pytest.mark.parametrize("lost", [".lib/part.py", ".data"])
def test_a_file_that_a_copy_lacks_is_not_the_solvers_failure(ws, where, answer, lost):
    toy(ws, 'solver = "python3 -B main.py"')
    ws.env["HOME"] = str(ws.path.parent)
    ws.write("main.py", f"import sys\nsys.path.append('.lib')\nimport part\nopen('.data')\nprint({answer})\n")
    ws.write(".lib/part.py", "")
    ws.write(".data", "")
    ws.ahc("batch", status=None)
    (ws.path / lost).unlink()
    assert "`freeze`" in ws.ahc("batch", "--run", "last", *where, status=2 if where else 1).stderr
    assert len(ws.json("runs")["rows"]) == 1 if where else verdicts(ws) == []


@pytest.mark.parametrize("where", [[], HERE])
@pytest.mark.parametrize("part, seeds", [("../shared/part.sh", "0-3"), ("../shared/part.sh", "0"),
                                         (".lib/part.sh", "0"), (".lost", "0-3")])
def test_a_file_that_only_some_cases_need_is_not_the_solvers_failure(ws, where, part, seeds):
    toy(ws, 'solver = "sh main.sh"')
    ws.env["HOME"] = str(ws.path.parent)
    ws.write("main.sh", f"read seed; [ $seed != 1 ] || exit 1; [ $seed != 3 ] || exec sh {part}; echo 1\n")
    ws.write(part, "echo 1\n")
    ws.ahc("batch", "--name", "old", "--seeds", seeds, status=None)
    ws.write(part, "echo 22\n")
    (ws.path / ".lost").unlink(missing_ok=True)
    assert "`freeze`" in ws.ahc("batch", "--run", "old", "--seeds", "0-3", "--jobs", 1, *where, status=1).stderr
    assert 3 not in [case["seed"] for case in ws.cases()]
    ws.ahc("batch", "--run", "old", "--seeds", "0-2", *where, status=1)
    assert verdicts(ws) == ["AC", "RE", "AC"]


@pytest.mark.parametrize("where", [HERE])
def test_a_new_run_on_hosts_is_checked_against_the_workspace(ws, where):
    toy(ws, 'solver = "sh main.sh"')
    ws.env["HOME"] = str(ws.path.parent)
    ws.write("../shared/part.sh", "echo 1\n")
    ws.write("main.sh", "sh ../shared/part.sh\n")
    assert "`freeze`" in ws.ahc("batch", *where, status=2).stderr
    ws.ahc("show", "last", status=2)
    ws.write("main.sh", "exit 1\n")
    ws.ahc("batch", *where, status=1)
    assert verdicts(ws) == ["RE", "RE"]


@pytest.mark.parametrize("where", [[], HERE])
def test_a_crash_in_a_whole_copy_is_the_solvers_own(ws, where):
    toy(ws, 'solver = "sh main.sh"')
    ws.env["HOME"] = str(ws.path.parent)
    ws.write("main.sh", "exit 1\n")
    ws.ahc("batch", status=1)
    ws.ahc("batch", "--run", "last", *where, status=1)
    assert verdicts(ws) == ["RE", "RE"]


@pytest.mark.parametrize("environment", [".venv", "../env"])
@pytest.mark.parametrize("module", ["part.py", "part/__init__.py"])
def test_an_old_run_cannot_import_an_installed_package_that_has_changed(ws, environment, module):
    toy(ws, f'solver = "{environment}/bin/python main.py"')
    ws.run("python3", "-m", "venv", "--without-pip", environment)
    packages = next((ws.path / environment).glob("lib/*/site-packages"))
    ws.write("main.py", "try:\n    import part\nexcept ImportError:\n    print(0)\n")
    ws.write(packages / module, "print(1)\n")
    ws.write(packages / "unused.py", "")
    ws.ahc("batch", "--name", "old")

    ws.write(packages / module, "print(22)\n")
    said = ws.ahc("batch", "--run", "old", status=1).stderr
    assert "site-packages/part" in said and "it has changed since" in said and scores(ws) == []

    for name, content in {module: "print(1)\n", "unused.py": "# upgraded\n", "later.py": ""}.items():
        ws.write(packages / name, content)
    ws.ahc("batch", "--run", "old")
    assert scores(ws) == [1, 1]


def test_a_run_is_not_resumed_with_an_installed_package_that_has_changed(ws):
    toy(ws, 'solver = ".venv/bin/python main.py"')
    ws.run("python3", "-m", "venv", "--without-pip", ".venv")
    part = next(ws.path.glob(".venv/lib/*/site-packages")) / "part.py"
    ws.write("main.py", "import part\n")
    ws.write(part, "print(1)\n")
    ws.ahc("batch")
    with sqlite3.connect(ws.path / "results/ahc.db") as database:
        database.execute("UPDATE results SET verdict = NULL, score = NULL WHERE position = 1")
    ws.write(part, "print(22)\n")
    assert "it has changed since" in ws.ahc("resume", "last", status=1).stderr and scores(ws) == [1]


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_an_old_run_cannot_reach_a_changed_package_through_another(ws):
    toy(ws, 'solver = "node main.js"')
    ws.write("main.js", "require('outer')\n")
    ws.write("node_modules/outer/index.js", "require('@scope/inner')\n")
    ws.write("node_modules/@scope/inner/index.js", "console.log('1')\n")
    ws.ahc("batch", "--name", "old")
    assert ws.ahc("run", 0, "--run", "old").stdout == "1\n"
    ws.write("node_modules/@scope/inner/index.js", "console.log('2')\n")
    assert "absent: node_modules/@scope" in ws.ahc("batch", "--run", "old", status=1).stderr and scores(ws) == []


@pytest.mark.parametrize("line", ['. "./.env.${MODE}"', '. ./.env."$MODE"', ". ./.env.$(echo fast)",
                                  'file=./.env.$MODE; . "$file"', 'for file in ./.env.*; do . $file; done'])
def test_an_unsaved_file_that_a_script_sources_by_a_computed_name_is_code(ws, line):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", f'MODE=fast\n{line}\necho "$VALUE" | tee -a log\n')
    ws.write("log", "")
    ws.write(".env.fast", "VALUE=1\n")
    assert "private copy" not in ws.ahc("batch", "--name", "old").stderr
    assert ws.ahc("run", 0, "--run", "old").stdout == "1\n"
    ws.write(".env.fast", "VALUE=2\n")
    assert "it has changed since" in ws.ahc("batch", "--run", "old", status=1).stderr and scores(ws) == []
