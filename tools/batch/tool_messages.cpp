#include "batch/tool_messages.hpp"

#include <re2/re2.h>

#include <set>

#include "support/format.hpp"
#include "worker/job.hpp"

namespace ahc {
namespace {

constexpr const char* kSolverPrefix = "solver.";

// They pass through the reader of a solver's lines, so that the same limits hold.
ReportedValues values_in(std::string_view messages) {
  static const RE2 kValueLine(
      R"((?m)^[ \t]*(\w+(?: \w+)*)[ \t]*=[ \t]*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[ \t\r]*$)", RE2::Latin1);
  ReportedValues lines;
  re2::StringPiece rest(messages.data(), messages.size());
  for (std::string name, number; RE2::FindAndConsume(&rest, kValueLine, &name, &number);) {
    std::ranges::replace(name, ' ', '_');
    lines.emplace_back(name, number);
  }
  // A tool prints its totals last.
  std::set<std::string> kept;
  for (auto line = lines.rbegin(); line != lines.rend() && kept.size() < DataLines::kMostValues; ++line)
    kept.insert(line->first);
  DataLineReader reader;
  for (const auto& [name, number] : lines) {
    if (kept.contains(name)) reader.take(fmt::format("[DATA] {} = {}\n", name, number));
  }
  return reader.finish().values;
}

void rename_value(ReportedValues& values, const std::string& from, const std::string& to) {
  const auto found = std::ranges::find(values, from, &ReportedValue::first);
  if (found != values.end()) found->first = to;
}

}  // namespace

std::string abridged_messages(std::string_view messages) {
  if (messages.size() <= 2 * kMessagesEndKept) return std::string(messages);
  const std::string_view start = messages.substr(0, kMessagesEndKept);
  const std::string_view end = messages.substr(messages.size() - kMessagesEndKept);
  // A line that is cut might read as another value, so the dots spoil it, and the whole line counts as left out.
  const std::size_t first_left_out = start.rfind('\n') + 1;
  const std::size_t past_left_out = messages.find('\n', messages.size() - end.size());
  std::string kept = fmt::format("{}...{}", start, gap_in_errors(messages.size() - start.size() - end.size()));
  for (const auto& [name, number] : values_in(messages.substr(first_left_out, past_left_out - first_left_out)))
    kept += fmt::format("{} = {}\n", name, number);
  return fmt::format("{}...{}", kept, end);
}

void add_tool_values(ReportedValues& values, std::string_view messages) {
  for (const ReportedValue& value : values_in(messages)) {
    rename_value(values, value.first, kSolverPrefix + value.first);
    values.push_back(value);
  }
}

void remove_tool_values(ReportedValues& values, std::string_view messages) {
  for (const ReportedValue& value : values_in(messages)) {
    std::erase(values, value);
    rename_value(values, kSolverPrefix + value.first, value.first);
  }
}

}  // namespace ahc
