// The named values of a case that `--where` and `--by` can use: the input's features, the result's own columns, and
// what the solver reported.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "store/records.hpp"

namespace ahc {

// A number, or else a word.
struct CaseValue {
  std::string text;
  std::optional<long double> number;  // long, to tell 64-bit seeds and scores apart where the machine can

  static CaseValue from_text(std::string text);
};

struct CaseValues {
  const CaseRef* input;
  const Features* features;
  const Result* result = nullptr;  // null before the case has run
  std::optional<double> relative{};

  std::optional<CaseValue> find(const std::string& name) const;
  std::set<std::string> names() const;
};

}  // namespace ahc
