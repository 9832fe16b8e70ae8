"""A contestant's own main() on ahc.hpp: starters, parameters, macros and bundles."""
import json
import os
import re

import pytest
from conftest import ROOT
from contests import init, scores, toy

COMPILE = [os.environ.get("CXX", "g++"), "-std=c++20", "-I", ROOT / "solver"]
MACROS = r"""
#define int long long
#define double long double
#define real long double
#define add(a, b) ((a) += (b))
#define M 465
#define N 30
#define S second
#define cerr if (false) std::cerr
#define endl '\n'
#define all(items) items.begin(), items.end()
#define rep(i, n) for (int i = 0; i < (n); ++i)
#define size(items) ((int)(items).size())
#define ceil(a, b) (((a) + (b) - 1) / (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
"""
CHECK = "static_assert(sizeof(int) == 8 && sizeof(double) == sizeof(1.0L) && M == 465);\n"


def starter(name):
    return (ROOT / "solver/starters" / f"{name}.cpp").read_text().replace("int main", "signed main")


@pytest.mark.parametrize("kind", ["anneal", "beam"])
@pytest.mark.parametrize("interactive", [False, True])
def test_a_starter_runs_and_bundles_as_it_stands(ws, kind, interactive):
    init(ws, interactive=interactive, options=("--starter", kind))
    ws.ahc("batch", "--seeds", "0-1", "--work", 20000)
    assert scores(ws) == [90, 180]
    assert "same answers" in ws.ahc("bundle", "--time-limit", 1).stderr
    assert kind == "beam" or len((ws.path / "submission.cpp").read_text().splitlines()) < 600


def test_a_starter_must_be_known_and_wanted(ws):
    words = ["init", "demo", "--tools", ".", "--objective", "max", "--starter"]
    assert "did you mean 'anneal'" in ws.ahc(*words, "aneal", status=2).stderr
    assert "--bare" in ws.ahc(*words, "beam", "--bare", status=2).stderr


def test_the_annealer_is_swept_tuned_and_traced(ws):
    init(ws, options=())  # the default starter
    ws.ahc("batch", "--seeds", 0, "--work", 3000, "--param", "hot=10,1000", "--param", "cold=10")
    assert len(ws.ahc("runs", "--names").stdout.split()) == 2
    assert "did you mean 'hot'" in ws.ahc("batch", "--param", "hto=1", status=2).stderr
    assert "cold=0 hot=-1" in ws.ahc("tune", "--trials", 2, "--seeds", "0-1", "--work", 100).stderr
    ws.ahc("run", 0, "--work", 3000, "--trace", "trace.tsv")
    assert re.fullmatch(r"([\d.e-]+\t(\d ){10}\n)+", (ws.path / "trace.tsv").read_text())


def test_both_ways_to_start_list_and_check_parameters_alike(ws):
    source = """#include "ahc.hpp"
#include "core/param.hpp"
const auto kBig = ahc::param("big", 9007199254740993, 0, 9007199254740995, "a \\"quoted\\" \\\\ word");
const auto kRate = ahc::param("rate", 0, 0.5f, 2, "outside its range", ahc::Scale::kLog);
const auto kFree = ahc::param("free", 5, 1, 9, "", ahc::Scale::kLinear, ahc::RangeKind::kGuide);
const auto kAgain = ahc::param("free", 6, 2, 80);
int main() { START; std::printf("%d", int(kBig % 10 + 100 * kRate + kFree + kAgain)); }
"""
    toy(ws, 'solver = "./a.out"')
    seen = []
    for start in ["ahc::start(1)", "ahc::params_declared()"]:
        ws.run(*COMPILE, ws.write("main.cpp", source.replace("START", start)))
        done = [ws.ahc("strategies"), ws.ahc("run", 0, "--param", "free=81", status=2)]
        done += [ws.run("env", f"AHC_PARAM_{setting}", "./a.out", status=status) for setting, status in
                 [("big=9007199254740995", 0), ("big=9007199254740996", 2), ("rate=0.25", 0), ("free=1.5", 2)]]
        assert "unknown parameter 'nope'" in ws.run("env", "AHC_PARAM_nope=1", "./a.out", status=2).stderr
        seen.append([(one.stdout, one.stderr if one.returncode else "") for one in done])
    assert seen[0] == seen[1]
    assert (seen[0][2][0], seen[0][4][0]) == ("16", "39")


