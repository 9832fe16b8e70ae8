"""One registry of parameters, and one choice of strategy and parameters for every command."""
import json
import re

import pytest
from conftest import ROOT, Workspace

MIXED_MAIN = """\
#include <cstdint>
#include <type_traits>
#include "core/param.hpp"
#include "core/tunable_strategy.hpp"
const int kBonus = ahc::param("bonus", 0, 0, 9);
const auto kHot = ahc::param("hot", 100, 0.5f, 1000LL, "", ahc::Scale::kLog, ahc::RangeKind::kGuide);
const auto kSalt = ahc::param("salt", std::uint64_t{9007199254740993}, 0, UINT64_MAX);
const auto kShift = ahc::param("shift", 0, -5, sizeof(int));
static_assert(std::is_same_v<decltype(kHot), const double> && std::is_same_v<decltype(kShift), const int>);
static_assert(std::is_same_v<decltype(ahc::param("radius", sizeof(int), 1, 9)), int>);
struct Part {
  int digit;
  void declare(ahc::Tunables& tunables) { tunables.integer(digit, "digit", 0, 9, ""); }
};
struct Only {
  Part tens{1}, ones{12};
  void declare(ahc::Tunables& tunables) { tunables.of(tens, ones); }
  int operator()(int, ahc::Context&) const { return 10 * tens.digit + ones.digit + kBonus + kSalt % 2 * 1000; }
};
int main() {
  ahc::params_declared();
  return ahc::run(ahc::Solver<int, int>{[](std::istream&, const auto&) { return 0; },
                                        [](int, int answer, const auto&) { return std::to_string(answer); },
                                        {ahc::tunable_strategy<int, int>("only", "", Only{})}});
}
"""
CONTEST = """\
[problems.toy]
objective = "max"
generator = "echo {seed}"
scorer = "cat {answer}"
main = "main.cpp"
solver = "./solver"
time_limit = 20
parameters = { bonus = 3 }
"""
WITH_DEFAULTS = 1025


@pytest.fixture(scope="module")
def mixed_program(tmp_path_factory):
    folder = Workspace(tmp_path_factory.mktemp("mixed"))
    folder.write("main.cpp", MIXED_MAIN)
    folder.run("g++", "-std=c++20", "-Wall", "-Wextra", "-Werror", "-I", ROOT / "solver", "main.cpp")
    return (folder.path / "a.out").read_bytes()


@pytest.fixture
def toy(ws, mixed_program):
    ws.write("ahc.toml", CONTEST)
    ws.write("main.cpp", MIXED_MAIN)
    ws.write("solver", mixed_program, executable=True)
    return ws


def fixed_in_bundle(ws, *words):
    return re.findall(r'"AHC_(STRATEGY=\w+|PARAM_\w+=\w+)', ws.ahc("bundle", *words, "--out", "-").stdout)


def test_a_program_mixes_ahc_param_with_a_solver(toy):
    assert toy.ahc("run", 0).stdout == str(WITH_DEFAULTS)
    given = ["--param", "digit=2", "--param", "salt=18446744073709551614", "--param", "hot=2000.5"]
    assert toy.ahc("run", 0, *given).stdout == "25"
    assert "from -5 to 4" in toy.ahc("run", 0, "--param", "shift=-6", status=2).stderr
    assert "from 0 to 9" in toy.ahc("bundle", "--param", "digit=12", status=2).stderr  # too large for `tens`
    listed = re.findall(r"^ +(\w+=\d+)", toy.ahc("strategies").stdout, re.MULTILINE)
    assert listed == ["digit=1", "bonus=0", "hot=100", "salt=9007199254740993", "shift=0"]


@pytest.mark.parametrize("words", [["run", 0], ["batch", "--seeds", "0-3", "--param", "bonus=1,2"], ["strategies"],
                                   ["bundle"]])
def test_a_repeated_key_gets_one_warning(toy, words):
    assert toy.ahc(*words).stderr.count("warning: the parameter 'digit' is declared more than once") == 1


def test_every_command_keeps_the_configured_parameters_when_the_default_strategy_is_named(toy):
    assert toy.ahc("run", 0, "--strategy", "only").stdout == str(WITH_DEFAULTS)
    toy.ahc("duel", "--strategy", "only,only", "--max-seeds", 1)
    toy.ahc("batch", "--seeds", 0, "--strategy", "only")
    assert [toy.cases(run)[0]["score"] for run in ["prev", "last"]] == [WITH_DEFAULTS] * 2
    toy.ahc("batch", "--seeds", 0)
    for source in [[], ["main.cpp"], ["--run", "last"]]:
        assert fixed_in_bundle(toy, *source, "--strategy", "only") == ["PARAM_bonus=3", "STRATEGY=only"]
    tuned = json.loads(toy.ahc("tune", "--strategy", "only", "--seeds", 0, "--trials", 1, "--json").stdout)
    # Setting the repeated key would change one of its two defaults, and the salt's range is too wide to sample.
    assert tuned["parameters"] == {"bonus": "3", "hot": "100", "shift": "0"}


@pytest.mark.parametrize("words", [["run", 0], ["batch"], ["duel", "--strategy", "only"], ["tune", "--trials", 1],
                                   ["bundle"], ["bundle", "--run", "last"]])
def test_every_command_refuses_a_misspelt_strategy(toy, words):
    toy.ahc("batch", "--seeds", 0, "--name", "good")
    assert "did you mean 'only'" in toy.ahc(*words, "--strategy", "onyl", status=2).stderr
    assert toy.ahc("runs", "--names").stdout == "good\n" and not (toy.path / "submission.cpp").exists()


def test_a_program_without_a_solver_has_only_the_strategy_main(ws):
    ws.write("ahc.toml", CONTEST)
    ws.write("main.cpp", '#include "core/param.hpp"\nconst int kBonus = ahc::param("bonus", 0, 0, 9);\n'
                         'int main() { ahc::params_declared(); std::puts(std::getenv("AHC_STRATEGY")); }\n')
    ws.run("g++", "-std=c++20", "-I", ROOT / "solver", "main.cpp", "-o", "solver")
    assert ws.ahc("run", 0, "--strategy", "main", status=1).stdout == "main\n"
    for words in [["run", 0], ["bundle"]]:
        assert "unknown strategy '77' (known: main)" in ws.ahc(*words, "--strategy", "77", status=2).stderr
    assert "unknown strategy '77'" in ws.ahc("run", 0, "--cmd", "AHC_STRATEGY=77 ./solver", status=1).stderr


@pytest.mark.sanitized
def test_a_temperature_may_leave_the_range_that_guides_tuning(ws):
    anneal = ["tiles", "--set", "n=6", "--strategy", "anneal", "--work", 100]
    ws.ahc("batch", *anneal, "--seeds", 0, "--param", "hot=1e6", "--param", "cold=2000")
    assert "0 or more" in ws.ahc("batch", *anneal, "--param", "hot=-1", status=2).stderr
