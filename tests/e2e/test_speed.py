"""--speed, ahc calibrate, and what a batch says about time. The margins are wide, so that a busy machine passes."""
import platform
import shutil
import sys
import time

import pytest
from contests import init, says, scores, set_keys, toy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")

# Each waits for 20 of its seconds. At a speed of 0.02, that is 0.4 real ones.
CPP = """#include <sys/time.h>
#include <sys/resource.h>
#include <unistd.h>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <future>
#include <thread>
using namespace std::chrono;
void spin(auto now) { for (const auto start = now(); now() - start < 20;) {} }
int main(int, char** argv) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  switch (argv[1][0]) {
    case '0': spin([] { return steady_clock::now().time_since_epoch() / 1.0s; }); break;
    case '1': spin([] { timeval now; gettimeofday(&now, nullptr); return now.tv_sec + now.tv_usec / 1e6; }); break;
    case '2': spin([] { return clock() / 1e6; }); break;
    case '3': std::this_thread::sleep_for(20s); break;
    case '4': std::condition_variable().wait_for(lock, 20s, [] { return false; }); break;
    case '5': { std::promise<int> never; never.get_future().wait_for(20s); break; }
    case '6': std::signal(SIGALRM, [](int) {}); alarm(20); pause();
  }
  std::puts("1");
}
"""
RUST = """use std::time::*;
fn main() {
    let start = Instant::now();
    std::thread::park_timeout(Duration::from_secs(10));
    while start.elapsed().as_secs() < 20 {}
    println!("1");
}
"""
PYTHON = """import asyncio, threading, time
time.sleep(7)
threading.Event().wait(7)
asyncio.run(asyncio.sleep(6))
print(1)
"""
JAVA = """public class Main { public static void main(String[] words) throws Exception {
  Thread.sleep(10000);
  for (long start = System.nanoTime(); System.nanoTime() - start < 1e10;) {}
  System.out.println(1);
} }
"""
ON_LIBRARY = """#include "core/timer.hpp"
#include <cstdio>
int main() { while (ahc::elapsed_seconds() < 20) {} std::puts("1"); }
"""
TURNS = """#include <x86intrin.h>
#include <cstdio>
#include <cstdlib>
int main() {
  const int turns = std::atoi(std::getenv("AHC_PARAM_turns"));
  for (int turn = 0; turn < turns; ++turn) for (auto start = __rdtsc(); __rdtsc() - start < 2e9 / turns;) {}
  std::puts("1");
}
"""
PROFILED = """#include <x86intrin.h>
#include <cstdio>
int main() {
  const auto start = __rdtsc();
  for (volatile int i = 0; i < 2e8; i = i + 1) if (i % 1000000 == 0) std::fprintf(stderr, "%llu\\n", __rdtsc() - start);
  std::puts("1");
}
"""
BRIEF = "#include <cstdio>\n#include <ctime>\nint main() { while (clock() < 3e5) {} std::puts(\"1\"); }\n"


def assert_scaled(ws, *words):
    began = time.monotonic()
    result = ws.json("run", 0, "--speed", 0.02, "--time-limit", 400, *words)
    assert 20_000 <= result["wall_ms"] <= (time.monotonic() - began) * 50_000 and result["score"] == 1
    assert not (ws.path / "results/copies").exists()


def test_the_clocks_and_waits_of_cpp_follow_the_speed(ws):
    toy(ws, 'build = "g++ -std=c++20 -pthread -o solver main.cpp"', 'solver = "./solver 0"')
    ws.write("main.cpp", CPP)
    assert_scaled(ws)
    for kind in range(1, 7):
        assert_scaled(ws, "--cmd", f"./solver {kind}")


@pytest.mark.parametrize("tool, file, code, build, solver", [
    ("rustc", "main.rs", RUST, "rustc -o solver main.rs", "./solver"),
    ("python3", "main.py", PYTHON, "true", "python3 main.py"),
    ("javac", "Main.java", JAVA, "javac Main.java", "java Main"),
    ("g++", "main.cpp", ON_LIBRARY, "g++ -std=c++20 -I$AHC_LIBRARY -o solver main.cpp", "./solver"),
    ("g++", "main.cpp", ON_LIBRARY, "g++ -std=c++20 -static -I$AHC_LIBRARY -o solver main.cpp", "./solver"),
], ids=["rust", "python", "java", "library", "static library"])
def test_an_unchanged_solver_follows_the_speed(ws, tool, file, code, build, solver):
    if not shutil.which(tool):
        pytest.skip(f"it needs {tool}")
    toy(ws, f'build = "{build}"', f'solver = "{solver}"')
    ws.write(file, code)
    assert_scaled(ws)


