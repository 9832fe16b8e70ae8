// Learns which of a contest's tools judge an answer, how they are called, and how they print a score.

#include <boost/algorithm/string/predicate.hpp>
#include <tuple>

#include "problems/external/score_reader.hpp"
#include "setup/official_tools.hpp"
#include "support/format.hpp"
#include "worker/worker.hpp"

namespace ahc {
namespace {

constexpr const char* kFileOperands = " {input} {answer}";
constexpr const char* kUsualLabel = "Score =";

// Such as `Total Cost =`, before a number in a tool's output, or before a value in its source. Empty if there is none.
std::string score_label_in(const std::string& text) {
  static const RE2 kLabel(
      R"((?mi)(?:^|["'])([a-z ]*(?:score|cost|total|points)[a-z ]*[=:]) ?(?:-?\d[\d.]*\r?$|[{$%]|["'] ?[,+<]))");
  std::set<std::string> labels;
  re2::StringPiece rest(text);
  for (std::string label; RE2::FindAndConsume(&rest, kLabel, &label);) labels.insert(label);
  if (labels.contains(kUsualLabel)) return kUsualLabel;
  // Of several, the others are its parts.
  if (labels.size() > 1)
    std::erase_if(labels, [](const std::string& label) { return !boost::icontains(label, "total"); });
  return labels.size() == 1 ? *labels.begin() : "";
}

// What a tool says of an empty answer.
struct ScorerTrial {
  std::string name;
  std::string command;
  external::ToolOutput said{};
  bool prints_usual_score = false;
  bool prints_label = false;
  bool reads_answer = false;
  std::string label{};

  // A tool that ends well and prints no score has none to print, or prints it only for right answers.
  bool rejects() const { return reads_answer && said.status != 0; }
  auto rank() const { return std::tuple(prints_usual_score, prints_label, rejects(), !label.empty(), reads_answer); }
};

ScorerTrial try_scorer(const OfficialTools& official, const std::string& name, const std::string& input) {
  ScorerTrial trial{name, official.program(name).value() + kFileOperands};
  const external::ToolCommand tool("scorer", trial.command, official.workspace);
  const auto ask = [&](std::optional<std::string_view> answer) -> external::ToolOutput {
    try {
      return tool.run_on_answer(ScratchFolder().path(), input, answer);
    } catch (const InputError& error) {
      return {kExitFailed, "", error.what()};
    }
  };
  // Scratch folders' names and a panic's thread number differ from one call to the next.
  const auto gist = [](const external::ToolOutput& said) {
    static const RE2 kVarying(R"(ahc-\w+|\d+)");
    std::string text = said.both_streams();
    RE2::GlobalReplace(&text, kVarying, "");
    return text;
  };
  trial.said = ask("");
  trial.prints_usual_score = external::ScoreReader(std::nullopt, true).finds_score(trial.said);
  trial.reads_answer = trial.prints_usual_score || gist(trial.said) != gist(ask(std::nullopt));
  trial.label = trial.prints_usual_score ? kUsualLabel : score_label_in(trial.said.both_streams());
  trial.prints_label = !trial.label.empty();
  if (!trial.prints_label && trial.reads_answer) trial.label = score_label_in(official.source_of(name));
  return trial;
}

// Nothing where the usual pattern serves.
std::optional<std::string> pattern_for(std::set<std::string> labels) {
  labels.erase("");
  if (labels.empty() || labels == std::set<std::string>{kUsualLabel}) return std::nullopt;
  return fmt::format(R"((?m)^(?:{})\s*(-?[\d.]+)\s*$)", fmt::join(labels, "|"));
}

// There is no doubt about a tester that only judges files, since it can be the scorer.
std::optional<Doubt> learn_tester(const OfficialTools& official, const std::string& input, ContestTools& tools) {
  const std::optional<std::string> program = official.program("tester");
  if (!program) return std::nullopt;
  std::optional<Doubt> doubt;
  for (const std::string& command : {*program + " {solver}", *program + " {input} {solver}"}) {
    // A solver that fails, since the tester is then not waited for.
    const ScratchFolder folder;
    const Job job{.solver = {{"/bin/sh", "-c", ": > started; exit 1"}, folder.path()},
                  .tester = external::ToolCommand("tester", command, official.workspace).words_for_worker()};
    const std::string fault = external::as_one_line(Worker().attempt(job, input).outcome.fault);
    if (fs::exists(folder.path() / "started")) tools.tester = command;
    if (fault.empty()) return std::nullopt;
    if (!doubt || tools.tester) doubt = {.key = "tester", .text = fault, .guess = command};
    if (tools.tester) return doubt;
  }
  return try_scorer(official, "tester", input).reads_answer ? std::nullopt : doubt;
}

}  // namespace

void learn_judges(const OfficialTools& official, const std::string& input, NewContest& contest) {
  ContestTools& tools = contest.config.tools;
  std::optional<Doubt> on_tester = learn_tester(official, input, tools);
  // A tester that fails on a sound input may be its owner's own script, and another tool can do its work.
  const bool can_do_without = !input.empty() && (official.program("vis") || official.program("score"));
  if (on_tester && !can_do_without) tools.tester = on_tester->guess;
  learn_scorer(official, input, contest);
  if (!tools.scorer && !tools.tester)
    throw InputError({official.folder.native()}, "the tools have neither vis nor tester");
  if (!on_tester) return;
  on_tester->stops_runs = tools.tester.has_value();
  if (!tools.tester) on_tester->text += ". So ahc assumes that the problem is not interactive";
  contest.doubts.push_back(*on_tester);
}

void learn_scorer(const OfficialTools& official, const std::string& input, NewContest& contest) {
  ContestTools& tools = contest.config.tools;
  std::vector<ScorerTrial> trials;
  for (const std::string name : {"score", "vis", "tester"}) {
    if (official.program(name) && (name != "tester" || !tools.tester))
      trials.push_back(try_scorer(official, name, input));
  }
  const auto best = std::ranges::max_element(trials, {}, &ScorerTrial::rank);
  const std::string label = best == trials.end() ? "" : best->label;
  const std::optional<std::string> vis = official.program("vis");
  if (vis) tools.visualizer = *vis + kFileOperands;

  // Beside a tester, only a tool with the usual habits is trusted to score. Others give wrong answers a score too.
  if (tools.tester && (trials.empty() || !best->prints_usual_score || tools.score_pattern)) {
    if (!tools.score_pattern) tools.score_pattern = pattern_for({score_label_in(official.source_of("tester")), label});
    return;
  }
  if (best == trials.end()) return;
  const bool can_skip_picture = best->name == "vis" && official.help("vis").find(" --no-vis") != std::string::npos;
  tools.scorer = best->command + (can_skip_picture ? " --no-vis" : "");
  tools.score_pattern = pattern_for({label});
  if (tools.visualizer == tools.scorer) tools.visualizer.reset();
  if (!label.empty() || best->rejects()) return;
  const std::string said = external::as_one_line(best->said.both_streams());
  const std::string text = fmt::format(
      "it printed no score for an empty answer{}. If its score is not a line `Score = N`, set score_pattern",
      said.empty() ? "" : ", but: " + said);
  contest.doubts.push_back({.key = "scorer", .text = text, .stops_runs = !best->reads_answer});
}

}  // namespace ahc
