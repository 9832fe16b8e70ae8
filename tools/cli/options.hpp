// The options that several subcommands take, each group with the struct that it fills.
#pragma once

#include <optional>
#include <string>

#include "batch/case_choice.hpp"
#include "batch/recorder.hpp"
#include "batch/request.hpp"
#include "cli/subcommand.hpp"
#include "serve/serving.hpp"
#include "support/table.hpp"
#include "visualizer/theme.hpp"
#include "workspace/run_names.hpp"

namespace ahc::cli {

inline const Option kMetricOption{"metric", "NAME", "compare by absolute, relative, log or rank score"};
Workspace open_workspace(const Arguments& arguments);

inline const Option kSetOption{"set", "KEY=VALUE", "a setting of the problem, such as n=160", true};
// The operands are [PROBLEM], and then `others` more.
ProblemRequest take_problem(Arguments& arguments, std::size_t others = 0);

inline const Option kNoBuildOption{"no-build", "", "take the program as it is, and run no build command"};
inline const Options kSolverOptions{
    {"strategy", "NAME[,NAME]...", "a strategy of the problem's solver", true},
    {"cmd", "COMMAND", "any solver, as a shell command that is run in the workspace", true},
    {"run", "RUN", "the frozen solver of an earlier run", true},
    {"param", "KEY=VALUE[,VALUE]...", "a parameter of the solver before it; a list is a sweep", true},
    kNoBuildOption,
};
inline const Option kJobsOption{"jobs", "N", "cases at once (default: the number of physical cores)"};
inline const Options kLimitOptions{
    {"time-limit", "SEC", "the judge's limit (default: the problem's; ten times that with --work)"},
    {"time-allowance", "SEC", "score a solver that is late by up to this much, and flag it as late"},
    {"work", "N", "have solvers stop after a count of work, so that results repeat"},
    {"memory-limit", "MIB", "default: 1024"},
    {"rng-seed", "N", "the seed of the solvers' random numbers"},
    kSetOption,
};
std::optional<double> parse_time_limit(const Arguments& arguments);
std::optional<int> parse_jobs(const Arguments& arguments);
SolvingRequest take_solving(Arguments& arguments, std::size_t other_operands = 0);

inline const Option kWhereOption{"where", "CONDITION", "only the cases for which it holds, as in 'N>=30 and T/N>2'"};
inline const Options kConditionOptions = join({kLimitOptions, {kJobsOption, kWhereOption}});
Filter parse_filter(const Arguments& arguments);

inline const Options kCaseSetOptions{
    {"seeds", "SET", "0-99, or 3,7,10-19, or @seeds.txt (default: those in ahc.toml, or 0-99)"},
    {"inputs", "DIR", "the *.txt and *.in files of a folder instead"},
};
CasesRequest parse_cases(const Arguments& arguments);

inline const Options kCaseOptions{{"seed", "N", "the case with this seed"},
                                  {"case", "FILE", "the case from this file, in a run over --inputs"}};
std::optional<CaseName> parse_case_name(const Arguments& arguments);

inline const Options kRecentOptions{
    {"number", "N", "the last N runs, and the best (default on a terminal: 10)", false, 'n'},
    {"all", "", "every run", false, 'a'}};
// How many runs to show. Nothing if the output is for a script that did not say.
std::optional<std::size_t> parse_recent(const Arguments& arguments, TableFormat format);

inline const Option kDataOption{"data", "NAME[,NAME]...", "show the mean of these [DATA] values"};
std::vector<std::string> parse_data_columns(const Arguments& arguments);

inline const Option kFormatOption{"format", "FORMAT", "table, md, csv or json"};
TableFormat parse_format(const Arguments& arguments);

inline const Options kRunLabelOptions{
    {"name", "NAME", "the run's name; several runs are named NAME-strategy"},
    {"comment", "TEXT", "a note to keep with the run"},
    {"no-best", "", "keep the run out of the best scores, as a long experiment should be"},
};
RunLabels parse_labels(const Arguments& arguments);

inline const Options kPoolOptions{
    {"hosts", "LIST", "run over SSH: 8/user@host,host2 (: is this machine), or a file of hosts"},
};
PoolMaker parse_pool(const Arguments& arguments);

inline const Option kThemeOption{"theme", "NAME", "light, dark, or auto to follow the reader's system (the default)"};
inline const Options kPictureFileOptions{{"open", "", "show the written file in the browser"}, kThemeOption};
std::optional<vis::ThemeChoice> parse_theme(const Arguments& arguments);

inline const Option kPortOption{"port", "N", "the port to serve on; 0 is any free one (default: 8765)"};
// The address will be printed, as the first line.
ServingRequest parse_serving(const Arguments& arguments, bool opens_browser);

inline const Option kFailFastOption{"fail-fast", "", "start no more cases after the first failure"};
inline const Option kDebugOption{"debug", "", "use a build with sanitizers and -DLOCAL, and lift the limits"};

// `-` is standard input.
Text read_operand(const std::string& name);

}  // namespace ahc::cli
