#include "cli/solver_groups.hpp"

#include "support/format.hpp"
#include "support/parameter_key.hpp"

namespace ahc::cli {
namespace {

constexpr std::size_t kMostSolvers = 1000;

void sweep_parameter(std::vector<SolverRequest>& requests, const std::string& assignment) {
  const auto [key, list] = split_assignment("param", assignment);
  check_parameter_key(key);
  const std::vector<std::string> values = split_list("param", list);
  if (requests.size() * values.size() > kMostSolvers)
    throw UsageError(
        fmt::format("one command can make at most {} runs. Give fewer values to --param or --strategy", kMostSolvers));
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
  if (option == "run") return {{.run = value}};
  std::vector<SolverRequest> requests;
  for (const std::string& strategy : split_list(option, value)) requests.push_back({.strategy = strategy});
  return requests;
}

}  // namespace

std::vector<SolverRequest> parse_solver_groups(const Arguments& arguments) {
  std::vector<std::vector<SolverRequest>> groups;
  std::vector<std::string> for_all;
  for (const auto& [option, value] : arguments.options_in_order()) {
    if (option == "strategy" || option == "cmd" || option == "run") {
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

}  // namespace ahc::cli
