// Reasons why a bundle may not be the program that was measured, or may score less.
#pragma once

#include <string>
#include <vector>

#include "bundle/submission.hpp"

namespace ahc::bundle {

std::vector<std::string> doubts_about(const Submission& submission);

}  // namespace ahc::bundle
