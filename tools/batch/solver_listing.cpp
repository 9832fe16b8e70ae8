#include "batch/solver_listing.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "worker/worker.hpp"

namespace ahc {
namespace {

Parameter parameter_from_listing(const nlohmann::json& json) {
  const bool is_tuned = json.value("tuned", true);
  if (json.at("type") == "choice") {
    return ChoiceParameter{json.at("key"), json.at("default"), json.at("choices"), json.at("meaning"), is_tuned};
  }
  const Scale scale = json.at("log") ? Scale::kLog : Scale::kLinear;
  if (json.at("type") == "integer") {
    // Through text, since the JSON library would cast 1e30 or 2.5 without a word.
    const auto whole = [&](const char* key) {
      return parse_integer<int>(fmt::format("{}", json.at(key).get<double>())).value();
    };
    return IntegerParameter{json.at("key"), whole("default"), whole("min"), whole("max"), json.at("meaning"),
                            scale,          is_tuned};
  }
  return RealParameter{json.at("key"), json.at("default"), json.at("min"), json.at("max"), json.at("meaning"), scale,
                       is_tuned};
}

}  // namespace

std::vector<StrategyInfo> parse_listing(const std::string& printed) {
  try {
    const nlohmann::json listing = nlohmann::json::parse(printed);
    std::vector<StrategyInfo> strategies;
    for (const nlohmann::json& strategy : listing.at("strategies")) {
      strategies.push_back({strategy.at("name"), strategy.at("summary"), {}});
      for (const nlohmann::json& parameter : strategy.at("parameters")) {
        strategies.back().parameters.push_back(parameter_from_listing(parameter));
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
