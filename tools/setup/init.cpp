#include "setup/init.hpp"

#include <fcntl.h>

#include "config/toml_fields.hpp"
#include "problems/external/external_problem.hpp"
#include "problems/external/input_source.hpp"
#include "setup/official_tools.hpp"
#include "support/file_kinds.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/terminal.hpp"
#include "workspace/latest_files.hpp"
#include "workspace/tools_build.hpp"
#include "workspace/web_visualizer.hpp"

namespace ahc {
namespace {

// Returns an input to try the other tools on. It is empty if there is none.
std::string learn_inputs(const OfficialTools& official, NewContest& contest) {
  ProblemConfig& config = contest.config;
  if (!official.program("gen")) {
    config.tools.inputs = official.folder / "in";
    if (!fs::is_directory(official.workspace / *config.tools.inputs))
      throw InputError({official.folder.native()}, "the tools have no gen, and no folder in/");
  } else if (const auto doubt = learn_generator(official, config)) {
    contest.doubts.push_back(*doubt);
    const fs::path shipped = external::numbered_file(official.workspace / official.folder / "in", 0);
    return fs::exists(shipped) ? read_file(shipped).content : "";
  }
  return learn_features(official, config);
}

// The usual main file that is there, or else main.cpp. If another contest has that one, it is NAME.cpp.
std::string main_file_for(const std::string& contest, const Config& existing, const fs::path& workspace) {
  const std::string main = usual_main_in(workspace).value_or("main.cpp");
  const auto has_main = [&](const auto& entry) {
    return fs::path(entry.second.main.value_or("")).lexically_normal() == main;
  };
  return std::ranges::any_of(existing.problems, has_main) ? contest + ".cpp" : main;
}

// The problems of one round share their tools, and start from the same solver. Each has its own answers.
std::string choose_main(const Workspace& workspace, NewContest& contest) {
  for (const auto& [name, other] : workspace.config().problems) {
    const ContestTools& tools = contest.config.tools;
    if (contest.config.settings.empty() || other.tools.scorer != tools.scorer || other.tools.tester != tools.tester)
      continue;
    contest.config.answers = fs::path(free_folder_name(workspace, contest.name, kAnswersFolder)) / contest.name;
    contest.config.errors = fs::path(free_folder_name(workspace, contest.name, kErrorsFolder)) / contest.name;
    if (other.main && !fs::exists(workspace.root() / (contest.name + ".cpp"))) return *other.main;
  }
  return main_file_for(contest.name, workspace.config(), workspace.root());
}

// The text of a starter that fits the contest: batch or interactive, and with its time limit.
std::string starter_for(const ProblemConfig& config, Starter starter) {
  const std::string name = (config.tools.tester ? "interactive_" : "batch_") + kStarterNames[starter] + ".cpp";
  const fs::path file = shared_folder() / "solver" / "starters" / name;
  const std::string seconds = real_to_string(config.time_limit.value_or(external::kAssumedTimeLimit));
  return fill_placeholders(read_file(file).content, {{"kTimeLimit = 2;", "kTimeLimit = " + seconds + ";"}});
}

// In double quotes, unless single ones save escapes.
std::string toml_string(const std::string& text) {
  const bool is_literal = text.find_first_of("\"\\") != std::string::npos && text.find('\'') == std::string::npos;
  const auto style = is_literal ? toml::format_flags::allow_literal_strings : toml::format_flags::none;
  return toml_text(toml::value<std::string>(text), style | toml::format_flags::allow_unicode_strings);
}

std::string toml_key(const std::string& name) {
  const auto is_bare = [](unsigned char byte) { return std::isalnum(byte) || byte == '-' || byte == '_'; };
  return !name.empty() && std::ranges::all_of(name, is_bare) ? name : toml_string(name);
}

struct TableWriter {
  const std::vector<Doubt>& doubts;
  std::string written{};

  void line(std::string_view text, std::string_view comment = "") {
    written += fmt::format("{}{}{}\n", text, comment.empty() ? "" : "  # ", comment);
  }

