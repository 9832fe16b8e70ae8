"""Which files scripts/lint reads, in a small project whose linters only note their last argument."""
import shutil

import pytest
from conftest import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("clang-scan-deps-19"), reason="the linters are not installed")

PROJECT = {
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.22)\nproject(a CXX)\nset(CMAKE_EXPORT_COMPILE_COMMANDS ON)\n"
                      "file(GLOB sources */*.cpp)\nadd_library(a ${sources})\n",
    ".gitignore": "/build/\n",
    ".clang-tidy": "",
    "high/high.cpp": '#include "../low/low.hpp"\n',
    "low/low.cpp": '#include "low.hpp"\n',
    "low/low.hpp": "",
    "low/unused.hpp": "",
}
EVERYTHING = ["high.cpp", "low.cpp", "unused.hpp"]


def git(ws, *words):
    ws.run("git", "-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false", *words)


def edit(ws, name):
    ws.write(name, PROJECT.get(name, "") + "\n")


def linted(ws, *words):
    notes = ws.write("../notes", "")
    ws.run("scripts/lint", *words)
    return sorted(line.rsplit("/", 1)[-1] for line in notes.read_text().splitlines())


@pytest.fixture(autouse=True)
def project(ws):
    for name, content in PROJECT.items():
        ws.write(name, content)
    ws.write("scripts/lint", (ROOT / "scripts/lint").read_bytes(), executable=True)
    ws.write("scripts/install-packages", "#!/bin/sh\n", executable=True)
    ws.write("setup.cfg", "[flake8]\nmax-line-length = 120\n")
    ws.write("../shadow/mypy.py", "")  # it would take seconds
    ws.env["PYTHONPATH"] = str(ws.path.parent / "shadow")
    ws.put_on_path("clang-tidy-22", 'for last; do :; done; echo "$last" >> ../notes; ! grep -q FAULT "$last"')
    ws.put_on_path("clang-format-19", "")
    for words in [["init"], ["add", "."], ["commit", "-m", "first"], ["branch", "base"]]:
        git(ws, *words)


def test_commits_edits_and_new_files_are_read_and_a_header_through_one_unit(ws):
    edit(ws, "low/low.hpp")
    assert linted(ws, "--since", "base") == ["low.cpp"]
    git(ws, "commit", "-am", "second")
    git(ws, "rm", "low/unused.hpp")
    git(ws, "commit", "-m", "third")
    edit(ws, "new/a new one.cpp")
    assert linted(ws, "--since", "base") == ["a new one.cpp", "low.cpp"]
    edit(ws, "high/high.cpp")
    assert linted(ws, "--since", "base") == ["a new one.cpp", "high.cpp"]
    assert linted(ws, "low/low.hpp") == ["low.cpp"]


def test_everything_is_read_if_git_cannot_tell_what_is_new_or_the_checks_have_changed(ws):
    edit(ws, "a stray file")
    assert linted(ws, "--since", "base") == EVERYTHING
    edit(ws, "low/low.cpp")
    assert linted(ws, "--since", "0" * 40) == EVERYTHING
    edit(ws, ".clang-tidy")
    assert linted(ws, "--since", "base") == EVERYTHING


@pytest.mark.parametrize("name, content", [("low/low.cpp", "// FAULT\n"), ("low/low.cpp", '#include "gone.hpp"\n'),
                                           ("a.py", "import os\n"), ("scripts/a", "#!/bin/sh\necho $1\n")])
def test_a_finding_fails_the_run(ws, name, content):
    ws.write(name, content)
    git(ws, "add", name)
    ws.run("scripts/lint", "--since", "base", status=1)
