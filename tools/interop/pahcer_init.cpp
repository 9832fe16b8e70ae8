// Turns a pahcer project's steps into a contest's table: which step is the solver, which the scorer, and what builds
// each. A step that has no equal here is refused with its line.
#include "interop/pahcer_init.hpp"

#include <boost/algorithm/string/join.hpp>

#include "build/cargo_run.hpp"
#include "interop/pahcer_config.hpp"
#include "problems/external/input_source.hpp"
#include "setup/official_tools.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"
#include "workspace/web_visualizer.hpp"

namespace ahc {
namespace {

fs::path path_in_step(const PahcerStep& step, const fs::path& word) { return (step.folder / word).lexically_normal(); }

std::string command_in_folder(const PahcerStep& step) {
  return (step.folder == "." ? "" : "cd " + shell_quote(step.folder.native()) + " && ") + shell_join(step.words);
}

bool is_tester_step(const PahcerStep& step) {
  const auto is_tester = [](const fs::path& word) { return word.stem() == "tester"; };
  return std::ranges::any_of(step.words, is_tester) && !is_tester(step.words.back());
}

// The Cargo projects that a step runs, or whose programs it names.
std::vector<fs::path> cargo_projects_of(const PahcerStep& step) {
  std::vector<fs::path> projects;
  if (const auto run = split_cargo_run(step.words)) projects.push_back(path_in_step(step, run->project / "."));
  for (const std::string& word : step.words) {
    if (word.find("target/release/") != std::string::npos) projects.push_back(path_in_step(step, word + "/../../.."));
  }
  return projects;
}

// A scoring step's Cargo project is the tools, whatever its programs are called. Any other place must hold official
// ones.
fs::path tools_folder_of(const PahcerConfig& pahcer, const fs::path& workspace) {
  const auto as_spelled = [&](const fs::path& place) { return fs::proximate(workspace / place, workspace); };
  std::vector<fs::path> places;
  for (const PahcerStep& step : pahcer.test_steps) {
    for (const fs::path& project : cargo_projects_of(step)) {
      if (is_same_file(workspace / project, workspace / pahcer.project)) continue;
      if (&step != &pahcer.solving_step() && fs::exists(workspace / project / "Cargo.toml")) return as_spelled(project);
      places.push_back(project);
    }
  }
  for (const PahcerStep& step : pahcer.compile_steps)
    std::ranges::copy(cargo_projects_of(step), std::back_inserter(places));
  // The project's own folder comes last: it may hold no more than a copy of one tool.
  std::erase(places, (pahcer.project / ".").lexically_normal());
  places.insert(places.end(),
                {pahcer.project / "tools", pahcer.input_pattern().parent_path().parent_path(), pahcer.project});
  const auto has_tools = [&](const fs::path& place) { return has_official_programs(workspace / place); };
  return as_spelled(first_where(places, has_tools).value_or(pahcer.project / "tools"));
}

class PahcerTakeover {
 public:
  PahcerTakeover(const PahcerConfig& pahcer, const fs::path& workspace)
      : pahcer_(pahcer),
        workspace_(workspace),
        solving_(pahcer.solving_step()),
        compile_steps_(pahcer.compile_steps),
        official_{tools_folder_of(pahcer, workspace), workspace},
        contest_{.name = pahcer.name, .jobs = pahcer.threads} {}

  NewContest convert(const KeyValues& settings) {
    tools().objective = pahcer_.objective;
    tools().score_pattern = pahcer_.score_pattern;
    config().settings = settings;
    config().seeds = fmt::format("{}-{}", pahcer_.first_seed, pahcer_.last_seed);
    official_.build(tools());
    is_tester_step(solving_) ? take_tester() : take_solver(solving_);
    for (const PahcerStep& step : pahcer_.test_steps) {
      if (&step != &solving_) take_scorer(step);
    }
    add_official_scorer(take_inputs());
    take_build();
    return contest_;
  }

 private:
  ProblemConfig& config() { return contest_.config; }
  ContestTools& tools() { return contest_.config.tools; }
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
    return boost::join(mapped(step.words, [&](const std::string& word) { return rebased(step, word); }), " ");
  }

