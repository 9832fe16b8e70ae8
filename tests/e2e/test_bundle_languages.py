"""Rust and Python solvers of several files, and data in a submission."""
import random
import re
import time

import pytest
from contests import init, scores, toy
from test_bundle import compile_for_judge, git


def package(name, *lines):
    return "\n".join(["[package]", f'name = "{name}"', 'version = "0.1.0"', 'edition = "2021"', *lines, ""])


def write_all(ws, files):
    for name, content in files.items():
        ws.write(name, content)


def rust_answer(ws):
    ws.write("../judge/main.rs", (ws.path / "submission.rs").read_bytes())
    return ws.run("sh", "-c", "rustc --edition=2021 --cfg atcoder main.rs && ./main", cwd=ws.path / "../judge").stdout


CRATES = {
    "Cargo.toml": package("my-solver", "[features]", 'default = ["fast"]', "fast = []", 'wide = ["grid/wide"]',
                          'local = ["dep:viewer"]', "[dependencies]", 'grid = { path = "../grid" }',
                          'viewer = { path = "viewer", optional = true }', 'old = { package = "hub", git = "GIT" }'),
    "src/main.rs": """\ufeff//! The solver.
#![allow(unused)]
#[macro_use]
extern crate old;
use grid::{twice, Grid};
#[cfg(feature = "local")]
use viewer::show;
mod search {
    use std::{fmt::Write, io};
    pub fn run() -> i64 { ::grid::Grid::new().0 + my_solver::table() + seven!() + crate::BASE }
}
const BASE: i64 = if cfg!(all(feature = "fast", feature = "wide")) { 1000 } else { 0 };
fn main() -> Result<(), std::num::ParseIntError> {
    let bonus: i64 = std::env::var(format!("AHC_PARAM_{}", "bonus")).unwrap_or("0".into()).parse()?;
    Ok(println!("{}", twice!(search::run()) + bonus))
}
""",
    "src/lib.rs": 'pub fn table() -> i64 { include_str!("../data/n.txt").trim().parse::<i64>().unwrap() }\n',
    "data/n.txt": "100\r\n",
    "viewer/Cargo.toml": package("viewer", "[lib]", "proc-macro = true"),
    "viewer/src/lib.rs": "#[proc_macro] pub fn show(x: proc_macro::TokenStream) -> proc_macro::TokenStream { x }\n",
    "../grid/Cargo.toml": package("grid", "[features]", "wide = []"),
    "../grid/src/lib.rs": "mod inner;\npub use inner::*;\npub fn two() -> i64 { 2 }\n",
    "../grid/src/inner.rs": """pub struct Grid(pub i64);
impl Grid { pub fn new() -> Self { Grid(if cfg!(feature = "wide") { crate::twice!(10) } else { 0 }) } }
#[macro_export] macro_rules! twice { ($x:expr) => { $crate::two() * $x } }
""",
    "../hub/Cargo.toml": package("hub", "[dependencies]", 'small = { path = "small" }'),
    "../hub/src/lib.rs": "pub use {small};\n#[macro_export] macro_rules! seven { () => { $crate::small::SEVEN } }\n",
    "../hub/small/Cargo.toml": package("small"),
    "../hub/small/src/lib.rs": "pub const SEVEN: i64 = 7;\n",
}


def test_a_rust_run_is_bundled_with_its_crates_features_and_parameters(ws):
    write_all(ws, {name: text.replace("GIT", (ws.path.parent / "hub").as_uri()) for name, text in CRATES.items()})
    for words in [["init"], ["add", "."], ["commit", "-m", "all"]]:
        git(ws, "../hub", *words)
    ws.env["CARGO_HOME"] = str(ws.path.parent / "cargo")
    toy(ws, "solver = \"cargo run --release --features 'wide local'\"")
    ws.ahc("batch", "--param", "bonus=1", "--name", "one")
    assert scores(ws) == [2255, 2255]
    write_all(ws, {"data/n.txt": "0", "../grid/src/lib.rs": "changed since"})
    assert "same answers" in ws.ahc("bundle", "--run", "one").stderr
    assert rust_answer(ws) == "2255\n"
    assert str(ws.path.parent) not in (ws.path / "submission.rs").read_text()


