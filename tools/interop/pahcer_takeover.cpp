#include "interop/pahcer_takeover.hpp"

#include <algorithm>

#include "problems/external/input_source.hpp"
#include "setup/official_tools.hpp"
#include "setup/probing.hpp"
#include "snapshot/cargo_run.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

fs::path path_in_step(const PahcerStep& step, const fs::path& word) { return (step.folder / word).lexically_normal(); }

std::string command_in_folder(const std::vector<std::string>& words, const fs::path& folder) {
  return folder == "." ? shell_join(words)
                       : fmt::format("(cd {} && {})", shell_quote(folder.native()), shell_join(words));
}

bool is_tester_step(const PahcerStep& step) {
  const auto is_tester = [](const fs::path& word) { return word.stem() == "tester"; };
  return std::ranges::any_of(step.words, is_tester) && !is_tester(step.words.back());
}

class PahcerTakeover {
 public:
  PahcerTakeover(const PahcerConfig& pahcer, const fs::path& workspace)
      : pahcer_(pahcer), workspace_(workspace), solving_(pahcer.solving_step()), compile_steps_(pahcer.compile_steps) {}

  ProblemConfig convert() {
    tools().objective = pahcer_.objective;
    tools().score_pattern = pahcer_.score_pattern;
    config_.seeds = fmt::format("{}-{}", pahcer_.first_seed, pahcer_.last_seed);
    is_tester_step(solving_) ? take_tester() : take_solver(solving_);
    for (const PahcerStep& step : pahcer_.test_steps) {
      if (&step != &solving_) take_scorer(step);
    }
    take_official_tools();
    take_inputs();
    take_build();
    return config_;
  }

 private:
  ContestTools& tools() { return config_.tools; }
  Place place_of(const PahcerStep& step) const { return {pahcer_.file, step.line}; }

  // A word of a step as a word of a command that starts in the workspace.
  std::string rebased(const PahcerStep& step, const std::string& word) const {
    if (has_pahcer_seed(word)) {
      const fs::path path = path_in_step(step, word);
      if (path == pahcer_.input_pattern()) return "{input}";
      if (path == solving_.output) return "{answer}";
      throw InputError(place_of(step), quote(word) + " depends on the seed, but is neither the input nor the answer");
    }
    std::error_code not_a_path;
    const bool is_path = word.starts_with("./") || word.starts_with("../") ||
                         fs::is_regular_file(workspace_ / step.folder / word, not_a_path);
    return is_path ? as_command_word(path_in_step(step, word)) : shell_quote(word);
  }

  std::string rebased_command(const PahcerStep& step) const {
    std::vector<std::string> words;
    words.reserve(step.words.size());
    for (const std::string& word : step.words) words.push_back(rebased(step, word));
    return fmt::to_string(fmt::join(words, " "));
  }

  // The step with its program named by the place where Cargo builds it.
  PahcerStep as_tool_step(PahcerStep step) {
    if (const auto run = split_cargo_run(step.words)) {
      step.words = run->arguments;
      step.words.insert(step.words.begin(),
                        "." / run->project / "target/release" / run->program(workspace_ / step.folder).filename());
    }
    // On macOS, pahcer's compile steps move the tool out of there.
    const fs::path program = path_in_step(step, step.words.front());
    const auto touches_it = [&](const PahcerStep& other) { return path_in_step(other, other.words.back()) == program; };
    for (const PahcerStep& other : compile_steps_) {
      const bool is_move = other.words.size() == 3 && (other.words[0] == "mv" || other.words[0] == "cp");
      if (!is_move || !touches_it(other)) continue;
      step.words.front() = "." / path_in_step(other, other.words[1]).lexically_proximate(step.folder);
      std::erase_if(compile_steps_, touches_it);
      break;
    }
    const fs::path built_in = path_in_step(step, step.words.front()).parent_path();
    if (built_in.native().ends_with("/target/release")) tools_folder_ = built_in.parent_path().parent_path();
    return step;
  }

  void take_solver(PahcerStep step) {
    if (std::ranges::any_of(step.words, has_pahcer_seed)) {
      throw InputError(place_of(step),
                       "the solver's arguments depend on the seed; here, as on the judge, a solver "
                       "gets only its standard input");
    }
    if (const auto run = split_cargo_run(step.words)) {
      solver_build_ = command_in_folder(run->build, step.folder);
      step.words = run->arguments;
      step.words.insert(step.words.begin(), "." / run->program(workspace_ / step.folder));
    }
    config_.solver = rebased_command(step);
    config_.bare_parameters = true;  // as pahcer's tuning script passes them
  }

