#include "problems/registry.hpp"

#include <array>
#include <string_view>

#include "problems/maze/maze_problem.hpp"
#include "problems/problem.hpp"
#include "problems/tiles/tiles_problem.hpp"

namespace ahc {
namespace {

struct BuiltInProblem {
  std::string_view name;
  std::unique_ptr<Problem> (*make)(const KeyValues& settings);
};

constexpr std::array kBuiltInProblems{
    BuiltInProblem{"tiles", tiles::make_problem},
    BuiltInProblem{"maze", maze::make_problem},
};

}  // namespace

std::vector<std::string> built_in_problem_names() {
  std::vector<std::string> names;
  names.reserve(kBuiltInProblems.size());
  for (const BuiltInProblem& problem : kBuiltInProblems) names.emplace_back(problem.name);
  return names;
}

std::unique_ptr<Problem> make_built_in_problem(const std::string& name, const KeyValues& settings) {
  for (const BuiltInProblem& problem : kBuiltInProblems) {
    if (problem.name == name) return problem.make(settings);
  }
  return nullptr;
}

}  // namespace ahc
