// Reads an Expression, by recursive descent.
#include <cctype>
#include <span>

#include "stats/expression.hpp"
#include "support/format.hpp"

namespace ahc {

class Expression::Parser {
 public:
  Parser(std::string option, std::string_view text, bool is_list)
      : option_(std::move(option)), whole_(text), rest_(text), is_list_(is_list) {}

  std::vector<Expression> parse() {
    std::vector<Expression> items;
    do {
      const std::string_view start = skip_blanks();
      Expression& item = items.emplace_back();
      item.is_condition_ = alternatives() == Kind::kCondition;
      if (!item.is_condition_ && !is_list_) fail_expecting(kComparisons);
      item.option_ = option_;
      item.text_ = read_since(start);
      item.steps_ = std::exchange(steps_, {});
    } while (!take({","}).empty());
    if (!rest_.empty()) fail_expecting(is_list_ ? "an operator or a comma" : "'and' or 'or'");
    return items;
  }

 private:
  enum class Kind : std::uint8_t { kValue, kCondition };

  static constexpr const char* kComparisons = "one of < <= == != >= >";
  static constexpr std::string_view kWordEnds = " \t<>=!&|,()'\"";
  static constexpr int kDeepestNesting = 100;
  static constexpr std::size_t kLongestName = 200;

  Kind alternatives() {
    return chain(Operation::kOr, &Parser::requirements, [&] { return take({"||", "or"}); });
  }

  Kind requirements() {
    return chain(Operation::kAnd, &Parser::comparison,
                 [&] { return is_list_ && depth_ == 0 ? take({"&&", "and"}) : take({"&&", "and", ","}); });
  }

  Kind sum() {
    return chain(Operation::kArithmetic, &Parser::product, [&] { return take({"+", "-"}); });
  }

  Kind product() {
    return chain(Operation::kArithmetic, &Parser::factor, [&] { return take({"*", "/", "%"}); });
  }

  // Operands with signs between them, from left to right.
  template <class TakeSign>
  Kind chain(Operation operation, Kind (Parser::*operand)(), TakeSign take_sign) {
    const Kind needed = operation == Operation::kArithmetic ? Kind::kValue : Kind::kCondition;
    const Kind first = (this->*operand)();
    for (std::string_view before = skip_blanks(), sign = take_sign(); !sign.empty();
         before = skip_blanks(), sign = take_sign()) {
      require(needed, first, before);
      const std::string_view start = skip_blanks();
      const Kind next = (this->*operand)();
      require(needed, next, needed == Kind::kValue ? start : rest_);
      steps_.push_back({operation, std::string(sign)});
    }
    return first;
  }

  Kind comparison() {
    const std::string_view start = skip_blanks();
    const Kind left = side();
    const std::string left_text(read_since(start));
    const std::string_view sign = take({"<=", ">=", "==", "!=", "<", ">", "="});
    if (sign.empty()) return left;
    require(Kind::kValue, left, start);
    const std::string_view right = skip_blanks();
    if (sign.starts_with('<') || sign.starts_with('>')) {
      require(Kind::kValue, side(), right);
      steps_.push_back({Operation::kOrder, std::string(sign)});
      return Kind::kCondition;
    }
    const std::string word = value_or_text(left_text);
    if (left_text == "verdict") check_verdict(word, right);
    steps_.push_back({sign == "!=" ? Operation::kUnequal : Operation::kEqual, word});
    return Kind::kCondition;
  }

  // The right side of == or !=. Returns how it is written, if it may be plain text such as beam-search or /tmp/a.
  std::string value_or_text(const std::string& left) {
    const std::string_view start = rest_;
    const std::string_view word = start.substr(0, start.find_first_of(kWordEnds));
    const std::size_t first_step = steps_.size();
    if (word.starts_with('/') || word.ends_with("++")) {  // a path, or a name like g++
      rest_.remove_prefix(word.size());
      steps_.push_back({Operation::kValue, std::string(word)});
      return std::string(word);
    }
    require(Kind::kValue, side(), start);
    if (read_since(start) != word) return "";
    // Only these and reported values can be text. Beside a number, an unknown name is a slip.
    const bool is_own_name = left == "verdict" || left == "host" || left.starts_with("data.");
    excuse_names_from(first_step, is_own_name ? left : "data." + left);
    return std::string(word);
  }

