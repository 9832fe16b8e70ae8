// What `--where` and `--by` take: arithmetic on a case's values, comparisons, `and` and `or`.
#pragma once

#include "store/records.hpp"

namespace ahc {

// A number, or else a word.
struct CaseValue {
  std::string text;
  std::optional<long double> number;  // long, to tell 64-bit seeds and scores apart where the machine can

  static CaseValue from_text(std::string text);
};

// The named values of a case: the input's features, the result's own columns, and its reported values.
struct CaseValues {
  const CaseRef* input;
  const Features* features;
  const Result* result = nullptr;  // null before the case has run
  std::optional<double> relative{};

  std::optional<CaseValue> find(const std::string& name) const;
  std::set<std::string> names() const;
};

class Expression {
 public:
  // Both throw InputError with the column. In a condition a comma means `and`; in a list it separates the items.
  static Expression parse_condition(const std::string& option, const std::string& text);
  static std::vector<Expression> parse_list(const std::string& option, const std::string& text);

  const std::string& text() const { return text_; }

  // Nothing if the case lacks a value in it, or it divides by 0. A comparison with nothing is false.
  // A condition gives the word "true" or "false".
  std::optional<CaseValue> value(const CaseValues& values) const;
  bool holds(const CaseValues& values) const { return evaluate(values)->number == 1; }  // of a condition

  // Throws InputError if it names something that is not among `known`, as a slip would hide every case.
  void check_names(const std::set<std::string>& known) const;
  std::optional<InputError> unknown_among(const std::set<std::string>& known) const;  // that error

 private:
  enum class Operation : std::uint8_t {
    kValue,      // the number or the name in `word`
    kWholeName,  // replaces the last result, if the case has a value with a name like a-b
    kNegate,
    kArithmetic,  // with the sign in `word`
    kOrder,       // likewise
    kEqual,       // `word` is the right side, if that may be plain text
    kUnequal,
    kAnd,
    kOr,
  };

  // In postfix order, so that no length of expression can overflow the stack.
  struct Step {
    Operation operation;
    std::string word{};
    std::optional<long double> number{};
    std::size_t column = 0;              // of a name that must be known
    std::vector<std::string> excuses{};  // unless one of these is
  };

  class Parser;

  std::optional<CaseValue> evaluate(const CaseValues& values) const;
  static long double combine(const Step& step, const std::optional<CaseValue>& left,
                             const std::optional<CaseValue>& right);

  std::string option_;
  std::string text_;
  bool is_condition_ = false;
  std::vector<Step> steps_;
};

// The condition of `--where`, if there is one.
class Filter {
 public:
  Filter() = default;
  explicit Filter(const std::string& condition) : condition_(Expression::parse_condition("--where", condition)) {}

  bool keeps_all() const { return !condition_; }
  std::string text() const { return condition_ ? condition_->text() : ""; }
  bool keeps(const CaseValues& values) const { return !condition_ || condition_->holds(values); }

  bool names_other_than(const std::set<std::string>& known) const {
    return condition_ && condition_->unknown_among(known);
  }
  void check_names(const std::set<std::string>& known) const {
    if (condition_) condition_->check_names(known);
  }

 private:
  std::optional<Expression> condition_;
};

}  // namespace ahc