  // The step with its program named by the place where Cargo builds it. Compile steps that only move it away from
  // there, as pahcer's do on macOS, are dropped.
  PahcerStep as_tool_step(PahcerStep step) {
    fs::path program = path_in_step(step, step.words.front());
    if (const auto run = split_cargo_run(step.words)) {
      program = path_in_step(step, run->project / "target/release" / run->program(workspace_ / step.folder).filename());
      step.words = concatenated({"." / program.lexically_proximate(step.folder)}, run->arguments);
    }
    const auto moves_it = [&](const PahcerStep& other) {
      const auto is_program = [&](const std::string& word) { return path_in_step(other, word) == program; };
      return (other.words[0] == "mv" || other.words[0] == "cp" || other.words[0] == "rm") &&
             std::ranges::any_of(other.words, is_program);
    };
    if (official_.program(program.filename()) &&
        (std::erase_if(compile_steps_, moves_it) > 0 || !fs::exists(workspace_ / program))) {
      step.words.front() =
          "." / fs::proximate(workspace_ / official_.path_of(program.filename()), workspace_ / step.folder);
    }
    const bool is_missing =
        step.words.front().find('/') != std::string::npos && !fs::exists(workspace_ / step.folder / step.words.front());
    if (is_missing && !has_official_programs(workspace_ / official_.folder))
      fail_for_tools(step, quote(program.native()) + " does not exist");
    return step;
  }

  [[noreturn]] void fail_for_tools(const PahcerStep& step, const std::string& cause) const {
    throw InputError(place_of(step),
                     fmt::format("{}. Unpack the contest's official tools into {}, and run this command again", cause,
                                 quote(official_.folder.native())));
  }

  void take_solver(const PahcerStep& step) {
    if (std::ranges::any_of(step.words, has_pahcer_seed)) {
      throw InputError(place_of(step),
                       "the solver's arguments depend on the seed. In ahc, as on the judge, a solver gets the case "
                       "only on standard input");
    }
    // Each build takes `cargo run` apart, and Cargo then says where the program is.
    config().solver = split_cargo_run(step.words) ? command_in_folder(step) : rebased_command(step);
    config().bare_parameters = true;  // as pahcer's tuning script passes them
  }

  void take_tester() {
    PahcerStep tester = as_tool_step(solving_);
    auto solver_begins =
        std::ranges::find_if(tester.words, [](const fs::path& word) { return word.stem() == "tester"; }) + 1;
    if (solver_begins != tester.words.end() && has_pahcer_seed(*solver_begins)) ++solver_begins;
    if (solver_begins >= tester.words.end())
      throw InputError(place_of(tester), "the tester's arguments do not name a solver");
    take_solver({.words = {solver_begins, tester.words.end()}, .folder = tester.folder, .line = tester.line});
    tester.words.erase(solver_begins, tester.words.end());
    tools().tester = rebased_command(tester) + " {solver}";
  }

  void take_scorer(const PahcerStep& step) {
    const auto is_answer = [&](const std::string& word) { return path_in_step(step, word) == solving_.output; };
    const bool reads_answer = !step.input.empty() && step.input == solving_.output;
    if (tools().scorer || (!reads_answer && std::ranges::none_of(step.words, is_answer))) {
      warn(place_of(step).to_string() + ": this step is skipped, because it is neither the solver nor its scorer");
      return;
    }
    tools().scorer = rebased_command(as_tool_step(step)) + (reads_answer ? " < {answer}" : "");
  }

  // A solver's own word for its score is never taken, so pahcer's pattern for that has no use.
  void add_official_scorer(const std::string& input) {
    if (tools().scorer) return;
    if (!tools().tester) tools().score_pattern.reset();
    learn_scorer(official_, input, contest_);
    if (!tools().scorer && !tools().tester)
      fail_for_tools(solving_, "no step scores the answer. ahc does not use a score that the solver prints");
  }

