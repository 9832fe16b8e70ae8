"""A bundle is the program that was measured, and `ahc bundle` shows that it is."""
import pytest
from contests import init, set_keys, toy
from test_bundle import compile_for_judge


def cpp_toy(ws, source, flags=""):
    toy(ws, f"build = '''g++ {flags} main.cpp'''", 'solver = "./a.out"')
    ws.write("main.cpp", source)


def test_a_plain_file_comes_out_byte_for_byte(ws):
    source = b'\xef\xbb\xbf#pragma GCC optimize("Ofast")\r\n#include <cstdio>\r\nint main() { std::puts("1"); }'
    cpp_toy(ws, source, "-DUNUSED=1")
    assert "do not read AHC_PARAM_x" in ws.ahc("bundle", "--param", "x=1").stderr
    assert (ws.path / "submission.cpp").read_bytes() == source


def test_parameters_are_fixed_without_a_line_above_the_users(ws):
    source = ('#define _GLIBCXX_DEBUG\n#include <cstdlib>\n#include <iostream>\n#define int long long\n'
              'const int kWidth = std::atoi(std::getenv("width"));\nsigned main() { std::cout << kWidth; }\n')
    cpp_toy(ws, source)
    set_keys(ws, "bare_parameters = true")
    done = ws.ahc("bundle", "--param", "width=7", "--out", "-")
    assert done.stdout.startswith(source) and "bundle  AC  Score = 7 " in done.stderr


def test_defines_are_carried_only_if_named_and_never_those_for_debugging(ws):
    source = ('#include <cstdio>\n// UNUSED\nint main() {\n#if defined(LOCAL) && defined(ONLINE_JUDGE)\n'
              'std::fputs("local", stderr);\n#endif\nstd::printf("%d\\n", TWICE(WIDTH) + FORCED); }\n')
    ws.write("forced.hpp", "#define FORCED 1\n")
    cpp_toy(ws, source, "-DLOCAL -DONLINE_JUDGE -D WIDTH=3 '-DTWICE(x)=(2 * x)' -DUNUSED -include forced.hpp")
    errors = ws.ahc("bundle").stderr
    assert "Added these macros from the build: -DTWICE(x)=(2 * x) -DWIDTH=3\n" in errors
    assert "the build has -DLOCAL" in errors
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
        assert done.stdout == source and "answer is the same" in done.stderr


@pytest.mark.parametrize("body, message", [
    ('\n#ifdef ONLINE_JUDGE\n#error no\n#endif\nstd::puts("1");', "does not compile as a single file"),
    ('return std::fopen("ahc.toml", "r") ? std::puts("1") < 0 : 1;', "fails a case that the original solver passes"),
    ('return std::getenv("MY_SETTING") ? std::puts("1") < 0 : 1;', "fails a case that the original solver passes"),
])
def test_a_bundle_that_would_fail_is_written_and_reported(ws, body, message):
    cpp_toy(ws, f"#include <cstdio>\n#include <cstdlib>\nint main() {{ {body} }}\n")
    ws.env["MY_SETTING"] = "1"
    assert message in ws.ahc("bundle", status=1).stderr
    assert (ws.path / "submission.cpp").exists()
    ws.ahc("bundle", "--no-check")


def test_a_case_that_the_solver_fails_too_is_no_fault_of_the_bundle(ws):
    cpp_toy(ws, "int main() { return 1; }\n")
    assert "solver  RE" in ws.ahc("bundle").stderr


def test_python_is_copied_and_what_it_cannot_take_along_is_said(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", "import helper\n")
    ws.write("helper.py", "print(1)\n")
    assert "fails a case" in ws.ahc("bundle", status=1).stderr
    assert (ws.path / "submission.py").read_text() == "import helper\n"
    assert "\n  width = 3" in ws.ahc("bundle", "--param", "width=3", status=2).stderr


def test_an_interactive_starter_is_credited_and_checked_with_its_tester(ws):
    init(ws, interactive=True, options=())
    ws.write("ahc.toml", 'library_url = "https://example.org/me/ahc"\n' + (ws.path / "ahc.toml").read_text())
    done = ws.ahc("bundle", "--out", "-", "--time-limit", 0.5)
    assert "starter of the ahc library, which was written with generative AI.\n// Published at https:" in done.stdout
    assert "bundle  AC" in done.stderr


def test_what_the_judge_will_not_repeat_is_named(ws):
    toy(ws, 'build = "g++ -DNDEBUG main.cpp"', 'solver = "./a.out 5"')
    ws.write("main.cpp", '#include <cassert>\n#include <cstdio>\n'
                         'int main(int count, char**) { assert(count); std::printf("%d", count); }\n')
    errors = ws.ahc("bundle").stderr
    assert "-DNDEBUG" in errors and "has arguments" in errors and "answer differs" in errors
    toy(ws, 'build = "env c++ main.cpp"', 'solver = "./a.out 2>/dev/null"', 'main = "main.cpp"')
    errors = ws.ahc("bundle", "--no-check").stderr
    assert "saw no compiler call" in errors and "has arguments" not in errors
