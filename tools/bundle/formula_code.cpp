#include "bundle/formula_code.hpp"

#include <re2/re2.h>

#include "bundle/bundle.hpp"
#include "core/settings.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc::bundle {
namespace {

// In the patterns, $1, $2 and so on are the operands.
struct Dialect {
  KeyValues patterns;
  const char* frame;       // with the features' $names, their $count, and the $assignments
  const char* assignment;  // of a $variable, to a $value, if the condition $needs holds
  const char* empty_function;
  const char* empty_pattern;  // matches it, however it is laid out
  const char* connected;
};

// It comes before the solver's own pragmas and macros, so it includes no header.
const Dialect kCppDialect{
    {{"feature", "known[$1]"},
     {"text", "$1"},
     {"known", "is_known[$1]"},
     {"and", "($1 && $2)"},
     {"or", "($1 || $2)"},
     {"if", "($1 ? $2 : $3)"},
     {"*", "ahc_times($1, $2)"},
     {"^", "__builtin_pow($1, $2)"},
     {"%", "__builtin_fmod($1, $2)"},
     {"min", "__builtin_fmin($1, $2)"},
     {"max", "__builtin_fmax($1, $2)"},
     {"log", "__builtin_log($1)"},
     {"exp", "__builtin_exp($1)"},
     {"floor", "__builtin_floor($1)"}},
    R"(#define AHC_FORMULAS
#define AHC_C_NAME(prefix, name) __asm__(AHC_QUOTED(prefix) name)
#define AHC_QUOTED(prefix) #prefix
extern char** ahc_environ AHC_C_NAME(__USER_LABEL_PREFIX__, "environ");
int ahc_set_variable(const char*, const char*, int) AHC_C_NAME(__USER_LABEL_PREFIX__, "setenv");
int ahc_unset_variable(const char*) AHC_C_NAME(__USER_LABEL_PREFIX__, "unsetenv");
int ahc_print(int, const char*, ...) AHC_C_NAME(__USER_LABEL_PREFIX__, "dprintf");
static inline double ahc_times(double a, double b) {
  volatile double product = a * b;  /* never fused with an addition, which would round differently */
  return product;
}
static const char* ahc_number(double value, double low, double high, int is_whole) {
  static char text[400];
  if (!__builtin_isfinite(value)) return "";
  value = __builtin_fmin(__builtin_fmax(is_whole ? __builtin_floor(value + 0.5) : value, low), high) + 0.0;
  __builtin_snprintf(text, sizeof text, value == __builtin_floor(value) ? "%.0f" : "%.17g", value);
  return text;
}
static void ahc_set(const char* name, const char* pending, const char* value) {
  char** entry = ahc_environ;
  while (*entry && __builtin_strcmp(*entry, pending) != 0) ++entry;
  if (!*entry) return;
  *value ? ahc_set_variable(name, value, 1) : ahc_unset_variable(name);
  ahc_print(2, "$mark%s=%s\n", name, value);
}
static void ahc_compute_formulas(const char* name, double value) {
  static const char* const names[] = {$names""};
  static double known[$count + 1];
  static int is_known[$count + 1];
  for (int index = 0; index < $count; ++index) {
    if (__builtin_strcmp(names[index], name) == 0) known[index] = value, is_known[index] = 1;
  }
$assignments}
)",
    "  if ($needs) ahc_set($variable, $variable \"=$pending\", $value);\n",
    "void ahc_feature(const char*, double) {}",
    R"(\bvoid\s+ahc_feature\s*\([^)]*\)\s*\{\s*\})",
    "void ahc_feature(const char* ahc_name, double ahc_value) { ahc_compute_formulas(ahc_name, ahc_value); }"};

