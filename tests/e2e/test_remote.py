"""What `--hosts` and `--cloud` have in common, with each of them."""
import json
import re
from pathlib import Path

import pytest
from contests import scores, toy
from test_cloud import LOCALHOST, cloud  # noqa: F401
from test_hosts import PATIENT, hosts_with_results, new_host  # noqa: F401
from test_speed import calibrate

# Its score is its library's number, if the C library is the one that was sent.
LINKED = """#include <fstream>
#include <iostream>
int number();
int main() {
  std::string maps;
  std::getline(std::ifstream("/proc/self/maps"), maps, '\\0');
  std::cout << (maps.find("/libraries/libc.so") != std::string::npos ? number() : 1) << std::endl;
}"""


@pytest.fixture(params=["hosts", "cloud"])
def far(request):
    if request.param == "hosts":
        return ["--hosts", f"2/{request.getfixturevalue('new_host')().login}"]
    request.getfixturevalue("cloud")
    return LOCALHOST


def test_verdicts_and_bytes_are_those_of_a_local_run(ws, far):
    ws.write("it's a solver", '#!/bin/sh\ncase $AHC_PARAM_do in\n'
             'crash) kill -SEGV $$;; hang) sleep 100;; flood) yes;; hog) tail /dev/zero;;\n'
             'junk) printf "\\377\\000%s" "$1"; echo complaint >&2;;\nesac\n', executable=True)
    argument = "two  \"words\" {} $HOME\\"
    ws.ahc("batch", "tiles", "--seeds", 0, "--cmd", f"\"./it's a solver\" '{argument}'", "--time-limit", 5,
           "--memory-limit", 32, "--param", "do=fine,crash,hang,flood,hog,junk", *far, status=1)
    assert [ws.cases(run)[0]["verdict"] for run in range(1, 7)] == ["AC", "RE", "TLE", "OLE", "MLE", "WA"]
    assert ws.cases(1)[0]["peak_kib"] < 16 * 1024
    answer = ws.ahc("show", 6, "--seed", 0, "--answer").stdout
    assert answer.encode(errors="surrogateescape") == b"\xff\0" + argument.encode()
    assert "complaint" in ws.ahc("show", 6, "--seed", 0).stdout


def test_a_file_that_the_solver_needs_must_be_listed(ws, far):
    ws.write("solver", '#!/bin/sh\n. "$(dirname "$0")/module"\n', executable=True)
    ws.write("module", "echo\n")
    words = ["batch", "tiles", "--seeds", "0-3", "--cmd", "./solver", *PATIENT, *far]
    errors = ws.ahc(*words, status=2).stderr
    assert "module" in errors and "freeze" in errors
    ws.ahc("show", "last", status=2)
    ws.write("ahc.toml", '[problems.tiles]\nfreeze = ["module"]\n')
    ws.ahc(*words)


def test_an_interactive_problem_takes_its_tester_along(ws, far):
    ws.write("tester", '#!/bin/sh\nread -r n\nreply=$(echo "$n" | "$@")\necho "$reply"\necho "Score = $reply" >&2\n'
                       'case $0 in */payload/*) ;; *) exit 1;; esac\n', executable=True)
    ws.write("double", "#!/bin/sh\nread -r n\necho $((2 * n))\n", executable=True)
    ws.write("ahc.toml", '[problems.demo]\nobjective = "max"\ngenerator = "echo {seed}"\n'
                         'tester = "./tester {solver}"\n')
    ws.ahc("batch", "--seeds", "1-5", "--cmd", "./double", *PATIENT, *far)
    assert [case["score"] for case in ws.cases()] == [2, 4, 6, 8, 10]


def test_tuning_runs_there(ws, far):
    report = json.loads(ws.ahc("tune", "tiles", "--strategy", "beam", "--param", "width=1", "--space", "width=5..50",
                               "--work", 20_000, "--seeds", "1000-1019", "--trials", 4, "--fresh", 10, "--json",
                               *far).stdout)
    assert report["trials"] == 4 and report["fresh"]["pairs"] == 10


def test_each_case_gets_its_own_value_of_a_formula(ws, far):
    ws.write("ahc.toml", '[problems.demo]\nobjective = "max"\ngenerator = "echo {seed}"\nscorer = "cat {answer}"\n'
                         'features = ["N"]\n')
    ws.ahc("batch", "--seeds", "1-3", "--cmd", "echo ${AHC_PARAM_x:-7}", "--param", "x={if(N==2, default, N^2)}",
           *PATIENT, *far)
    assert [case["score"] for case in ws.cases()] == [1, 7, 9]


def test_fail_fast_stops_the_work(ws, far):
    ws.write("wrong", "#!/bin/sh\nsleep 0.5\necho nonsense\n", executable=True)
    ws.ahc("batch", "tiles", "--seeds", "0-59", "--cmd", "./wrong", *PATIENT, "--fail-fast", *far, status=1)
    assert 1 <= len(ws.cases()) < 60


def test_a_duel_runs_there(ws, far):
    toy(ws)
    ws.ahc("duel", "--cmd", "echo 2", "--cmd", "echo 1", "--time-limit", 5, "--exit-code", *far)
    assert "" not in hosts_with_results(ws)


