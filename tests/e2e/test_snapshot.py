"""What a snapshot holds, and when a solver is built."""
import json

from contests import init, scores, toy
from test_snapshot_law import CARGO

PRINTS = '#include <cstdio>\nint main() { std::puts("%d"); }\n'
BUILDING = "building the solver"


def cpp_toy(ws, flags=""):
    toy(ws, f'build = "g++ {flags} main.cpp"', 'solver = "./a.out"', 'main = "main.cpp"')
    ws.write("main.cpp", PRINTS % 1)


def test_only_a_command_that_uses_the_build_waits_for_it(ws):
    cpp_toy(ws)
    ws.write("other.py", "def main():\n    print(7)\nmain()\n")
    ws.write("wrapper.sh", "./a.out\n")
    ws.write("main.sh", "echo 7  # ./a.out\n")
    for command in ["echo 7", "python3 other.py", "sh main.sh"]:
        assert BUILDING not in ws.ahc("run", 0, "--cmd", command).stderr
    for number, command in enumerate(["./a.out fast", "sh wrapper.sh"], 2):
        ws.write("main.cpp", PRINTS % number)
        assert ws.ahc("run", 0, "--cmd", command).stdout == f"{number}\n"


def test_no_build_keeps_the_sources_of_the_program_that_is_there(ws):
    cpp_toy(ws)
    ws.ahc("run", 0)
    ws.write("main.cpp", PRINTS % 2)
    assert BUILDING not in ws.ahc("batch", "--no-build").stderr
    assert scores(ws) == [1, 1]
    assert ws.ahc("bundle", "--run", "last", "--out", "-", "--no-check").stdout == PRINTS % 1

    ws.run("g++", "main.cpp")
    ws.ahc("batch", "--no-build")
    assert "may not be built from these sources" in ws.ahc("bundle", "--run", "last", "--no-check").stderr


def test_what_the_compiler_read_passes_every_limit_and_the_largest_data_is_left_out(ws):
    cpp_toy(ws)
    ws.write("main.cpp", '#include "results/.table.hpp"\n' + PRINTS % 1)
    ws.write("results/.table.hpp", "//" + "x" * (2 << 20) + "\n")
    for number in range(10):
        ws.write(f"logs/{number}.log", "x" * (10**6 + number))
    ws.write("z/y/notes.md", "deep")
    assert "not saved with the run: logs/8.log, logs/9.log." in ws.ahc("batch").stderr
    assert "today's: logs/8.log, logs/9.log" in ws.ahc("run", 0, "--run", "last").stderr
    ws.ahc("source", "last", "--out", "../saved")
    assert (ws.path / "../saved/results/.table.hpp").exists() and (ws.path / "../saved/z/y/notes.md").exists()
    assert not (ws.path / "../saved/ahc-library").exists() and not (ws.path / "../saved/a.out").exists()


def test_an_old_run_of_cargo_builds_nothing_and_a_wrapper_keeps_out_of_target(ws):
    toy(ws, 'solver = "cargo run -q --release"')
    ws.write("Cargo.toml", CARGO)
    ws.write("run.sh", "cargo run -q --release\n")
    ws.write("src/main.rs", 'fn main() { println!("1"); }\n')
    ws.ahc("batch", "--name", "split")
    assert BUILDING not in ws.ahc("run", 0).stderr
    ws.ahc("batch", "--name", "wrapped", "--cmd", "sh run.sh", "--jobs", 1)
    ws.write("src/main.rs", 'fn main() { println!("2"); }\n')
    assert ws.run("sh", "run.sh").stdout == "2\n"
    for run in ["split", "wrapped"]:
        assert ws.ahc("run", 0, "--run", run).stdout == "1\n"
    assert ws.run("sh", "run.sh").stdout == "2\n"


