// What the check of a bundle found, for the terminal.
#pragma once

#include "bundle/check.hpp"

namespace ahc {

// To standard error.
void print_check(const bundle::Check& check, const bundle::Submission& submission);

}  // namespace ahc
