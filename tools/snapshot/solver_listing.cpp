#include "snapshot/solver_listing.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "support/format.hpp"
#include "worker/worker.hpp"

namespace ahc {
namespace {

Parameter parameter_from_listing(const nlohmann::json& json) {
  const std::string key = json.at("key");
  const std::string meaning = json.at("meaning");
  if (json.at("type") == "choice") {
    return ChoiceParameter{key, json.at("default").get<std::string>(), json.at("choices"), meaning};
  }
  const Scale scale = json.at("log") ? Scale::kLog : Scale::kLinear;
  if (json.at("type") == "integer") {
    // Through text, since the JSON library would cast 1e30 or 2.5 without a word.
    const auto whole = [&](const char* field) {
      return parse_integer<int>(fmt::format("{}", json.at(field).get<double>())).value();
    };
    return IntegerParameter{key, whole("default"), whole("min"), whole("max"), meaning, scale};
  }
  return RealParameter{key, json.at("default"), json.at("min"), json.at("max"), meaning, scale};
}

}  // namespace

std::vector<StrategyInfo> parse_listing(const std::string& printed) {
  try {
    const nlohmann::json listing = nlohmann::json::parse(printed);
    std::vector<StrategyInfo> strategies;
    for (const nlohmann::json& strategy : listing.at("strategies")) {
      strategies.push_back({strategy.at("name"), strategy.at("summary"), {}});
      for (const nlohmann::json& parameter : strategy.at("parameters")) {
        Parameter& listed = strategies.back().parameters.emplace_back(parameter_from_listing(parameter));
        listed.is_tuned = parameter.value("tuned", true);
      }
    }
    return strategies;
  } catch (const std::exception&) {
    return {};
  }
}

std::vector<StrategyInfo> ask_for_listing(Command solver) {
  constexpr Limits kListingLimits{.seconds = 5, .memory_mib = 1024};
  solver.environment[setting::kList] = "1";
  return parse_listing(Worker().attempt({.solver = std::move(solver), .limits = kListingLimits}, "").answer);
}

const StrategyInfo& listed_strategy(const std::vector<StrategyInfo>& listing, const std::optional<std::string>& name) {
  return name && listing.size() > 1 ? find_named("strategy", listing, *name) : listing.front();
}

void check_parameters_of(const StrategyInfo& strategy, const KeyValues& parameters) {
  Settings settings;
  for (const auto& [key, value] : parameters) settings.set(setting::of_parameter(key), value);
  check_parameters(strategy.parameters, settings);
}

}  // namespace ahc