@pytest.mark.parametrize("command", ["./main", "sh run.sh"])
def test_a_program_takes_its_shared_libraries_along(ws, far, tmp_path, command):
    toy(ws)
    ws.run("g++", "-xc++", "-shared", "-o", tmp_path / "libnumber.so", "-", stdin="int number() { return 7; }")
    ws.run("g++", "-xc++", "-o", "main", "-", f"-L{tmp_path}", "-lnumber", stdin=LINKED)
    ws.env["LD_LIBRARY_PATH"] = str(tmp_path)
    ws.write("run.sh", "./main | cat")
    ws.ahc("batch", "--cmd", command, *PATIENT, *far)
    assert scores(ws) == [7, 7]


def test_a_linked_module_arrives(ws, far):
    toy(ws)
    ws.write("shared/real.py", "NUMBER = 5")
    (ws.path / "part.py").symlink_to("shared/real.py")
    ws.write("main.py", "import part\nprint(part.NUMBER)")
    ws.ahc("batch", "--cmd", "python3 main.py", *PATIENT, *far)
    assert scores(ws) == [5, 5]


def test_an_absolute_path_in_a_shell_command_leads_into_the_copy(ws, far):
    toy(ws)
    ws.write("main.sh", "case $0 in */payload/*) echo 3;; *) echo 1;; esac")
    ws.ahc("batch", "--cmd", f"sh '{ws.path}/main.sh' | cat", *PATIENT, *far)
    assert scores(ws) == [3, 3]


@pytest.mark.parametrize("signal, advice", [("ILL", "-march=x86-64-v3"), ("KILL", "too little memory")])
@pytest.mark.parametrize("first_seed, status", [(0, 2), (1, 1)])
def test_what_only_the_other_machine_cannot_run_is_not_the_solvers_failure(ws, far, signal, advice, first_seed, status):
    toy(ws)
    ws.write("main.sh", f"read -r seed; [ $seed -lt {first_seed} ] || [ -e .here ] || kill -{signal} $$; echo 1")
    ws.write(".here", "")
    errors = ws.ahc("batch", "--cmd", "sh main.sh", *PATIENT, *far, status=status).stderr
    assert advice in errors
    assert status == 2 or {case["verdict"] for case in ws.cases()} <= {"AC"}


def test_a_package_that_is_missed_late_is_not_the_solvers_failure(ws, far, tmp_path):
    toy(ws)
    ws.env["PYTHONPATH"] = str(ws.write(tmp_path / "packages/fancy.py", "").parent)
    ws.write("main.py", "import time\ntime.sleep(1.2)\nimport fancy\nprint(1)")
    assert "fancy" in ws.ahc("batch", "--cmd", "python3 main.py", *far, status=1).stderr
    assert ws.cases() == []


@pytest.mark.parametrize("command", ["echo ${NUMBER:-1}", "cat .number || echo 1"])
def test_fixed_work_with_another_answer_there_is_refused(ws, far, command):
    toy(ws)
    ws.env["NUMBER"] = "5"
    ws.write(".number", "5")
    ws.write("main.sh", command)
    assert "another answer" in ws.ahc("batch", "--cmd", "sh main.sh", "--work", 1, *far, status=2).stderr
    ws.ahc("batch", "--cmd", "echo $$", "--work", 1, *far)  # a random answer is the solver's own


def test_an_unscaled_run_stays_unscaled_beside_a_scaled_one(ws, far):
    toy(ws)
    for name, speed in [("plain", "off"), ("scaled", 0.5)]:
        ws.write(f"{name}.sh", '[ -z "$AHC_SPEED" ] || exec echo 2; echo 1')
        ws.ahc("batch", "--cmd", f"sh {name}.sh", "--name", name, "--speed", speed, "--no-best")
    ws.ahc("resume", "plain", "scaled", "--seeds", "0-2", *far)
    assert (scores(ws, "plain"), scores(ws, "scaled")) == ([1, 1, 1], [2, 2, 2])


def test_a_crash_that_does_not_repeat_is_the_solvers_own(ws, far):
    toy(ws)
    ws.write("main.sh", 'read -r seed; [ $seed = 0 ] || ! mkdir "$1/crashed" || kill -SEGV $$; echo 1')
    ws.ahc("batch", "--cmd", f"sh main.sh '{ws.path}'", *far, status=1)
    assert [case["verdict"] for case in ws.cases()] == ["AC", "RE"]


def test_a_slower_worker_gives_the_solver_more_time(ws, far):
    toy(ws)
    calibrate(ws, 0.5)
    words = ["batch", "--cmd", "echo $AHC_SPEED >&2; echo 1", "--no-best", *far]

    def speed_there():
        ws.ahc(*words)
        return float(re.search(r"^\s*(\d+\.\d+)$", ws.ahc("show", "last", 0).stdout, re.MULTILINE)[1])

    assert 0.1 < speed_there() < 5
    assert ws.json("runs")["rows"][-1]["experiment"] == ""
    pace = Path(ws.env["XDG_STATE_HOME"], "ahc/pace")
    program, seconds = pace.read_text().split()
    pace.write_text(f"{program} {float(seconds) / 100}")
    assert 10 < speed_there() < 500
    words += ["--speed", "1,2"]  # the second is this machine's own speed
    assert 20 < speed_there() < 1000
