#include "cli/options.hpp"

#include <iostream>

#include "cloud/cloud_engine.hpp"
#include "hosts/host_engine.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"

namespace ahc::cli {
namespace {

void sweep_parameter(std::vector<SolverRequest>& requests, const std::string& assignment) {
  const auto [key, list] = split_assignment("param", assignment);
  check_parameter_key(key);
  const std::vector<std::string> values = split_list("param", list);
  check_run_count(requests.size() * values.size());
  std::vector<SolverRequest> swept;
  for (const SolverRequest& request : requests) {
    if (request.parameters.contains(key))
      throw UsageError(fmt::format("--param {0} is given twice. To try several values, write {0}=A,B", key));
    for (const std::string& value : values) swept.emplace_back(request).parameters[key] = value;
  }
  requests = std::move(swept);
}

std::vector<SolverRequest> start_group(const std::string& option, const std::string& value) {
  if (option == "cmd") return {{.command = value}};
  if (option == "main") return {{.main = value}};
  if (option == "run") return {{.run = value}};
  return mapped(split_list(option, value), [](const std::string& name) { return SolverRequest{.strategy = name}; });
}

// The SOLVER groups, with their lists of strategies and values multiplied out. There is at least one.
// A --param before the first solver applies to all of them.
std::vector<SolverRequest> parse_solver_groups(const Arguments& arguments) {
  std::vector<std::vector<SolverRequest>> groups;
  std::vector<std::string> for_all;
  for (const auto& [option, value] : arguments.options_in_order()) {
    if (option == "strategy" || option == "cmd" || option == "main" || option == "run") {
      groups.push_back(start_group(option, value));
    } else if (option == "param" && groups.empty()) {
      for_all.push_back(value);
    } else if (option == "param") {
      sweep_parameter(groups.back(), value);
    }
  }
  if (groups.empty()) groups.emplace_back(1);

  std::vector<SolverRequest> requests;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const SolverRequest& request : groups[group]) requests.emplace_back(request).group = group;
  }
  for (const std::string& assignment : for_all) sweep_parameter(requests, assignment);
  return requests;
}

bool runs_elsewhere(const Arguments& arguments) { return arguments.has("hosts") || arguments.has("cloud"); }

double parse_speed(const std::string& written) {
  if (written == "off") return kUnscaled;
  if (const auto speed = parse_real(written); speed >= 0.01 && speed <= 100) return *speed;
  throw UsageError("--speed takes a number from 0.01 to 100, or off, not " + quote(written));
}

}  // namespace

void check_run_count(std::size_t runs) {
  constexpr std::size_t kMostSolvers = 1000;
  if (runs > kMostSolvers)
    throw UsageError(fmt::format("one command can make at most {} runs. Give fewer values in its lists", kMostSolvers));
}

Workspace open_workspace(const Arguments& arguments) {
  const auto root = arguments.text("workspace");
  const auto metric = arguments.text(kMetricOption.name);
  return Workspace(root ? fs::path(*root) : nearest_workspace(),
                   metric ? std::optional(kMetricNames.parse(*metric)) : std::nullopt);
}

ProblemRequest take_problem(Arguments& arguments, std::size_t others) {
  ProblemRequest request{arguments.take_optional_operand(others), arguments.assignments(kSetOption.name),
                         !arguments.has(kNoBuildOption.name)};
  if (others == 0) arguments.expect_no_more_operands();
  return request;
}

void refuse_list_of_settings(const Arguments& arguments) {
  for (const auto& [key, value] : arguments.assignments(kSetOption.name)) {
    if (value.find(',') != std::string::npos) throw UsageError("only ahc batch takes a list for --set");
  }
}

double parse_time_limit(const std::string& written) {
  const double seconds = positive_option_value("time-limit", written);
  warn_of_long_time_limit("--time-limit", seconds);
  return seconds;
}

std::optional<int> parse_jobs(const Arguments& arguments) {
  if (runs_elsewhere(arguments)) return std::nullopt;
  return arguments.integer(kJobsOption.name, 1, kMostJobs);
}

std::int64_t parse_work(const std::string& written) {
  const double amount = parse_real(written).value_or(-1);
  const bool is_whole =
      !parse_integer<std::int64_t>(written) && amount >= 0 && amount < 0x1p63 && amount == std::floor(amount);
  return is_whole ? static_cast<std::int64_t>(amount) : whole_option_value<std::int64_t>("work", written, 0, INT64_MAX);
}

SolvingRequest take_solving(Arguments& arguments, std::size_t other_operands) {
  std::vector<ConditionsRequest> all{
      {.time_allowance = arguments.text("time-allowance") == "0" ? 0 : arguments.positive_real("time-allowance"),
       .memory_limit_mib = arguments.integer<std::int64_t>("memory-limit", 1, kLargestMemoryLimitMib),
       .rng_seed = arguments.integer<std::uint64_t>("rng-seed"),
       .jobs = parse_jobs(arguments)}};
  const auto sweep = [&](const std::string& option, auto member, auto parse) {
    if (!arguments.has(option)) return;
    if (arguments.required(option).find(",00") != std::string::npos)
      throw UsageError(fmt::format("a comma separates the values of --{}. Write a million as 1e6", option));
    for (const ConditionsRequest& request : std::exchange(all, {})) {
      for (const std::string& value : split_list(option, *arguments.text(option)))
        all.emplace_back(request).*member = parse(value);
    }
    check_run_count(all.size());
  };
  sweep("time-limit", &ConditionsRequest::time_limit, parse_time_limit);
  sweep("work", &ConditionsRequest::work, parse_work);
  sweep("speed", &ConditionsRequest::speed, parse_speed);
  SolvingRequest request{take_problem(arguments, other_operands), parse_solver_groups(arguments), all};
  check_run_count(request.solvers.size() * all.size());
  return request;
}

