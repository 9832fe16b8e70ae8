"""The tutorials' code and commands work as shown, and a State that lacks a piece is told which."""
import os

import pytest
from conftest import ROOT
from manual import run_page

STATE_PIECES = {
    "Action": "using Action = int;",
    "for_each_action": "void for_each_action(auto) const {}",
    "apply": "void apply(int) {}",
    "score": "long score() const { return 0; }",
    "is_answer": "bool is_answer() const { return true; }",
}


@pytest.mark.parametrize("page", ["docs/tutorial-new-problem.md", "docs/search-library.md", "docs/annealing.md",
                                  "docs/solver.md"])
def test_page_runs_as_shown(ws, page):
    assert run_page(ws, page) > 0


@pytest.mark.parametrize("missing, instead", [
    *((name, "") for name in STATE_PIECES),
    ("score", "double score() const { return 0.5; }"),
    ("Action", "using Action = bool;"),
    ("undo", "void undo(int) {}"),
    ("hash", "unsigned long hash() { return 0; }"),
])
def test_a_missing_piece_is_named_in_one_short_message(ws, missing, instead):
    pieces = " ".join({**STATE_PIECES, missing: instead}.values())
    ws.write("main.cpp", f'#include "search/greedy.hpp"\nstruct State {{ {pieces} }};\n'
             "void f(ahc::Context& context) { ahc::search::plan(ahc::search::Greedy{}, State{}, context); }\n")
    errors = ws.run(os.environ.get("CXX", "g++"), "-std=c++20", "-fsyntax-only", "-I", ROOT / "solver", "main.cpp",
                    status=1).stderr
    first_error = next(line for line in errors.splitlines() if "error" in line)
    assert "the State needs" in first_error and missing in first_error
    assert len(errors.splitlines()) < 30
