#include "workspace/solver_choice.hpp"

#include <tuple>

#include "core/settings.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "workspace/formulas.hpp"

namespace ahc {
namespace {

// Another main file need not have all the settings that ahc.toml gives to the problem's own.
void keep_listed_settings(SolverSpec& solver, const std::vector<StrategyInfo>& listed) {
  const auto named = std::ranges::find(listed, solver.strategy, &StrategyInfo::name);
  if (is_formula(solver.strategy.value_or(""))) return;
  if (named == listed.end()) solver.strategy.reset();
  const Parameters& declared = (named != listed.end() ? *named : listed.front()).parameters;
  std::erase_if(solver.parameters,
                [&](const auto& given) { return std::ranges::count(declared, given.first, &Parameter::key) == 0; });
}

SolverSpec with_request_over_defaults(const ProblemConfig& config, const Candidate& candidate) {
  const SolverRequest& request = candidate.request;
  const std::vector<StrategyInfo>& listed = candidate.listing.strategies;
  SolverSpec solver = candidate.solver;
  if (!request.command && !request.run) {
    solver.strategy = config.strategy;
    solver.parameters = config.parameters;
  }
  if (request.main && !listed.empty()) keep_listed_settings(solver, listed);
  const auto default_strategy = solver.strategy || listed.empty() ? solver.strategy : listed.front().name;
  if (request.strategy && request.strategy != default_strategy) solver.parameters.clear();
  if (request.strategy) solver.strategy = request.strategy;
  // Its default may be another in a later release, and a run or a bundle must stay what it was.
  if (solver.is_built_in && !solver.strategy) solver.strategy = default_strategy;
  // The setting may be newer than a run, whose own parameters must arrive as they did.
  if (solver.parameters.empty() || !request.run) solver.has_bare_parameters |= config.bare_parameters;
  for (const auto& [key, value] : request.parameters) solver.parameters[key] = value;
  return solver;
}

// Where their ranges of one key differ, none is a limit, since a value may be meant for another strategy.
Parameters declared_by_any(const std::vector<StrategyInfo>& listed, const std::vector<std::string>& names) {
  Parameters all;
  for (const std::string& name : names) {
    const Parameters& own = (name.empty() ? listed.front() : find_named("strategy", listed, name)).parameters;
    all.insert(all.end(), own.begin(), own.end());
  }
  for (Parameter& one : all) {
    const auto differs = [&](const Parameter& other) {
      return other.key == one.key && (other.low != one.low || other.high != one.high);
    };
    if (std::ranges::any_of(all, differs)) one.range_kind = RangeKind::kGuide;
  }
  return all;
}

// A stored run keeps its strategy: earlier releases let a solver with one strategy take any name.
std::optional<Parameters> declared_by(const Candidate& candidate, const std::optional<std::string>& strategy) {
  const std::vector<StrategyInfo>& listed = candidate.listing.strategies;
  if (listed.empty()) return std::nullopt;
  if (is_formula(strategy.value_or("")))
    return declared_by_any(listed, texts_in(parse_formula("the strategy", *strategy)));
  const bool picks_by_name = strategy && (listed.size() > 1 || strategy != candidate.solver.strategy);
  return (picks_by_name ? find_named("strategy", listed, *strategy) : listed.front()).parameters;
}

// By the names of their variables. What a run brings along was named when that run was made.
std::vector<std::string> unchecked_settings(const Candidate& candidate, const SolverSpec& solver) {
  std::vector<std::string> names;
  if (!candidate.listing.strategies.empty()) return names;
  if (solver.strategy && solver.strategy != candidate.solver.strategy)
    names.push_back(fmt::format("{}={}", setting::kStrategy, printable(*solver.strategy)));
  KeyValues parameters = candidate.request.run ? candidate.request.parameters : solver.parameters;
  parameters.insert(candidate.request.space.begin(), candidate.request.space.end());
  for (const auto& [key, value] : parameters) {
    names.push_back(setting::of_parameter(printable(key)) +
                    (solver.has_bare_parameters ? " or " + printable(key) : ""));
  }
  return names;
}

// For a command that may pick any of the strategies.
void check_keys_against_all(const Candidate& candidate) {
  std::set<std::string> keys;
  for (const StrategyInfo& strategy : candidate.listing.strategies) {
    for (const Parameter& parameter : strategy.parameters) keys.insert(parameter.key);
  }
  for (const auto& [key, value] : candidate.request.parameters) {
    if (!keys.contains(key)) throw InputError(unknown_name("parameter", key, {keys.begin(), keys.end()}));
  }
}

bool declares(const SolverChoice& choice, const std::string& key) {
  return choice.declared && std::ranges::count(*choice.declared, key, &Parameter::key) > 0;
}

// Any other command may pick a strategy by itself, and then the listing's default says nothing about it.
bool is_checked(const ProblemConfig& config, const Candidate& candidate) {
  if (!candidate.request.run) return !candidate.request.command;
  return candidate.solver.is_built_in || candidate.solver.command == config.solver;
}

// A run's own parameters keep their meaning. A formula without features becomes its value.
void note_formulas(SolverChoice& choice, const Candidate& candidate) {
  SolverSpec& solver = choice.solver;
  solver.formulas.clear();
  for (const auto& [key, value] : KeyValues(solver.parameters)) {
    if (candidate.request.run && !candidate.request.parameters.contains(key)) {
      if (candidate.solver.formulas.contains(key)) solver.formulas[key] = candidate.solver.formulas.at(key);
    } else if (is_formula(value)) {
      const Formula formula{key, parse_formula(key, value),
                            range_of_formula(choice.declared.value_or(Parameters()), key, value)};
      if (formula.expression.names().empty()) {
        override_variables(solver.parameters, formula_values({formula}, {}, "any input"));
      } else {
        solver.formulas[key] = formula.range;
      }
    }
  }
}

}  // namespace

std::vector<SolverChoice> choose_solvers(const ProblemConfig& config, const std::vector<Candidate>& candidates) {
  std::vector<SolverChoice> choices;
  for (const Candidate& candidate : candidates) {
    const SolverSpec solver = with_request_over_defaults(config, candidate);
    choices.push_back(
        {choices.size(), solver, declared_by(candidate, solver.strategy), unchecked_settings(candidate, solver)});
  }

  std::vector<SolverChoice> kept;
  std::set<std::tuple<std::size_t, std::optional<std::string>, KeyValues>> seen;
  for (SolverChoice choice : choices) {
    const Candidate& candidate = candidates[choice.candidate];
    // In `--strategy beam,greedy --param width=10,20`, the width is beam's alone, and greedy runs once.
    const auto belongs_to_another = [&](const auto& parameter) {
      const auto takes_it = [&](const SolverChoice& other) {
        return candidates[other.candidate].request.parameters.contains(parameter.first) &&
               declares(other, parameter.first);
      };
      return !declares(choice, parameter.first) && std::ranges::any_of(choices, takes_it);
    };
    bool lost_some = false;
    if (choice.declared && is_checked(config, candidate)) {
      lost_some = std::erase_if(choice.solver.parameters, belongs_to_another) > 0;
      check_parameters(*choice.declared, choice.solver.parameters);
    } else if (choice.declared) {
      check_keys_against_all(candidate);
    }
    note_formulas(choice, candidate);
    const bool is_new = seen.emplace(candidate.request.group, choice.solver.strategy, choice.solver.parameters).second;
    if (is_new || !lost_some) kept.push_back(std::move(choice));
  }
  return kept;
}

void warn_of_unchecked_settings(const std::vector<SolverChoice>& choices) {
  std::set<std::string> names;
  for (const SolverChoice& choice : choices) names.insert(choice.unchecked.begin(), choice.unchecked.end());
  if (names.empty()) return;
  warn(fmt::format("the solver has no listing, so ahc cannot check that it reads these environment variables: {}",
                   fmt::join(names, ", ")));
}

}  // namespace ahc
