"""What a release offered keeps working. Each folder of tests/fixtures/released/ was made with that release.

Never change such a folder: add the next release's beside it.
"""
import json
import os

import pytest
from conftest import ROOT

RELEASES = sorted((ROOT / "tests/fixtures/released").iterdir())
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def recorded(release, name):
    return json.loads((release / name).read_text())


def fields_of(value, path=""):
    """`PATH:TYPE` for everything in a JSON value. The items of a list share their path."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields_of(item, f"{path}/{key}")}
    if isinstance(value, list):
        return {f"{path}:list"}.union(*(fields_of(item, f"{path}[]") for item in value))
    return {f"{path}:{type(value).__name__}"}


def fields_in_json(command, text):
    values = map(json.loads, text.splitlines()) if "jsonl" in command else [json.loads(text)]
    return set().union(*map(fields_of, values))


@every_release
def test_every_option_is_still_accepted(ws, release):
    # Options are parsed before the help is printed. One that may be repeated is listed twice.
    for command, options in recorded(release, "options.json").items():
        assert "Usage: " in ws.run(*command.split(), *options.split(), "--help").stdout
    assert "--gone" in ws.ahc("run", "--gone", "--help", status=2).stderr


@every_release
def test_json_and_csv_keep_their_fields(ws, release):
    for command, fields in recorded(release, "outputs.json").items():
        output = ws.run("bash", "-c", command).stdout
        if not fields:
            continue  # it only prepares the next commands
        if "csv" in command:
            assert (output.splitlines()[0] + ",").startswith(fields + ","), command
        else:
            assert set(fields.split()) - fields_in_json(command, output) == set(), command


@pytest.mark.parametrize("release, program", [
    pytest.param(release, name, id=f"{release.name}-{name}")
    for release in RELEASES for name in recorded(release, "programs.json")])
def test_a_program_still_compiles_and_runs(ws, release, program):
    ws.run(os.environ.get("CXX", "g++"), "-std=c++20", "-Wall", "-Wextra", "-Werror", "-I", ROOT / "solver",
           release / "programs" / program)
    for run in recorded(release, "programs.json")[program]:
        done = ws.run("env", *run["settings"].split(), "./a.out", stdin=run["input"])
        assert (done.stdout, done.stderr) == (run["output"], "")
