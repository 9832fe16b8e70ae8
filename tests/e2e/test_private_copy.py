"""Where a solver runs: in the workspace, or in a private copy of its snapshot."""
import pytest
from contests import scores, toy
from test_snapshot import cpp_toy
from test_verdicts import wait_until


def batch_with_edit(ws, edit, *words):
    """The solver must call ../gate, which waits in the second case while `edit` runs. Returns what ahc said."""
    gate = ws.write("../gate", '#!/bin/sh\ncd "$(dirname "$0")"; read seed\n'
                               '[ "$seed" != 1 ] || until [ -e go ]; do : > waiting; sleep 0.02; done\n', True)
    ws.env["GATE"] = str(gate)
    with open(gate.parent / "said", "w+") as said:
        batch = ws.start("batch", "--seeds", "0-3", "--jobs", 1, *words, stderr=said)
        wait_until((gate.parent / "waiting").exists)
        edit()
        ws.write("../go", "")
        batch.wait()
        said.seek(0)
        return said.read()


GATED = "import os, sys\nos.spawnl(os.P_WAIT, os.environ['GATE'], 'gate')\n"


@pytest.mark.parametrize("name", ["part.py", "part/__init__.py", "local.py", "frozen/value", "frozen/more"])
def test_new_or_changed_code_does_not_reach_a_running_batch(ws, name):
    toy(ws, 'solver = "python3 -B main.py"', 'freeze = ["frozen"]')
    ws.write("main.py", GATED + "from part import VALUE\ntry:\n    from local import VALUE\nexcept ImportError:\n"
                                "    pass\nprint(VALUE + sum(os.path.getsize(f) for f in os.scandir('frozen')))\n")
    ws.write("part.py", "VALUE = 1\n")
    ws.write("frozen/value", "")
    assert f"{name} is new or has changed" in batch_with_edit(ws, lambda: ws.write(name, "VALUE = 2\n"))
    assert scores(ws) == [1] * 4


def test_a_copy_that_lacks_code_stops_the_batch_and_records_no_failure(ws):
    toy(ws, 'solver = "python3 -B main.py"')
    ws.write("main.py", GATED + "sys.path.append('.lib')\nfrom part import VALUE\nprint(VALUE)\n")
    ws.write(".lib/part.py", "VALUE = 1\n")
    said = batch_with_edit(ws, lambda: ws.write(".lib/part.py", "VALUE = 2\n"), "--name", "old")
    assert "absent: ../gate, .lib/part.py" in said and "`freeze`" in said and scores(ws) == [1]
    for words in [["resume", "old"], ["batch", "--run", "old"]]:
        assert "This file was not saved with the run" in ws.ahc(*words, status=1).stderr
    assert (scores(ws, "old"), scores(ws)) == ([1], [])


def test_a_solvers_own_crash_in_a_copy_is_a_verdict(ws):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", "read seed; [ $seed != 0 ] && echo 1\n")
    for words in [[], ["--run", "last"]]:
        ws.ahc("batch", "--jobs", 1, *words, status=1)
        assert [case["verdict"] for case in ws.cases()] == ["RE", "AC"]


def test_a_built_program_stays_in_the_workspace_while_it_is_rebuilt(ws):
    cpp_toy(ws)
    source = ('#include <cstdio>\n#include <cstdlib>\n#include <string>\nint main(int, char** words) {\n'
              'std::system((std::string("\\"$GATE\\"; echo >> log; cat \\"$(dirname \'") + words[0] + '
              '"\')/beside.txt\\"").c_str()); std::printf("%d"); }\n')
    ws.write("main.cpp", source % 1)
    ws.write("beside.txt", "7")
    ws.write("main.d", "")

    def rebuild():
        ws.write("main.cpp", source % 2)
        ws.run("sh", "-c", "g++ -MD -MF main.d main.cpp; cp a.out other; : > plot.py")

    assert "private copy" not in batch_with_edit(ws, rebuild)
    assert scores(ws) == [71] * 4 and (ws.path / "log").read_text() == "\n" * 4
    assert not list(ws.path.glob("results/copies/[0-9]*"))


