"""What the manual shows keeps working: its options, its JSON and CSV fields, and the headers that it names."""
import csv
import json
import os
import re
from collections import defaultdict

import pytest
from conftest import ROOT
from manual import FENCED_BLOCK

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "results/README.md"])
MANUAL = "\n".join(page.read_text() for page in PAGES)
SOLVER = ROOT / "solver"
PROGRAMS = "|".join(["ahc [a-z]+", *(f"{main.parent.name}_solver" for main in SOLVER.glob("*/main.cpp"))])
QUOTED = "'[^']*'|\"[^\"]*\""
# A program, and its words up to a pipe, a redirection, a comment or the next command.
COMMAND = re.compile(rf"""(?<![\w.-])({PROGRAMS})((?: +(?:{QUOTED}|[^\s|;&#>'"][^\s;'"]*))*)""")
OPTION = re.compile(r"(?<![\w=.-])(--[a-z][a-z-]*|-[a-z]\b)")


def code_in_manual():
    """Each line of a fenced block, and each span of code in the prose."""
    lines = [line for _, block in FENCED_BLOCK.findall(MANUAL) for line in block.replace("\\\n", "").splitlines()]
    return lines + re.findall(r"`([^`\n]+)`", FENCED_BLOCK.sub("", MANUAL))


def options_shown():
    shown = defaultdict(set)
    for code in code_in_manual():
        for command, words in COMMAND.findall(code):
            shown[command].update(OPTION.findall(re.sub(QUOTED, "", words)))
    return shown


def options_accepted(ws, command):
    """The help and the parser are made from one list. There is none for a word that is no command."""
    listed = re.findall(r"^  (-\w \[ \S+|--\S+)", ws.run(*command.split(), "--help", status=None).stdout, re.MULTILINE)
    return set(OPTION.findall(" ".join(listed)))


def test_every_option_that_a_page_shows_is_accepted(ws):
    shown = options_shown()
    assert sum(map(len, shown.values())) > 60 and "--seeds" in shown["ahc batch"]
    accepted = {command: options_accepted(ws, command) for command in shown}
    assert [(command, option) for command in shown for option in shown[command] - accepted[command]] == []

    # A table of options does not name its command.
    in_tables = set(OPTION.findall(" ".join(re.findall(r"^\| (`--.*?) \|", MANUAL, re.MULTILINE))))
    assert in_tables and in_tables - set().union(*accepted.values()) == set()


def fields_of(value, path=""):
    """`PATH:TYPE` for everything in a JSON value. The items of a list share their path."""
    own = {f"{path}:{type(value).__name__}".lstrip(".")}
    if isinstance(value, dict):
        return own.union(*(fields_of(item, f"{path}.{key}") for key, item in value.items()))
    if isinstance(value, list):
        return own.union(*(fields_of(item, f"{path}[]") for item in value))
    return own


def within(path, fields):
    return " ".join(f"{path}.{field}" for field in fields.split())


