"""Includes point one way. docs/architecture.md has the picture."""
import re

import pytest
from conftest import ROOT

PROBLEMS = {path.parent.name for path in ROOT.glob("solver/*/main.cpp")}
TOOLS = ("clock support config worker problems store stats build snapshot workspace batch bundle setup interop remote "
         "hosts cloud tune pictures report debug serve cli").split()
PROGRAMS = {"starters", "examples"}
PAINTING = {"pictures", "report", "serve", "cli"}
# Of a solver, the tools and the painters may see only the Input, its text formats, and the Scene.
OPEN_PARTS = re.compile(r"\w+/(input|features|model|format|reader|answer|scene)\.hpp")
INTRINSICS = {"immintrin.h", "emmintrin.h", "arm_neon.h"}


def includes(folder, brackets='""'):
    pattern = re.compile(rf"^#include {brackets[0]}(.+?){brackets[1]}", re.MULTILINE)
    files = sorted((ROOT / folder).rglob("*.?pp"))
    assert files
    return [(path, name) for path in files for name in pattern.findall(path.read_text())]


def points_the_wrong_way(folder, path, name):
    target = name.split("/")[0]
    top, _, layer = folder.partition("/")
    if target == "core":
        return False
    if top == "solver":
        allowed = {layer} | ({"search", "containers"} if layer in PROBLEMS | PROGRAMS else set())
        allowed |= {"ahc.hpp"} if layer in PROGRAMS else set()
        return target not in allowed and not (target == "host" and path.name == "main.cpp")
    if name == "host/strategy_table.hpp":
        return False
    if top == "visualizer":
        return target != "visualizer" and name != "support/format.hpp"
    if target in PROBLEMS:
        return not (path.parent.name == target and OPEN_PARTS.fullmatch(name))
    return target not in TOOLS[:TOOLS.index(layer) + 1] and not (layer in PAINTING and target == "visualizer")


@pytest.mark.parametrize("folder", ["visualizer"] + [
    str(path.relative_to(ROOT)) for path in sorted([*ROOT.glob("solver/*"), *ROOT.glob("tools/*")]) if path.is_dir()])
def test_includes_point_one_way(folder):
    assert [f"{path}: {name}" for path, name in includes(folder) if points_the_wrong_way(folder, path, name)] == []


def test_the_check_catches_wrong_includes():
    assert points_the_wrong_way("solver/core", ROOT / "solver/core/grid.hpp", "search/state.hpp")
    assert points_the_wrong_way("solver/search", ROOT / "solver/search/beam.hpp", "tiles/state.hpp")
    assert points_the_wrong_way("tools/problems", ROOT / "tools/problems/tiles/scorer.cpp", "tiles/state.hpp")
    assert points_the_wrong_way("tools/store", ROOT / "tools/store/store.cpp", "workspace/workspace.hpp")
    assert points_the_wrong_way("tools/debug", ROOT / "tools/debug/replay.cpp", "cli/arguments.hpp")


def test_what_is_bundled_needs_only_the_standard_library():
    foreign = [f"{path}: {name}" for path, name in includes("solver", "<>")
               if path.parent.name != "host" and not re.fullmatch(r"\w+", name) and name not in INTRINSICS]
    assert foreign == []


def test_fmt_comes_through_one_header():
    includers = {path for top in ["solver", "tools", "visualizer"] for path, name in includes(top, "<>")
                 if name.startswith("fmt/")}
    assert includers == {ROOT / "tools/support/format.hpp"}


def test_only_the_command_line_knows_its_arguments():
    knowing = {path.parent for path in ROOT.glob("tools/**/*.?pp")
               if re.search(r"\bArguments\b|program_options|namespace ahc::cli", path.read_text())}
    assert knowing == {ROOT / "tools/cli"}