def test_an_old_run_has_its_saved_data_and_names_what_is_linked(ws):
    toy(ws, 'solver = "python3 current.py"')
    for name, content in {"../data/gen.py": "", "../data/beside.txt": "1000", "small.txt": "10",
                          "big.txt": " " * (2 << 20) + "100",
                          "v1/helper.py": "VALUE = 1\n", "env/pyvenv.cfg": "", "frames/a1000.svg": ""}.items():
        ws.write(name, content)
    ws.write("v1/main.py", "import glob, shutil, helper\nshutil.rmtree('frames')\n"
                           "names = glob.glob('*.txt') + ['../data/beside.txt']\n"
                           "print(helper.VALUE + sum(int(open(name).read()) for name in names))\n")
    (ws.path / "current.py").symlink_to("v1/main.py")
    ws.ahc("batch", "--seeds", 0)
    assert scores(ws) == [1111]

    (ws.path / "current.py").unlink()
    for name, content in {"v1/helper/__init__.py": "VALUE = 2\n", "small.txt": "20", "later.txt": "30",
                          "big.txt": " " * (2 << 20) + "200", "frames/a1000.svg": ""}.items():
        ws.write(name, content)
    done = ws.ahc("run", 0, "--run", "last")
    assert done.stdout == "1211\n" and (ws.path / "frames/a1000.svg").exists()
    assert "Not saved, so today's: ../data/beside.txt, big.txt, env, frames/a1000.svg, out." in done.stderr


@pytest.mark.parametrize("command, is_saved", [
    ("PYTHONPATH='{ws}/lib' python3 main.py", True), ("cd '{ws}/lib' && python3 -m part", True),
    ("python3 '{ws}/lib/part.py'", True), ("PYTHONPATH=linked python3 main.py", True),
    ("python3 \"$HOME/lib/part.py\"", True), ("sh -c 'python3 \"{ws}/lib/part.py\"'", True),
    ('cd "$(git rev-parse --show-toplevel || pwd)"; python3 lib/part.py', True),
    ("PYTHONPATH=../shared python3 main.py", False)])
def test_no_path_leads_an_old_run_to_todays_code(ws, command, is_saved):
    toy(ws)
    ws.run("git", "init", "-q")
    ws.env["HOME"] = str(ws.path)
    ws.write("main.py", "import part\n")
    parts = ["lib/part.py", "../shared/part.py", "../behind/part.py"]
    (ws.path / "linked").symlink_to("../behind")
    for value, words in [(1, ["batch", "--cmd", command.format(ws=ws.path)]), (22, ["run", 0, "--run", "last"])]:
        for name in parts:
            ws.write(name, f"print({value})\n")
        done = ws.ahc(*words, status=None)
    assert (done.returncode, done.stdout) == ((0, "1\n") if is_saved else (1, ""))


def test_an_old_run_has_the_library_beside_its_program(ws):
    toy(ws, 'solver = "bin/app"')
    ws.write("main.c", '#include <stdio.h>\nint value(void);\nint main() { printf("%d", value()); }\n')
    ws.write(".gitignore", "bin/\n")
    (ws.path / "bin").mkdir()
    for value in [1, 2]:
        ws.write("value.c", f"int value(void) {{ return {value}; }}\n")
        ws.run("sh", "-c", "gcc -shared -fPIC value.c -o bin/libvalue.so && "
                           "gcc main.c -Lbin -lvalue '-Wl,-rpath,$ORIGIN' -o bin/app")
        ws.ahc("batch", *["--run", "last"] * (value - 1))
        assert scores(ws) == [1, 1]


def test_an_installed_solver_that_has_changed_is_refused(ws):
    toy(ws, 'solver = "my-solver"')
    program = ws.put_on_path("my-solver", "echo 1")
    ws.ahc("batch")
    assert ws.ahc("run", 0, "--run", "last").stdout == "1\n"
    program.write_text("#!/bin/sh\necho 2\n")
    assert "this program has changed" in ws.ahc("run", 0, "--run", "last", status=2).stderr


