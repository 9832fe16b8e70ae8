#include "stats/case_values.hpp"

#include <array>
#include <string_view>
#include <utility>

#include "core/numbers.hpp"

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
  const auto reported =
      result->reported.find(name.starts_with(kReportedPrefix) ? name.substr(kReportedPrefix.size()) : name);
  if (reported != result->reported.end()) return CaseValue::from_text(reported->second);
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

}  // namespace ahc
