#include "stats/filter.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/error.hpp"
#include "core/spelling.hpp"

namespace ahc {

class Filter::Parser {
 public:
  explicit Parser(std::string_view expression) : whole_(expression), rest_(expression) {}

  std::vector<std::vector<Comparison>> parse() {
    std::vector<std::vector<Comparison>> alternatives(1);
    while (true) {
      alternatives.back().push_back(comparison());
      skip_blanks();
      if (rest_.empty()) return alternatives;
      if (!take({"||", "or "}).empty()) {
        alternatives.emplace_back();
      } else if (take({"&&", ",", "and "}).empty()) {
        fail("'and' or 'or'");
      }
    }
  }

 private:
  Comparison comparison() {
    const std::string name = word("a name, as in N>=30");
    const std::string_view sign = take({"<=", ">=", "==", "!=", "<", ">", "="});
    if (sign.empty()) fail("one of < <= == != >= >");
    const bool differs = sign == "!=";
    const Comparison comparison{name, differs || sign.front() == '<', !differs && sign.back() == '=',
                                differs || sign.front() == '>', CaseValue::from_text(word("a value"))};
    if (name == "verdict") kVerdictNames.parse(comparison.operand.text);
    if (comparison.if_less != comparison.if_greater && !comparison.operand.number) {
      throw InputError({"--where"}, std::string(sign) + " needs a number, not " + quote(comparison.operand.text));
    }
    return comparison;
  }

  std::string word(std::string_view what) {
    skip_blanks();
    const std::string_view text = rest_.substr(0, rest_.find_first_of(" \t<>=!&|,()'\""));
    if (text.empty()) fail(what);
    rest_.remove_prefix(text.size());
    return std::string(text);
  }

  // The first of `choices` that comes next, or nothing.
  std::string_view take(std::initializer_list<std::string_view> choices) {
    skip_blanks();
    for (const std::string_view choice : choices) {
      if (!rest_.starts_with(choice)) continue;
      rest_.remove_prefix(choice.size());
      return choice;
    }
    return {};
  }

  void skip_blanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size())); }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError({"--where", 1, whole_.size() - rest_.size() + 1},
                     "expected " + std::string(expected) + ", but found " + (rest_.empty() ? "the end" : quote(rest_)));
  }

  std::string_view whole_;
  std::string_view rest_;
};

Filter::Filter(const std::string& expression) : alternatives_(Parser(expression).parse()) {}

bool Filter::Comparison::holds(const CaseValues& values) const {
  const auto value = values.find(name);
  if (!value) return false;
  if (!value->number || !operand.number) return if_less == if_greater && (value->text == operand.text) == if_equal;
  if (*value->number == *operand.number) return if_equal;
  return *value->number < *operand.number ? if_less : if_greater;
}

bool Filter::keeps(const CaseValues& values) const {
  const auto all_hold = [&](const std::vector<Comparison>& comparisons) {
    return std::all_of(comparisons.begin(), comparisons.end(), [&](const Comparison& c) { return c.holds(values); });
  };
  return keeps_all() || std::any_of(alternatives_.begin(), alternatives_.end(), all_hold);
}

void Filter::check_names(const std::set<std::string>& known) const {
  for (const auto& comparisons : alternatives_) {
    for (const Comparison& comparison : comparisons) {
      if (known.contains(comparison.name)) continue;
      throw InputError({"--where"}, unknown_name("name", comparison.name, {known.begin(), known.end()}));
    }
  }
}

}  // namespace ahc
