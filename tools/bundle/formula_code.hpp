// The code with which a bundle computes its formulas. Each variable starts as setting::kPending. The solver passes its
// features one by one, and a variable gets its value as soon as its formula has all that it needs.
#pragma once

#include "workspace/formulas.hpp"

namespace ahc::bundle {

// The code prints this, and NAME=VALUE, on standard error for each variable. The check compares those values.
inline constexpr const char* kComputedMark = "[ahc formula] ";

enum class CodeLanguage : std::uint8_t { kCpp, kRust, kPython };

std::set<std::string> features_in(const std::vector<Formula>& formulas);

// It defines ahc_compute_formulas(name, value). Empty if there are no formulas.
std::string formula_code(const std::vector<Formula>& formulas, CodeLanguage language);

// Makes the solver's empty function ahc_feature call that. Returns whether `code` has one.
bool connect_feature_function(std::string& code, CodeLanguage language);

// Says how to add that function.
[[noreturn]] void refuse_formulas(const std::string& file, const std::vector<Formula>& formulas, CodeLanguage language);

}  // namespace ahc::bundle
