#include "interop/pahcer_config.hpp"

#include "config/config.hpp"
#include "config/toml_fields.hpp"
#include "support/cores.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

constexpr std::string_view kUsualPahcerPattern = R"((?m)^\s*Score\s*=\s*(?P<score>\d+)\s*$)";
constexpr EnumNames<Objective, 2> kPahcerObjectives{"objective", {"Max", "Min"}};

std::vector<PahcerStep> read_pahcer_steps(TomlFields& test, const std::string& key, const fs::path& project) {
  std::vector<PahcerStep> steps;
  for (TomlFields& fields : test.tables(key)) {
    const auto redirection = [&](const std::string& stream) {
      const auto path = fields.text(stream);
      return path ? (project / *path).lexically_normal() : fs::path();
    };
    PahcerStep step{.words = fields.texts("args"),
                    .folder = (project / fields.text("current_dir").value_or(".") / "").lexically_normal(),
                    .input = redirection("stdin"),
                    .output = redirection("stdout"),
                    .is_timed = fields.flag("measure_time").value_or(false),
                    .line = fields.line()};
    if (!step.folder.has_filename()) step.folder = step.folder.parent_path();
    step.words.insert(step.words.begin(), fields.required("program", fields.text("program")));
    steps.push_back(std::move(step));
  }
  return steps;
}

}  // namespace

const PahcerStep& PahcerConfig::solving_step() const {
  const auto timed = std::ranges::find_if(test_steps, &PahcerStep::is_timed);
  return timed != test_steps.end() ? *timed : test_steps.front();
}

fs::path PahcerConfig::input_pattern() const {
  const PahcerStep& step = solving_step();
  if (!step.input.empty()) return step.input;
  const auto word = std::ranges::find_if(step.words, has_pahcer_seed);
  return word == step.words.end() ? fs::path() : (step.folder / *word).lexically_normal();
}

PahcerConfig parse_pahcer_config(const Text& text, const fs::path& base) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  const toml::table document = parse_toml(text);
  TomlFields top(document);
  TomlFields problem = top.required("problem", top.table("problem"));
  TomlFields test = top.required("test", top.table("test"));

  PahcerConfig config{text.name};
  config.name = problem.text("problem_name").value_or("");
  config.objective = problem.required("objective", problem.choice("objective", kPahcerObjectives));
  if (auto pattern = problem.text("score_regex"); pattern != kUsualPahcerPattern)
    config.score_pattern = std::move(pattern);
  const std::int64_t start = test.required("start_seed", test.integer("start_seed", 0, kLargest - 1));
  config.first_seed = start;
  config.last_seed = test.required("end_seed", test.integer("end_seed", start + 1, kLargest)) - 1;
  if (const auto threads = test.integer("threads", 0, kMostJobs); threads > 0) config.threads = *threads;
  config.project = fs::proximate(fs::absolute(text.name).parent_path(), base);
  config.results = config.project / test.text("out_dir").value_or("pahcer");
  config.compile_steps = read_pahcer_steps(test, "compile_steps", config.project);
  config.test_steps = read_pahcer_steps(test, "test_steps", config.project);
  if (config.test_steps.empty()) test.fail("test_steps", "there are no test_steps");
  return config;
}

PahcerConfig read_pahcer_config(const fs::path& file, const fs::path& base) {
  return parse_pahcer_config(read_file(file, kLargestConfig), base);
}

bool has_pahcer_seed(const std::string& word) { return with_pahcer_seed(word, 0) != word; }

std::string with_pahcer_seed(const std::string& pattern, Seed seed) {
  return fill_placeholders(pattern, {{"{SEED}", std::to_string(seed)}, {"{SEED04}", fmt::format("{:04}", seed)}});
}

}  // namespace ahc