def test_a_solvers_processes_share_one_clock_and_its_limit_is_in_that_time(ws):
    toy(ws)
    assert_scaled(ws, "--cmd", "a=$(date +%s); sleep 20; echo $(($(date +%s) - a >= 20))")
    assert ws.json("run", 0, "--speed", 0.02, "--time-limit", 5, "--cmd", "sleep 20", status=1)["verdict"] == "TLE"


def test_an_interactive_solver_follows_the_speed(ws):
    init(ws, interactive=True)
    result = ws.json("run", 0, "--speed", 0.02, "--time-limit", 400, "--cmd", f"sleep 20; {says(1)}")
    assert result["verdict"] == "AC" and 20_000 <= result["wall_ms"] < 400_000


def calibrate(ws, speed):
    ws.env["XDG_STATE_HOME"] = str(ws.path / "../state")
    ws.write("../state/ahc/judges-speed", f"{speed}\n")


def test_a_static_program_is_refused_or_labelled(ws):
    toy(ws, 'build = "g++ -static -o solver main.cpp"', 'solver = "cd . && ./solver"')
    ws.write("main.cpp", BRIEF)
    for command in ("run 0", "batch", "duel --param a=1,2", "tune --space a=1..9 --trials 2"):
        assert "cannot change the clock" in ws.json(*command.split(), "--speed", 0.5, status=2)["error"]
    calibrate(ws, 0.5)
    assert "runs unscaled" in "".join(ws.json("batch", "--name", "static")["warnings"])
    assert "best, unscaled" in ws.ahc("runs").stdout
    assert "unscaled too" in ws.ahc("batch", "--name", "dynamic", "--cmd", "echo 2").stderr
    assert ws.json("batch", "--name", "scaled", "--cmd", "echo 3")["best"] == "scaled"
    assert [row["name"] for row in ws.json("runs")["rows"] if row["speed"] == 2] == ["static", "dynamic"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it needs rdtsc")
@pytest.mark.usefixtures("alone")
def test_rdtsc_is_refused_but_fixed_work_is_not(ws):
    toy(ws, 'build = "g++ -o solver main.cpp"', 'solver = "./solver"')
    ws.write("main.cpp", TURNS)
    for command in [f"run 0 --param turns={turns}" for turns in (1, 50, 300, 5000)] + ["batch --param turns=0,2"]:
        assert "cannot change the clock" in ws.json(*command.split(), "--speed", 2, status=2)["error"]
    assert ws.json("run", 0, "--speed", 2, "--cmd", "python3 -c 'print(sum(range(10**7)) > 0 and 1)'")["score"] == 1
    ws.write("main.cpp", PROFILED)
    assert ws.json("run", 0, "--speed", 2)["score"] == 1


def test_the_judges_speed_becomes_the_contests(ws):
    toy(ws)
    ws.ahc("batch", "--name", "before", "--cmd", "echo 1")
    calibrate(ws, 0.05)
    assert "runs again first" in ws.ahc("batch", "--name", "after", "--cmd", "sleep 2; echo 2").stderr
    ws.ahc("batch", "--name", "faster", "--cmd", "echo 3", "--speed", 2)
    rows = {row["name"]: row["experiment"] for row in ws.json("runs")["rows"]}
    assert (rows["after"], rows["faster"]) == ("", "--speed 2") and scores(ws, "best") == [2, 2]
    assert ws.json("calibrate", "--forget")["judges_speed"] == 1


def test_calibrate_compares_the_line_with_this_machine(ws):
    toy(ws)
    calibrate(ws, 1)
    ws.run("g++", "-O2", "-o", "there", ws.json("calibrate")["file"])
    words = ws.run("./there").stdout.split()
    assert "not a line" in ws.json("calibrate", "ahc-calibration other 500", status=2)["error"]
    assert 0.05 < ws.json("calibrate", *words[:2], int(words[2]) * 4)["judges_speed"] < 0.9


@pytest.mark.parametrize("file, fixed, timed", [
    ("main.py", "print(sum(range(6 * 10**7)))", "import time\nwhile time.process_time() < 0.3:\n    pass"),
    ("main.cpp", "int main() { for (volatile int i = 0; i < 1e9; i = i + 1) {} }", BRIEF),
])
def test_calibrate_takes_an_own_solver_only_with_fixed_work(ws, file, fixed, timed):
    built = ['build = "g++ -O2 -o a main.cpp"', 'solver = "./a"']
    commands = ['solver = "python3 main.py"'] if file == "main.py" else built
    toy(ws, f'main = "{file}"', *commands)
    ws.write(file, fixed + "\n")
    written = ws.json("calibrate", "--own", "toy", "--seed", 7)
    assert "ahc-calibration" in (ws.path / written["file"]).read_text()
    assert (ws.path / written["input"]).read_text() == "7\n"
    ws.write(file, timed + "\n")
    assert "stops by the clock" in ws.json("calibrate", "--own", "toy", status=2)["error"]


def test_calibrate_does_not_count_the_time_without_a_core(ws):
    toy(ws, 'main = "main.py"', 'solver = "python3 main.py"')
    ws.write("main.py", "import time\nfor _ in range(50):\n    sum(range(10**6))\n    time.sleep(0.02)\n")
    assert "this machine is busy" in "".join(ws.json("calibrate", "--own", "toy")["warnings"])


def test_calibrate_times_an_interactive_solver_on_recorded_replies(ws):
    init(ws, interactive=True)
    set_keys(ws, 'main = "main.py"', 'solver = "python3 main.py"')
    ws.write("main.py", "print(sum(range(6 * 10**7)))\n")
    assert "--record" in ws.json("calibrate", "--own", "demo", status=2)["error"]
    assert ws.json("calibrate", "--own", "demo", "--input", ws.write("replies.txt", "no input of a tester"))["input"]


def test_a_bundle_is_checked_at_the_judges_speed_but_does_not_contain_it(ws):
    toy(ws, 'main = "main.py"', 'solver = "python3 main.py"')
    ws.write("main.py", "import time\nreal = lambda: float(open('/proc/uptime').read().split()[0])\n"
                        "began = real()\ntime.sleep(20)\nprint(1 if real() - began < 19 else 2)\n")
    calibrate(ws, 0.05)
    ws.ahc("batch", "--name", "slow")
    made = ws.json("bundle", "--run", "slow", "--out", "-")
    assert scores(ws, "slow") == [1, 1] and made["check"]["passed"] and not made["warnings"]
    assert "SPEED" not in made["code"]


def test_a_sweep_says_what_twice_the_speed_gains(ws):
    toy(ws)
    solver = ["--seeds", "0-9", "--cmd", "echo $AHC_WORK"]
    assert ws.ahc("batch", "--work", "0,1e3,64e3", *solver).stdout.endswith(
        "From echo-work=1000 to echo-work=64000, twice the speed gains +100% (+100% to +100%).\n")
    solver[-1] = "echo 5"
    sweep = ws.json("batch", "--speed", "0.5,1", "--time-limit", "10,20", *solver)
    assert len(sweep["runs"]) == 4 and [gain["difference"] for gain in sweep["twice_the_speed"].values()] == [0]
    solver[-1] = "[ $AHC_WORK = 1 ] && sleep 0.2; echo 5"
    text = ws.ahc("batch", "--work", "1,2", *solver).stdout
    assert "may ignore --work" in text and "gains +" not in text and "No failure" not in text
    assert "1e6" in ws.json("batch", "--work", "1,000,000", status=2)["error"]
    forty = ",".join(map(str, range(1, 41)))
    assert "at most 1000 runs" in ws.json("batch", "--work", forty, "--param", f"a={forty}", status=2)["error"]
    assert "take a list" in ws.json("run", 0, "--work", "1,2", status=2)["error"]
    assert "whole number" in ws.json("run", 0, "--work", "1.5", status=2)["error"]


def test_the_slow_cases_of_a_run_can_be_found_and_run_again(ws):
    toy(ws)
    done = ws.ahc("batch", "--name", "all", "--seeds", "5-9", "--cmd", "read s; [ $s = 7 ] && sleep 1; echo $s")
    assert "\nSlowest: seed 7 (1" in done.stdout and "up to 902 could still fail" in done.stdout
    assert ws.json("compare", "all", "--by", "seed", "--data", "wall_ms")["rows"][2]["data.wall_ms"] > 1000
    ws.ahc("batch", "--run", "all", "--where", "time>0.9", "--speed", 0.1)
    assert scores(ws, "last") == [7]
    ws.ahc("batch", "--name", "low", "--seeds", "5-9", "--cmd", "echo 7")
    ws.ahc("batch", "--run", "low", "--where", "relative<0.99")
    assert [case["seed"] for case in ws.cases("last")] == [8, 9]
