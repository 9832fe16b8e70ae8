"""Parameters that are formulas of the input: in runs, in `ahc choose`, and in bundles."""
import random
import re
import shlex

import pytest
from conftest import ROOT
from contests import init, scores, set_keys, toy

SAYS_X = ["--cmd", 'echo "[DATA] x = ${AHC_PARAM_x-unset}" >&2; echo 1']


def sized(ws, *lines):
    """The answer is its own score. An input has N, which is the seed plus 1, and eps."""
    toy(ws, 'features = ["N", "eps"]', *lines)
    config = ws.path / "ahc.toml"
    config.write_text(config.read_text().replace("echo {seed}", "sh -c 'echo $(($0 % 100 + 1)) 0.$(($0 % 7))' {seed}"))


def values(ws, run="last"):
    return [case["data"]["x"] for case in ws.cases(run)]


def test_a_formula_is_computed_for_each_case_also_when_resumed_or_run_again(ws):
    sized(ws)
    ws.ahc("batch", *SAYS_X, "--param", 'x={if(N<2, "a,b", if(N<3, default, N^2/2))},7,{max(N,2)}', "--name", "s")
    ws.ahc("resume", "last~2", "--seeds", "2-3")
    assert values(ws, "last~2") == ["a,b", "unset", "4.5", "8"]
    assert values(ws, "prev") == ["7", "7"] and values(ws) == ["2", "2"]
    ws.ahc("batch", "--run", "last", "--seeds", 8, "--no-best")
    assert values(ws) == ["9"]
    assert "x = 6" in ws.ahc("run", 5, "--run", "last").stderr
    assert "AHC_PARAM_x=9" in ws.ahc("show", "last", 8).stdout


def test_a_declaration_rounds_and_limits_the_value(ws):
    beam = ["batch", "tiles", "--seeds", 0, "--work", 2000, "--no-best", "--strategy", "beam"]
    ws.ahc(*beam, "--param", "width={N/7.5},7,{-N}")
    rounded, seven, limited = (scores(ws, run) for run in ("last~2", "prev", "last"))
    assert rounded == seven != limited
    ws.ahc(*beam[:-1], '{if(N>0, "beam", default)}', "--param", "width={N*1e9}")
    assert "unknown engine 'fast'" in ws.ahc(*beam, "--param", 'engine={"fast"}', status=2).stderr


@pytest.mark.parametrize("formula, message", [
    ("{N+}", "the formula of x:1:3"), ("{seed}", "features that its solver can read"), ("{N<3}", "not a condition"),
    ("{1/(N-2)}", "no value for seed 1, where N=2"), ("{if(log(eps)>0, 1, 2)}", "no value for seed 0"),
    ("{(default)+1}", "not text")])
def test_a_bad_formula_makes_no_run(ws, formula, message):
    sized(ws)
    assert message in ws.ahc("batch", *SAYS_X, "--param", f"x={formula}", status=2).stderr
    assert ws.ahc("runs", "--names").stdout == ""


def test_a_feature_that_the_tester_keeps_to_itself_is_refused(ws):
    ws.write("tester", '#!/bin/sh\nread n secret\necho "Score = $(echo "$n" | "$1")" >&2\n', executable=True)
    ws.write("ahc.toml", '[problems.p]\nobjective = "max"\nseeds = "1-20"\ngenerator = "echo {seed} 9{seed}"\n'
                         'tester = "./tester {solver}"\nfeatures = ["N", "secret"]\n')
    says = ["--cmd", "read n; echo $AHC_PARAM_x"]
    ws.ahc("batch", *says, "--param", "x={2*N},1")
    assert scores(ws, "prev")[:3] == [2, 4, 6]
    for words in (["batch", *says, "--param", "x={secret}"], ["choose", "prev", "last", "--by", "N,secret"],
                  ["tune", *says, "--space", "x=1..9", "--runs", 100, "--by", "secret"]):
        assert "'secret' is hidden" in ws.ahc(*words, status=2).stderr


def test_choose_prints_a_command_that_gets_the_gain(ws):
    sized(ws)
    solver = ["--cmd", "read n e; echo $((n < 41 ? 100 - ${AHC_PARAM_x:-0} : 100 + ${AHC_PARAM_x:-0}))"]
    ws.ahc("batch", "--seeds", "0-99", *solver, *solver, "--param", "x=10")
    chosen = ws.json("choose", "prev", "last", "--by", "eps,N")
    assert [(region["inputs"], region["cases"]) for region in chosen["regions"]] == [("N<41", 40), ("N>=41", 60)]
    assert chosen["real_gain"] and chosen["interval"][0] < 4 < chosen["interval"][1]
    assert "N<30" in ws.ahc("choose", "prev", "last", "--by", "N:30").stdout
    assert "Nothing is gained" in ws.ahc("choose", "prev", "last", "--by", "eps").stdout
    assert "can read" in ws.ahc("choose", "prev", "last", "--by", "score", status=2).stderr
    ws.run(*shlex.split(chosen["command"]), "--seeds", "38-41")
    assert scores(ws) == [100, 100, 110, 110]
    ws.ahc("batch", "--seeds", "0-99", "--cmd", "read n e; echo $((n < 41 ? 200 : 1))", "--name", "other")
    assert ws.json("choose", "1", "other", "--by", "N")["command"] is None


