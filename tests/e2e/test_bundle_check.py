"""A bundle is the program that was measured, and `ahc bundle` shows that it is."""
import re
import subprocess

import pytest
from contests import init, set_keys, toy
from test_bundle import compile_for_judge

SAME = "gives the same answers as the solver"


def program(body, above=""):
    headers = "".join(f"#include <{name}>\n" for name in ["cstdio", "cstdlib", "ctime"])
    return f"{headers}{above}\nint main() {{\n{body}\n}}\n"


def cpp_toy(ws, source, flags=""):
    toy(ws, f"build = '''g++ {flags} main.cpp'''", 'solver = "./a.out"')
    ws.write("main.cpp", source)


def test_a_plain_file_comes_out_byte_for_byte(ws):
    source = b'\xef\xbb\xbf#pragma GCC optimize("Ofast")\r\n#include <cstdio>\r\nint main() { std::puts("1"); }'
    cpp_toy(ws, source, "-DUNUSED=1")
    ws.ahc("bundle", "--param", "x=1")
    assert (ws.path / "submission.cpp").read_bytes() == source


def test_parameters_are_fixed_without_a_line_above_the_users(ws):
    source = ('#define _GLIBCXX_DEBUG\n#include <cstdlib>\n#include <iostream>\n#define int long long\n'
              'const int kWidth = std::atoi(std::getenv("width"));\nsigned main() { std::cout << kWidth; }\n')
    cpp_toy(ws, source)
    set_keys(ws, "bare_parameters = true")
    done = ws.ahc("bundle", "--param", "width=7", "--out", "-")
    assert done.stdout.startswith(source) and re.search(r"seed 0 +[\d.]+ +7 +7\n", done.stderr)


def test_defines_are_carried_only_if_named_and_never_those_for_debugging(ws):
    source = ('#include <cstdio>\n// UNUSED\nint main() {\n#if defined(LOCAL) && defined(ONLINE_JUDGE)\n'
              'std::fputs("local", stderr);\n#endif\nstd::printf("%d\\n", TWICE(WIDTH) + FORCED); }\n')
    ws.write("forced.hpp", "#define FORCED 1\n")
    cpp_toy(ws, source, "-DLOCAL -DONLINE_JUDGE -D WIDTH=3 '-DTWICE(x)=(2 * x)' -DUNUSED -include forced.hpp")
    errors = ws.ahc("bundle").stderr
    assert "Added these macros from the build: -DTWICE(x)=(2 * x) -DWIDTH=3\n" in errors
    assert "warning" not in errors
    done = ws.run(compile_for_judge(ws, "submission.cpp"))
    assert (done.stdout, done.stderr) == ("7\n", "")


def test_the_judges_library_is_found_once_named_and_stays_out_of_the_bundle(ws):
    source = '#include <atcoder/all>\n#include <cstdio>\nint main() { for (int n = 10; n--;) std::puts(kOne); }\n'
    ws.write("main.cpp", source)
    ws.write("../acl/atcoder/all", 'constexpr auto kOne = "1";\n')
    init(ws, options=())
    assert "-DONLINE_JUDGE" in (ws.path / "ahc.toml").read_text()
    assert "ac-library" in ws.ahc("doctor", status=None).stdout
    set_keys(ws, 'include = ["../acl"]')
    assert "<atcoder/all> is found" in ws.ahc("doctor", status=None).stdout
    ws.ahc("batch", "--seeds", 0)
    for words in [[], ["--run", "last"]]:
        done = ws.ahc("bundle", *words, "--out", "-")
        assert done.stdout == source and SAME in done.stderr


@pytest.mark.parametrize("flags, body, message", [
    ("", '#ifdef ONLINE_JUDGE\n#error no\n#endif\nstd::puts("900");', "does not compile as a single file"),
    ("", 'return std::fopen("ahc.toml", "r") ? std::puts("900") < 0 : 1;', "fails a case that the measured solver"),
    ("", 'std::puts(std::getenv("MY_SETTING") ? "900" : "1");', "none of your shell's variables"),
    ("-DLOCAL", '#ifdef LOCAL\nstd::printf("90");\n#endif\nstd::puts("0");', "Your build has -DLOCAL"),
    ("-funsigned-char", 'std::printf("%d", 700 + static_cast<char>(200));', "other answers"),
    ("", '#if __has_include("ahc.toml")\nstd::printf("90");\n#endif\nstd::puts("0");', "other answers"),
])
def test_a_bundle_that_is_another_program_never_replaces_the_last_good_one(ws, flags, body, message):
    good = program('std::puts("5");')
    cpp_toy(ws, good, flags)
    ws.env["MY_SETTING"] = "1"
    ws.ahc("bundle")
    ws.write("main.cpp", program(body))
    assert message in ws.ahc("bundle", status=1).stderr
    assert (ws.path / "submission.cpp").read_text() == good
    assert (ws.path / "submission.failed.cpp").read_text() == program(body)