SolvingRequest take_one_solving(Arguments& arguments, std::size_t other_operands) {
  SolvingRequest request = take_solving(arguments, other_operands);
  if (request.conditions.size() == 1) return request;
  throw UsageError("only ahc batch and ahc duel take a list for --speed, --work or --time-limit");
}

Filter parse_filter(const Arguments& arguments) {
  const auto condition = arguments.text(kWhereOption.name);
  return condition ? Filter(*condition) : Filter();
}

Grouping parse_grouping(const Arguments& arguments) {
  constexpr std::size_t kDefaultBins = 5;
  Grouping grouping{{}, arguments.integer<std::size_t>("bins", 1, 1000).value_or(kDefaultBins)};
  if (const auto list = arguments.text("by")) grouping.by = Expression::parse_list("--by", *list);
  if (grouping.by.size() > 2) throw UsageError(fmt::format("--by takes one value or two, not {}", grouping.by.size()));
  return grouping;
}

CasesRequest parse_cases(const Arguments& arguments) {
  arguments.expect_at_most_one_of({"seeds", "inputs"});
  return {arguments.text("seeds"),
          arguments.text("inputs"),
          parse_filter(arguments),
          {},
          arguments.integer<std::size_t>("count", 1, kMostSeeds)};
}

std::optional<CaseName> parse_case_name(const Arguments& arguments) {
  arguments.expect_at_most_one_of({"seed", "case"});
  if (const auto file = arguments.text("case")) return CaseName{.file = fs::path(*file).filename()};
  if (const auto seed = arguments.integer<Seed>("seed")) return CaseName{seed};
  return std::nullopt;
}

std::optional<std::size_t> parse_recent(const Arguments& arguments, TableFormat format) {
  arguments.expect_at_most_one_of({"number", "all"});
  if (arguments.has("all")) return std::numeric_limits<std::size_t>::max();
  if (const auto count = arguments.integer<std::size_t>("number", 1)) return count;
  return format == TableFormat::kTable && is_terminal(Stream::kOutput) ? std::optional(kRecentRuns) : std::nullopt;
}

std::vector<std::string> parse_data_columns(const Arguments& arguments) {
  std::vector<std::string> names;
  if (!arguments.has(kDataOption.name)) return names;
  for (const std::string& name : split_list(kDataOption.name, arguments.required(kDataOption.name))) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

TableFormat parse_format(const Arguments& arguments) {
  arguments.expect_at_most_one_of({"json", kFormatOption.name});
  if (arguments.has("json")) return TableFormat::kTypedJson;
  return kTableFormatNames.parse(arguments.text(kFormatOption.name).value_or("table"));
}

std::optional<std::size_t> parse_limit(const Arguments& arguments) {
  return arguments.integer<std::size_t>(kLimitOption.name);
}

RunLabels parse_labels(const Arguments& arguments) {
  return {arguments.text("name"), arguments.text("comment").value_or(""), !arguments.has("no-best")};
}

PoolMaker parse_pool(const Arguments& arguments) {
  constexpr double kUsualCoreSeconds = 50'000;
  arguments.expect_at_most_one_of({"hosts", "cloud"});
  const std::optional<int> jobs = arguments.integer(kJobsOption.name, 1, kMostJobs);
  const std::optional<double> limit = arguments.positive_real("cloud-limit");
  if (const auto backend = arguments.text("cloud"))
    return pool_in_cloud(*backend, jobs, limit.value_or(kUsualCoreSeconds));
  if (limit) throw UsageError("--cloud-limit needs --cloud");
  const auto hosts = arguments.text("hosts");
  return hosts ? pool_on_hosts(*hosts, jobs) : make_local_pool;
}

std::vector<std::string> pool_options(const Arguments& arguments) {
  std::vector<std::string> words;
  if (!runs_elsewhere(arguments)) return words;
  for (const std::string option : {"hosts", "cloud", "jobs"}) {
    if (const auto value = arguments.text(option)) words.insert(words.end(), {"--" + option, *value});
  }
  return words;
}

std::optional<vis::ThemeChoice> parse_theme(const Arguments& arguments) {
  constexpr EnumNames<vis::ThemeChoice, 3> kNames{"theme", vis::kThemeNames};
  const auto name = arguments.text("theme");
  return name ? std::optional(kNames.parse(*name)) : std::nullopt;
}

Text read_operand(const std::string& name) { return name == "-" ? read_text(std::cin) : read_file(name); }

}  // namespace ahc::cli
