"""Make, Ninja, CMake and Cargo build what they must, and no file's time is changed for that."""
import os

import pytest
from contests import scores, toy
from test_snapshot_law import CARGO

MAIN = '#include <cstdio>\n#include "part.hpp"\nint main() { std::printf("%d", WIDTH + PART); }\n'
CMAKE = {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.17)\nproject(a CXX)\nadd_executable(a src/main.cpp)\n"
                           "target_compile_definitions(a PRIVATE WIDTH=50)\n"}
PROJECTS = {
    "make": ("make -s", "./a", {"Makefile": "# no cmake needed\na: main.o\n\tg++ main.o -o a\n"
                                            "main.o: src/main.cpp\n\tg++ -c -DWIDTH=50 src/main.cpp\n"}),
    "make in a folder": ("sh build.sh", "obj/a", {
        "build.sh": "make -s -C obj\n", "obj/Makefile": "a: ../src/main.cpp\n\tg++ -DWIDTH=50 $< -o a\n"}),
    "ninja": ("ninja", "./a", {"build.ninja": "rule cxx\n  command = g++ -DWIDTH=50 $in -o $out\n"
                                              "build a: cxx src/main.cpp\n"}),
    "cmake": ("CXX=g++ cmake -B build && cmake --build build", "build/a", CMAKE),
    "cmake and ninja": ("sh build.sh", "b/a", {**CMAKE, "build.sh": "mkdir -p b; cd b; cmake -GNinja ..; ninja\n"}),
}


def write_with_old_time(ws, name, content):
    os.utime(ws.write(name, content), (10**9, 10**9))


@pytest.mark.parametrize("project", PROJECTS)
def test_a_build_sees_what_times_hide_and_its_flags_reach_the_bundle(ws, project):
    build, solver, files = PROJECTS[project]
    toy(ws, f'build = "{build}"', f'solver = "{solver}"')
    untouched = {**files, "src/main.cpp": MAIN, "other/thing.o": "another project's"}
    for name, content in {**untouched, "src/part.hpp": "#define PART 0\n"}.items():
        write_with_old_time(ws, name, content)
    ws.run("sh", "-c", build)
    for part in [1, 2]:
        write_with_old_time(ws, "src/part.hpp", f"#define PART {part}\n")
        ws.ahc("batch")
        assert scores(ws) == [50 + part] * 2
    made = (ws.path / solver).stat().st_mtime_ns
    assert "-DWIDTH=50" in ws.ahc("bundle", "--no-check").stderr
    assert (ws.path / solver).stat().st_mtime_ns == made and not list(ws.path.rglob("*.ahc-stale"))
    assert {(ws.path / name).stat().st_mtime for name in [*untouched, "src/part.hpp"]} == {10**9}
    assert not [cache for cache in ws.path.glob("*/CMakeCache.txt") if "results/work" in cache.read_text()]


def test_make_sees_an_old_source_of_another_language(ws):
    toy(ws, 'build = "make -s"', 'solver = "sh made"')
    ws.write("Makefile", "made: main.rb\n\tcp main.rb made\n")
    for value in [1, 2]:
        write_with_old_time(ws, "main.rb", f"echo {value}\n")
        assert ws.ahc("run", 0).stdout == f"{value}\n"


def test_a_program_that_the_build_no_longer_makes_is_kept(ws):
    toy(ws, 'build = "g++ main.cpp -o v$(cat version) && cp v$(cat version) a"', 'solver = "./a"')
    for version in [1, 2]:
        ws.write("version", str(version))
        ws.write("main.cpp", f'#include <cstdio>\nint main() {{ std::printf("{version}"); }}\n')
        assert ws.ahc("run", 0).stdout == str(version)
    assert ws.run("./v1").stdout == "1"


def test_cargo_sees_an_old_source_and_a_variable_and_names_its_own_program(ws):
    toy(ws, 'solver = "cargo run -q --release"')
    ws.write("Cargo.toml", CARGO)
    ws.write("src/main.rs", 'fn main() { println!("{}{}", my_solver::VALUE, env!("DIGIT")); }\n')
    programs = set()
    for value, digit in [(1, 1), (2, 1), (2, 2)]:
        if digit == 1:
            write_with_old_time(ws, "src/lib.rs", f"pub const VALUE: i32 = {value};\n")
        ws.env["DIGIT"] = str(digit)
        ws.ahc("batch")
        assert scores(ws) == [10 * value + digit] * 2
        programs.add(ws.ahc("show", "last").stdout.split("release/my-solver, hash ")[1].split()[0])
    assert len(programs) == 3 and (ws.path / "src/lib.rs").stat().st_mtime == 10**9
    assert ws.ahc("runs", "--names").stdout.split() == ["my-solver", "my-solver-2", "my-solver-3"]


def test_new_tools_with_old_times_are_built(ws):
    ws.write("ahc.toml", '[problems.toy]\nobjective = "max"\ngenerator = "echo {seed}"\n'
                         'scorer = "tools/target/release/my-solver {answer}"\ntool_sources = ["tools/src"]\n'
                         'tools_build = "cd tools && cargo build -q --release"\n')
    ws.write("tools/Cargo.toml", CARGO)
    for score in [1, 2, 3]:
        write_with_old_time(ws, "tools/src/main.rs", f'fn main() {{ println!("{score}"); }}\n')
        assert f"Score = {score} " in ws.ahc("run", 0, "--cmd", "true").stderr
    assert (ws.path / "tools/src/main.rs").stat().st_mtime == 10**9


def test_make_generates_a_source_again_before_its_first_recorded_build(ws):
    toy(ws, 'build = "make -s"', 'solver = "./a"')
    ws.write("Makefile", "a: whole.cpp\n\tg++ whole.cpp -o a\nwhole.cpp: main.cpp\n\tcp main.cpp whole.cpp\n")
    ws.write("main.cpp", '#include <cstdio>\nint main() { std::printf("1"); }\n')
    ws.run("make")
    os.utime(ws.path / "whole.cpp", (10**9, 10**9))
    ws.write("main.cpp", '#include <cstdio>\nint main() { std::printf("2"); }\n')
    assert ws.ahc("run", 0).stdout == "2"
