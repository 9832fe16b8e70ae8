// Several strategies in one program. ahc::run takes the place of ahc::start, and then runs the one that is chosen.
#pragma once

#include <exception>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "core/context.hpp"
#include "core/error.hpp"
#include "core/param.hpp"

namespace ahc {

template <class Input, class Answer>
struct Strategy {
  std::string name;
  std::string summary;
  Parameters parameters;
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
};

namespace internal {

template <class Solver>
inline const bool kNotesSolver = has_solver = true;

// A strategy's own parameters, then the program's.
[[gnu::cold]] inline Parameters with_program_parameters(const Parameters& own) {
  Tunables all;
  all.add_declared(own).add_declared(program_tunables().declared());
  if (declare_library_parameters != nullptr) declare_library_parameters(all);
  return all.declared();
}

[[gnu::cold]] std::string listing_of(const auto& strategies) {
  std::string list;
  for (const auto& one : strategies)
    append_item(list, strategy_json(one.name, one.summary, with_program_parameters(one.parameters)));
  return listing_json(list);
}

// Throws InputError for bad settings.
[[gnu::cold]] const auto& chosen_strategy(const auto& strategies, const Settings& settings) {
  std::list<std::string> names;
  for (const auto& strategy : strategies) append(names.emplace_back(), {strategy.name});
  const std::string name = settings.text(setting::kStrategy).value_or(strategies.at(0).name);
  const auto& strategy = strategies[position_of("strategy", name, names)];
  check_settings(with_program_parameters(strategy.parameters), settings);
  return strategy;
}

}  // namespace internal

// Reads an input and returns the answer's text. Bad settings are refused before anything is read, unless some are
// formulas: those get their values when `read` calls ahc::feature.
template <class Input, class Answer>
std::string solve(const Solver<Input, Answer>& solver, const Settings& settings, std::istream& in) {
  if (!settings.has_pending()) internal::chosen_strategy(solver.strategies, settings);
  Context context = context_from(settings, solver.time_limit);

  const Input input = solver.read(in, settings);
  if (settings.has_pending()) context.settings = Settings::of_this_process();
  const auto& strategy = internal::chosen_strategy(solver.strategies, context.settings);
  std::string answer = solver.write(input, strategy.solve(input, context), settings);
  context.trace.record(answer);
  return answer;
}

// The whole of a solver's main(): standard input to standard output. Returns the exit status.
template <class Input, class Answer>
int run(const Solver<Input, Answer>& solver, const Settings& settings = Settings::of_this_process()) {
  static_cast<void>(&internal::kNotesSolver<Solver<Input, Answer>>);
  try {
    std::ios::sync_with_stdio(false);
    std::cout << (settings.flag(setting::kList) ? internal::listing_of(solver.strategies)
                                                : solve(solver, settings, std::cin));
    if (!std::cout.flush()) throw std::ios::failure("the answer could not be written");
    return kExitDone;
  } catch (const std::exception& error) {
    std::cerr << "error: " << message_of(error) << '\n';
    return exit_status_of(error);
  }
}

}  // namespace ahc