def test_a_run_in_a_cargo_workspace_needs_no_other_member_saved(ws):
    write_all(ws, {"../Cargo.toml": f'[workspace]\nresolver = "2"\nmembers = ["other", "lib", "{ws.path.name}"]\n',
                   "../other/Cargo.toml": package("other", "[dependencies]",
                                                  'lib = { path = "../lib", features = ["b"] }'),
                   "../other/src/main.rs": "fn main() {}\n",
                   "../lib/Cargo.toml": package("lib", "[features]", 'default = ["a"]', "a = []", "b = []"),
                   "../lib/src/lib.rs": 'pub const N: i32 = if cfg!(any(feature = "a", feature = "b")) { 1 } '
                                        "else { 9 };",
                   "Cargo.toml": package("a", "[dependencies]", 'lib = { path = "../lib", default-features = false }'),
                   "src/main.rs": 'fn main() { println!("{}", lib::N) }\n'})
    toy(ws, 'solver = "cargo run --release"')
    ws.ahc("batch")
    ws.ahc("bundle", "--run", "last", "--no-check")
    assert rust_answer(ws) == "9\n"


def test_rust_is_checked_and_built_with_the_judges_facts(ws):
    ws.write("main.rs", 'fn main() { for _ in 0..10 { println!("{}", 1 + cfg!(atcoder) as i32) } }\n')
    init(ws, options=())
    assert "same answers" in ws.ahc("bundle").stderr
    ws.write("ahc.toml", (ws.path / "ahc.toml").read_text().replace("--cfg atcoder", ""))
    assert "other answers" in ws.ahc("bundle", status=1).stderr


def test_a_function_that_is_newer_than_the_judges_rust_fails_the_check(ws):
    if ws.run("cargo", "clippy", "--version", status=None).returncode != 0:
        pytest.skip("no Clippy")
    ws.write("main.rs", 'fn main() { println!("{}", 7u32.isqrt()) }\n')
    ws.ahc("bundle", "main.rs")
    write_all(ws, {"ahc.toml": 'judge = "old.toml"\n', "old.toml": 'rust_version = "1.83.0"\n'})
    assert "1.84.0" in ws.ahc("bundle", "main.rs", status=1).stderr


@pytest.mark.parametrize("crate, message", [
    (["[lib]", "proc-macro = true"], "main.rs:2: 'part' has procedural macros"),
    ([], "main.rs:2: the judge has no crate named 'part'")])
def test_a_crate_that_cannot_reach_the_judge_is_refused_even_without_the_check(ws, crate, message):
    source = '{ path = "vendor/part" }' if crate else '"0.1.0"'
    write_all(ws, {"Cargo.toml": package("solver", "[dependencies]", f"part = {source}"),
                   ".cargo/config.toml": '[source.crates-io]\nreplace-with = "here"\n'
                                         '[source.here]\ndirectory = "vendor"',
                   "vendor/part/Cargo.toml": package("part", *crate), "vendor/part/src/lib.rs": "",
                   "vendor/part/.cargo-checksum.json": '{"files": {}}',
                   "src/main.rs": "\nuse part::*;\nfn main() {}\n"})
    assert message in ws.ahc("bundle", "src/main.rs", "--no-check", status=2).stderr
    assert not (ws.path / "submission.rs").exists()


@pytest.mark.parametrize("keys", [['solver = "cargo run --release"'],
                                  ['build = "rustc src/main.rs"', 'solver = "./main"']])
def test_debug_turns_on_the_feature_local(ws, keys):
    write_all(ws, {"Cargo.toml": package("solver", "[features]", "local = []"),
                   "src/main.rs": 'fn main() { println!("{}", 1 + cfg!(feature = "local") as i32) }\n'})
    toy(ws, *keys)
    assert [ws.ahc("run", 0, *words).stdout for words in [[], ["--debug"]]] == ["1\n", "2\n"]


