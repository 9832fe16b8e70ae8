// A parameter or a strategy in braces is a formula of the input's features. It is computed for each case.
#pragma once

#include "config/config.hpp"
#include "stats/expression.hpp"

namespace ahc {

// Throws InputError, with `key` and the column.
Expression parse_formula(const std::string& key, const std::string& value);

// A number as the solver gets it. bundle/formula_code.cpp does the same in each language.
std::string limited_text(double number, const FormulaRange& range);

// The texts that it can give, with an empty one for `default`.
std::vector<std::string> texts_in(const Expression& formula);

// Throws InputError if the formula does not suit a declaration of that key.
FormulaRange range_of_formula(const Parameters& declared, const std::string& key, const std::string& value);

struct Formula {
  std::string variable;  // of the environment
  Expression expression;
  FormulaRange range{};
};

std::vector<Formula> formulas_of(const SolverSpec& solver);

// By variable, and empty for `default`. Throws InputError, naming the case, if a formula has no value.
KeyValues formula_values(const std::vector<Formula>& formulas, const Features& features, const std::string& case_name);

// The values of the items of --by. Throws InputError, naming the case, if one has none.
std::vector<double> numbers_of(const std::vector<Expression>& by, const Features& features,
                               const std::string& case_name);

// The variables through which the solver gets these parameters.
KeyValues variables_for(const SolverSpec& solver, const KeyValues& parameters);

}  // namespace ahc
