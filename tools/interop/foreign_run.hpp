// Reads the result files of pahcer (one JSON object) and psytester (JSON Lines).
#pragma once

#include "store/records.hpp"

namespace ahc {

struct ForeignRun {
  bool is_pahcers = true;
  std::string name{};
  std::string comment{};
  std::int64_t created = 0;        // 0 if the file does not say
  std::string origin{};            // the same for the same results, however the file was saved or named
  std::map<Seed, Result> cases{};  // by pahcer's file number, or psytester's seed
};

inline constexpr const char* kPahcerBestsFile = "best_scores.json";

// *.json is pahcer's and *.res psytester's. Under any other name, only pahcer's has "cases".
// pahcer's table of best scores is known by its name. `scale` is the problem's score_scale.
// Throws InputError with the place of what is wrong.
ForeignRun read_foreign_run(const Text& text, std::optional<Score> scale = {});

// Times as pahcer writes them, such as 2026-01-02T03:04:05.123+09:00, to and from whole seconds since 1970.
std::optional<std::int64_t> parse_timestamp(const std::string& text);
std::string format_timestamp(std::int64_t seconds);  // in the local time zone

}  // namespace ahc
