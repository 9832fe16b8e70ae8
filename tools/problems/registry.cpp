#include "problems/registry.hpp"

namespace ahc {
namespace {

// In the order of the help.
constexpr std::array kBuiltInProblems{std::make_pair("tiles", tiles::make_problem),
                                      std::make_pair("maze", maze::make_problem)};

}  // namespace

std::vector<std::string> built_in_problem_names() {
  return mapped(kBuiltInProblems, [](const auto& problem) { return std::string(problem.first); });
}

std::unique_ptr<Problem> make_built_in_problem(const std::string& name, const KeyValues& settings) {
  for (const auto& [known, make] : kBuiltInProblems) {
    if (name == known) return make(settings);
  }
  return nullptr;
}

}  // namespace ahc
