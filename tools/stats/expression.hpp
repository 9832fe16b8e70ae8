// The language of `--where`, `--by` and parameters' formulas: arithmetic on a case's values, and conditions.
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
  enum class Operation : std::uint8_t {
    kValue,       // the number, or the name in `word`
    kText,        // `word`; empty for `default`
    kFunction,    // of one number, with its name or sign in `word`
    kArithmetic,  // likewise, of two
    kOrder,       // likewise
    kEqual,       // `word` is the right side, if that may be plain text
    kUnequal,
    kAnd,
    kOr,
    kIf,
  };

  struct Step {
    Operation operation;
    std::string word{};
    std::optional<long double> number{};
    std::size_t column = 0;  // of a name that must be known
    std::string excuse{};    // unless this one is
  };

  // All throw InputError with the column. In a condition a comma means `and`; in a list it separates the items.
  static Expression parse_condition(const std::string& option, const std::string& text);
  static std::vector<Expression> parse_list(const std::string& option, const std::string& text);
  // A formula computes with doubles, as a bundle does, and a comparison with nothing gives it no value.
  static Expression parse_formula(const std::string& option, const std::string& text);

  const std::string& text() const { return text_; }
  std::string as_operand() const { return steps_.size() == 1 ? text_ : "(" + text_ + ")"; }
  const std::vector<double>& edges() const { return edges_; }  // that follow an item of a list, as in N:20:50
  std::set<std::string> names() const;

  // In postfix order, so that no length of expression can overflow the stack.
  const std::vector<Step>& steps() const { return steps_; }

  // Nothing if the case lacks a value in it, or it divides by 0. A comparison with nothing is false.
  // A condition gives the word "true" or "false".
  std::optional<CaseValue> value(const CaseValues& values) const;
  bool holds(const CaseValues& values) const { return evaluate(values)->number == 1; }  // of a condition

  // Throws InputError if it names something that is not among `known`, as a slip would hide every case.
  void check_names(const std::set<std::string>& known) const;
  std::optional<InputError> unknown_among(const std::set<std::string>& known) const;  // that error

 private:
  class Parser;

  std::optional<CaseValue> evaluate(const CaseValues& values) const;
  long double combine(const Step& step, const std::optional<CaseValue>& left,
                      const std::optional<CaseValue>& right) const;

  std::string option_;
  std::string text_;
  bool is_condition_ = false;
  bool is_formula_ = false;
  std::vector<Step> steps_;
  std::vector<double> edges_;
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
