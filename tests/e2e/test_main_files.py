"""--main: one file or folder for each idea."""
import pytest
from contests import scores, toy
from test_bundle_languages import package, write_all


def cpp(value):
    return f'#include <cstdio>\n#include "base.hpp"\nint main() {{ std::printf("%d\\n", BASE + FLAG + {value}); }}\n'


def rust(value):
    return f'fn main() {{ println!("{{}}", {value}); }}\n'


def race(ws, *mains):
    runs = ws.json("batch", *[word for main in mains for word in ("--main", main)])["runs"]
    return {run["name"]: run["min"] for run in runs}


@pytest.mark.parametrize("build", ["g++ -DFLAG=10 -o solver main.cpp", "make"])
def test_cpp_gets_the_problems_flags_and_headers(ws, build):
    toy(ws, f'build = "{build}"', 'solver = "./solver"')
    write_all(ws, {"Makefile": "solver: main.cpp\n\tg++ -DFLAG=10 -o solver main.cpp\n", "main.cpp": cpp(0),
                   "base.hpp": "#define BASE 100\n", "ideas/a.cpp": cpp(1), "ideas/b c/main.cpp": cpp(2),
                   "more/a.cpp": cpp(3), "p.py": "print(4)\n"})
    assert race(ws, "ideas/a.cpp", "ideas/b c", "more/a.cpp", "p.py") == {
        "ideas-a": 111, "b c": 112, "more-a": 113, "p": 4}
    assert ws.ahc("run", 0).stdout == "110\n"
    assert ws.ahc("run", 0, "--main", "a.cpp", "--debug", cwd=ws.path / "ideas").stdout == "111\n"

    ws.write("ideas/b c/main.cpp", cpp(5))
    assert ws.json("batch", "--main", "ideas/a.cpp")["measured_before"] == {"a": "ideas-a"}
    ws.run("rm", "-r", "results/work", "more")
    ws.ahc("batch", "--run", "best")
    assert scores(ws) == [113, 113]
    assert ws.json("bundle", "--run", "best")["check"]["passed"]


@pytest.mark.parametrize("keys", [['solver = "RUSTFLAGS=\'--cfg fast\' cargo run --release --bin own"'],
                                  ['build = "RUSTFLAGS=\'--cfg fast\' cargo build --release"',
                                   'solver = "target/release/own"']])
def test_rust_gets_the_crates_and_options_of_the_package(ws, keys):
    toy(ws, *keys)
    uses_all = "own::BASE + grid::SIDE + cfg!(fast) as i32"
    write_all(ws, {"Cargo.toml": package("own", "[dependencies]", 'grid = { path = "grid" }'),
                   "grid/Cargo.toml": package("grid"), "grid/src/lib.rs": "pub const SIDE: i32 = 10;\n",
                   "src/lib.rs": "pub const BASE: i32 = 100;\n", "src/main.rs": rust(1),
                   "src/bin/b.rs": rust(uses_all + " + 2"), "ideas/a.rs": rust(uses_all + " + 4"),
                   "ideas/c/Cargo.toml": package("own"), "ideas/c/src/main.rs": rust(7)})
    assert race(ws, "ideas/a.rs", "src/bin/b.rs", "ideas/c") == {"a": 115, "b": 113, "c": 7}
    assert ws.ahc("run", 0).stdout == "1\n"
    ws.write("ideas/a.rs", rust("own::BASE + grid::SIDE + 9"))
    assert race(ws, "ideas/a.rs") == {"a-2": 119}
    ws.write("ideas/a.rs", rust(0))
    assert ws.json("bundle", "--run", "best")["check"]["cases"][0]["bundle"] == 119


def test_python_gets_the_command_and_the_modules(ws):
    toy(ws, 'solver = "python3 -O main.py 20"')
    idea = "import sys, base\nassert False\nprint(base.BASE + int(sys.argv[1]) + {})\n"
    write_all(ws, {"main.py": idea.format(0), "base.py": "BASE = 100\n", "ideas/a/main.py": idea.format(1),
                   "ideas/b/main.py": idea.format(2), "c.rs": rust(3)})
    assert race(ws, "ideas/a/main.py", "ideas/b/main.py", "c.rs") == {"a": 121, "b": 122, "c": 3}
    duel = ws.json("duel", "--run", "a", "--main", "ideas/b", "--exit-code")
    assert (duel["second"], duel["winner"]) == ("duel-b", "second")


def test_parameters_of_the_problem_reach_a_file_that_has_them(ws):
    toy(ws, "parameters = { width = 7 }")
    main = ('#include "ahc.hpp"\nconst int value = ahc::param("{}", 2, 1, 9);\n'
            'int main() {{ ahc::start(1); std::printf("%d\\n", value); }}\n')
    write_all(ws, {"a.cpp": main.format("width"), "b.cpp": main.format("depth")})
    assert race(ws, "a.cpp", "b.cpp") == {"a-width=7": 7, "b": 2}
    assert "ahc batch toy --main b.cpp --param depth=" in ws.ahc("tune", "--main", "b.cpp", "--trials", 6).stdout


def test_a_parameter_that_only_one_file_gets_is_in_its_name(ws):
    toy(ws)
    write_all(ws, {f"{name}.py": "import os\nprint(os.environ.get('AHC_PARAM_x', 1))\n" for name in "abcd"})
    for words, expected in [(["--main", "a.py", "--main", "b.py", "--param", "x=5"], {"a": 1, "b-x=5": 5}),
                            (["--param", "x=5", "--main", "c.py", "--main", "d.py"], {"c": 5, "d": 5})]:
        assert {run["name"]: run["min"] for run in ws.json("batch", *words)["runs"]} == expected


def test_a_file_is_bundled_as_it_is_built_and_checked_beside_its_program(ws):
    toy(ws, 'build = "g++ -DFLAG=10 -o solver main.cpp"', 'solver = "./solver"')
    write_all(ws, {"main.cpp": cpp(0), "base.hpp": "#define BASE 100\n", "ideas/b/main.cpp": cpp(2)})
    check = ws.json("bundle", "--main", "ideas/b")["check"]
    assert check["passed"] and {(case["bundle"], case["solver"]) for case in check["cases"]} == {(112, 112)}


def test_a_file_that_cannot_be_built_is_refused(ws):
    toy(ws)
    ws.write("a.go", "")
    assert "a.go: --main takes C++, Rust" in ws.ahc("run", 0, "--main", "a.go", status=2).stderr
    assert "b.cpp: --main takes a source file" in ws.ahc("run", 0, "--main", "b.cpp", status=2).stderr


def test_a_script_like_the_main_file_runs_and_is_compared_with_it(ws):
    toy(ws, 'solver = "sh own.sh"', 'main = "own.sh"')
    ws.write("own.sh", "echo 1\n")
    ws.write("idea.sh", "echo 2\n")
    ws.ahc("batch", "--main", "idea.sh")
    assert scores(ws, "idea") == [2, 2] and "-echo 2\n+echo 1\n" in ws.ahc("diff", "idea").stdout
    assert "--main idea.sh" in ws.ahc("source", "idea", "--out", "restored").stderr