def test_a_failed_bundle_is_not_printed_or_copied_and_goes_when_one_passes(ws):
    toy(ws, 'solver = "python3 main.py 900"')
    ws.write("main.py", "import sys\nprint([1, *sys.argv[1:]][-1])\n")
    ws.put_on_path("pbcopy", "cat > clipboard")
    done = ws.ahc("bundle", "--out", "-", "--copy", status=1)
    assert done.stdout == "" and not (ws.path / "clipboard").exists()
    assert re.search(r"seed 0 +[\d.]+ +1 +900\n", done.stderr) and "ran as: python3 main.py 900" in done.stderr
    ws.write("main.py", "print(900)\n")
    ws.ahc("bundle")
    assert [file.name for file in ws.path.glob("submission*")] == ["submission.py"]


def test_a_file_that_is_read_by_its_absolute_path_is_absent_too(ws):
    if subprocess.run("unshare -rm mount -t tmpfs none /tmp", shell=True).returncode != 0:
        pytest.skip("no user namespaces")
    toy(ws, 'solver = "env/bin/python main.py"')
    ws.run("python3", "-m", "venv", "--without-pip", "env")
    ws.write("main.py", "print(900)\n")
    assert SAME in ws.ahc("bundle").stderr
    for name in ["tuned.txt", "../tuned.txt"]:
        ws.write("main.py", f"print(open({str(ws.write(name, '900').resolve())!r}).read())\n")
        assert "FileNotFoundError" in ws.ahc("bundle", status=1).stderr


def test_a_run_is_compared_with_its_stored_scores_whatever_the_shell_has_now(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", 'import os\nprint(os.environ.get("WIDTH", 1))\n')
    with_width = {**ws.env, "WIDTH": "900"}
    ws.ahc("batch", "--name", "plain")
    ws.ahc("batch", "--name", "wide", "--time-limit", 10, env=with_width)
    assert re.search(r"--time-limit 10:\n.*\n.* 1 +1 +900\n", ws.ahc("bundle", "--run", "wide", status=1).stderr)
    ws.ahc("bundle", "--run", "plain", env=with_width)
    ws.write("ahc.toml", (ws.path / "ahc.toml").read_text().replace("cat {answer}", "sed s/$/0/ {answer}"))
    assert re.search(r" 10 +10 +10\n", ws.ahc("bundle", "--run", "plain").stderr)


def test_the_cases_cover_the_features_unless_seeds_are_given(ws):
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\nseeds = "0-29"\nfeatures = ["N"]\ntime_limit = 30\n'
                         'generator = "echo $(({seed} * 7 % 30))"\nscorer = "cat {answer}"\n')
    set_keys(ws, 'solver = "python3 main.py"')
    ws.write("main.py", 'import os\nprint(2 if input() == "29" and os.path.exists("ahc.toml") else 1)\n')
    assert "seed 17" in ws.ahc("bundle", status=1).stderr
    assert re.findall(r"seed (\d+)", ws.ahc("bundle", "--seeds", "5,100").stderr) == ["5", "100"]


