#include "workspace/solver_listing.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/registry.hpp"
#include "support/format.hpp"
#include "worker/worker.hpp"

namespace ahc {
namespace {

// 3.0 is a whole number too. Through text, since the JSON library would cast 1e30 or 2.5 without a word.
std::string whole_digits(const nlohmann::json& number) {
  if (number.is_number_integer()) return number.dump();
  return std::to_string(parse_integer<std::int64_t>(fmt::format("{}", number.get<double>())).value());
}

Parameter parameter_from_listing(const nlohmann::json& json, const std::string& key, const std::string& meaning) {
  if (json.at("type") == "choice") {
    return ChoiceParameter{key, json.at("default").get<std::string>(), json.at("choices"), meaning};
  }
  const Scale scale = json.at("log") ? Scale::kLog : Scale::kLinear;
  const RangeKind range_kind = json.value("guide", false) ? RangeKind::kGuide : RangeKind::kLimit;
  const auto number = [&](const char* field) { return json.at(field).get<double>(); };
  Parameter parameter =
      RealParameter(key, number("default"), number(json.contains("tuned_from") ? "tuned_from" : "min"), number("max"),
                    meaning, scale, range_kind);
  if (json.at("type") != "integer") return parameter;
  parameter.type = Parameter::Type::kInteger;
  for (const char* field : {"default", "min", "max"}) parameter.exact_digits.push_back(whole_digits(json.at(field)));
  return parameter;
}

}  // namespace

Listing parse_listing(const std::string& printed) {
  try {
    const nlohmann::json listing = nlohmann::json::parse(printed);
    std::vector<StrategyInfo> strategies;
    for (const nlohmann::json& strategy : listing.at("strategies")) {
      ParameterRegistry registry;
      for (const nlohmann::json& parameter : strategy.at("parameters")) {
        Parameter listed = parameter_from_listing(parameter, parameter.at("key"), parameter.at("meaning"));
        listed.is_tuned = parameter.value("tuned", true);
        for (const nlohmann::json& repeat : parameter.value("repeats", nlohmann::json::array())) {
          listed.repeats.push_back(parameter_from_listing(repeat, listed.key, ""));
        }
        registry.declare(listed);
      }
      strategies.push_back({strategy.at("name"), strategy.at("summary"), registry.declared()});
    }
    return {strategies, listing.value("strict", false)};
  } catch (const std::exception&) {
    return {};
  }
}

Listing ask_for_listing(Command solver) {
  constexpr Limits kListingLimits{.seconds = 5, .memory_mib = 1024};
  solver.environment[setting::kList] = "1";
  return parse_listing(Worker().attempt({.solver = std::move(solver), .limits = kListingLimits}, "").answer);
}

}  // namespace ahc
