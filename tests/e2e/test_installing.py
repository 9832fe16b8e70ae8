"""Which route scripts/install-packages takes on each kind of machine, and what CMake says of a missing library."""
import shutil

import pytest
from conftest import ROOT

APT = {"apt-get": "", "apt-cache": "echo '  Candidate: 1.0'", "dpkg-query": ""}
MICROMAMBA = {"micromamba": 'mkdir -p "$5/bin"', "npm": "mkdir -p node_modules/chart.js"}
ROOT_USER = {"id": "echo 0"}
SUDO = {"sudo": 'case $1 in -*) ;; *) exec "$@";; esac'}
REFUSING_SUDO = {"sudo": "exit 1"}


@pytest.fixture
def machine(ws):
    """Makes a checkout, and a PATH with only the given programs, each of which notes its calls."""
    for name in ("scripts/install-packages", "cmake/conda.sh", "environment.yml"):
        ws.write(name, (ROOT / name).read_bytes(), executable=True)
    folder = ws.write("bin/calls", "").parent
    for program in ("bash", "cat", "cmp", "cp", "dirname", "env", "mkdir", "rm", "sed"):
        (folder / program).symlink_to(shutil.which(program))
    ws.env = {"PATH": str(folder)}

    def make(programs):
        for name, script in {"id": "echo 1000", "uname": "echo Linux", **programs}.items():
            ws.write(f"bin/{name}", f'#!/bin/sh\necho {name} "$@" >>"{folder}/calls"\n{script}\n', executable=True)
        return (folder / "calls").read_text

    return make


@pytest.mark.parametrize("programs, words, route", [
    (APT | ROOT_USER | MICROMAMBA, [], "apt-get install"),
    (APT | SUDO | MICROMAMBA, [], "apt-get install"),
    (APT | ROOT_USER | MICROMAMBA, ["--conda"], "micromamba env create"),
    (APT | REFUSING_SUDO | MICROMAMBA, [], "micromamba env create"),
    (APT | MICROMAMBA, [], "micromamba env create"),
    (ROOT_USER | MICROMAMBA, [], "micromamba env create"),
    ({"conda": MICROMAMBA["micromamba"], "npm": ""}, [], "conda env create"),
])
def test_each_machine_takes_one_route(ws, machine, programs, words, route):
    calls = machine(programs)
    ws.run("scripts/install-packages", *words, "build")
    installs = [call for call in calls().splitlines() if call.startswith("apt-get install") or "env create" in call]
    assert len(installs) == 1 and installs[0].startswith(route)


def test_the_environment_is_made_again_only_when_its_file_changes(ws, machine):
    calls = machine(MICROMAMBA)
    stale_cache = ws.write("build/CMakeCache.txt", "")
    ws.run("scripts/install-packages", "build")
    assert not stale_cache.exists()
    ws.run("scripts/install-packages", "test", "tune")
    assert calls().count("env create") == calls().count("npm ci") == 1
    ws.write("environment.yml", "dependencies: [fmt]\n")
    ws.run("scripts/install-packages", "build")
    assert calls().count("env create") == 2


@pytest.mark.parametrize("system", ["Linux", "Darwin"])
def test_a_mac_is_asked_for_no_package_that_only_linux_has(ws, machine, system):
    machine(MICROMAMBA | {"uname": f"echo {system}"})
    ws.run("scripts/install-packages", "build")
    asked = (ws.path / "build/conda/environment.yml").read_text()
    assert "- ninja" in asked and ("- binutils" in asked) == (system == "Linux")


def test_an_install_that_failed_is_tried_again(ws, machine):
    machine(MICROMAMBA | {"micromamba": 'mkdir -p "$5/bin"; exit 1'})
    ws.run("scripts/install-packages", "build", status=1)
    calls = machine(MICROMAMBA)
    ws.run("scripts/install-packages", "build")
    assert calls().count("env create") == 2


@pytest.mark.parametrize("programs, group, command", [
    (APT, "build", "micro.mamba.pm/install.sh"),
    ({}, "build", "micro.mamba.pm/install.sh"),
    (APT | MICROMAMBA, "lint", "sudo apt install clang-19"),
])
def test_a_machine_with_no_route_gets_one_command(ws, machine, programs, group, command):
    machine(programs)
    errors = ws.run("scripts/install-packages", group, status=1).stderr
    assert errors.count("error:") == 1 and command in errors


def test_libraries_that_were_installed_by_hand_are_left_to_the_build(ws, machine):
    machine({"cmake": ""})
    assert "nothing is installed" in ws.run("scripts/install-packages", "build").stderr


def test_cmake_names_all_that_is_missing_or_unusable_in_one_message(ws):
    ws.write("pkgconfig/re2.pc", "Name: re2\nDescription: its library is gone\nVersion: 1\n")
    ws.env["PKG_CONFIG_PATH"] = str(ws.path / "pkgconfig")
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("Boost", "fmt")]
    errors = ws.run("cmake", "-S", ROOT, "-B", "build", *hidden, status=1).stderr
    assert errors.count("CMake Error") == 1
    assert "fmt 8.1 or later is missing" in errors and "RE2 is installed, but does not work" in errors
    assert "sudo apt install libboost-program-options-dev libfmt-dev libre2-dev " in errors
