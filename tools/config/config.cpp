#include "config/config.hpp"

#include "config/search_range.hpp"
#include "config/toml_fields.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// `needs` are placeholders, of which the command must have one.
std::optional<std::string> read_command(TomlFields& fields, const std::string& key,
                                        const std::vector<std::string>& needs = {}) {
  auto command = fields.text(key);
  if (!command) return std::nullopt;
  if (fields.blame(key, [&] { return split_shell_line(*command); }).words.empty())
    fields.fail(key, "the command is empty");
  const auto is_there = [&](const std::string& placeholder) { return command->find(placeholder) != std::string::npos; };
  if (!needs.empty() && std::ranges::none_of(needs, is_there)) {
    fields.fail(key, fmt::format("the {} command must have {} in it", key, needs.front()));
  }
  return command;
}

// A list in a file is read only when it is needed.
std::optional<std::string> read_default_seeds(TomlFields& fields) {
  auto seeds = fields.text("seeds");
  if (seeds && !seeds->starts_with('@')) fields.blame("seeds", [&] { parse_seed_list({"seeds", *seeds}); });
  return seeds;
}

std::optional<std::string> read_seed_line(TomlFields& fields) {
  auto line = fields.text("seed_line");
  if (line && (line->find("{seed}") == std::string::npos || line->find('\n') != std::string::npos))
    fields.fail("seed_line", "seed_line must be one line with {seed} in it");
  return line;
}

std::optional<Score> read_score_scale(TomlFields& fields) {
  const std::optional<double> written = fields.positive_real("score_scale");
  if (!written) return std::nullopt;
  for (Score scale = 1; static_cast<double>(scale) != *written; scale *= 10) {
    if (scale > std::numeric_limits<Score>::max() / 10)
      fields.fail("score_scale", "score_scale must be a power of ten from 1 to 1e18, such as 1000000");
  }
  return static_cast<Score>(*written);
}

KeyValues read_checked_table(TomlFields& fields, const std::string& name, const auto& check) {
  KeyValues values = fields.key_values(name);
  for (const auto& entry : values) fields.table(name)->blame(entry.first, [&] { check(entry.first, entry.second); });
  return values;
}

ContestTools read_contest_tools(TomlFields& fields) {
  return {.objective = fields.choice("objective", kObjectiveNames),
          .generator = read_command(fields, "generator", {"{seeds}", "{seed}"}),
          .generator_options = fields.key_values("generator_options"),
          .generator_table = fields.text("generator_table"),
          .seed_line = read_seed_line(fields),
          .inputs = fields.text("inputs"),
          .scorer = read_command(fields, "scorer", {"{answer}"}),
          .tester = read_command(fields, "tester", {"{solver}"}),
          .visualizer = read_command(fields, "visualizer", {"{input}"}),
          .score_pattern = fields.text("score_pattern"),
          .score_scale = read_score_scale(fields),
          .zero_is_valid = fields.flag("zero_is_valid"),
          .tools_build = read_command(fields, "tools_build"),
          .tool_sources = fields.texts("tool_sources"),
          .tool_files = fields.texts("tool_files"),
          .features = fields.texts("features"),
          .feature_script = read_command(fields, "feature_script", {"{input}"})};
}

ProblemConfig read_problem_table(TomlFields fields) {
  const auto check_parameter = [](const std::string& key, const std::string& /*value*/) { check_parameter_key(key); };
  ProblemConfig problem{.solver = read_command(fields, "solver"),
                        .strategy = fields.text("strategy"),
                        .parameters = read_checked_table(fields, "parameters", check_parameter),
                        .bare_parameters = fields.flag("bare_parameters").value_or(false),
                        .space = read_checked_table(fields, "space", parse_search_range),
                        .order = fields.texts("order"),
                        .build = read_command(fields, "build"),
                        .include = fields.texts("include"),
                        .main = fields.text("main"),
                        .freeze = fields.texts("freeze"),
                        .seeds = read_default_seeds(fields),
                        .time_limit = fields.positive_real("time_limit"),
                        .time_allowance = fields.positive_real("time_allowance"),
                        .memory_limit = fields.integer("memory_limit", 1, kLargestMemoryLimitMib),
                        .metric = fields.choice("metric", kMetricNames),
                        .settings = fields.key_values("settings"),
                        .debug_solver = read_command(fields, "debug_solver"),
                        .debug_build = read_command(fields, "debug_build"),
                        .answers = fields.text("answers"),
                        .errors = fields.text("errors"),
                        .web_visualizer = fields.text("web_visualizer"),
                        .tools = read_contest_tools(fields),
                        .line = fields.line()};
  fields.refuse_unknown_keys();
  if (problem.tools.generator && problem.tools.inputs) fields.fail("inputs", "give a generator or inputs, not both");
  return problem;
}

void check_config_version(TomlFields& fields) {
  const auto version = fields.integer("version", 1, std::numeric_limits<int>::max());
  if (version <= kConfigVersion) return;
  fields.fail("version",
              fmt::format("this file has format version {}, but this ahc reads only up to version {}. Update ahc",
                          *version, kConfigVersion));
}

}  // namespace

bool is_problem_name(const std::string& name) {
  constexpr std::size_t kLongest = 100;
  const auto is_allowed = [](unsigned char byte) {
    return std::isalnum(byte) || byte == '-' || byte == '_' || byte > 127;
  };
  return !name.empty() && name.size() <= kLongest && name.front() != '-' && std::ranges::all_of(name, is_allowed) &&
         printable(name) == name && !parse_integer<Seed>(name);
}

Config parse_config(const Text& text) {
  const toml::table document = parse_toml(text);
  TomlFields fields(document);
  check_config_version(fields);
  if (document["problem"].is_table()) fields.fail("problem", "write a problem's table as [problems.NAME], with an s");
  Config config{.problem = fields.text("problem"),
                .metric = fields.choice("metric", kMetricNames),
                .jobs = fields.integer("jobs", 1, kMostJobs),
                .library_url = fields.text("library_url"),
                .judge = fields.text("judge"),
                .problems = {},
                .problem_line = fields.line_of("problem")};
  auto problems = fields.table("problems");
  fields.refuse_unknown_keys();
  if (!problems) return config;
  for (const std::string& name : problems->keys()) {
    if (!is_problem_name(name)) problems->fail(name, quote(name) + " cannot be a problem's name; " + kProblemNameRule);
    config.problems[name] = read_problem_table(*problems->table(name));
  }
  return config;
}

Config read_config(const fs::path& path) {
  return fs::exists(path) ? parse_config(read_file(path, kLargestConfig)) : Config{};
}

}  // namespace ahc