  void key(std::string_view name, const std::optional<std::string>& value, std::string_view comment = "") {
    const auto doubt = std::ranges::find(doubts, name, &Doubt::key);
    if (doubt != doubts.end()) {
      line(fmt::format("{}{} = {}", value ? "" : "# ", name, toml_string(value.value_or(doubt->guess))),
           std::string(kDoubtMark) + printable(doubt->text));
    } else if (value) {
      line(fmt::format("{} = {}", name, toml_string(*value)), comment);
    }
  }

  void table(std::string_view name, const KeyValues& values, std::string_view comment) {
    std::vector<std::string> entries;
    for (const auto& [key, value] : values) entries.push_back(toml_key(key) + " = " + toml_string(value));
    if (!values.empty()) line(fmt::format("{} = {{ {} }}", name, fmt::join(entries, ", ")), comment);
  }

  void list(std::string_view name, std::vector<std::string> values, std::string_view comment = "") {
    for (std::string& value : values) value = toml_string(value);
    if (!values.empty()) line(fmt::format("{} = [{}]", name, fmt::join(values, ", ")), comment);
  }
};

void write_rules(TableWriter& out, const ProblemConfig& config) {
  constexpr std::string_view kOnFeatures = "names for the numbers on the input's first line; you can change them";
  out.key("objective", kObjectiveNames[config.tools.objective.value()]);
  out.line("time_limit = " + real_to_string(config.time_limit.value_or(external::kAssumedTimeLimit)),
           config.time_limit ? "seconds" : "seconds; ASSUMED: check it against the problem statement");
  out.key("seeds", config.seeds, "what `ahc batch` runs");
  out.table("settings", config.settings, "for the generator; --set overrides these values");
  if (config.tools.features.empty()) out.line(R"(# features = ["N", "M"])", kOnFeatures);
  out.list("features", config.tools.features, kOnFeatures);
  out.key("generator_table", config.tools.generator_table, "the generator then prints more features, for tables");
  out.key("answers", config.answers, "the latest answers, for the web visualizer");
  out.key("errors", config.errors, "the latest standard error of each case");
  constexpr std::string_view kOnWebVisualizer = "its URL or a saved copy, for `ahc serve` and `ahc vis --web`";
  if (!config.web_visualizer) out.line(R"(# web_visualizer = "https://...")", kOnWebVisualizer);
  out.key("web_visualizer", config.web_visualizer, kOnWebVisualizer);
}

void write_solver(TableWriter& out, const ProblemConfig& config) {
  out.line("\n# Your solver, in any language. It is built before each run and each batch.");
  if (!config.solver) out.line("# build = \"g++ -std=c++20 -O2 -o main.out main.cpp\"\n# solver = \"./main.out\"");
  out.key("build", config.build);
  out.key("solver", config.solver);
  out.key("main", config.main, "for `ahc bundle`");
  if (config.bare_parameters) out.line("bare_parameters = true", "--param width=5 sets the variable `width` too");
  if (language_of(config.main.value_or("")) == Language::kCpp) {
    out.line(R"(# include = ["~/ac-library"])", "more folders of headers, such as the AtCoder Library's");
  }
}

void write_tools(TableWriter& out, const ContestTools& tools) {
  out.line("\n# The contest's tools.");
  out.key("generator", tools.generator);
  out.key("seed_line", tools.seed_line, "each line of {seeds}");
  out.table("generator_options", tools.generator_options, "the options that --set becomes");
  out.key("inputs", tools.inputs, "NNNN.txt in here stands for seed NNNN");
  out.key("scorer", tools.scorer);
  out.key("tester", tools.tester, "the problem is interactive");
  out.key("visualizer", tools.visualizer);
  out.key("score_pattern", tools.score_pattern);
  out.key("tools_build", tools.tools_build);
  out.list("tool_sources", tools.tool_sources, "the tools are built again when these change");
}

// Appends the table, with a comment on each key. Throws InputError, and leaves the file alone, if the result would not
// be a valid ahc.toml.
void add_contest_to_config(const NewContest& contest, const fs::path& workspace) {
  const fs::path path = workspace / kConfigFile;
  const std::string before = fs::exists(path) ? read_file(path, kLargestConfig).content : "";
  std::string added = before.ends_with('\n') ? "" : "\n";
  if (before.empty()) {
    added = fmt::format("# Commands that name no problem mean the last contest in this file.\nversion = {}\n",
                        kConfigVersion);
    if (contest.jobs) added += fmt::format("jobs = {}\n", *contest.jobs);
  }
  TableWriter out{contest.doubts};
  out.line(fmt::format("\n[problems.{}]", toml_key(contest.name)));
  write_rules(out, contest.config);
  write_solver(out, contest.config);
  write_tools(out, contest.config.tools);
  added += out.written;
  parse_config({path, before + added});
  if (!write_all(Descriptor::open(path, O_WRONLY | O_CREAT | O_APPEND).number(), added)) {
    throw_system_error("cannot write " + path.native());
  }
}

}  // namespace

bool init_from_tools(const Workspace& workspace, const InitRequest& request, std::optional<Starter> starter) {
  NewContest contest{request.name.value()};
  check_new_name(workspace, contest.name);
  ProblemConfig& config = contest.config;
  config.tools.objective = request.objective;
  config.seeds = "0-99";
  config.time_limit = request.time_limit;
  config.settings = request.settings;
  if (const auto& given = request.web_visualizer)
    config.web_visualizer = adopt_web_visualizer(workspace, contest.name, *given);
  const OfficialTools official = take_official_tools(request.source, contest.name, workspace.root(), config.tools);
  learn_judges(official, learn_inputs(official, contest), contest);
  const std::string main = choose_main(workspace, contest);
  if (starter || fs::exists(workspace.root() / main)) config.main = main;
  add_contest(workspace, contest, starter);
  return contest.can_run();
}

void check_new_name(const Workspace& workspace, const std::string& name) {
  if (!is_problem_name(name)) throw InputError(quote(name) + " cannot be a problem's name; " + kProblemNameRule);
  if (workspace.has_problem(name)) throw InputError("there is a problem named " + quote(name) + " already");
}

void add_contest(const Workspace& workspace, NewContest contest, std::optional<Starter> starter) {
  ProblemConfig& config = contest.config;
  if (!config.answers) config.answers = free_folder_name(workspace, contest.name, kAnswersFolder);
  if (config.main && !config.solver)
    add_solver_commands(config, workspace.root(), read_judge(workspace.config(), workspace.root()));
  external::make_problem(config, {}, workspace.root());  // refuses tools that cannot work, before anything is written
  add_contest_to_config(contest, workspace.root());
  remember_tools_as_built(config.tools, workspace.root(), workspace.tools_stamp(contest.name));
  say(fmt::format("Added {} to {}: {}, objective {}, time limit {} s{}", contest.name, kConfigFile,
                  config.tools.tester ? "interactive" : "not interactive", kObjectiveNames[*config.tools.objective],
                  config.time_limit.value_or(external::kAssumedTimeLimit),
                  config.time_limit ? "" : " (assumed: check it against the problem statement)"));
  if (config.main && starter && !fs::exists(fs::symlink_status(workspace.root() / *config.main))) {
    write_file(workspace.root() / *config.main, starter_for(config, *starter));
    say("Wrote a starter to " + *config.main);
  } else {
    say(config.solver ? "The solver is " + config.main.value_or(*config.solver)
                      : "Set `solver` in ahc.toml, or give --cmd");
  }
  for (const Doubt& doubt : contest.doubts) {
    warn(fmt::format("check the line `{}` of {} in {}, which is marked CHECK: {}", doubt.key, contest.name, kConfigFile,
                     doubt.text));
  }
}

}  // namespace ahc
