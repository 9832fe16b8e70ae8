// Reads an Expression, by recursive descent.
#include <cctype>
#include <span>

#include "stats/expression.hpp"
#include "support/format.hpp"

namespace ahc {

class Expression::Parser {
 public:
  enum class Use : std::uint8_t { kCondition, kList, kFormula };

  Parser(std::string option, std::string_view text, Use use)
      : option_(std::move(option)), whole_(text), rest_(text), use_(use), is_comma_and_(use == Use::kCondition) {}

  std::vector<Expression> parse() {
    std::vector<Expression> items;
    do {
      const std::string_view start = skip_blanks();
      Expression& item = items.emplace_back();
      const Kind kind = alternatives();
      item.is_condition_ = kind == Kind::kCondition;
      item.is_formula_ = use_ == Use::kFormula;
      if (use_ == Use::kCondition) require(Kind::kCondition, kind, rest_);
      if (item.is_formula_ && item.is_condition_) require(Kind::kValue, kind, start);
      item.option_ = option_;
      item.text_ = read_since(start);
      item.steps_ = std::exchange(steps_, {});
      if (use_ == Use::kList && kind == Kind::kValue) item.edges_ = edges();
    } while (use_ == Use::kList && !take({","}).empty());
    constexpr std::array kMayFollow{"'and' or 'or'", "an operator or a comma", "an operator"};
    if (!rest_.empty()) fail_expecting(kMayFollow.at(static_cast<std::size_t>(use_)));
    return items;
  }

 private:
  enum class Kind : std::uint8_t { kValue, kCondition, kText };

  static constexpr const char* kComparisons = "one of < <= == != >= >";
  static constexpr std::string_view kWordEnds = " \t<>=!&|,()'\"`";
  static constexpr int kDeepestNesting = 100;

  std::vector<double> edges() {
    std::vector<double> edges;
    while (!take({":"}).empty()) {
      const std::size_t size = std::min(skip_blanks().find_first_of(":, \t"), rest_.size());
      const auto edge = parse_real(rest_.substr(0, size));
      if (!edge || (!edges.empty() && edge <= edges.back())) fail_expecting("edges in rising order, as in N:20:50");
      edges.push_back(*edge);
      rest_.remove_prefix(size);
    }
    return edges;
  }

  Kind alternatives() {
    return chain(Operation::kOr, &Parser::requirements, [&] { return take({"||", "or"}); });
  }

