#include "workspace/formulas.hpp"

#include "core/settings.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

CaseValue value_for_case(const Expression& expression, const Features& features, const std::string& case_name) {
  const CaseRef no_seed;
  if (const std::optional<CaseValue> value = expression.value({&no_seed, &features})) return *value;
  expression.check_names(keys_of(features));
  const auto given = mapped(expression.names(), [&](const std::string& name) {
    return fmt::format(" {}={}", printable(name), features.at(name));
  });
  throw InputError(fmt::format("{} has no value for {}{}{}", quote(expression.text()), case_name,
                               given.empty() ? "" : ", where", fmt::join(given, "")));
}

}  // namespace

std::string limited_text(double number, const FormulaRange& range) {
  number = std::clamp(range.is_whole ? std::floor(number + 0.5) : number, range.low, range.high) + 0.0;
  return number == std::floor(number) ? fmt::format("{:.0f}", number) : real_to_string(number);
}

Expression parse_formula(const std::string& key, const std::string& value) {
  return Expression::parse_formula("the formula of " + key, value.substr(1, value.size() - 2));
}

std::vector<std::string> texts_in(const Expression& formula) {
  const auto is_text = [](const Expression::Step& step) { return step.operation == Expression::Operation::kText; };
  return mapped(filtered(formula.steps(), is_text), &Expression::Step::word);
}

FormulaRange range_of_formula(const Parameters& declared, const std::string& key, const std::string& value) {
  const std::vector<std::string> texts = texts_in(parse_formula(key, value));
  FormulaRange range;
  for (const Parameter& parameter : declared) {
    if (parameter.key != key) continue;
    for (const std::string& text : texts) {
      if (!text.empty()) parameter.check(text);
    }
    if (parameter.type == Parameter::Type::kChoice) continue;
    const auto low = static_cast<double>(parameter.number(parameter.lowest()));
    const auto high = static_cast<double>(parameter.number(parameter.highest()));
    const bool is_limit = parameter.range_kind == RangeKind::kLimit;
    range.is_whole |= parameter.type == Parameter::Type::kInteger;
    if (is_limit) range.high = std::min(range.high, high);
    if (is_limit || low >= 0) range.low = std::min(std::max(range.low, is_limit ? low : 0), range.high);
  }
  return range;
}

std::vector<Formula> formulas_of(const SolverSpec& solver) {
  std::vector<Formula> formulas;
  if (is_formula(solver.strategy.value_or("")))
    formulas.push_back({setting::kStrategy, parse_formula("the strategy", *solver.strategy)});
  for (const auto& [key, range] : solver.formulas) {
    for (const auto& [variable, value] : variables_for(solver, {{key, solver.parameters.at(key)}}))
      formulas.push_back({variable, parse_formula(key, value), range});
  }
  return formulas;
}

KeyValues formula_values(const std::vector<Formula>& formulas, const Features& features, const std::string& case_name) {
  KeyValues values;
  for (const auto& [variable, expression, range] : formulas) {
    const CaseValue value = value_for_case(expression, features, case_name);
    values[variable] = value.number ? limited_text(static_cast<double>(*value.number), range) : value.text;
  }
  return values;
}

std::vector<double> numbers_of(const std::vector<Expression>& by, const Features& features,
                               const std::string& case_name) {
  return mapped(by, [&](const Expression& item) {
    if (const auto number = value_for_case(item, features, case_name).number) return static_cast<double>(*number);
    throw UsageError("--by takes numbers here, not " + quote(item.text()) + ". To give an edge, write N:30");
  });
}

KeyValues variables_for(const SolverSpec& solver, const KeyValues& parameters) {
  KeyValues variables = solver.has_bare_parameters ? parameters : KeyValues{};
  for (const auto& [key, value] : parameters) variables[setting::of_parameter(key)] = value;
  return variables;
}

}  // namespace ahc