  void take_tester() {
    PahcerStep tester = as_tool_step(solving_);
    auto solver_begins =
        std::ranges::find_if(tester.words, [](const fs::path& word) { return word.stem() == "tester"; }) + 1;
    if (solver_begins != tester.words.end() && has_pahcer_seed(*solver_begins)) ++solver_begins;
    if (solver_begins >= tester.words.end()) throw InputError(place_of(tester), "the tester is given no solver");
    take_solver({.words = {solver_begins, tester.words.end()}, .folder = tester.folder, .line = tester.line});
    tester.words.erase(solver_begins, tester.words.end());
    tools().tester = rebased_command(tester) + " {solver}";
  }

  void take_scorer(const PahcerStep& step) {
    const auto is_answer = [&](const std::string& word) { return path_in_step(step, word) == solving_.output; };
    const bool reads_answer = !step.input.empty() && step.input == solving_.output;
    if (tools().scorer || (!reads_answer && std::ranges::none_of(step.words, is_answer))) {
      warn(place_of(step).to_string() + ": this step is neither the solver nor its scorer, and is left out");
      return;
    }
    tools().scorer = rebased_command(as_tool_step(step)) + (reads_answer ? " < {answer}" : "");
  }

  void take_official_tools() {
    if (tools_folder_.empty()) tools_folder_ = pahcer_.input_pattern().parent_path().parent_path();
    if (!tools_folder_.empty()) build_official_tools(tools_folder_, workspace_, tools());
    if (const auto vis = official_program(tools_folder_, "vis", workspace_); vis && !tools().scorer) {
      tools().scorer = *vis + " {input} {answer}";
    }
    if (tools().scorer || tools().tester) return;
    throw InputError(place_of(solving_),
                     "no step scores the answer, and a solver's own word for its score is never taken");
  }

  // pahcer's seed is only a file's number. The generator takes the files' place only if it gives those very files.
  void take_inputs() {
    const fs::path pattern = pahcer_.input_pattern();
    if (const auto gen = official_program(tools_folder_, "gen", workspace_)) {
      tools().generator = *gen + " {seeds}";
      tools().features = probe_feature_names(*tools().generator, workspace_);
      if (generator_gives_files(pattern)) return;
      tools().generator.reset();
    }
    if (pattern.filename() != "{SEED04}.txt" && pattern.filename() != "{SEED}.txt") {
      throw InputError(place_of(solving_), "the inputs must be one folder's {SEED04}.txt or {SEED}.txt");
    }
    tools().inputs = pattern.has_parent_path() ? pattern.parent_path() : ".";
  }

  bool generator_gives_files(const fs::path& pattern) {
    const auto file_of = [&](Seed seed) { return workspace_ / with_pahcer_seed(pattern, seed); };
    std::vector<Seed> seeds = parse_seed_list({pahcer_.file, *config_.seeds});
    std::erase_if(seeds, [&](Seed seed) { return !fs::is_regular_file(file_of(seed)); });
    bool all_equal = true;
    external::InputSource(tools(), {}, workspace_).generate(seeds, [&](Seed seed, const std::string& input) {
      all_equal = all_equal && read_file(file_of(seed)).content == input;
    });
    return all_equal;
  }

  void take_build() {
    std::vector<std::string> commands;
    for (const PahcerStep& step : compile_steps_) {
      if (tools().tools_build && step.words.front() == "cargo" && step.folder == tools_folder_) continue;
      commands.push_back(command_in_folder(step.words, step.folder));
      const auto source =
          std::ranges::find_if(step.words, [](const std::string& word) { return word.ends_with(".cpp"); });
      if (source != step.words.end() && !config_.main) config_.main = path_in_step(step, *source);
    }
    if (solver_build_) commands.push_back(*solver_build_);
    if (!commands.empty()) config_.build = fmt::to_string(fmt::join(commands, " && "));
  }

  const PahcerConfig& pahcer_;
  const fs::path& workspace_;
  const PahcerStep& solving_;
  std::vector<PahcerStep> compile_steps_;  // less those that only move a tool
  std::optional<std::string> solver_build_;
  fs::path tools_folder_;
  ProblemConfig config_;
};

}  // namespace

NewContest take_over_pahcer(const PahcerConfig& pahcer, const fs::path& workspace) {
  return {pahcer.name, PahcerTakeover(pahcer, workspace).convert(), pahcer.threads};
}

}  // namespace ahc