def test_environments_and_the_folders_of_builds_are_not_saved(ws):
    init(ws)
    ws.write("main.py", "print('1\\n' * 10)\n")
    ws.write("env/pyvenv.cfg", "")
    ws.write("env/lib/package.py", "")
    ws.ahc("batch", "--seeds", 0, "--cmd", "python3 main.py")
    ws.ahc("source", "last", "--out", "../saved")
    assert sorted(path.name for path in (ws.path / "../saved").iterdir()) == ["ahc.toml", "main.py"]


def test_an_old_wrapper_that_compiles_leaves_todays_program_alone(ws):
    toy(ws, 'solver = "sh run.sh"')
    ws.write("run.sh", "[ -x build/a ] || g++ main.cpp -o build/a; build/a\n")
    (ws.path / "build").mkdir()
    ws.write("main.cpp", PRINTS % 1)
    ws.ahc("batch", "--seeds", 0, "--name", "old")
    assert ws.run("build/a").stdout == "1\n"
    ws.write("main.cpp", PRINTS % 2)
    ws.run("g++", "main.cpp", "-o", "build/a")
    assert ws.ahc("run", 0, "--run", "old").stdout == "1\n"
    assert ws.run("build/a").stdout == "2\n"


def test_a_parameter_that_changes_nothing_is_named_and_can_be_passed_bare(ws):
    toy(ws, 'solver = "echo $((${width:-1} + AHC_PARAM_depth))"')
    sweep = ["batch", "--param", "width=10,20", "--param", "depth=1,2"]
    errors = ws.ahc(*sweep).stderr
    assert "'width' gave identical" in errors and "'depth' gave identical" not in errors
    tuned = ws.ahc("tune", "--space", "width=1..50", "--param", "depth=1", "--trials", 4, "--fresh", 0)
    assert "'width' gave identical" in tuned.stderr

    toy(ws, 'solver = "echo $((${width:-1} + AHC_PARAM_depth))"', "bare_parameters = true")
    assert "identical" not in ws.ahc(*sweep).stderr
    assert scores(ws) == [22, 22]


