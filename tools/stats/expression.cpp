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
constexpr long double kNoNumber = std::numeric_limits<long double>::quiet_NaN();

long double number_in(const std::optional<CaseValue>& value) {
  return value ? value->number.value_or(kNoNumber) : kNoNumber;
}

std::optional<CaseValue> as_value(long double number) {
  return std::isfinite(number) ? std::optional(CaseValue{"", number}) : std::nullopt;
}

long double calculate(char sign, long double left, long double right) {
  switch (sign) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return right == 0 ? kNoNumber : left / right;
    default:
      return std::fmod(left, right);
  }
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
  std::set<std::string> names{"seed"};
  for (const auto& [name, value] : *features) names.insert(name);
  if (result == nullptr) return names;
  for (const ResultColumn& column : kResultColumns) names.emplace(column.name);
  names.insert("relative");
  for (const auto& [name, value] : result->reported) names.insert({name, "data." + name});
  return names;
}

long double Expression::combine(const Step& step, const std::optional<CaseValue>& left,
                                const std::optional<CaseValue>& right) {
  const long double a = number_in(left);
  const long double b = number_in(right);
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
      return calculate(step.word.front(), a, b);
  }
}

std::optional<CaseValue> Expression::evaluate(const CaseValues& values) const {
  std::vector<std::optional<CaseValue>> stack;
  for (const Step& step : steps_) {
    if (step.operation == Operation::kValue) {
      stack.push_back(step.number ? as_value(*step.number) : values.find(step.word));
    } else if (step.operation == Operation::kWholeName) {
      if (auto value = values.find(step.word)) stack.back() = std::move(value);
    } else if (step.operation == Operation::kNegate) {
      stack.back() = as_value(0 - number_in(stack.back()));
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

void Expression::check_names(const std::set<std::string>& known) const {
  if (const auto error = unknown_among(known)) throw InputError(*error);
}

std::optional<InputError> Expression::unknown_among(const std::set<std::string>& known) const {
  for (const Step& step : steps_) {
    const auto is_known = [&](const std::string& name) { return known.contains(name); };
    if (step.column == 0 || is_known(step.word) || std::ranges::any_of(step.excuses, is_known)) continue;
    return InputError({option_, 1, step.column}, unknown_name("name", step.word, {known.begin(), known.end()}));
  }
  return std::nullopt;
}

}  // namespace ahc