  // pahcer's seed is only a file's number. The generator takes the files' place only if it gives those very files.
  // Returns one of the inputs.
  std::string take_inputs() {
    const fs::path pattern = pahcer_.input_pattern();
    const fs::path folder = pattern.has_parent_path() ? pattern.parent_path() : ".";
    if (official_.program("gen")) {
      try {
        if (const auto doubt = learn_generator(official_, config())) throw InputError(doubt->text);
        std::string sample = learn_features(official_, config());
        if (generator_gives_files(pattern)) return sample;
        say(fmt::format("The generator's output differs from the files in {}, so the files are used.",
                        folder.native()));
      } catch (const InputError& error) {
        if (!fs::is_directory(workspace_ / folder)) throw;
        warn(
            fmt::format("the files in {} are used instead of the generator: {}\nTo try the generator again, first "
                        "remove the new table from ahc.toml",
                        folder.native(), error.what()));
      }
      tools().generator = tools().seed_line = std::nullopt;
      tools().generator_options = config().settings = {};
    }
    if (pattern.filename() != "{SEED04}.txt" && pattern.filename() != "{SEED}.txt") {
      throw InputError(place_of(solving_), "the inputs must be the files {SEED04}.txt or {SEED}.txt of one folder");
    }
    tools().inputs = folder;
    if (!fs::is_directory(workspace_ / folder))
      fail_for_tools(solving_, "there is no generator, and no folder " + quote(folder.native()));
    if (const std::vector<Seed> seeds = seeds_with_files(pattern); !seeds.empty())
      config().seeds = seed_list_text(seeds);
    return learn_features(official_, config());
  }

  std::vector<Seed> seeds_with_files(const fs::path& pattern) {
    const auto has_file = [&](Seed seed) { return fs::is_regular_file(workspace_ / with_pahcer_seed(pattern, seed)); };
    return filtered(parse_seed_list({pahcer_.file, *config().seeds}), has_file);
  }

  bool generator_gives_files(const fs::path& pattern) {
    bool all_equal = true;
    external::InputSource(tools(), config().settings, workspace_)
        .generate(seeds_with_files(pattern), [&](Seed seed, const std::string& input) {
          all_equal = all_equal && read_file(workspace_ / with_pahcer_seed(pattern, seed)).content == input;
        });
    return all_equal;
  }

  void take_build() {
    std::vector<std::string> commands;
    for (const PahcerStep& step : compile_steps_) {
      const bool is_in_tools = step.folder == official_.folder && step.folder != pahcer_.project;
      if (tools().tools_build && step.words.front() == "cargo" && is_in_tools) continue;
      commands.push_back(step.folder == "." ? command_in_folder(step) : "(" + command_in_folder(step) + ")");
      const auto source = first_where(step.words, [](const std::string& word) { return word.ends_with(".cpp"); });
      if (source && !config().main) config().main = path_in_step(step, *source);
    }
    if (!commands.empty()) config().build = boost::join(commands, " && ");
  }

  const PahcerConfig& pahcer_;
  const fs::path& workspace_;
  const PahcerStep& solving_;
  std::vector<PahcerStep> compile_steps_;  // less those that only move a tool
  OfficialTools official_;
  NewContest contest_;
};

}  // namespace

PahcerInit init_from_pahcer(const Workspace& workspace, const InitRequest& request) {
  PahcerConfig pahcer = read_pahcer_config(request.source, workspace.root());
  pahcer.name = request.name.value_or(pahcer.name);
  pahcer.objective = request.objective.value_or(pahcer.objective);
  check_new_name(workspace, pahcer.name);
  NewContest contest = PahcerTakeover(pahcer, workspace.root()).convert(request.settings);
  contest.config.time_limit = request.time_limit;
  if (const auto& given = request.web_visualizer)
    contest.config.web_visualizer = adopt_web_visualizer(workspace, pahcer.name, *given);
  add_contest(workspace, contest, std::nullopt);

  const fs::path results = fs::proximate(workspace.root() / pahcer.results);
  ImportRequest history{.problem = {pahcer.name},
                        .pahcer_inputs = fs::proximate(workspace.root() / pahcer.input_pattern())};
  if (fs::is_directory(results)) history.files = result_files_at(results);
  if (history.files.empty()) return {pahcer.name, contest.can_run(), {}};
  return {pahcer.name, contest.can_run(), import_results(Workspace(workspace.root()), history)};
}

}  // namespace ahc