MODULES = {
    "app/main.py": '''\ufeff"""The solver."""\r
from __future__ import (\r
    annotations)\r
import os, sys\r
sys.path.append(os.path.join(os.path.dirname(__file__), "..", "lib"))\r
import queue, shared\r
from search.beam import width\r
if __name__ == "__main__":\r
    print(width() + shared.BASE + queue.MINE + int(os.environ.get("AHC_PARAM_bonus", 0)))\r
''',
    "app/queue.py": "MINE = len('''a\\'\\\\''') + len(\"\"\"あ''''\"\"\")  # hides the standard module",
    "app/search/__init__.py": "from . import random as own\n",
    "app/search/random.py": "STEP = 10\n",
    "app/search/beam.py": "import random\nfrom . import own\ndef width():\n    from plain.deep import TWO\n"
                          "    return random.randint(1, 1) * own.STEP * TWO\n",
    "app/plain/deep.py": "TWO = 2\n",
    "lib/shared.py": "BASE = 100\n",
    "app/unused.py": "PASSWORD = 1\n",
}


def test_a_python_run_is_bundled_with_its_modules_and_parameters(ws):
    write_all(ws, MODULES)
    toy(ws, 'solver = "python3 app/main.py"')
    ws.ahc("batch", "--param", "bonus=1000")
    ws.write("lib/shared.py", "BASE = 0\n")
    assert "same answers" in ws.ahc("bundle", "--run", "last", "--out", "../judge/Main.py").stderr
    assert ws.run("python3", "Main.py", cwd=ws.path / "../judge").stdout == "1128\n"
    assert "PASSWORD" not in (ws.path / "../judge/Main.py").read_text()


def test_a_python_library_outside_the_workspace_is_inlined_or_named(ws):
    write_all(ws, {"../far/away/mine.py": "N = 5\n", "../near/yours.py": "N = 2\n"})
    ws.write("main.py", "import sys\nsys.path.append('../near')\nimport mine, yours\nprint(mine.N + yours.N)\n")
    ws.env["PYTHONPATH"] = str(ws.path.parent / "far/away")
    toy(ws, 'solver = "python3 main.py"')
    assert "same answers" in ws.ahc("bundle").stderr
    ws.ahc("batch")
    assert "same answers" in ws.ahc("bundle", "--run", "last").stderr
    time.sleep(1.1)  # a run's time is in whole seconds
    ws.write("../near/yours.py", "N = 3\n")
    assert re.search("main.py:3: .* was not saved", ws.ahc("bundle", "--run", "last", "--no-check", status=2).stderr)


@pytest.mark.parametrize("command, opening", [
    ("PYTHONPATH=v2/lib python3 main.py", ""),
    ("cd v2/lib && PYTHONPATH=. ../../main.py", "#!/usr/bin/env python3\n"),
    ("python3 main.py", "import sys\nfrom pathlib import Path\nlog = open('log', 'a')\nROOT = Path(__file__).parent\n"
                        "# sys.path.append('v1/lib')\nsys.path.append(str(ROOT / 'v2' / 'lib'))\n"),
    ("python3 main.py", "import sys\nsys.path += ['link']\n")])
def test_python_modules_are_found_where_python_finds_them(ws, command, opening):
    write_all(ws, {"v1/lib/part.py": "N = 1\n", "v2/lib/part/__init__.py": "__all__ = ['deep']\n",
                   "v2/lib/part/deep.py": "N = 2\n"})
    (ws.path / "link").symlink_to("v2/lib")
    ws.write("main.py", opening + "from part import *\nprint(deep.N)\n", executable=True)
    toy(ws, f'solver = "{command}"', 'main = "main.py"')
    ws.ahc("bundle", "--no-check", "--out", "../judge/Main.py")
    assert ws.run("python3", "Main.py", cwd=ws.path / "../judge").stdout == "2\n"
    assert not (ws.path / "log").exists()


def test_a_python_package_that_the_judge_lacks_is_refused_or_absent(ws):
    ws.run("python3", "-m", "venv", "--without-pip", "env")
    packages = next(ws.path.glob("env/lib/*/site-packages"))
    write_all(ws, {packages / "mine.py": "N = 900\n", packages / "numpy.py": "", "main.py": "import numpy, mine\n"})
    toy(ws, 'solver = "env/bin/python main.py"')
    assert "main.py:1: the judge has no module 'mine'" in ws.ahc("bundle", "--no-check", status=2).stderr
    ws.write("main.py", "try:\n    from mine import N\nexcept ImportError:\n    N = 1\nprint(N)\n")
    assert "other answers" in ws.ahc("bundle", status=1).stderr
    ws.write("main.py", "import os\nprint(1 if os.getenv('ATCODER') else 900)\n")
    assert "other answers" in ws.ahc("bundle", status=1).stderr


