// What the check of a bundle found, for the terminal.
#pragma once

#include "bundle/check.hpp"
#include "support/json.hpp"

namespace ahc {

// To standard error.
void print_check(const bundle::Check& check, const bundle::Submission& submission);
nlohmann::json check_as_json(const bundle::Check& check);

}  // namespace ahc