DIFFERENCE = "difference:float interval[]:float wins:int ties:int losses:int new_failures:int fixed_failures:int"
JSON_FIELDS = {
    "ahc export greedy --format jsonl":
        "seed:int file:NoneType verdict:str message:str score:int wall_ms:float cpu_ms:float peak_kib:int late:bool "
        "host:str data:dict features.N:float",
    "ahc export files --format jsonl": "seed:NoneType file:str data.steps:str",
    "ahc compare greedy random --format json": " ".join([
        "problem:str objective:str metric:str baseline:str best:str notes:list",
        within("runs[]", "name:str id:int comment:str counts_for_best:bool bundled:bool planned:int cases:int "
                         "failures:int internal_errors:int late:int wins:int total:int mean:float min:int max:int "
                         "log:float relative:float rank:float mean_ms:float max_ms:float peak_kib:int data:dict "
                         "against_baseline:NoneType"),
        within("runs[].against_baseline", f"shared:int verdict:str {DIFFERENCE}")]),
    "ahc compare files --format json": "runs[].data.steps:float",
    "ahc compare greedy random --per-seed --format json": within("rows[]", "case:str run:str score:str difference:str"),
    "ahc compare greedy random --by si --format json": within("rows[]", "si:str run:str cases:str mean:str"),
    "ahc runs --format json": within("rows[]", "id:str name:str cases:str mean:str solver:str comment:str"),
    "ahc duel tiles --strategy beam,random --param width=20 --work 100000 --set n=20 --json":
        f"winner:str first:str second:str pairs:int metric:str late:list {DIFFERENCE}",
    "ahc score tiles in/0000.txt walk.txt --json":
        "accepted:bool score:int error:str note:str tile_counts[]:int cells[][]:int error_step:NoneType",
    "ahc score maze maze.txt route.txt --json":
        within("mazes[]", "steps:int error:str proved_optimal:bool cells[][]:int"),
    "ahc tune tiles --strategy beam --param width=1 --space width=40..50 --work 100000 --set n=20 --seeds 0-5 "
    "--trials 2 --fresh 4 --json": "parameters.width:str real_gain:bool fresh:dict cases_run:int",
    "AHC_LIST=1 tiles_solver": " ".join([
        within("strategies[]", "name:str summary:str"),
        within("strategies[].parameters[]", "key:str type:str default:int default:str min:int max:int log:bool "
                                            "meaning:str choices[]:str tuned:bool guide:bool")]),
}
CSV_COLUMNS = {
    "ahc export files --format csv": "seed score verdict wall_ms cpu_ms peak_kib file host message late N steps",
    "ahc compare greedy random --format csv":
        "name cases total mean min max relative rank log wins failures mean_ms max_ms peak_kib shared difference low "
        "high verdict comment new_failures fixed_failures",
    "ahc compare greedy random --per-seed --format csv": "case run score baseline difference",
    "ahc compare greedy random --by si --format csv": "si run cases mean failures difference verdict",
    "ahc runs --format csv": "id name problem created cases mean failures solver comment",
}
RESULTS = """
    ahc batch tiles --seeds 0-5 --strategy greedy,random --set n=8 --work 2000
    ahc gen tiles --seeds 0 --set n=8 --out in
    ahc batch tiles --inputs in --name files --cmd 'echo "[DATA] steps = 0" >&2; echo'
    ahc run tiles --input in/0000.txt --strategy greedy > walk.txt
    ahc gen maze --seed 0 --set size=9 > maze.txt
    ahc run maze --input maze.txt > route.txt
"""


def test_json_has_the_documented_fields(ws):
    ws.run("sh", "-ec", RESULTS)
    for command, fields in JSON_FIELDS.items():
        output = ws.run("sh", "-c", command).stdout
        value = json.loads(output.splitlines()[0] if "jsonl" in command else output)
        assert set(fields.split()) - fields_of(value) == set(), command


def test_csv_has_the_documented_columns(ws):
    ws.run("sh", "-ec", RESULTS)
    for command, columns in CSV_COLUMNS.items():
        header = next(csv.reader(ws.run("sh", "-c", command).stdout.splitlines()))
        assert set(columns.split()) - set(header) == set(), command


def headers_named():
    """Paths from solver/ or from the project's root, and bare file names. A page's own examples are left out."""
    names = set(re.findall(r"\w[\w/]*\.hpp", MANUAL)) - set(re.findall(r"file=(\S+)", MANUAL))
    return {name.removeprefix("solver/") for name in names if "NAME" not in name}


def library_headers():
    folders = ["", "core/", "search/", "containers/"]
    return sorted({f"{folder}{name}" for name in headers_named() for folder in folders
                   if (SOLVER / folder / name).is_file()})


def test_every_header_that_a_page_names_exists():
    files = [str(path) for top in ("solver", "tools", "visualizer", "tests") for path in (ROOT / top).rglob("*.hpp")]
    assert {name for name in headers_named() if not any(file.endswith(f"/{name}") for file in files)} == set()
    assert len(library_headers()) > 20 and {"ahc.hpp", "search/beam.hpp"} < set(library_headers())


@pytest.mark.parametrize("header", library_headers())
def test_a_library_header_that_a_page_names_compiles_alone(ws, header):
    ws.run(os.environ.get("CXX", "g++"), "-std=c++20", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-I", SOLVER,
           ws.write("main.cpp", f'#include "{header}"\n'))
