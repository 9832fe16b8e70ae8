"""`--param report=yes`: the inside of annealing and of a beam, as text, as a batch's means, and on a page."""
import json
import re

import pytest
from conftest import ROOT
from contests import toy

SOURCE = r"""#include "ahc.hpp"
#include "search/beam.hpp"
struct Lanes {
  using Action = int;
  int turn = 0, lane = 0;
  void for_each_action(auto visit) const { for (int to = 0; to < 4; ++to) visit(turn == 0 ? to : lane); }
  void apply(int to) { ++turn, lane = to; }
  int score() const { return lane - turn; }
  bool is_answer() const { return turn == 5; }
  unsigned hash() const { return lane; }
};
int main() {
  ahc::Context context = ahc::start(2);
  unsigned sum = ahc::search::plan(ahc::search::Beam{.width = 9}, Lanes{}, context, {}, {.turns = 99}).actions.size();
  for (int turn = 0; turn < 4; ++turn) {
    for (ahc::Annealing sa(context, 1, 1, 0.1, "early"); sa.next();) {
      sa.name_move(sa.steps() % 2 ? "up" : "<b>\x1b");
      if (sa.steps() % 2) sa.accepts(1);
    }
  }
  for (ahc::Annealing sa(context); sa.next();) sum += sa.accepts(sa.rng().between(-90, 1));
  std::printf("%u\n", sum);
}
"""


@pytest.fixture
def solver(ws):
    toy(ws, f'build = "g++ -std=c++20 -I {ROOT}/solver main.cpp"', 'solver = "./a.out"', 'main = "main.cpp"')
    ws.write("main.cpp", SOURCE)


def row(text, name):
    return next(line.split()[1:] for line in text.splitlines() if line.startswith(name + " "))


@pytest.mark.usefixtures("solver")
def test_a_report_has_a_table_for_each_phase_and_changes_nothing(ws):
    plain = ws.ahc("run", 0, "--work", 10000)
    assert "has 5 turns, but it searched on until turn 98" in plain.stderr and "kFirstAnswerWins" in plain.stderr
    assert re.search(r"annealing chose hot=0\.\d+ cold=0", plain.stderr)
    done = ws.ahc("run", 0, "--work", 10000, "--param", "report=yes", "--trace", "trace.tsv")
    assert done.stdout == plain.stdout and "[DATA]" not in done.stderr
    assert re.findall(r"^(\w+): [\d.]+ s( in 4 runs)?", done.stderr, re.MULTILINE) == [
        ("beam", ""), ("early", " in 4 runs"), ("anneal", "")]
    assert row(done.stderr, "19-38") == ["4", "12", "0", "-25.5", "3", "28.5"]
    up = row(done.stderr, "up")
    assert up[1:5] == ["0.0", "100.000", "100.000", up[0]]
    assert row(done.stderr, r"<b>\x1B")[1:5] == ["100.0", "0.000", "0.000", "0"]

    ws.ahc("vis", "--trace", "trace.tsv", "--out", "page.html", status=None)
    page = json.loads(re.search(r'id="replay">(.*?)</script>', (ws.path / "page.html").read_text())[1])
    assert {("temperature", "early"), ("accepted %", "early up")} <= {tuple(point[1:3]) for point in page["plots"]}
    ws.write("trace.tsv.plots", "1\tmeasure\tseries\t2\n3 4\n")
    assert "trace.tsv.plots:2" in ws.ahc("vis", "--trace", "trace.tsv", status=2).stderr
    ws.ahc("run", 0, "--cmd", "echo 1", "--trace", "trace.tsv")
    assert not (ws.path / "trace.tsv.plots").exists()


@pytest.mark.usefixtures("solver")
def test_a_batch_averages_the_report_and_a_bundle_lacks_it(ws):
    done = ws.ahc("batch", "--seeds", "0-2", "--work", 10000, "--param", "report=yes")
    assert row(done.stdout, "early_up")[1:4] == ["0", "100", "100"]
    assert row(done.stdout, "beam_part_2")[:2] == ["4", "12"]
    ws.ahc("bundle", "--run", "last", "--no-check")
    assert not re.search("PhaseReport|BeamReport|AnnealingReport", (ws.path / "submission.cpp").read_text())
    ws.run("g++", "-std=c++20", "-Wall", "-Wextra", "-Werror", "submission.cpp", "-o", "bundled")
    assert ws.run("env", "AHC_WORK=10000", "./bundled").stderr == ""