def test_python_does_not_run_a_cached_module_that_only_looks_current(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.env.pop("PYTHONDONTWRITEBYTECODE", None)
    ws.write("main.py", "import part\n")
    for value in [1, 2]:
        ws.write("part.py", f"print({value})\n")
        ws.run("touch", "-t", "202001010000", "part.py")
        ws.ahc("batch")
        assert scores(ws) == [value] * 2


def test_asking_for_a_listing_leaves_no_trace(ws):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", "# It ignores AHC_LIST.\necho >> log; echo 1\n")
    ws.ahc("batch")
    assert (ws.path / "log").read_text() == "\n" * 2


def test_another_solvers_build_is_no_edit(ws):
    cpp_toy(ws)
    ws.write("main.py", "print(1)\n")
    assert "private copy" not in ws.ahc("batch", "--cmd", "python3 main.py", "--cmd", "./a.out").stderr


@pytest.mark.parametrize("command, is_code", [("sh solver", True), ("cat > /dev/null; tee -a solver", False)])
def test_a_file_without_an_ending_is_code_only_for_an_interpreter(ws, command, is_code):
    toy(ws)
    ws.write("solver", "echo >> solver\n")
    assert ("solver is new or has changed" in ws.ahc("batch", "--cmd", f"{command}; echo 1").stderr) == is_code


def test_a_workspace_in_which_all_is_private_is_named_at_once(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.run("git", "init", "-q", "..")
    ws.write("../.gitignore", "*\n")
    ws.write("main.py", "import part\n")
    ws.write("part.py", "print(1)\n")
    assert "only you may read them: part.py." in ws.ahc("batch").stderr


def test_what_ahc_or_the_solver_writes_in_another_language_is_no_edit(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", GATED + "open('table.js', 'a').write('x')\nopen('table.cpp', 'a').write('x')\nprint(1)\n")
    ws.write("table.js", "")
    assert "private copy" not in batch_with_edit(ws, lambda: ws.ahc("bundle", "--no-check"))
    assert (ws.path / "table.js").read_text() == (ws.path / "table.cpp").read_text() == "xxxx"


def test_what_was_left_out_is_there_while_it_is_the_same_code(ws):
    toy(ws, 'solver = "python3 -B main.py"')
    ws.write(".gitignore", "local.py\nweights.txt\n")
    ws.write("main.py", GATED + "import local\nprint(local.VALUE + int(open('weights.txt').read()))\n")
    ws.write("local.py", "VALUE = 7\n")
    ws.write("weights.txt", "10")
    assert "private copy" in batch_with_edit(ws, lambda: ws.write("plot.py", ""), "--name", "old")
    ws.write(".gitignore", "")
    ws.ahc("batch", "--run", "old")
    assert scores(ws, "old") == [17] * 4 and scores(ws) == [17] * 2

    for name in ["go", "waiting"]:
        (ws.path.parent / name).unlink()
    assert "`freeze`" in batch_with_edit(ws, lambda: ws.write("local.py", "VALUE = 8\n"), "--run", "old")
    assert scores(ws) == [17]


@pytest.mark.parametrize("name, line, expected", [
    ("params.env", ". ./params.env", [1] * 4), ("conf/values", 'source "$(dirname "$0")/conf/values"', [1] * 4),
    (".env", "[ -f .env ] && . ./.env", [1])])
def test_a_file_that_a_script_sources_is_code(ws, name, line, expected):
    toy(ws, 'solver = "bash main.sh"')
    ws.write("main.sh", f'"$GATE"\n{line}\necho "$VALUE"\n')
    ws.write(name, "VALUE=1\n")
    assert f"{name} is new or has changed" in batch_with_edit(ws, lambda: ws.write(name, "VALUE=2\n"))
    assert scores(ws) == expected


def test_an_optional_module_that_was_not_saved_and_has_changed_stops_an_old_run(ws):
    toy(ws, 'solver = "python3 -B main.py"')
    ws.write(".gitignore", "fast.py\n")
    ws.write("main.py", "try:\n    from fast import VALUE\nexcept ImportError:\n    VALUE = 1\nprint(VALUE)\n")
    ws.write("fast.py", "VALUE = 5\n")
    ws.ahc("batch")
    ws.write("fast.py", "VALUE = 60\n")
    assert "`freeze`" in ws.ahc("batch", "--run", "last", status=1).stderr and scores(ws) == []


@pytest.mark.parametrize("package", ["part", "@scope/part"])
def test_node_modules_does_not_lead_an_old_run_to_todays_code(ws, package):
    toy(ws, f'solver = "cat node_modules/{package}/index.js node_modules/other/index.js"')
    ws.write("node_modules/other/index.js", "0")
    ws.write("packages/part/index.js", "1")
    (ws.path / "node_modules/@scope").mkdir()
    (ws.path / "node_modules" / package).symlink_to(ws.path / "packages/part")
    ws.ahc("batch", "--seeds", 0)
    ws.write("packages/part/index.js", "2")
    assert ws.ahc("run", 0, "--run", "last").stdout == "10"


def test_an_editable_install_does_not_lead_an_old_run_to_todays_code(ws):
    toy(ws, 'solver = ".venv/bin/python -B -m part"')
    ws.run("python3", "-m", "venv", "--without-pip", ".venv")
    (next(ws.path.glob(".venv/lib/*/site-packages")) / "part.pth").write_text(f"{ws.path}/src\n")
    ws.write("src/part.py", "print(1)\n")
    ws.ahc("batch", "--seeds", 0)
    ws.write("src/part.py", "print(22)\n")
    assert ws.ahc("run", 0, "--run", "last").stdout == "1\n"


def test_only_what_the_solvers_own_scripts_source_is_code(ws):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", '"$GATE"; sh inner.sh\n')
    ws.write("inner.sh", ". ./mine.conf; echo $VALUE\n")
    ws.write("deploy.sh", ". ./other.conf\n")
    for name in ["mine.conf", "other.conf"]:
        ws.write(name, "VALUE=1\n")
    assert "private copy" not in batch_with_edit(ws, lambda: ws.write("other.conf", "VALUE=2\n"))
    for name in ["go", "waiting"]:
        (ws.path.parent / name).unlink()
    assert "mine.conf is new" in batch_with_edit(ws, lambda: ws.write("mine.conf", "VALUE=2\n"))
    assert scores(ws) == [1] * 4


@pytest.mark.parametrize("name", [".model", "model_2027.txt"])
def test_an_old_run_does_not_overwrite_a_file_that_was_not_saved(ws, name):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", f"cat {name}; echo 1 >{name}")
    ws.write(name, "1\n")
    ws.ahc("batch", "--seeds", 0)
    ws.write(name, "900\n")
    assert ws.ahc("run", 0, "--run", "last").stdout == "900\n" == (ws.path / name).read_text()


def test_a_resumed_run_whose_answers_vary_keeps_its_data(ws):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", "echo $(cat weight.txt)$(date +%N)")
    for weight, words in [("1", ["batch"]), ("9", ["resume", "last", "--seeds", 2])]:
        ws.write("weight.txt", weight)
        ws.ahc(*words)
    assert [score // 10**9 for score in scores(ws)] == [1] * 3


def test_a_resumed_run_whose_answers_were_pruned_keeps_its_data(ws):
    toy(ws, 'solver = "sh main.sh"')
    ws.write("main.sh", "cat weight.txt")
    ws.write("weight.txt", "100\n")
    ws.ahc("batch")
    ws.ahc("prune", "last")
    ws.write("weight.txt", "900\n")
    ws.ahc("resume", "last", "--seeds", 2)
    assert scores(ws) == [100] * 3


def test_a_resumed_run_keeps_its_data_only_if_that_matters(ws):
    toy(ws, 'solver = "sh main.sh"')
    for name, content in {"main.sh": "cat weight.txt", "weight.txt": "100\n", "notes.txt": ""}.items():
        ws.write(name, content)
    ws.ahc("batch")
    ws.write("notes.txt", "an idea")
    assert "private copy" not in ws.ahc("resume", "last", "--seeds", 2).stderr
    ws.write("weight.txt", "900\n")
    ws.ahc("resume", "last", "--seeds", 3)
    assert scores(ws) == [100] * 4


@pytest.mark.parametrize("solver, status", [("echo ${K:-100}", 2), ("echo 900", 0), ("date +%s", 0)])
def test_a_run_is_not_resumed_without_a_variable_that_it_read(ws, solver, status):
    toy(ws, f'solver = "{solver}"')
    ws.env["K"] = "900"
    ws.ahc("batch")
    del ws.env["K"]
    said = ws.ahc("resume", "last", "--seeds", 2, status=status).stderr
    assert ("another answer to seed 0" in said) == bool(status)
    assert len(scores(ws)) == ws.compare()["runs"][0]["planned"] == (2 if status else 3)
