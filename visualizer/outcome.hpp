// How an answer was judged, as every picture shows it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ahc::vis {

struct Outcome {
  std::optional<std::int64_t> score{};  // 0 for a failure
  std::string verdict{};                // "TLE"; empty if the answer was accepted, or if there is none
  std::string meaning{};                // "time limit exceeded"
  std::string message{};

  bool is_rejected() const { return !verdict.empty(); }

  // The first words of a rejected answer's picture.
  std::string headline() const { return verdict + " (" + meaning + "), " + (score ? "score 0" : "no score"); }
  std::string explanation() const { return headline() + (message.empty() ? "" : ": " + message); }

  // The caption of a walk, whose own score may not count.
  std::string qualified(const std::string& caption) const {
    return is_rejected() ? caption + " (this does not count)" : caption;
  }
};

}  // namespace ahc::vis