  // A feature's name may hold any sign, and then the case's own value comes before the arithmetic.
  Kind side() {
    const std::string_view start = skip_blanks();
    const std::size_t first_step = steps_.size();
    const Kind kind = sum();
    const std::string text(read_since(start));
    if (steps_.size() == first_step + 1 || text.find_first_of(kWordEnds) != std::string::npos) return kind;
    excuse_names_from(first_step, text);
    steps_.push_back({Operation::kWholeName, text});
    return kind;
  }

  void excuse_names_from(std::size_t first_step, const std::string& excuse) {
    for (Step& step : std::span(steps_).subspan(first_step)) {
      if (step.column > 0 && excuse.size() < kLongestName) step.excuses.push_back(excuse);
    }
  }

  Kind factor() {
    const std::string_view start = skip_blanks();
    const std::string_view opening = take({"(", "-", "+"});
    if (opening.empty()) return number_or_name();
    if (++depth_ > kDeepestNesting) fail_at(start, fmt::format("this is nested more than {} deep", kDeepestNesting));
    const Kind kind = opening == "(" ? alternatives() : factor();
    --depth_;
    if (opening != "(") {
      require(Kind::kValue, kind, start);
    } else if (take({")"}).empty()) {
      fail_expecting(fmt::format("')' to close the '(' in column {}", column_of(start)));
    }
    if (opening == "-") steps_.push_back({Operation::kNegate});
    return kind;
  }

  Kind number_or_name() {
    const auto word_from = [&](std::size_t first) {
      const auto ends_word = [](char next) { return is_sign(next) || kWordEnds.find(next) != std::string_view::npos; };
      return std::string(rest_.begin(), std::find_if(rest_.begin() + first, rest_.end(), ends_word));
    };
    std::string word = word_from(0);
    if (word.empty()) fail_expecting("a name, a number or '('");
    // The sign in 1e-3 belongs to the number.
    if (word.size() < rest_.size() && CaseValue::from_text(word_from(word.size() + 1)).number)
      word = word_from(word.size() + 1);
    const std::optional<long double> number = CaseValue::from_text(word).number;
    steps_.push_back({Operation::kValue, word, number, number ? 0 : column_of(rest_)});
    rest_.remove_prefix(word.size());
    return Kind::kValue;
  }

  static bool is_sign(char character) { return std::string_view("+-*/%").find(character) != std::string_view::npos; }

  // The first of `choices` that comes next, or nothing. `and` is not the start of `android`.
  std::string_view take(std::initializer_list<std::string_view> choices) {
    skip_blanks();
    for (const std::string_view choice : choices) {
      const bool is_word = std::isalpha(choice.front()) != 0;
      if (is_word ? rest_.substr(0, rest_.find_first_of(kWordEnds)) != choice : !rest_.starts_with(choice)) continue;
      rest_.remove_prefix(choice.size());
      return choice;
    }
    return {};
  }

  std::string_view skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return rest_;
  }

  std::string_view read_since(std::string_view start) const {
    start.remove_suffix(rest_.size());
    return start.substr(0, start.find_last_not_of(" \t") + 1);
  }

  void check_verdict(const std::string& word, std::string_view place) const {
    try {
      kVerdictNames.parse(word);
    } catch (const InputError& error) {
      fail_at(place, error.what());
    }
  }

  void require(Kind needed, Kind found, std::string_view place) {
    if (found == needed) return;
    if (needed == Kind::kValue) fail_at(place, "a number is needed here, not a condition");
    rest_ = place;
    fail_expecting(kComparisons);
  }

  std::size_t column_of(std::string_view place) const { return whole_.size() - place.size() + 1; }

  [[noreturn]] void fail_expecting(std::string_view expected) const {
    fail_at(rest_, fmt::format("expected {}, but found {}", expected, rest_.empty() ? "the end" : quote(rest_)));
  }

  [[noreturn]] void fail_at(std::string_view place, const std::string& cause) const {
    throw InputError({option_, 1, column_of(place)}, cause);
  }

  std::string option_;
  std::string_view whole_;
  std::string_view rest_;
  bool is_list_;
  int depth_ = 0;
  std::vector<Step> steps_;
};

Expression Expression::parse_condition(const std::string& option, const std::string& text) {
  return Parser(option, text, /*is_list=*/false).parse().front();
}

std::vector<Expression> Expression::parse_list(const std::string& option, const std::string& text) {
  return Parser(option, text, /*is_list=*/true).parse();
}

}  // namespace ahc