  Kind requirements() {
    return chain(Operation::kAnd, &Parser::comparison,
                 [&] { return is_comma_and_ ? take({"&&", "and", ","}) : take({"&&", "and"}); });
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
    const Kind left = sum();
    const std::string left_text(trimmed_name(read_since(start)));
    const std::string_view sign = take({"<=", ">=", "==", "!=", "<", ">", "="});
    if (sign.empty()) return left;
    require(Kind::kValue, left, start);
    const std::string_view right = skip_blanks();
    if (sign.starts_with('<') || sign.starts_with('>')) {
      require(Kind::kValue, sum(), right);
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
    if (use_ != Use::kFormula && (word.starts_with('/') || word.starts_with(':') || word.ends_with("++"))) {  // as g++
      rest_.remove_prefix(word.size());
      steps_.push_back({Operation::kValue, std::string(word)});
      return std::string(word);
    }
    if (const Kind kind = sum(); kind != Kind::kText || use_ == Use::kFormula) require(Kind::kValue, kind, start);
    if (read_since(start) != word) return "";
    // Only these and reported values can be text. Beside a number, an unknown name is a slip.
    const bool is_own_name = left == "verdict" || left == "host" || left.starts_with("data.");
    for (Step& step : std::span(steps_).subspan(first_step)) step.excuse = is_own_name ? left : "data." + left;
    return std::string(word);
  }

  static std::string_view trimmed_name(std::string_view written) {
    const bool is_quoted = written.starts_with('`') && written.find('`', 1) == written.size() - 1;
    return is_quoted ? written.substr(1, written.size() - 2) : written;
  }

  // A power binds tighter than a sign before it, and from right to left.
  Kind factor() {
    const std::string_view start = skip_blanks();
    if (++depth_ > kDeepestNesting) fail_at(start, fmt::format("this is nested more than {} deep", kDeepestNesting));
    const std::string_view sign = take({"-", "+"});
    const Kind kind = sign.empty() ? primary() : factor();
    if (!sign.empty()) require(Kind::kValue, kind, start);
    if (sign == "-") steps_.push_back({Operation::kFunction, "-"});
    if (!take({"^"}).empty()) {
      require(Kind::kValue, kind, start);
      const std::string_view exponent = skip_blanks();
      require(Kind::kValue, factor(), exponent);
      steps_.push_back({Operation::kArithmetic, "^"});
    }
    --depth_;
    return kind;
  }

  Kind primary() {
    const std::string_view start = rest_;
    if (!take({"("}).empty()) {
      const Kind kind = inner(use_ != Use::kFormula);
      close(start);
      return kind;
    }
    if (rest_.starts_with('`')) {
      steps_.push_back({Operation::kValue, quoted(), {}, column_of(start)});
      return Kind::kValue;
    }
    if (rest_.starts_with('"') || (use_ == Use::kFormula && !take({"default"}).empty())) {
      steps_.push_back({Operation::kText, start.starts_with('"') ? quoted() : ""});
      return Kind::kText;
    }
    number_or_name();
    return steps_.back().number || !rest_.starts_with('(') ? Kind::kValue : call(start);
  }

  Kind inner(bool is_comma_and) {
    const bool outer = std::exchange(is_comma_and_, is_comma_and);
    const Kind kind = alternatives();
    is_comma_and_ = outer;
    return kind;
  }

  void close(std::string_view opening) {
    if (take({")"}).empty()) fail_expecting(fmt::format("')' to close the '(' in column {}", column_of(opening)));
  }

  std::string quoted() {
    const std::size_t end = rest_.find(rest_.front(), 1);
    if (end == std::string_view::npos) fail_at(rest_, "this quote is not closed");
    return std::string(std::exchange(rest_, rest_.substr(end + 1)).substr(1, end - 1));
  }

  // The last step is the function's name.
  Kind call(std::string_view start) {
    const std::string name = steps_.back().word;
    steps_.pop_back();
    const std::vector<std::string> functions{"log", "exp", "floor", "min", "max", "if"};
    if (std::ranges::count(functions, name) == 0) fail_at(start, unknown_name("function", name, functions));
    const std::string_view opening = std::exchange(rest_, rest_.substr(1));
    const Kind kind = name == "if" ? branches() : numbers_for(name);
    close(opening);
    return kind;
  }

  Kind numbers_for(const std::string& function) {
    const bool takes_several = function == "min" || function == "max";
    for (bool is_first = true; is_first || (takes_several && !take({","}).empty()); is_first = false) {
      const std::string_view start = skip_blanks();
      require(Kind::kValue, inner(false), start);
      if (!is_first) steps_.push_back({Operation::kArithmetic, function});
    }
    if (!takes_several) steps_.push_back({Operation::kFunction, function});
    return Kind::kValue;
  }

  Kind branches() {
    const Kind condition = inner(false);
    require(Kind::kCondition, condition, rest_);
    Kind kind = Kind::kValue;
    for (int branch = 0; branch < 2; ++branch) {
      if (take({","}).empty()) fail_expecting("a comma, as in if(N<5, 1, 2)");
      const std::string_view start = skip_blanks();
      const Kind found = inner(false);
      if (found != Kind::kText) require(Kind::kValue, found, start);
      kind = std::max(kind, found);
    }
    steps_.push_back({Operation::kIf});
    return kind;
  }

  void number_or_name() {
    const auto word_from = [&](std::size_t first) {
      const auto ends_word = [this](char next) {
        return is_sign(next) || kWordEnds.find(next) != std::string_view::npos || (next == ':' && use_ == Use::kList);
      };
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
  }

  static bool is_sign(char character) { return std::string_view("+-*/%^").find(character) != std::string_view::npos; }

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
    if (needed == Kind::kValue)
      fail_at(place, fmt::format("a number is needed here, not {}", found == Kind::kText ? "text" : "a condition"));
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
  Use use_;
  bool is_comma_and_;
  int depth_ = 0;
  std::vector<Step> steps_;
};

Expression Expression::parse_condition(const std::string& option, const std::string& text) {
  return Parser(option, text, Parser::Use::kCondition).parse().front();
}

std::vector<Expression> Expression::parse_list(const std::string& option, const std::string& text) {
  return Parser(option, text, Parser::Use::kList).parse();
}

Expression Expression::parse_formula(const std::string& option, const std::string& text) {
  return Parser(option, text, Parser::Use::kFormula).parse().front();
}

}  // namespace ahc
