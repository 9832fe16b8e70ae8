#include "config/config.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string version_1_text() { return read_file("tests/fixtures/v1/ahc.toml").content; }

std::string refusal_of(const std::string& content) {
  try {
    parse_config({"ahc.toml", content});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

void expect_version_1_solver(const ProblemConfig& demo) {
  EXPECT_EQ(demo.time_limit, 2.5);
  EXPECT_EQ(demo.memory_limit, 2048);
  EXPECT_EQ(demo.metric, Metric::kLog);
  EXPECT_EQ(demo.seeds, "0-49");
  EXPECT_EQ(demo.answers, "out");
  EXPECT_EQ(demo.build, "g++ -O2 -o main.out main.cpp");
  EXPECT_EQ(demo.solver, "./main.out");
  EXPECT_EQ(demo.debug_build, "g++ -g -o main.debug.out main.cpp");
  EXPECT_EQ(demo.debug_solver, "./main.debug.out");
  EXPECT_EQ(demo.main, "main.cpp");
  EXPECT_THAT(demo.freeze, ElementsAre("tables"));
  EXPECT_EQ(demo.parameters, (KeyValues{{"heat", "0.5"}, {"fast", "1"}}));
  EXPECT_EQ(demo.space, (KeyValues{{"heat", "0.1..10:log"}}));
}

void expect_version_1_tools(const ContestTools& tools) {
  EXPECT_EQ(tools.objective, Objective::kMinimise);
  EXPECT_THAT(tools.features, ElementsAre("N", "_", "K"));
  EXPECT_EQ(tools.feature_script, "python3 features.py {input}");
  EXPECT_EQ(tools.generator, "tools/target/release/gen {seeds}");
  EXPECT_EQ(tools.scorer, "tools/target/release/score {input} {answer}");
  EXPECT_EQ(tools.tester, "tools/target/release/tester {solver}");
  EXPECT_EQ(tools.visualizer, "tools/target/release/vis {input} {answer}");
  EXPECT_EQ(tools.score_pattern, R"(Cost: (?P<score>\d+))");
  EXPECT_EQ(tools.zero_is_valid, true);
  EXPECT_EQ(tools.tools_build, "cd tools && cargo build --release");
  EXPECT_THAT(tools.tool_sources, ElementsAre("tools/src"));
  EXPECT_THAT(tools.tool_files, ElementsAre("tools/data"));
}

void expect_version_1(const std::string& content) {
  const Config config = parse_config({"ahc.toml", content});
  EXPECT_EQ(config.problem, "demo");
  EXPECT_EQ(config.metric, Metric::kRelative);
  EXPECT_EQ(config.jobs, 3);
  EXPECT_EQ(config.library_url, "https://example.com/library");
  EXPECT_EQ(config.problems.at("tiles").strategy, "beam");
  EXPECT_EQ(config.problems.at("tiles").settings, (KeyValues{{"n", "20"}}));
  EXPECT_EQ(config.problems.at("練習").tools.inputs, "in");
  expect_version_1_solver(config.problems.at("demo"));
  expect_version_1_tools(config.problems.at("demo").tools);
}

TEST(Config, ReadsEveryKeyOfVersion1) { expect_version_1(version_1_text()); }

TEST(Config, ReadsTheFileAsPeopleSaveIt) {
  const std::string clean = version_1_text();
  expect_version_1("\xEF\xBB\xBF" + clean);
  expect_version_1(fill_placeholders(clean, {{"\n", "\r\n"}}));
  expect_version_1(fill_placeholders(clean, {{"\n", " \t\n\n"}, {" = ", "\t=\t"}}));
  expect_version_1(clean.substr(0, clean.size() - 1));
}

TEST(Config, GivesAMisspeltKeyItsLineAndTheNearestRightOne) {
  EXPECT_THAT(refusal_of("[problems.a]\n\ntime_limt = 3\n"),
              HasSubstr("ahc.toml:3: unknown key 'time_limt'; did you mean 'time_limit'?"));
  EXPECT_THAT(refusal_of("jbos = 3\n"), HasSubstr("ahc.toml:1: unknown key 'jbos'; did you mean 'jobs'?"));
  EXPECT_THAT(refusal_of("\n[problem.a]\n"), HasSubstr("ahc.toml:2: "));
}

TEST(Config, NamesTheLineAndTheCauseOfABadValue) {
  const KeyValues causes{{"time_limit = 0", "above 0"},
                         {"time_limit = inf", "above 0"},
                         {"memory_limit = 1.5", "whole number"},
                         {"objective = 'mx'", "did you mean 'max'"},
                         {"seeds = '9-3'", "runs backward"},
                         {"scorer = './vis {input}'", "must have {answer}"},
                         {"solver = \"'./a\"", "unclosed quote"},
                         {"solver = ''", "empty"},
                         {"features = 'N'", "a list"},
                         {"# \x83\x65", "Save the file as UTF-8"},
                         {"My settings", "not valid TOML"}};
  for (const auto& [line, cause] : causes) {
    EXPECT_THAT(refusal_of("[problems.a]\n" + line + "\n"), testing::AllOf(HasSubstr("ahc.toml:2:"), HasSubstr(cause)));
  }
}

TEST(Config, RefusesANewerVersionBeforeItsNewKeys) {
  EXPECT_THAT(refusal_of("version = 2\nnovelty = 1\n"), HasSubstr("Update ahc"));
}

TEST(Config, RefusesNamesThatWouldBeTakenForPathsSeedsOrOptions) {
  for (const std::string name : {"../a", "12", "-a", "a b", ""}) {
    EXPECT_THAT(refusal_of("[problems.'" + name + "']\n"), HasSubstr("cannot be a problem's name"));
  }
}

TEST(Config, RefusesAKeyOfAnyDepthWithoutOverflowingTheStack) {
  for (const int depth : {10'000, 400'000}) {
    std::string key;
    for (int level = 0; level < depth; ++level) key += "a.";
    EXPECT_THROW(parse_config({"ahc.toml", key + "a = 1"}), InputError);
  }
}

TEST(Config, ADamagedFileIsReadOrRefusedWithItsName) {
  const std::string clean = version_1_text();
  Rng rng(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = clean;
    damaged[rng.below(clean.size())] = clean[rng.below(clean.size())];
    damaged.erase(rng.below(clean.size()), rng.below(8));
    EXPECT_THAT(refusal_of(damaged), testing::AnyOf("", testing::StartsWith("ahc.toml:")));
  }
}

}  // namespace
}  // namespace ahc
