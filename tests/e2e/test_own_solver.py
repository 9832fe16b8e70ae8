"""A contest's own C++ solver: when it is built, and what is checked before it runs."""
import sqlite3

from contests import edit_config, init, says, scores

PRINTS_DIGIT = '#include <cstdio>\n#include "my digit.hpp"\nint main() { for (int n = 10; n--;) std::puts(kDigit); }\n'


def write_digit(ws, digit):
    ws.write("my digit.hpp", f'constexpr auto kDigit = "{digit}";\n')


def adopt_main(ws):
    ws.write("main.cpp", PRINTS_DIGIT)
    write_digit(ws, 1)
    init(ws, options=())


def builds_and_scores(ws):
    errors = ws.ahc("run", 0).stderr
    return "building the solver" in errors, int(errors.split("Score = ")[1].split()[0])


def test_it_is_built_again_only_after_a_change(ws):
    adopt_main(ws)
    assert [builds_and_scores(ws), builds_and_scores(ws)] == [(True, 10), (False, 10)]
    write_digit(ws, 2)
    assert [builds_and_scores(ws), builds_and_scores(ws)] == [(True, 20), (False, 20)]
    (ws.path / "main.out").unlink()
    assert builds_and_scores(ws) == (True, 20)
    edit_config(ws, "-O2", "-O1")
    assert builds_and_scores(ws) == (True, 20)
    ws.write("my digit.hpp", "no C++")
    for _ in range(2):
        assert "the build failed" in ws.ahc("run", 0, status=1).stderr


def test_a_build_of_one_call_is_skipped_and_one_of_two_steps_never(ws):
    adopt_main(ws)
    ws.write("other.cpp", '#include "other.hpp"\n')
    edit_config(ws, "-O2", "other.cpp -O2")
    for content in ["", "int changed;"]:
        ws.write("other.hpp", content)
        assert [builds_and_scores(ws), builds_and_scores(ws)] == [(True, 10), (False, 10)]
    edit_config(ws, "other.cpp -O2", "-O2")
    edit_config(ws, "g++", "true && g++")
    assert [builds_and_scores(ws), builds_and_scores(ws)] == [(True, 10)] * 2


def test_a_source_saved_during_the_build_is_built_at_once(ws):
    adopt_main(ws)
    ws.write("bin/g++", '#!/bin/sh\nc++ "$@" || exit\n! grep -q 1 "my digit.hpp" || sed -i s/1/3/ "my digit.hpp"\n',
             executable=True)
    ws.env["PATH"] = f"{ws.path}/bin:{ws.env['PATH']}"
    assert [builds_and_scores(ws), builds_and_scores(ws)] == [(True, 30), (False, 30)]


def test_a_starters_strategies_and_parameters_are_checked_first(ws):
    init(ws, options=("--starter", "strategies"))
    assert "width" in ws.ahc("strategies").stdout
    for command in ["batch", "bundle"]:
        assert "did you mean 'beam'" in ws.ahc(command, "--strategy", "baem", status=2).stderr
        assert "did you mean 'width'" in ws.ahc(command, "--param", "widht=3", status=2).stderr
    assert not (ws.path / "submission.cpp").exists()
    ws.ahc("batch", "--seeds", 0, "--strategy", "beam,greedy", "--param", "width=1,2")
    assert ws.ahc("runs", "--names").stdout.split() == ["beam-width=1", "beam-width=2", "greedy"]
    assert scores(ws) == [90]


def test_only_a_solver_on_the_library_is_trusted_to_keep_its_margin(ws):
    init(ws, options=())
    ws.ahc("batch", "--seeds", 0, "--work", 10, "--strategy", "main", "--cmd", says(1))
    with sqlite3.connect(ws.path / "results/ahc.db") as database:
        trusted = database.execute("SELECT json_extract(solver, '$.keeps_own_margin') FROM runs ORDER BY id").fetchall()
    assert trusted == [(1,), (0,)]


def test_a_debug_build_checks_the_library_and_traces_a_failed_assertion(ws):
    ws.write("main.cpp", '#include <vector>\n#include "search/anneal.hpp"\nstatic_assert(ahc::kIsDebugBuild);\n'
                         "int main(int count, char**) { return std::vector<int>(1)[count]; }\n")
    init(ws, options=())
    assert "main.cpp:4" in ws.ahc("run", 0, "--debug", status=1).stderr


def test_the_official_picture_of_a_wrong_answer_says_so(ws):
    init(ws)
    ws.ahc("run", 0, "--cmd", "echo 1", status=1)
    assert "WA (wrong answer), score 0" in ws.ahc("vis", "--out", "a.html", status=1).stderr
    assert (ws.path / "a.html").exists()


def test_showing_a_case_keeps_the_debug_build_of_a_built_in_solver(ws):
    # A compiler that takes no time: its program is the ordinary solver.
    ws.write("bin/g++", '#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done\ncp "$(command -v tiles_solver)" "$2"\n'
                        'echo "$2: $3" > "$AHC_DEPFILE"\n', executable=True)
    ws.env["PATH"] = f"{ws.path}/bin:{ws.env['PATH']}"
    debug = ["run", "tiles", 0, "--strategy", "greedy", "--debug"]
    ws.ahc("batch", "tiles", "--seeds", 0, "--strategy", "greedy")
    assert "building the solver" in ws.ahc(*debug).stderr
    ws.ahc("show", "last", "--seed", 0)
    assert "building the solver" not in ws.ahc(*debug).stderr
