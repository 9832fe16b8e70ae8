#include "setup/judge_probe.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <set>
#include <tuple>

#include "problems/external/score_reader.hpp"
#include "support/format.hpp"
#include "worker/worker.hpp"

namespace ahc {
namespace {

constexpr const char* kFileOperands = " {input} {answer}";
constexpr const char* kUsualLabel = "Score =";

// What a tool says of an empty answer.
struct ScorerTrial {
  std::string name;
  std::string command;
  external::ToolOutput said{};
  bool prints_usual_score = false;
  bool reads_answer = false;

  // A tool that ends well and prints no score has none to print, or prints it only for right answers.
  bool rejects() const { return reads_answer && said.status != 0; }
};

ScorerTrial try_scorer(const OfficialTools& official, const std::string& name, const std::string& input) {
  ScorerTrial trial{name, official.program(name).value() + kFileOperands};
  const external::ToolCommand tool("scorer", trial.command, official.workspace());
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
  return trial;
}

// Such as `Total Cost =`, before a number in a tool's output, or before a value in its source.
std::optional<std::string> score_label_in(const std::string& text) {
  static const RE2 kLabel(
      R"((?mi)(?:^|["'])([a-z ]*(?:score|cost|total|points)[a-z ]*[=:]) ?(?:-?\d+\r?$|[{$%]|["'] ?[,+<]))");
  std::set<std::string> labels;
  re2::StringPiece rest(text);
  for (std::string label; RE2::FindAndConsume(&rest, kLabel, &label);) labels.insert(label);
  if (labels.contains(kUsualLabel)) return kUsualLabel;
  // Of several, the others are its parts.
  if (labels.size() > 1)
    std::erase_if(labels, [](const std::string& label) { return !boost::icontains(label, "total"); });
  return labels.size() == 1 ? std::optional(*labels.begin()) : std::nullopt;
}

// Nothing where the usual pattern serves.
std::optional<std::string> pattern_for(std::set<std::optional<std::string>> found) {
  found.erase(std::nullopt);
  std::vector<std::string> labels;
  labels.reserve(found.size());
  for (const auto& label : found) labels.push_back(*label);
  if (labels.empty() || labels == std::vector<std::string>{kUsualLabel}) return std::nullopt;
  return fmt::format(R"((?m)^(?:{})\s*(-?\d+)\s*$)", fmt::join(labels, "|"));
}

struct TesterTrial {
  bool starts_solver;
  std::string fault;
};

// With a solver that fails, since the tester is then not waited for.
TesterTrial try_tester(const std::string& command, const std::string& input, const fs::path& workspace) {
  const external::ToolCommand tester("tester", command, workspace);
  const ScratchFolder folder;
  const Job job{.solver = {{"/bin/sh", "-c", ": > started; exit 1"}, folder.path()},
                .tester = tester.words_for_worker()};
  const std::string fault = Worker().attempt(job, input).outcome.fault;
  return {fs::exists(folder.path() / "started"), external::as_one_line(fault)};
}

}  // namespace

std::optional<Doubt> learn_tester(const OfficialTools& official, const std::string& input, ContestTools& tools) {
  const std::optional<std::string> program = official.program("tester");
  if (!program) return std::nullopt;
  std::optional<Doubt> doubt;
  for (const char* const operands : {" {solver}", " {input} {solver}"}) {
    const std::string command = *program + operands;
    const TesterTrial trial = try_tester(command, input, official.workspace());
    if (trial.starts_solver) tools.tester = command;
    if (trial.fault.empty()) return std::nullopt;
    if (!doubt || trial.starts_solver) doubt = {.key = "tester", .text = trial.fault, .guess = command};
    if (trial.starts_solver) return doubt;
  }
  return try_scorer(official, "tester", input).reads_answer ? std::nullopt : doubt;
}

std::optional<Doubt> learn_scorer(const OfficialTools& official, const std::string& input, ContestTools& tools) {
  std::vector<ScorerTrial> trials;
  for (const std::string name : {"score", "vis", "tester"}) {
    if (official.program(name) && (name != "tester" || !tools.tester))
      trials.push_back(try_scorer(official, name, input));
  }
  const auto label_of = [&](const ScorerTrial& trial) -> std::optional<std::string> {
    if (trial.prints_usual_score) return kUsualLabel;
    const auto printed = score_label_in(trial.said.both_streams());
    return printed || !trial.reads_answer ? printed : score_label_in(official.source_of(trial.name));
  };
  const auto rank = [&](const ScorerTrial& trial) {
    return std::tuple(trial.prints_usual_score, score_label_in(trial.said.both_streams()).has_value(), trial.rejects(),
                      label_of(trial).has_value(), trial.reads_answer);
  };
  const auto best = std::ranges::max_element(trials, {}, rank);
  const std::optional<std::string> label = best == trials.end() ? std::nullopt : label_of(*best);
  const std::optional<std::string> vis = official.program("vis");
  if (vis) tools.visualizer = *vis + kFileOperands;

  // Beside a tester, only a tool with the usual habits is trusted to score. Others give wrong answers a score too.
  if (tools.tester && (trials.empty() || !best->prints_usual_score || tools.score_pattern)) {
    const auto testers_label = score_label_in(official.source_of("tester"));
    if (!tools.score_pattern) tools.score_pattern = pattern_for({testers_label, label});
    return std::nullopt;
  }
  if (best == trials.end()) return std::nullopt;
  const bool can_skip_picture = best->name == "vis" && official.help("vis").find(" --no-vis") != std::string::npos;
  tools.scorer = best->command + (can_skip_picture ? " --no-vis" : "");
  tools.score_pattern = pattern_for({label});
  if (tools.visualizer == tools.scorer) tools.visualizer.reset();
  if (label || best->rejects()) return std::nullopt;
  const std::string said = external::as_one_line(best->said.both_streams());
  return Doubt{
      .key = "scorer",
      .text = fmt::format(
          "it printed no score for an empty answer{}. If its score is not a line `Score = N`, set score_pattern",
          said.empty() ? "" : ", but: " + said),
      .stops_runs = !best->reads_answer};
}

}  // namespace ahc
