// A run's solver and conditions as JSON, for the database.
#pragma once

#include <nlohmann/json.hpp>

#include "store/records.hpp"

namespace ahc {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilerCall, folder, words)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recipe, workspace, library, build, command, main, compile, doubt, compiled,
                                   built_program, more_code, code_hash, left_out)

void to_json(nlohmann::json& json, const SolverSpec& solver);
void from_json(const nlohmann::json& json, SolverSpec& solver);
void to_json(nlohmann::json& json, const Conditions& under);
void from_json(const nlohmann::json& json, Conditions& under);

// Of what makes a run's solver, apart from its files.
std::string settings_hash(const Run& run);

}  // namespace ahc
