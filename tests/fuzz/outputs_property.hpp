// Laws of the readers of what programs print: a score, an input's features, a trace, a listing and a host's reply.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/solver.hpp"
#include "fuzz/property.hpp"
#include "problems/external/external_problem.hpp"
#include "problems/external/score_reader.hpp"
#include "remote/wire.hpp"
#include "visualizer/trace_reader.hpp"
#include "worker/data_lines.hpp"
#include "workspace/solver_job.hpp"

namespace ahc::fuzz {

inline bool check_score(const external::ScoreReader& reader, const std::string& output, const std::string& errors) {
  const auto judgement = unless_refused("the score", [&] { return reader.read({0, output, errors}); });
  if (!judgement) return false;
  require(judgement->accepted() == judgement->score.has_value(), "only an accepted answer has a score");
  require(judgement->score != 0, "a score of 0 is not accepted");
  require(printable(judgement->error) == judgement->error, "a complaint is safe to print");
  require(!reader.read({1, output, errors}).accepted(), "a tool that failed accepts nothing");
  return judgement->accepted();
}

inline bool check_trace(const Text& text) {
  constexpr std::size_t kMostRecords = 3;
  const auto records = unless_refused(text.name, [&] { return vis::read_trace(text, kMostRecords); });
  if (!records) return false;
  require(!records->empty() && records->size() <= kMostRecords, "a trace is thinned, but not to nothing");
  require(std::ranges::is_sorted(*records, {}, &vis::TraceRecord::seconds), "time goes forward");
  require(vis::read_trace(with_bom_and_crlf(text), kMostRecords).back().answer == records->back().answer,
          "line ends do not change a trace");
  return true;
}

inline bool check_features(const Text& text) {
  const auto features = unless_refused(text.name, [&] { return external::first_line_features(text, {"N", "_", "K"}); });
  require(!features || features->size() <= 2, "only a named feature has a value");
  DataLineReader data;
  data.take(text.content);
  for (const auto& [name, value] : data.finish().values) {
    require(!name.empty() && !value.empty(), "a reported value has a name");
  }
  return features.has_value();
}

inline bool check_reply(const std::string& line) {
  const auto reply = read_reply(line, "");
  require(!reply || to_line(read_reply(to_line(*reply), "").value()) == to_line(*reply), "a reply reads back");
  return reply.has_value();
}

inline bool check_listing(const std::string& printed) {
  const std::vector<StrategyInfo> listing = parse_listing(printed).strategies;
  require(parse_listing(internal::listing_of(listing)).strategies.size() == listing.size(), "a listing reads back");
  return !listing.empty();
}

// Standard output, a '|', then standard error.
inline bool check_outputs(std::string_view bytes) {
  static const external::ScoreReader kUsual(std::nullopt, false);
  static const external::ScoreReader kLoose(R"((?:cost)?:?(?P<score>\S*))", false);
  const auto [output, errors] = split_case(bytes);
  return any_read({check_score(kUsual, output.content, errors.content),
                   check_score(kLoose, output.content, errors.content), check_trace(output), check_features(output),
                   check_reply(output.content), check_listing(output.content)});
}

}  // namespace ahc::fuzz
