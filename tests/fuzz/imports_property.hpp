// Laws of the readers of pahcer's and psytester's results.
#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "fuzz/property.hpp"
#include "interop/foreign_run.hpp"

namespace ahc::fuzz {

inline bool check_result_file(const Text& text) {
  constexpr Score kScale = 1;
  const auto run = unless_refused(text.name, [&] { return read_foreign_run(text, kScale); });
  if (!run) return false;
  require(parse_timestamp(format_timestamp(run->created)) == run->created, "a time reads back");
  for (const auto& [seed, result] : run->cases) {
    require(result.score.has_value() == (result.verdict == Verdict::kAccepted), "only an accepted case has a score");
    require(result.score.value_or(0) >= 0, "a score has not wrapped round");
    require(std::isfinite(result.usage.wall_ms) && result.usage.wall_ms >= 0, "a time is a real one");
  }
  require(!is_plain(text.content) || read_foreign_run(with_bom_and_crlf(text), kScale).origin == run->origin,
          "line ends do not make it another run");
  return true;
}

inline bool check_imports(std::string_view bytes) {
  const std::string content(bytes);
  return any_read({check_result_file({"result.json", content}), check_result_file({"result.res", content})});
}

}  // namespace ahc::fuzz
