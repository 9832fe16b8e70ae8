// A solver as one value, and the one function that runs it under some settings.
#pragma once

#include <exception>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/context.hpp"
#include "core/error.hpp"
#include "core/listing.hpp"
#include "core/parameter.hpp"
#include "core/registry.hpp"
#include "core/settings.hpp"
#include "core/spelling.hpp"

namespace ahc {

template <class Input, class Answer>
struct Strategy {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::function<Answer(const Input&, Context&)> solve;
};

// A setting that belongs to the problem, such as the maze's format. The host gives it an option.
struct ProblemOption {
  std::string option;      // format
  std::string setting;     // AHC_FORMAT
  std::string value_name;  // NAME; empty for a flag
  std::string meaning;
};

template <class Input, class Answer>
struct Solver {
  std::function<Input(std::istream&, const Settings&)> read;
  std::function<std::string(const Input&, const Answer&, const Settings&)> write;
  std::vector<Strategy<Input, Answer>> strategies;  // the first is the default
  double time_limit = 2;                            // the judge's, in seconds
  std::vector<ProblemOption> options{};

  [[gnu::cold]] std::vector<StrategyInfo> listing() const {
    std::vector<StrategyInfo> infos;
    infos.reserve(strategies.size());
    for (const auto& strategy : strategies) {
      infos.push_back({strategy.name, strategy.summary, with_program_parameters(strategy.parameters)});
    }
    return infos;
  }
};

// Reads an input and returns the answer's text. Bad settings are refused before anything is read.
template <class Input, class Answer>
std::string solve(const Solver<Input, Answer>& solver, const Settings& settings, std::istream& in) {
  const std::string name = settings.text(setting::kStrategy).value_or(solver.strategies.at(0).name);
  const auto& strategy = find_named("strategy", solver.strategies, name);
  registry_detail::check_at_start(with_program_parameters(strategy.parameters), settings);
  Context context = context_from(settings, solver.time_limit);

  const Input input = solver.read(in, settings);
  std::string answer = solver.write(input, strategy.solve(input, context), settings);
  context.trace.record(answer);
  return answer;
}

// The whole of a solver's main(): standard input to standard output. Returns the exit status.
template <class Input, class Answer>
int run(const Solver<Input, Answer>& solver, const Settings& settings = Settings::of_this_process()) {
  static_cast<void>(&registry_detail::marks_solver<Solver<Input, Answer>>);
  try {
    std::ios::sync_with_stdio(false);
    std::cout << (settings.flag(setting::kList) ? listing_json(solver.listing(), true)
                                                : solve(solver, settings, std::cin));
    if (!std::cout.flush()) throw std::ios::failure("the answer could not be written");
    return kExitDone;
  } catch (const std::exception& error) {
    std::cerr << "error: " << message_of(error) << '\n';
    return exit_status_of(error);
  }
}

}  // namespace ahc
