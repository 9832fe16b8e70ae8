// The conditions of `--where`: comparisons such as N>=30 or verdict!=AC, joined by `and` and `or`.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "stats/case_values.hpp"

namespace ahc {

class Filter {
 public:
  // Keeps every case.
  Filter() = default;

  // `and` (also && or a comma) binds tighter than `or` (also ||). Throws InputError.
  explicit Filter(const std::string& expression);

  bool keeps_all() const { return alternatives_.empty(); }

  // A comparison with a value that the case lacks is false.
  bool keeps(const CaseValues& values) const;

  // Throws InputError if a comparison names something that is not among `known`, as a slip would hide every case.
  void check_names(const std::set<std::string>& known) const;

 private:
  struct Comparison {
    std::string name;
    bool if_less;
    bool if_equal;
    bool if_greater;
    CaseValue operand;

    bool holds(const CaseValues& values) const;
  };

  class Parser;

  std::vector<std::vector<Comparison>> alternatives_;
};

}  // namespace ahc
