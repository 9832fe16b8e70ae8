// The condition of `--where`, if there is one.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "stats/expression.hpp"

namespace ahc {

class Filter {
 public:
  Filter() = default;
  explicit Filter(const std::string& condition) : condition_(Expression::parse_condition("--where", condition)) {}

  bool keeps_all() const { return !condition_; }
  bool keeps(const CaseValues& values) const { return !condition_ || condition_->holds(values); }

  void check_names(const std::set<std::string>& known) const {
    if (condition_) condition_->check_names(known);
  }

 private:
  std::optional<Expression> condition_;
};

}  // namespace ahc
