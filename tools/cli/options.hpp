// The options that several subcommands take, each group with the struct that it fills.
#pragma once

#include "batch/case_choice.hpp"
#include "batch/request.hpp"
#include "cli/subcommand.hpp"
#include "support/table.hpp"
#include "visualizer/theme.hpp"
#include "workspace/run_finder.hpp"

namespace ahc::cli {

inline const Option kMetricOption{"metric", "NAME", "the kind of score to compare: absolute, relative, log or rank"};
Workspace open_workspace(const Arguments& arguments);

inline const Option kSetOption{"set", "KEY=VALUE",
                               "a setting of the problem or its generator, such as n=160; a batch takes a list", true};
// The operands are [PROBLEM], and then `others` more.
ProblemRequest take_problem(Arguments& arguments, std::size_t others = 0);

inline const Option kNoBuildOption{"no-build", "", "do not build the solver; run the existing program"};
inline const Options kSolverOptions{
    {"strategy", "NAME[,NAME]...", "use this strategy of the problem's solver", true},
    {"cmd", "COMMAND", "use this shell command as the solver; it runs in the workspace", true},
    {"main", "FILE", "use this source file, or this folder's main file, built like the problem's solver", true},
    {"run", "RUN", "use the saved solver of an earlier run", true},
    {"param", "KEY=VALUE[,VALUE]...",
     "set a parameter of the solver that comes before this option; with a list, try each value; in braces, a formula "
     "such as {0.3*N^1.5}",
     true},
    kNoBuildOption,
};
inline const Option kJobsOption{"jobs", "N",
                                "the number of cases that run in parallel (default: the number of physical cores)"};
inline const Options kLimitOptions{
    {"time-limit", "SEC", "the time limit (default: the problem's limit, or 10 times that with --work)"},
    {"time-allowance", "SEC",
     "accept a solver that exceeds the time limit by up to this much, and mark the case as late"},
    {"work", "N", "stop the search after this amount of work instead of time, so that the scores are reproducible"},
    {"speed", "F",
     "run at F times this machine's speed, or the judge's after ahc calibrate; off leaves the clock alone. In a batch, "
     "this, --work and --time-limit take lists"},
    {"memory-limit", "MIB", "the memory limit (default: 1024)"},
    {"rng-seed", "N", "the random seed for the solvers"},
    kSetOption,
};
void check_run_count(std::size_t runs);  // that the lists of a command multiply out to
void refuse_list_of_settings(const Arguments& arguments);
double parse_time_limit(const std::string& written);
std::int64_t parse_work(const std::string& written);
std::optional<int> parse_jobs(const Arguments& arguments);  // of this machine
SolvingRequest take_solving(Arguments& arguments, std::size_t other_operands = 0);
SolvingRequest take_one_solving(Arguments& arguments, std::size_t other_operands = 0);  // with no list of conditions

inline const Option kWhereOption{"where", "CONDITION",
                                 "use only the cases that meet this condition, such as 'N>=30 and T/N>2'"};
inline const Options kConditionOptions = join({kLimitOptions, {kJobsOption, kWhereOption}});
Filter parse_filter(const Arguments& arguments);

inline const Options kGroupingOptions{
    {"by", "VALUE[,VALUE]",
     "group the cases by a feature, a result or a formula, such as N or 'T/N,sigma'; N:20:50 gives the edges"},
    {"bins", "N", "with --by: the maximum number of groups for a numeric value (default: 5)"}};
struct Grouping {
  std::vector<Expression> by;
  std::size_t bins;
};
Grouping parse_grouping(const Arguments& arguments);

inline const Options kCaseSetOptions{
    {"seeds", "SET",
     "the seeds to run (default: the seeds in ahc.toml, or 0-99; the rounds of ahc tune take new ones)"},
    {"inputs", "DIR", "run the *.txt and *.in files of this folder instead of seeds"},
    {"count", "N", "run the first N cases that meet --where; without --seeds, use as many seeds as that needs"},
};
CasesRequest parse_cases(const Arguments& arguments);

inline const Options kCaseOptions{{"seed", "N", "the case with this seed"},
                                  {"case", "FILE", "the case with this input file, for a run that used --inputs"}};
std::optional<CaseName> parse_case_name(const Arguments& arguments);

inline const Options kRecentOptions{
    {"number", "N", "show the last N runs and the best run (default on a terminal: 10)", false, 'n'},
    {"all", "", "show all runs", false, 'a'}};
// How many runs to show. Nothing if the output is for a script that did not say.
std::optional<std::size_t> parse_recent(const Arguments& arguments, TableFormat format);

inline const Option kDataOption{"data", "NAME[,NAME]...",
                                "show these values, which the solver or the contest's tools reported"};
std::vector<std::string> parse_data_columns(const Arguments& arguments);

inline const Option kFormatOption{"format", "FORMAT", "the output format: table, md, csv or json"};
TableFormat parse_format(const Arguments& arguments);

inline const Option kLimitOption{"limit", "N", "print only the first N rows"};
std::optional<std::size_t> parse_limit(const Arguments& arguments);

inline const Options kRunLabelOptions{
    {"name", "NAME", "the run's name; with several solvers, the names are NAME-strategy"},
    {"comment", "TEXT", "a note to save with the run"},
    {"no-best", "", "exclude the run from the title best and from the best scores"},
};
RunLabels parse_labels(const Arguments& arguments);

inline const Options kPoolOptions{
    {"hosts", "LIST",
     "run on other machines over SSH: a list such as 8/user@host,host2 or a file of hosts; `:` means this machine"},
    {"cloud", "BACKEND",
     "run in a cloud, with this backend of Lithops, such as aws_lambda; localhost needs no account"},
    {"cloud-limit", "SEC", "the most core-seconds that this command may use in the cloud (default: 50000)"},
};
PoolMaker parse_pool(const Arguments& arguments);
std::vector<std::string> pool_options(const Arguments& arguments);  // for another command to use the same machines

inline const Option kThemeOption{"theme", "NAME",
                                 "light, dark or auto; auto follows the system's setting (default: auto)"};
inline const Options kPictureFileOptions{{"open", "", "open the written file in the browser"}, kThemeOption};
std::optional<vis::ThemeChoice> parse_theme(const Arguments& arguments);

inline const Option kPortOption{"port", "N", "the server's port; 0 chooses a free port (default: 8765)"};

inline const Option kFailFastOption{"fail-fast", "", "do not start more cases after the first failure"};
inline const Option kDebugOption{"debug", "", "build with sanitizers and -DLOCAL, and run without limits"};

// `-` is standard input.
Text read_operand(const std::string& name);

}  // namespace ahc::cli