ANNEALERS = """#include "ahc.hpp"
#include "core/solver.hpp"
#include "search/anneal.hpp"
struct Count { long n = 0; long score() const { return n; } long recomputed_score() const { return n; } };
struct Add { long propose(Count&, ahc::Rng&, double) { return 2; } void apply(Count& count) { count.n += 2; } };
int solve(int, ahc::Context& context) {
  for (ahc::Annealing sa(context, 0, 0, 0.5); sa.next();) sa.accepts(9), sa.accepts(sa.steps() % 5 ? -1 : 3);
  return ahc::search::anneal({}, Count{}, context, ahc::search::Kind{"add", 1, Add{}}).n;
}
"""


@pytest.mark.parametrize("main", [
    "auto context = ahc::start(2); std::cout << solve(0, context);",
    """ahc::start(2); return ahc::run(ahc::Solver<int, int>{[](auto&, auto&) { return 0; },
           [](int, int n, auto&) { return std::to_string(n); }, {{"only", "", {}, solve}}});"""])
def test_every_annealer_reports_in_both_forms(ws, main):
    toy(ws, 'solver = "./a.out"')
    ws.run(*COMPILE, ws.write("main.cpp", ANNEALERS + f"int main() {{ {main} }}"))
    done = ws.ahc("run", 0, "--work", 100, "--param", "report=yes")
    rows = [line.split()[:6] for line in done.stderr.splitlines() if re.match("(unnamed|add) ", line)]
    assert (done.stdout, rows) == ("100", [["unnamed", "50", "0.0", "20.000", "20.000", "10"],
                                           ["add", "50", "0.0", "100.000", "100.000", "50"]])
    assert "tried" not in ws.ahc("run", 0, "--work", 100).stderr


def test_a_program_may_have_a_report_of_its_own(ws):
    ws.run(*COMPILE, ws.write("main.cpp", '#include "ahc.hpp"\nint kReport = ahc::param("report", 0, 0, 9);\n'
                              "int main() { auto c = ahc::start(2); ahc::Annealing sa(c, 1, 1); return kReport; }"))
    ws.run("env", "AHC_PARAM_report=7", "./a.out", status=7)


def test_start_makes_the_fields_of_a_search_parameters(ws):
    toy(ws, 'solver = "./a.out"')
    ws.run(*COMPILE, ws.write("main.cpp", '#include "ahc.hpp"\n#include "search/beam.hpp"\n'
                              "int main() { ahc::search::Beam beam{.width = 5}; ahc::start<int>(2, beam);\n"
                              'std::printf("%d", beam.width + 100 * int(beam.engine)); }'))
    listed = re.findall(r"^ +(\w+=\S+)", ws.ahc("strategies").stdout, re.MULTILINE)
    assert listed == ["width=5", "cap=0", "crowding=0", "reach=1", "engine=undo"]
    assert ws.ahc("run", 0, "--param", "width=7", "--param", "engine=copy").stdout == "107"
    listing = json.loads(ws.run("env", "AHC_LIST=1", "./a.out").stdout)["strategies"][0]["parameters"]
    assert [one["key"] for one in listing if one.get("tuned", True)] == ["reach"]  # the State has no key()


def test_a_tree_search_in_an_own_main_is_traced(ws):
    toy(ws, 'solver = "./a.out"')
    traced = starter("batch_beam").replace("State{}, context)", """State{}, context, {},
        {.on_better_answer = [&](const auto& best) { context.trace.offer(best.score, [] { return "best"; }); }})""")
    ws.run(*COMPILE, ws.write("main.cpp", traced))
    ws.ahc("run", 0, "--work", 100, "--trace", "trace.tsv", status=None)
    assert (ws.path / "trace.tsv").read_text().endswith("\tbest\n")


