#include "workspace/solver_job.hpp"

#include "core/settings.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "worker/worker.hpp"
#include "workspace/formulas.hpp"

namespace ahc {
namespace {

// 3.0 is a whole number too. Through text, since the JSON library would cast 1e30 or 2.5 without a word.
std::string whole_digits(const nlohmann::json& number) {
  if (number.is_number_integer()) return number.dump();
  return std::to_string(parse_integer<std::int64_t>(fmt::format("{}", number.get<double>())).value());
}

Parameter parameter_from_listing(const nlohmann::json& json, const std::string& key, const std::string& meaning) {
  if (json.at("type") == "choice") {
    Parameter choice{Parameter::Type::kChoice, key, meaning, json.at("default")};
    choice.choices = json.at("choices").get<std::list<std::string>>();
    choice.check(choice.preset);
    return choice;
  }
  const bool is_whole = json.at("type") == "integer";
  const auto number = [&](const char* field) {
    return is_whole ? whole_digits(json.at(field)) : real_to_string(json.at(field));
  };
  return {.type = is_whole ? Parameter::Type::kInteger : Parameter::Type::kReal,
          .key = key,
          .meaning = meaning,
          .preset = number("default"),
          .low = number(json.contains("tuned_from") ? "tuned_from" : "min"),
          .high = number("max"),
          .scale = json.at("log") ? Scale::kLog : Scale::kLinear,
          .range_kind = json.value("guide", false) ? RangeKind::kGuide : RangeKind::kLimit};
}

void warn_of_repeated_keys(const Parameters& parameters) {
  static std::set<std::string> warned;
  for (std::set<std::string> keys; const Parameter& parameter : parameters) {
    if (keys.insert(parameter.key).second || !warned.insert(parameter.key).second) continue;
    warn("the parameter " + quote(parameter.key) +
         " is declared more than once, so one value sets all of them. To separate them, rename one, or declare it "
         "with Tunables::prefixed");
  }
}

}  // namespace

KeyValues solver_environment(const SolverSpec& solver, const Conditions& conditions, const Problem& problem) {
  KeyValues environment = problem.solver_environment();
  const Limits& limits = conditions.limits;
  environment[setting::kTimeLimit] = real_to_string(limits.seconds > 0 ? limits.seconds : problem.time_limit());
  if (limits.memory_mib > 0) environment[setting::kMemoryLimit] = std::to_string(limits.memory_mib);
  if (conditions.work) environment[setting::kWork] = std::to_string(*conditions.work);
  if (conditions.rng_seed) environment[setting::kRngSeed] = std::to_string(*conditions.rng_seed);
  if (solver.strategy) environment[setting::kStrategy] = *solver.strategy;
  environment.merge(variables_for(solver, solver.parameters));
  return environment;
}

Job solver_job(Command start, const SolverSpec& solver, const Conditions& conditions, const Problem& problem) {
  for (const auto& [name, value] : solver_environment(solver, conditions, problem)) start.environment[name] = value;
  for (const Formula& formula : formulas_of(solver)) start.environment.erase(formula.variable);
  override_variables(start.environment, solver.variables_of_case);
  if (conditions.announced_seconds)
    start.environment[setting::kTimeLimit] = real_to_string(*conditions.announced_seconds);
  return {.solver = std::move(start), .limits = conditions.limits, .tester = problem.tester()};
}

void forget_inherited_settings() {
  for (const char* name : {setting::kStrategy, setting::kTimeLimit, setting::kMemoryLimit, setting::kWork,
                           setting::kRngSeed, setting::kSpeed, setting::kTrace, setting::kBatch, setting::kList}) {
    unsetenv(name);
  }
  Settings::of_this_process().for_each_parameter_key(
      [](std::string_view key) { unsetenv(setting::of_parameter(key).c_str()); });
}

Listing parse_listing(const std::string& printed) {
  try {
    const nlohmann::json listing = nlohmann::json::parse(printed);
    std::vector<StrategyInfo> strategies;
    for (const nlohmann::json& strategy : listing.at("strategies")) {
      Parameters parameters;
      for (const nlohmann::json& json : strategy.at("parameters")) {
        Parameter& first = parameters.emplace_back(parameter_from_listing(json, json.at("key"), json.at("meaning")));
        first.is_tuned = json.value("tuned", true);
        for (const nlohmann::json& repeat : json.value("repeats", nlohmann::json::array()))
          parameters.push_back(parameter_from_listing(repeat, first.key, ""));
      }
      strategies.push_back({strategy.at("name"), strategy.at("summary"), parameters});
    }
    return {strategies};
  } catch (const std::exception&) {
    return {};
  }
}

Listing ask_for_listing(Command solver) {
  constexpr Limits kListingLimits{.seconds = 5, .memory_mib = 1024};
  solver.environment[setting::kList] = "1";
  Listing listing = parse_listing(Worker().attempt({.solver = std::move(solver), .limits = kListingLimits}, "").answer);
  for (const StrategyInfo& strategy : listing.strategies) warn_of_repeated_keys(strategy.parameters);
  return listing;
}

}  // namespace ahc