def test_choose_keeps_each_value_as_it_was_and_no_command_runs_other_code(ws):
    sized(ws, 'solver = "sh main.sh"', 'parameters = { list = "3,4" }')
    ws.write("main.sh", 'read n e; echo "[DATA] x = $AHC_PARAM_x/$AHC_PARAM_list" >&2\n'
                        'echo $(((n < 41) == (${#AHC_PARAM_x} + ${#AHC_STRATEGY} == 2) ? 9 : 1))')
    ws.ahc("batch", "--seeds", "0-99", "--param", "x=01,100")
    ws.run(*shlex.split(ws.json("choose", "prev", "last", "--by", "N")["command"]), "--seeds", "39-40")
    assert values(ws) == ["01/3,4", "100/3,4"]
    ws.ahc("batch", "--seeds", "0-99", "--strategy", "ab,abc", "--no-best")
    assert "--strategy" in ws.json("choose", "prev", "last", "--by", "N")["command"]
    ws.write("main.sh", "echo 7")
    assert ws.json("choose", "prev", "last", "--by", "N")["command"] is None


def test_a_run_with_a_formula_survives_bad_seeds_and_a_renamed_feature(ws):
    sized(ws)
    ws.ahc("batch", *SAYS_X, "--seeds", "1-3", "--param", "x={log(eps)}", "--name", "old", "--no-best")
    assert "no value for seed 7" in ws.ahc("resume", "old", "--seeds", "1-9", status=2).stderr
    assert ws.compare("old")["runs"][0]["planned"] == 3
    (ws.path / "ahc.toml").write_text((ws.path / "ahc.toml").read_text().replace('"eps"', '"noise"'))
    ws.ahc("batch", "--seeds", "1-3", "--run", "old", "--param", 'x={"{a},b"}')
    assert values(ws)[0] == "{a},b" and "AHC_PARAM_x=-2.30" in ws.ahc("show", "old", 1).stdout


def test_a_strategy_that_is_a_formula_reaches_the_bundle(ws):
    chosen = ["--strategy", '{if(si<20, "beam", "greedy")}', "--param", "width={if(si<20, tiles/200, default)}"]
    ws.ahc("batch", "tiles", "--seeds", "0-5", "--work", 2000, *chosen, "--strategy", "greedy")
    is_greedy = [ours == theirs for ours, theirs in zip(scores(ws, "prev"), scores(ws))]
    assert is_greedy == [case["features"]["si"] >= 20 for case in ws.cases()] and len(set(is_greedy)) == 2
    assert ws.json("bundle", "--run", "prev", "--time-limit", 0.2)["check"]["passed"]


SOLVERS = {
    "main.cpp": ('build = "g++ main.cpp -o main"\nsolver = "./main"', """#include <cstdlib>
#include <iostream>
void ahc_feature(const char*, double) {
}
int read() { const char* text = std::getenv("AHC_PARAM_x"); return text ? std::atoi(text) : 5; }
int main() { EARLY(read();) double n, eps; std::cin >> n >> eps;
  ahc_feature("N", n); ahc_feature("eps", eps); std::cout << read(); }
"""),
    "main.rs": ('build = "rustc main.rs"\nsolver = "./main"', """fn ahc_feature(_name: &str, _value: f64) {}
fn read() -> i64 { std::env::var("AHC_PARAM_x").ok().and_then(|text| text.parse().ok()).unwrap_or(5) }
fn main() { EARLY(read();) let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
  let words: Vec<f64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
  let (n, eps) = (words[0], words[1]); ahc_feature("N", n); ahc_feature("eps", eps); println!("{}", read()); }
"""),
    "main.py": ('solver = "python3 main.py"', """import os
def ahc_feature(name: str, value: float) -> None:
    pass
def read(): return int(os.environ.get("AHC_PARAM_x", 5))
EARLY(read();)n, eps = map(float, input().split())
ahc_feature("N", n); ahc_feature("eps", eps); print(read())
""")}


def write_solver(ws, main, is_early=False):
    ws.write(main, re.sub(r"EARLY\((.*?;)\)", r"\1" if is_early else "", SOLVERS[main][1]))


def random_formula(rng, depth):
    if depth == 0:
        return rng.choice(["N", "eps", "3", "0.25", "1e1"])
    parts = [random_formula(rng, depth - 1) for _ in range(4)]
    return rng.choice(["({}+{})", "({}-{})", "{}*{}", "{}/(1+({})^2)", "({}%7)", "-({})", "min({},{},{})", "max({},{})",
                       "floor({})", "log(2+({})^2)", "exp(min({},3))", "if({}<{},{},{})",
                       "if({}>=N and eps!=0.1,{},{})", "if({}==3 or N<=9,{},{})"]).format(*parts)


