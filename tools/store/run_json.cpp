#include "store/run_json.hpp"

#include "support/hash.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

template <class Value>
void read_nullable(const nlohmann::json& json, std::optional<Value>& value) {
  if (!json.is_null()) value = json.get<Value>();
}

}  // namespace

void to_json(nlohmann::json& json, const SolverSpec& solver) {
  json = {{"command", solver.command},
          {"built_in", solver.is_built_in},
          {"strategy", or_null(solver.strategy)},
          {"parameters", solver.parameters},
          {"program", solver.program},
          {"program_hash", solver.program_hash},
          {"runs_in_frozen_folder", solver.runs_in_private_copy},
          {"keeps_own_margin", solver.keeps_own_margin},
          {"bare_parameters", solver.has_bare_parameters}};
}

void from_json(const nlohmann::json& json, SolverSpec& solver) {
  json.at("command").get_to(solver.command);
  json.at("built_in").get_to(solver.is_built_in);
  read_nullable(json.at("strategy"), solver.strategy);
  json.at("parameters").get_to(solver.parameters);
  json.at("program").get_to(solver.program);
  json.at("program_hash").get_to(solver.program_hash);
  json.at("runs_in_frozen_folder").get_to(solver.runs_in_private_copy);
  solver.keeps_own_margin = json.value("keeps_own_margin", solver.is_built_in);
  solver.has_bare_parameters = json.value("bare_parameters", false);
}

void to_json(nlohmann::json& json, const Conditions& conditions) {
  json = {{"time_limit", conditions.limits.seconds},
          {"memory_limit", conditions.limits.memory_mib},
          {"work", or_null(conditions.work)},
          {"rng_seed", or_null(conditions.rng_seed)},
          {"settings", conditions.settings},
          {"jobs", conditions.jobs},
          {"fresh_seeds", conditions.has_fresh_seeds},
          {"time_allowance", conditions.limits.allowance},
          {"where", conditions.where},
          {"inputs", conditions.inputs},
          {"environment", conditions.environment},
          {"announced_time_limit", or_null(conditions.announced_seconds)},
          {"differences", or_null(conditions.differences)},
          {"default_seeds", conditions.default_seeds}};
}

void from_json(const nlohmann::json& json, Conditions& conditions) {
  json.at("time_limit").get_to(conditions.limits.seconds);
  json.at("memory_limit").get_to(conditions.limits.memory_mib);
  read_nullable(json.at("work"), conditions.work);
  read_nullable(json.at("rng_seed"), conditions.rng_seed);
  json.at("settings").get_to(conditions.settings);
  json.at("jobs").get_to(conditions.jobs);
  conditions.limits.allowance = json.value("time_allowance", 0.0);
  conditions.has_fresh_seeds = json.value("fresh_seeds", false);
  conditions.where = json.value("where", "");
  conditions.inputs = json.value("inputs", "");
  conditions.environment = json.value("environment", "");
  read_nullable(json.value("announced_time_limit", nlohmann::json()), conditions.announced_seconds);
  read_nullable(json.value("differences", nlohmann::json()), conditions.differences);
  conditions.default_seeds = json.value("default_seeds", "");
}

std::string settings_hash(const Run& run) {
  const SolverSpec& solver = run.solver;
  return content_hash(
      json_line({run.problem.name, run.is_imported() ? run.origin : solver.command, or_null(solver.strategy),
                 solver.parameters, solver.program_hash, solver.has_bare_parameters && !solver.parameters.empty()}));
}

}  // namespace ahc