const Dialect kRustDialect{{{"feature", "known[$1].unwrap()"},
                            {"text", "String::from($1)"},
                            {"known", "known[$1].is_some()"},
                            {"and", "($1 && $2)"},
                            {"or", "($1 || $2)"},
                            {"if", "(if $1 { $2 } else { $3 })"},
                            {"^", "f64::powf($1, $2)"},
                            {"min", "f64::min($1, $2)"},
                            {"max", "f64::max($1, $2)"},
                            {"log", "f64::ln($1)"},
                            {"exp", "f64::exp($1)"},
                            {"floor", "f64::floor($1)"}},
                           R"(
fn ahc_number(value: f64, low: f64, high: f64, is_whole: i32) -> String {
    let rounded = if is_whole == 1 { (value + 0.5).floor() } else { value };
    if value.is_finite() { (rounded.clamp(low, high) + 0.0).to_string() } else { String::new() }
}
fn ahc_set(name: &str, value: String) {
    if !std::env::vars_os().any(|(key, old)| key == name && old == "$pending") { return; }
    unsafe { if value.is_empty() { std::env::remove_var(name) } else { std::env::set_var(name, &value) } }
    eprintln!("$mark{}={}", name, value);
}
#[allow(unused_parens)]
fn ahc_compute_formulas(name: &str, value: f64) {
    static KNOWN: std::sync::Mutex<[Option<f64>; $count]> = std::sync::Mutex::new([None; $count]);
    let names: [&str; $count] = [$names];
    let mut known = KNOWN.lock().unwrap();
    if let Some(index) = names.iter().position(|other| *other == name) { known[index] = Some(value); }
$assignments}
)",
                           "    if $needs { ahc_set($variable, $value); }\n",
                           "fn ahc_feature(_name: &str, _value: f64) {}",
                           R"(\bfn\s+ahc_feature\s*\([^)]*\)\s*\{\s*\})",
                           "fn ahc_feature(name: &str, value: f64) { crate::ahc_compute_formulas(name, value) }"};