@pytest.mark.parametrize("main", SOLVERS)
def test_a_bundle_computes_what_ahc_computes(ws, main):
    sized(ws, SOLVERS[main][0])
    write_solver(ws, main)
    rng = random.Random(1)
    others = [f"--param=p{index}={{{random_formula(rng, 3)}}}" for index in range(30)]
    ws.ahc("batch", "--seeds", "0-13", "--param", "x={if(eps<0.15, default, floor(N^1.5))}", *others,
           "--param", "unfused={floor(0.3*N-3)}", "--param", 'order={if(N<3, "it\'s", 2)}')
    check = ws.json("bundle", "--run", "last", "--seeds", "0-13")["check"]
    assert sorted(case["bundle"] for case in check["cases"]) == sorted(scores(ws)) and scores(ws)[:4] == [5, 5, 5, 8]


@pytest.mark.parametrize("main", SOLVERS)
def test_a_solver_that_could_not_use_a_formula_is_refused(ws, main):
    sized(ws, SOLVERS[main][0])
    write_solver(ws, main, is_early=True)
    tuned = ws.ahc("tune", "--space", "x=1..9", "--space", "y=1..9", "--by", "N", "--runs", 100, status=2)
    assert "reads x before its input" in tuned.stderr and not list(ws.path.glob("results/studies/*.db"))
    assert "ahc_feature" in ws.ahc("bundle", "--param", "x={N}", status=1).stderr


def test_the_check_sees_a_wrong_feature_that_leaves_the_answers_alike(ws):
    sized(ws, SOLVERS["main.py"][0])
    write_solver(ws, "main.py")
    source = (ws.path / "main.py").read_text()
    for old, new, status, message in [('"N", n', '"N", n + 1', 1, "AHC_PARAM_unused is '2' in the bundle"),
                                      ('"N", n', '"n", n', 1, "never computed"),
                                      ("    pass", "    return", 2, "def ahc_feature(name, value): pass")]:
        ws.write("main.py", source.replace(old, new))
        assert message in ws.ahc("bundle", "--param", "unused={N}", "--seeds", 0, status=status).stderr


def test_the_manuals_solver_is_bundled_and_a_global_parameter_is_refused(ws):
    sized(ws, """build = 'g++ -std=c++20 -I"$AHC_LIBRARY" main.cpp -o main'""", 'solver = "./main"')
    source = re.search(r"```cpp.*?\n(.*?)```", (ROOT / "docs/formulas.md").read_text(), re.DOTALL)[1]
    ws.write("main.cpp", source)
    check = ws.json("bundle", "--param", "width={(N-1.5)^3}", "--seeds", "0,2,99")["check"]
    assert {case["bundle"] for case in check["cases"]} == {1, 3, 5000}
    ws.write("main.cpp", source.replace("int main", 'const double kHot = ahc::param("hot", 1.0, 0, 9);\nint main'))
    assert "reads hot before its input" in ws.ahc("tune", "--by", "N", "--runs", 100, status=2).stderr


def test_a_list_in_set_runs_each_value(ws):
    init(ws)
    result = ws.json("batch", "--seeds", "0-1", "--cmd", "yes 1 | head", "--set", "N=3,4", "--name", "s")
    assert [run["name"] for run in result["runs"]] == ["s-N=3", "s-N=4"] and len(result["batches"]) == 2
    assert [case["features"]["N"] for case in ws.cases("s-N=3") + ws.cases("s-N=4")] == [3, 3, 4, 4]
    ws.ahc("batch", "tiles", "--set", "n=20,x", status=2)
    assert len(ws.ahc("runs", "--names").stdout.split()) == 2


def test_count_takes_seeds_until_enough_match_and_by_takes_edges(ws):
    sized(ws)
    ws.ahc("batch", "--cmd", "echo 1", "--where", "N%10==0", "--count", 12)
    assert [case["seed"] for case in ws.cases()] == list(range(9, 120, 10))
    rows = ws.json("compare", "last", "--by", "N:20:50")["rows"]
    assert [(row["N"], row["cases"]) for row in rows] == [("<20", 2), ("20..<50", 4), (">=50", 6)]
    ws.ahc("batch", "--run", "last", "--where", "score>0 and N>20", "--count", 2)
    assert [case["seed"] for case in ws.cases()] == [29, 39]
    assert "only 2 of" in ws.ahc("batch", "--cmd", "echo 1", "--seeds", "0-1", "--count", 3, status=2).stderr


def test_what_only_the_generator_prints_is_a_feature_for_tables(ws):
    init(ws, "more-columns")
    ws.ahc("batch", "--seeds", "0-3", "--cmd", "yes 1 | head", "--where", "density>1")
    assert [case["features"]["density"] for case in ws.cases()] == [1.5, 2.5, 3.5]
    assert "can read" in ws.ahc("batch", *SAYS_X, "--param", "x={density}", status=2).stderr
    set_keys(ws, 'score_pattern = "Score = (\\\\d+)"')
    ws.ahc("rescore")
    assert ws.cases()[0]["features"]["density"] == 1.5
