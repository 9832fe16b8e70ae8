#include "store/run_json.hpp"

#include "support/hash.hpp"
#include "support/json.hpp"

namespace ahc {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FormulaRange, low, high, is_whole)

namespace {

// Databases hold these keys and those below, so they must never change.
void each_field_of_solver(auto& solver, auto visit) {
  visit("command", solver.command);
  visit("built_in", solver.is_built_in);
  visit("strategy", solver.strategy);
  visit("parameters", solver.parameters);
  visit("program", solver.program);
  visit("program_hash", solver.program_hash);
  visit("runs_in_frozen_folder", solver.runs_in_private_copy);
  visit("keeps_own_margin", solver.keeps_own_margin);
  visit("bare_parameters", solver.has_bare_parameters);
  visit("main", solver.main);
  visit("formulas", solver.formulas);
}

void each_field_of_conditions(auto& conditions, auto visit) {
  visit("time_limit", conditions.limits.seconds);
  visit("memory_limit", conditions.limits.memory_mib);
  visit("time_allowance", conditions.limits.allowance);
  visit("speed", conditions.limits.speed);
  visit("judges_speed", conditions.judges_speed);
  visit("work", conditions.work);
  visit("rng_seed", conditions.rng_seed);
  visit("settings", conditions.settings);
  visit("jobs", conditions.jobs);
  visit("fresh_seeds", conditions.has_fresh_seeds);
  visit("where", conditions.where);
  visit("inputs", conditions.inputs);
  visit("environment", conditions.environment);
  visit("announced_time_limit", conditions.announced_seconds);
  visit("differences", conditions.differences);
  visit("default_seeds", conditions.default_seeds);
  visit("worktree", conditions.checkout.worktree);
  visit("worktree_id", conditions.checkout.worktree_id);
  visit("branch", conditions.checkout.branch);
  visit("commit", conditions.checkout.commit);
  visit("other_tools", conditions.checkout.has_other_tools);
}

auto writer_to(nlohmann::json& json) {
  return [&](const char* key, const auto& value) { json[key] = or_null(std::optional(value)); };
}

// A field that an older release did not write keeps its default.
auto reader_of(const nlohmann::json& json) {
  return [&](const char* key, auto& value) {
    const auto found = json.find(key);
    if (found != json.end() && !found->is_null())
      value = found->get<typename decltype(std::optional(value))::value_type>();
  };
}

}  // namespace

void to_json(nlohmann::json& json, const SolverSpec& solver) { each_field_of_solver(solver, writer_to(json)); }
void to_json(nlohmann::json& json, const Conditions& under) { each_field_of_conditions(under, writer_to(json)); }
void from_json(const nlohmann::json& json, Conditions& under) { each_field_of_conditions(under, reader_of(json)); }

void from_json(const nlohmann::json& json, SolverSpec& solver) {
  solver.keeps_own_margin = json.at("built_in");
  each_field_of_solver(solver, reader_of(json));
}

std::string settings_hash(const Run& run) {
  const SolverSpec& solver = run.solver;
  return content_hash(
      json_line({run.problem.name, run.is_imported() ? run.origin : solver.command, or_null(solver.strategy),
                 solver.parameters, solver.program_hash, solver.has_bare_parameters && !solver.parameters.empty()}));
}

}  // namespace ahc