const Dialect kPythonDialect{{{"feature", "known[$1]"},
                              {"text", "$1"},
                              {"known", "$1 in known"},
                              {"and", "($1 and $2)"},
                              {"or", "($1 or $2)"},
                              {"if", "($2 if $1 else $3)"},
                              {"^", "math.pow($1, $2)"},
                              {"%", "math.fmod($1, $2)"},
                              {"min", "min($1, $2)"},
                              {"max", "max($1, $2)"},
                              {"log", "math.log($1)"},
                              {"exp", "math.exp($1)"},
                              {"floor", "($1 // 1)"}},
                             R"(def _ahc_compute_formulas(name, value, known={}):
    import math, os, sys
    from builtins import max, min

    def ahc_number(value, low, high, is_whole):
        value = min(max((value + 0.5) // 1 if is_whole else value, low), high) if math.isfinite(value) else None
        return "" if value is None else repr(int(value) if value % 1 == 0 else value)

    def assign(variable, formula):
        if os.environ.get(variable) != "$pending":
            return
        del os.environ[variable]
        try:
            text = formula()
        except (ArithmeticError, ValueError):
            text = ""
        if text:
            os.environ[variable] = text
        sys.stderr.write(f"$mark{variable}={text}\n")

    known.update({index: float(value) for index, other in enumerate([$names]) if other == name})
$assignments

__import__("builtins").ahc_compute_formulas = _ahc_compute_formulas
)",
                             "    if $needs:\n        assign($variable, lambda: $value)\n",
                             "def ahc_feature(name, value): pass",
                             R"(\bdef\s+ahc_feature\s*\([^)]*\)[^:]*:\s*(?:pass\b|\.\.\.))",
                             "def ahc_feature(name, value): ahc_compute_formulas(name, value)"};

const Dialect& dialect_of(CodeLanguage language) {
  return *std::array{&kCppDialect, &kRustDialect, &kPythonDialect}.at(static_cast<std::size_t>(language));
}

class Translator {
 public:
  Translator(const Dialect& dialect, const std::set<std::string>& names) : dialect_(dialect), names_(names) {}

  std::string assignment(const Formula& formula) {
    range_ = formula.range;
    for (const Expression::Step& step : formula.expression.steps()) take(step);
    std::string needs;
    for (const std::string& name : formula.expression.names())
      needs = needs.empty() ? about("known", name) : applied("and", {needs, about("known", name)});
    return fill_placeholders(dialect_.assignment, {{"$variable", escaped(formula.variable)},
                                                   {"$value", as_text(pop())},
                                                   {"$pending", setting::kPending},
                                                   {"$needs", needs.empty() ? "0 == 0" : needs}});
  }

 private:
  struct Code {
    std::string code;
    bool is_text = false;
  };

  static std::string literal(double number) {
    const std::string text = real_to_string(number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }

  std::string applied(const std::string& name, std::vector<std::string> operands) const {
    operands.resize(3);
    const std::string usual = "($1 " + name + " $2)";
    return fill_placeholders(dialect_.patterns.contains(name) ? dialect_.patterns.at(name) : usual,
                             {{"$1", operands[0]}, {"$2", operands[1]}, {"$3", operands[2]}});
  }

  std::string about(const std::string& pattern, const std::string& feature) const {
    return applied(pattern, {std::to_string(std::distance(names_.begin(), names_.find(feature)))});
  }

  std::string as_text(const Code& value) const {
    if (value.is_text) return value.code;
    return fmt::format("ahc_number({}, {}, {}, {:d})", value.code, literal(range_.low), literal(range_.high),
                       range_.is_whole);
  }

  Code pop() {
    const Code top = stack_.back();
    stack_.pop_back();
    return top;
  }

  void take(const Expression::Step& step) {
    using enum Expression::Operation;
    if (step.operation == kValue)
      return stack_.push_back({step.number ? literal(static_cast<double>(*step.number)) : about("feature", step.word)});
    if (step.operation == kText) return stack_.push_back({applied("text", {escaped(step.word)}), true});
    const Code right = pop();
    if (step.operation == kFunction)
      return stack_.push_back(
          {step.word == "-" ? applied("-", {"0.0", right.code}) : applied(step.word, {right.code})});
    const Code left = pop();
    if (step.operation == kIf) {
      const bool is_text = left.is_text || right.is_text;
      return stack_.push_back(
          {applied("if", {pop().code, is_text ? as_text(left) : left.code, is_text ? as_text(right) : right.code}),
           is_text});
    }
    const std::map<Expression::Operation, std::string> signs{
        {kEqual, "=="}, {kUnequal, "!="}, {kAnd, "and"}, {kOr, "or"}};
    stack_.push_back(
        {applied(signs.contains(step.operation) ? signs.at(step.operation) : step.word, {left.code, right.code})});
  }

  const Dialect& dialect_;
  const std::set<std::string>& names_;
  FormulaRange range_;
  std::vector<Code> stack_;
};

}  // namespace

std::set<std::string> features_in(const std::vector<Formula>& formulas) {
  std::set<std::string> names;
  for (const Formula& formula : formulas) names.merge(formula.expression.names());
  return names;
}

std::string formula_code(const std::vector<Formula>& formulas, CodeLanguage language) {
  if (formulas.empty()) return "";
  const std::set<std::string> names = features_in(formulas);
  Translator translator(dialect_of(language), names);
  KeyValues parts{{"$count", std::to_string(names.size())},
                  {"$names", ""},
                  {"$mark", kComputedMark},
                  {"$pending", setting::kPending}};
  for (const std::string& name : names) parts["$names"] += escaped(name) + ", ";
  for (const Formula& formula : formulas) parts["$assignments"] += translator.assignment(formula);
  return fill_placeholders(dialect_of(language).frame, parts);
}

bool connect_feature_function(std::string& code, CodeLanguage language) {
  const Dialect& dialect = dialect_of(language);
  return RE2::GlobalReplace(&code, RE2(dialect.empty_pattern, RE2::Latin1), dialect.connected) > 0;
}

void refuse_formulas(const std::string& file, const std::vector<Formula>& formulas, CodeLanguage language) {
  throw InputError({file}, fmt::format("for formulas, the solver must pass its features ({}) before it reads its "
                                       "parameters. Add this empty function, and call it for each feature:\n  {}\n{}",
                                       fmt::join(features_in(formulas), ", "), dialect_of(language).empty_function,
                                       language == CodeLanguage::kCpp
                                           ? "With our library, use ahc::feature from core/feature.hpp instead."
                                           : "The bundle fills it in."));
}

}  // namespace ahc::bundle