def test_a_solver_that_varies_is_compared_by_its_scores(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", "import random\nprint(random.randrange(10 ** 6, 10 ** 6 + 999))\n")
    assert "does not score clearly worse" in ws.ahc("bundle").stderr
    ws.write("main.py", "import os, random\nprint(random.randrange(999) + 10 ** 6 * os.path.exists('ahc.toml'))\n")
    assert "scores clearly worse" in ws.ahc("bundle", status=1).stderr


def test_a_timed_solver_is_compared_exactly_with_fixed_work(ws):
    body = ('ahc::Context context = ahc::start(1);\nlong steps = 0;\n'
            'for (; !context.budget.exhausted(); context.budget.spend()) ++steps;\n'
            '#ifndef LOCAL\n++steps;\n#endif\nstd::printf("%ld", steps + 1);')
    cpp_toy(ws, program(body, '#include "ahc.hpp"'), '-std=c++20 -O2 -DLOCAL -I"$AHC_LIBRARY"')
    errors = ws.ahc("bundle", status=1).stderr
    assert "Checked the bundle with --work" in errors and "other answers" in errors


@pytest.mark.parametrize("flags", ["", "-O2 -march=native -fno-expensive-optimizations"])
def test_fused_arithmetic_and_debug_lines_are_no_difference(ws, flags):
    body = ('volatile double start = 0.3, rate = 3.9;\ndouble x = start;\n'
            'for (int i = 0; i < 999; ++i) x = rate * x - rate * x * x;\n'
            '#ifdef LOCAL\nstd::printf("# %f\\n", x);\n#endif\nstd::printf("%.0f\\n", x * 1e6);')
    cpp_toy(ws, program(body), "-DLOCAL " + flags)
    ws.write("ahc.toml", (ws.path / "ahc.toml").read_text().replace("cat {answer}", "tail -n 1 {answer}"))
    assert re.search(f"{SAME}|only by the rounding", ws.ahc("bundle").stderr)


def test_the_time_allowance_does_not_excuse_a_bundle_that_alone_is_late(ws):
    toy(ws, 'solver = "python3 main.py fast"', "time_allowance = 30")
    ws.write("main.py", "import sys, time\ntime.sleep(0 if sys.argv[1:] else 2.1)\nprint(1)\n")
    assert "only the bundle is over the time limit" in ws.ahc("bundle", "--time-limit", 2, status=1).stderr


def test_the_judges_limits_on_constants_apply_and_can_be_overridden(ws):
    table = "constexpr long kSum = [] { long s = 0; for (int i = 0; i < 250000; ++i) s += i * 3L % 7; return s; }();"
    cpp_toy(ws, program('std::printf("%ld", kSum);', table))
    assert "constexpr-ops-limit" in ws.ahc("bundle", status=1).stderr
    ws.write("ahc.toml", 'judge = "my judge.toml"\n' + (ws.path / "ahc.toml").read_text())
    ws.write("my judge.toml", '\ufeff# later\r\ncpp_flag = []\r\n')
    assert "my judge.toml:2" in ws.ahc("bundle", status=2).stderr
    ws.write("my judge.toml", 'cpp_flags = ["-O1", "-fno-such-flag"]\n')
    assert SAME in ws.ahc("bundle").stderr


def test_a_file_that_includes_itself_gets_everything_once(ws):
    ws.write("part.hpp", "#pragma once\n#include <cstdlib>\nint other();\nint part() { return 40; }\n")
    ws.write("other.cpp", "int other() { return 1; }\n")
    cpp_toy(ws, '#include "part.hpp"\n#if !__INCLUDE_LEVEL__\n#include __FILE__\n'
                'int main() { say(part() + other() + std::atoi(std::getenv("AHC_PARAM_x"))); }\n'
                '#else\n#include <cstdio>\nvoid say(int value) { std::printf("%d", value); }\n#endif\n', "other.cpp")
    ws.ahc("bundle", "--param", "x=1")
    assert ws.run(compile_for_judge(ws, "submission.cpp")).stdout == "42"


def test_a_case_that_the_solver_fails_too_is_no_fault_unless_the_bundle_passes_none(ws):
    cpp_toy(ws, program('return std::getchar() == \'0\' || std::puts("1") < 0;'))
    assert "that failure does not count" in ws.ahc("bundle").stderr
    assert "fails its cases" in ws.ahc("bundle", "--seeds", 0, status=1).stderr


@pytest.mark.usefixtures("alone")
def test_an_interactive_starter_is_credited_and_checked_with_its_tester(ws):
    init(ws, interactive=True, options=())
    ws.write("ahc.toml", 'library_url = "https://example.org/me/ahc"\n' + (ws.path / "ahc.toml").read_text())
    done = ws.ahc("bundle", "--out", "-", "--time-limit", 0.5)
    assert "starter of the ahc library, which was written with generative AI.\n// Published at https:" in done.stdout
    assert "Checked the bundle" in done.stderr
