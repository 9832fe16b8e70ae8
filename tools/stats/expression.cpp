// Evaluating an Expression. expression_parser.cpp reads one.
#include "stats/expression.hpp"

namespace ahc {
namespace {

CaseValue numeric_value(auto number) { return {"", static_cast<long double>(number)}; }

struct ResultColumn {
  std::string_view name;
  std::optional<CaseValue> (*read)(const Result&);
};

constexpr std::array<ResultColumn, 8> kResultColumns{{
    {"verdict", [](const Result& r) { return std::optional(CaseValue::from_text(kVerdictNames[r.verdict])); }},
    {"score", [](const Result& r) { return r.score ? std::optional(numeric_value(*r.score)) : std::nullopt; }},
    {"time", [](const Result& r) { return std::optional(numeric_value(r.usage.wall_ms / 1e3)); }},
    {"wall_ms", [](const Result& r) { return std::optional(numeric_value(r.usage.wall_ms)); }},
    {"cpu_ms", [](const Result& r) { return std::optional(numeric_value(r.usage.cpu_ms)); }},
    {"memory", [](const Result& r) { return std::optional(numeric_value(r.usage.peak_kib / 1024.0)); }},
    {"peak_kib", [](const Result& r) { return std::optional(numeric_value(r.usage.peak_kib)); }},
    {"host", [](const Result& r) { return std::optional(CaseValue::from_text(r.host.empty() ? ":" : r.host)); }},
}};

// Any comparison with this is false, and any arithmetic gives it again.
constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

long double number_in(const std::optional<CaseValue>& value) {
  return value ? value->number.value_or(kNoNumber) : kNoNumber;
}

std::optional<CaseValue> as_value(long double number) {
  return std::isfinite(number) ? std::optional(CaseValue{"", number}) : std::nullopt;
}

template <class Real>
Real calculate(const std::string& function, Real number) {
  if (function == "-") return 0 - number;
  if (function == "floor") return std::floor(number);
  return function == "log" ? std::log(number) : std::exp(number);
}

template <class Real>
Real calculate(const std::string& sign, Real left, Real right) {
  if (std::isnan(left) || std::isnan(right)) return kNoNumber;
  switch (sign.front()) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return right == 0 ? kNoNumber : left / right;
    case '%':
      return std::fmod(left, right);
    case '^':
      return std::pow(left, right);
    default:
      return sign == "min" ? std::min(left, right) : std::max(left, right);
  }
}

long double calculate_as(bool is_double, const std::string& word, auto... numbers) {
  return is_double ? calculate(word, static_cast<double>(numbers)...) : calculate(word, numbers...);
}

// Nothing if they cannot be compared. `word` is how the right side is written, if that may be plain text.
std::optional<bool> are_equal(const CaseValue& left, const std::optional<CaseValue>& right, const std::string& word) {
  if (!left.number && left.text == word) return true;
  if (!right) return word.empty() ? std::nullopt : std::optional(false);
  return left.number == right->number && left.text == right->text;
}

}  // namespace

CaseValue CaseValue::from_text(std::string text) {
  std::optional<long double> number = parse_real(text);
  if (const auto whole = parse_integer<std::uint64_t>(text)) number = *whole;
  if (const auto whole = parse_integer<std::int64_t>(text)) number = *whole;
  return {number ? "" : std::move(text), number};
}

std::optional<CaseValue> CaseValues::find(const std::string& name) const {
  if (const auto feature = features->find(name); feature != features->end()) return numeric_value(feature->second);
  if (name == "seed") return input->seed ? std::optional(numeric_value(*input->seed)) : std::nullopt;
  if (result == nullptr) return std::nullopt;
  // A solver cannot pass off its own word as the score, the verdict or the time: it reports those as data.NAME.
  for (const ResultColumn& column : kResultColumns) {
    if (column.name == name) return column.read(*result);
  }
  constexpr std::string_view kReportedPrefix = "data.";
  const std::string* const reported =
      value_named(result->reported, name.starts_with(kReportedPrefix) ? name.substr(kReportedPrefix.size()) : name);
  if (reported != nullptr) return CaseValue::from_text(*reported);
  return name == "relative" && relative ? std::optional(numeric_value(*relative)) : std::nullopt;
}

std::set<std::string> CaseValues::names() const {
  std::set<std::string> names = keys_of(*features);
  names.insert("seed");
  if (result == nullptr) return names;
  for (const ResultColumn& column : kResultColumns) names.emplace(column.name);
  names.insert("relative");
  for (const auto& [name, value] : result->reported) names.insert({name, "data." + name});
  return names;
}

long double Expression::combine(const Step& step, const std::optional<CaseValue>& left,
                                const std::optional<CaseValue>& right) const {
  const long double a = number_in(left);
  const long double b = number_in(right);
  const bool is_decided = (step.operation == Operation::kAnd && a == 0) || (step.operation == Operation::kOr && a == 1);
  if (is_formula_ && !is_decided && !(left && right)) return kNoNumber;
  switch (step.operation) {
    case Operation::kAnd:
      return a == 1 && b == 1;
    case Operation::kOr:
      return a == 1 || b == 1;
    case Operation::kEqual:
    case Operation::kUnequal:
      return left && are_equal(*left, right, step.word) == (step.operation == Operation::kEqual);
    case Operation::kOrder:
      return (step.word.starts_with('<') ? a < b : a > b) || (step.word.ends_with('=') && a == b);
    default:
      return calculate_as(is_formula_, step.word, a, b);
  }
}

std::optional<CaseValue> Expression::evaluate(const CaseValues& values) const {
  std::vector<std::optional<CaseValue>> stack;
  for (const Step& step : steps_) {
    if (step.operation == Operation::kValue) {
      stack.push_back(step.number ? as_value(*step.number) : values.find(step.word));
    } else if (step.operation == Operation::kText) {
      stack.emplace_back(CaseValue{step.word, {}});
    } else if (step.operation == Operation::kFunction) {
      stack.back() = as_value(calculate_as(is_formula_, step.word, number_in(stack.back())));
    } else if (step.operation == Operation::kIf) {
      const auto condition = stack.end() - 3;
      if (*condition) *condition = condition[number_in(*condition) == 1 ? 1 : 2];
      stack.resize(stack.size() - 2);
    } else {
      const std::optional<CaseValue> right = std::move(stack.back());
      stack.pop_back();
      stack.back() = as_value(combine(step, stack.back(), right));
    }
  }
  return stack.back();
}

std::optional<CaseValue> Expression::value(const CaseValues& values) const {
  if (!is_condition_) return evaluate(values);
  return CaseValue::from_text(holds(values) ? "true" : "false");
}

std::set<std::string> Expression::names() const {
  std::set<std::string> names;
  for (const Step& step : steps_) {
    if (step.column > 0) names.insert(step.word);
  }
  return names;
}

void Expression::check_names(const std::set<std::string>& known) const {
  if (const auto error = unknown_among(known)) throw InputError(*error);
}

std::optional<InputError> Expression::unknown_among(const std::set<std::string>& known) const {
  for (const Step& step : steps_) {
    if (step.column == 0 || known.contains(step.word) || known.contains(step.excuse)) continue;
    return InputError({option_, 1, step.column}, unknown_name("name", step.word, {known.begin(), known.end()}));
  }
  return std::nullopt;
}

}  // namespace ahc
