"""What ran is what was saved, and what was saved is what is submitted, whenever the sources are edited."""
import os
import random
import shutil
import subprocess
import time

import pytest
from contests import scores, toy

CPP_MAIN = '#include <cstdio>\n#include %s\nint main() { std::printf("%%d\\n", @ * 1000 + part() + EXTRA); }\n'
CPP_PART = "#pragma once\ninline int part() { return @; }\n"
RUST_MAIN = 'mod part;\nfn main() { println!("{}", @ * 1000 + part::deep::value()); }\n'
CARGO = '[package]\nname = "my-solver"\nversion = "0.1.0"\nedition = "2021"\n'
MAKEFILE = "CXXFLAGS = -Iinc -DEXTRA=3\nsolver: src/main.o src/part.o\n\t$(CXX) $^ -o solver\n"

# Each layout: its files, in which @ stands for a number that is edited; its keys in ahc.toml; its bundle's ending.
LAYOUTS = {
    "one call": ({"main.cpp": CPP_MAIN % "<my/part.hpp>", "../shared lib/my/part.hpp": CPP_PART},
                 ['''build = "g++ -I '../shared lib' -DEXTRA=5 main.cpp"''', 'solver = "./a.out"'], ".cpp"),
    "make": ({"src/main.cpp": CPP_MAIN % '"part.hpp"', "inc/part.hpp": "int part();\n#define OFFSET @\n",
              "src/part.cpp": '#include "part.hpp"\nint part() { return OFFSET + @; }\n', "Makefile": MAKEFILE},
             ['build = "make -s"', 'solver = "./solver"'], ".cpp"),
    "wrapper": ({"a/main.cpp": CPP_MAIN % '"../part.hpp"', "part.hpp": CPP_PART, "run.sh": "cd a && exec ./main\n",
                 "build.sh": "cd a && g++ -DEXTRA=1 main.cpp -o tmp && mv tmp main\n"},
                ['build = "sh build.sh"', 'solver = "sh run.sh"'], ".cpp"),
    "cmake": ({"main.cpp": CPP_MAIN.replace(" + EXTRA", "") % '"part.hpp"', "part.hpp": CPP_PART,
               "CMakeLists.txt": "cmake_minimum_required(VERSION 3.16)\nproject(a CXX)\nadd_executable(a main.cpp)\n"},
              ['build = "cmake -B build && cmake --build build"', 'solver = "build/a"', 'main = "main.cpp"'], ".cpp"),
    "cargo run": ({"Cargo.toml": CARGO, "src/main.rs": RUST_MAIN, "src/part.rs": "pub mod deep;\n",
                   "src/part/deep.rs": "pub fn value() -> i32 { @ }\n"},
                  ['solver = "cargo run -q --release 2>/dev/null"'], ".rs"),
    "rustc": ({"main.rs": RUST_MAIN, "part/mod.rs": "pub mod deep;\n", "part/deep.rs": "pub fn value() -> i32 { @ }\n"},
              ['build = "rustc main.rs"', 'solver = "./main"'], ".rs"),
    "python": ({"main.py": "print(@)\n"}, ['solver = "python3 main.py"'], ".py"),
    "python package": ({"app/__main__.py": "from . import part\nprint(@ * 1000 + part.VALUE)\n", "app/__init__.py": "",
                        "app/part.py": "import importlib\nVALUE = @ + importlib.import_module('de' + 'ep').VALUE\n",
                        "deep.py": "VALUE = @\n"}, ['solver = "python3 -m app"'], None),
    "java": ({"Main.java": "public class Main { static class Part { static int value() { return @; } }\n"
                           "public static void main(String[] words) { System.out.println(Part.value()); } }\n"},
             ['build = "javac Main.java"', 'solver = "java Main"'], ".java"),
}


def answer_of_bundle(ws, run, ending):
    judge = ws.path.parent / f"judge {run}"
    ws.ahc("bundle", "--run", run, "--no-check", "--out", judge / f"Main{ending}")
    command = {".cpp": "g++ Main.cpp && ./a.out", ".rs": "rustc Main.rs && ./Main", ".py": "python3 Main.py",
               ".java": "javac Main.java && java Main"}[ending]
    return int(ws.run("sh", "-c", command, cwd=judge).stdout)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_run_its_repeat_and_its_bundle_give_one_answer(ws, layout):
    files, keys, ending = LAYOUTS[layout]
    if ending == ".java" and not shutil.which("javac"):
        pytest.skip("no Java")
    rng = random.Random(layout + os.environ.get("LAW_SEED", ""))

    def save(name):
        """As an editor does. A file may also come back from a backup, with an old time."""
        saved = ws.write(name + "~", files[name].replace("@", str(rng.randrange(1, 500))))
        if rng.random() < 0.3:
            os.utime(saved, (10**9, 10**9))
        saved.replace(ws.path / name)

    toy(ws, *keys)
    for name in files:
        save(name)
    editable = [name for name in files if "@" in files[name]]
    began = time.monotonic()
    ws.ahc("batch", "--name", "calm")
    duration = time.monotonic() - began
    runs = ["calm", "first", "second"]
    for run in runs[1:]:
        save(rng.choice(editable))
        batch = ws.start("batch", "--name", run, stderr=subprocess.PIPE)
        for _ in range(3):
            time.sleep(rng.uniform(0, duration / 2))
            save(rng.choice(editable))
        errors = batch.communicate()[1]
        assert batch.returncode == 0, errors

    for run in runs:
        stored = scores(ws, run)
        assert stored[0] == stored[1] == int(ws.ahc("run", 0, "--run", run).stdout)
        assert ending is None or answer_of_bundle(ws, run, ending) == stored[0]
    if ending:
        ws.ahc("batch", "--name", "today")
        assert "same answers" in ws.ahc("bundle").stderr
        assert answer_of_bundle(ws, "today", ending) == scores(ws)[0]