def test_a_debug_build_checks_preconditions(ws):
    misuses = ["items[1]", "items[-1]", "items.clear(), items.pop_back()", "rng.below(0)", "rng.between(2, 1)",
               "ahc::IndexSet(3).random(rng)", "ahc::IndexSet(3).insert(3)"]
    cases = "".join(f"case {number}: {misuse}; break;\n" for number, misuse in enumerate(misuses))
    ws.write("main.cpp", '#include "containers/fixed_vector.hpp"\n#include "containers/index_set.hpp"\n'
                         "int main(int, char** words) { ahc::FixedVector<int, 4> items{1}; ahc::Rng rng;\n"
                         f"switch (std::atoi(words[1])) {{ {cases} }} return items[0] - 1 + rng.below(1); }}")
    ws.run(*COMPILE, "-O1", "-DAHC_DEBUG", "main.cpp")
    ws.run("./a.out", "99")
    for number, misuse in enumerate(misuses):
        assert "precondition failed" in ws.run("./a.out", str(number), status=-6).stderr, misuse
    ws.run(*COMPILE, "-O1", "main.cpp")
    assert b"precondition" not in (ws.path / "a.out").read_bytes()


@pytest.mark.parametrize("name, place", [
    ("batch_anneal", "before"), ("batch_anneal", "after"), ("batch_beam", "after"), ("interactive_beam", "after"),
    ("batch_strategies", "after"), ("batch_strategies", "before, in a bundle")])
def test_contestants_macros_do_no_harm(ws, name, place):
    head, last_include, body = re.split(r'(#include ".*"\n)(?!#)', starter(name))
    if place == "after":
        ws.write("main.cpp", head + last_include + MACROS + CHECK + body)
    else:
        template = "#include <bits/stdc++.h>\nusing namespace std;" + MACROS
        ws.write("main.cpp", template + head + last_include + CHECK + body)
    if "bundle" in place:
        ws.ahc("bundle", "main.cpp", "--no-check")
    ws.run(*COMPILE, "submission.cpp" if "bundle" in place else "main.cpp")
    assert ws.run("env", "AHC_WORK=20000", "./a.out", stdin="1\n" * 11).stdout == "9\n" * 10


def test_a_bundle_keeps_a_redefined_assert(ws):
    ws.write("main.cpp", '#include <cassert>\n#undef assert\n#define assert(x)\n'
                         '#include "containers/fixed_vector.hpp"\n'
                         "int main() { return ahc::FixedVector<int, 1>{0}[0]; }\n")
    ws.ahc("bundle", "main.cpp", "--no-check")
    ws.run(*COMPILE, "submission.cpp")
    assert ws.run("./a.out", status=None).returncode == 0


def test_offers_into_a_copy_do_not_compile(ws):
    ws.write("main.cpp", starter("batch_beam").replace("auto& children", "auto children"))
    assert "with the &" in ws.run(*COMPILE, "-fsyntax-only", "main.cpp", status=1).stderr


def test_a_debug_build_warns_of_an_annealing_without_budget(ws):
    ws.write("main.cpp", '#include "ahc.hpp"\nint main() { auto context = ahc::start(2);\n'
                         "for (int phase : {1, 2}) for (ahc::Annealing sa(context, phase, 1); sa.next();) {} }\n")
    ws.run(*COMPILE, "main.cpp")
    assert ws.run("env", "AHC_WORK=10", "./a.out").stderr.count("no time or work is left") == 1


def test_a_debug_build_warns_of_a_starved_level(ws):
    slow = starter("batch_beam").replace("void offer_children(auto& children) const {", """
        void offer_children(auto& children) const {
          if (turn == 9) std::this_thread::sleep_for(std::chrono::milliseconds(100));""")
    ws.run(*COMPILE, ws.write("main.cpp", "#include <thread>\n" + slow))
    done = ws.run("./a.out", stdin="1")
    assert "expansion_cost" in done.stderr and len(done.stdout.split()) == 10