@pytest.mark.parametrize("main, command", [("main", "app.main"), ("__main__", "app")])
def test_a_python_module_that_runs_as_a_program_keeps_its_package(ws, main, command):
    write_all(ws, {f"app/{main}.py": "from .part import VALUE\nprint(VALUE)\n", "app/part.py": "VALUE = 7\n"})
    toy(ws, f'solver = "python3 -m {command}"', f'main = "app/{main}.py"')
    assert "same answers" in ws.ahc("bundle").stderr


def test_the_judges_build_step_runs_before_python(ws):
    ws.write("main.py", 'import sys\nif sys.argv[-1] == "ONLINE_JUDGE":\n    open("built.txt", "w").write("8")\n'
                        'print(open("built.txt").read())\n')
    toy(ws, 'build = "python3 main.py ONLINE_JUDGE"', 'solver = "python3 main.py"')
    assert "same answers" in ws.ahc("bundle").stderr


def test_another_language_is_copied_only_if_it_is_whole(ws):
    write_all(ws, {"main.pl": 'require "./part.pl";\n', "part.pl": "print 7;\n"})
    toy(ws, 'solver = "perl main.pl"')
    assert "this loads 'part.pl'" in ws.ahc("bundle", "--no-check", status=2).stderr
    ws.write("main.pl", "print 7;\n")
    assert "same answers" in ws.ahc("bundle").stderr
    assert "\n  width = 3" in ws.ahc("bundle", "--param", "width=3", status=2).stderr


def test_the_command_that_tune_prints_bundles_the_tuned_solver(ws):
    write_all(ws, {"main.py": "print(1)\n", "other.py": "import os\nprint(os.environ.get('AHC_PARAM_x', 1))\n"})
    toy(ws, 'solver = "python3 main.py"', 'main = "main.py"')
    printed = ws.ahc("tune", "--cmd", "python3 other.py", "--space", "x=5..9", "--trials", 3, "--fresh", 6).stdout
    ws.run("sh", "-c", re.search("ahc bundle .*", printed)[0])
    assert ws.run("python3", "submission.py").stdout == re.search(r"--param x=(\d)", printed)[1] + "\n"


EMBEDDING = {
    "main.cpp": ('#include <cstdio>\n#include "core/embed.hpp"\nAHC_EMBED(kTable, "data/table.bin");\n'
                 "int main() {\n  long hash = 0;\n"
                 "  for (const int byte : kTable) hash = (hash * 31 + byte) % 1000003;\n"
                 '  std::printf("%ld\\n", hash + 1);\n}\n',
                 'g++ -std=c++20 -O2 -flto -I"$AHC_LIBRARY" main.cpp -o main'),
    "main.rs": ('static TABLE: &[u8] = include_bytes!("data/table.bin");\nfn main() {\n'
                '  println!("{}", TABLE.iter().fold(0, |hash, &byte| (hash * 31 + byte as i64) % 1000003) + 1);\n}\n',
                "rustc main.rs")}


@pytest.mark.parametrize("main", EMBEDDING)
def test_a_binary_file_gives_the_same_bytes_here_and_on_the_judge(ws, main):
    source, build = EMBEDDING[main]
    ws.write(main, source)
    toy(ws, f"build = '{build}'", 'solver = "./main"')
    expected = {}
    for size in [360 << 10, 67, 0]:
        table = random.Random(size).randbytes(size - size % 64) + b"\xff" * (size % 64)
        ws.write("data/table.bin", table)
        expected[size] = 0
        for byte in table:
            expected[size] = (expected[size] * 31 + byte) % 1000003
        ws.ahc("batch", "--name", f"size{size}")
        assert scores(ws) == [expected[size] + 1] * 2
    for size, value in expected.items():
        ws.ahc("bundle", "--run", f"size{size}", "--no-check")
        answer = rust_answer(ws) if main == "main.rs" else ws.run(compile_for_judge(ws, "submission.cpp")).stdout
        assert int(answer) == value + 1
    ws.write("data/table.bin", bytes(420 << 10))
    assert re.search(r"52\d KiB .*data/table.bin", ws.ahc("bundle", status=2).stderr)