def test_a_study_knows_when_a_module_has_changed(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.write("main.py", "import helper\n")
    ws.write("helper.py", "import os\nprint(os.environ.get('AHC_PARAM_x', 1))\n")
    tune = ["tune", "--space", "x=1..9", "--param", "x=1", "--fresh", 0, "--name", "study", "--json", "--trials"]
    ws.ahc(*tune, 1)
    ws.write("plot.py", "")
    assert json.loads(ws.ahc(*tune, 2).stdout)["trials"] == 2
    ws.write("helper.py", "print(1)\n")
    assert "differs in its solver's modules" in ws.ahc(*tune, 3, status=2).stderr


def test_debug_builds_take_the_builds_flags_and_a_runs_sources(ws):
    cpp_toy(ws, "-O2 -DNDEBUG -I lib -DVALUE=7")
    ws.write("lib/mine.hpp", "#include <cassert>\n#include <cstdio>\n")
    ws.write("main.cpp", '#include <mine.hpp>\nint main() { std::printf("%d\\n", VALUE); assert(VALUE == 0); }\n')
    ws.ahc("batch")
    assert "Assertion `VALUE == 0' failed" in ws.ahc("run", 0, "--debug", status=1).stderr
    ws.write("main.cpp", "")
    assert "Assertion `VALUE == 0' failed" in ws.ahc("run", 0, "--debug", "--run", "last", status=1).stderr


def test_init_adopts_rust_and_python(ws):
    overflows = ('fn main() { let n = std::env::args().count() as u8 + 255;\n'
                 'for _ in 0..10 { println!("{}", n + 1); } }')
    project = {"src/main.rs": overflows, "Cargo.toml": CARGO}
    for files in [{"main.py": "print('1\\n' * 10)"}, {"main.rs": overflows}, project]:
        for name, content in files.items():
            ws.write(name, content)
        (ws.path / "ahc.toml").unlink(missing_ok=True)
        init(ws, options=())
        assert "Score = 10 " in ws.ahc("run", 0).stderr
        assert "same answers" in ws.ahc("bundle").stderr
        assert "main.py" in files or "with overflow" in ws.ahc("run", 0, "--debug", status=1).stderr
    assert not (ws.path / "main.cpp").exists()


def test_make_remakes_only_what_compilers_made_and_its_flags_are_seen(ws):
    toy(ws, 'build = "make -s"', 'solver = "./a.out"')
    ws.write("Makefile", "a.out: main.o\n\tg++ main.o\nmain.o: main.cpp\n\tg++ -c -DWIDTH=5 main.cpp\n"
                         "main.cpp:\n\techo template > main.cpp\n")
    ws.write("main.cpp", '#include <cstdio>\nint main() { std::printf("%d", WIDTH); }\n')
    for _ in range(2):
        (ws.path / "main.o").unlink(missing_ok=True)
        ws.run("make")
        assert "-DWIDTH=5" in ws.ahc("bundle").stderr


def test_a_header_that_no_depfile_lists_still_starts_a_build(ws):
    cpp_toy(ws)
    ws.write("main.cpp", '#include "pch.h"\n#if __has_include("more.h")\n#include "more.h"\n#else\n#define MORE 0\n'
                         '#endif\nint main() { std::printf("%d", VALUE + MORE); }\n')
    for value in [1, 2]:
        ws.write("pch.h", f"#include <cstdio>\n#define VALUE {value}\n")
        ws.run("g++", "pch.h")
        assert ws.ahc("run", 0).stdout == str(value)
    ws.write("more.h", "#define MORE 10\n")
    assert ws.ahc("run", 0).stdout == "12"
    assert "other answers" in ws.ahc("bundle", status=1).stderr


def test_a_build_that_moves_cargos_program_compiles_once(ws):
    toy(ws, 'build = "cargo build -r && rm -f my-solver && mv target/release/my-solver ."', 'solver = "./my-solver"')
    ws.write("Cargo.toml", CARGO)
    ws.write("src/main.rs", 'fn main() { println!("1"); }\n')
    assert ["Compiling" in ws.ahc("run", 0).stderr for _ in range(2)] == [True, False]


def test_an_old_run_sees_no_later_code_and_follows_the_shells_search_path(ws):
    toy(ws, 'solver = "python3 main.py"')
    ws.env["PYTHONPATH"] = str(ws.path / "lib")
    ws.write("lib/part.py", "VALUE = 1\n")
    ws.write("dump/old.txt", "")
    ws.write("main.py", "import shutil\nfrom part import VALUE\nshutil.rmtree('dump')\n"
                        "try:\n    from local import VALUE\nexcept ImportError:\n    pass\nprint(VALUE)\n"
                        "open('table.py', 'w').write('made')\n")
    ws.ahc("batch", "--seeds", 0)
    ws.write("table.py", "edited")
    ws.ahc("run", 0, "--run", "last")
    assert (ws.path / "table.py").read_text() == "edited"
    ws.write("lib/part.py", "VALUE = 2\n")
    ws.write("local.py", "VALUE = 3\n")
    assert ws.ahc("run", 0, "--run", "last").stdout == "1\n"
    assert "one of the solver's source files" in ws.ahc("bundle", "--out", "lib/part.py", status=2).stderr


def test_debug_commands_that_an_old_init_wrote_still_build(ws):
    toy(ws, 'build = "g++ main.cpp"', 'solver = "./a.out"', 'main = "main.cpp"',
        "debug_build = 'g++ -std=c++20 -O1 -g -DLOCAL -DAHC_DEBUG -fsanitize=address,undefined "
        '-fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -I"$AHC_LIBRARY" -MD -MF "$AHC_DEPFILE" '
        "-o ./main.debug.out main.cpp'", 'debug_solver = "./main.debug.out"')
    ws.write("main.cpp", '#include <cstdio>\nint main() { std::printf("%d", 7 + LOCAL); }\n')
    assert ws.ahc("run", 0, "--debug").stdout == "8"
