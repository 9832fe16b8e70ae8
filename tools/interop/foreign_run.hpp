// Reads the result files of pahcer (one JSON object) and psytester (JSON Lines).
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/text.hpp"
#include "store/records.hpp"

namespace ahc {

enum class ForeignFormat : std::uint8_t { kPahcer, kPsytester };

struct ForeignRun {
  ForeignFormat format = ForeignFormat::kPahcer;
  std::string name{};
  std::string comment{};
  std::int64_t created = 0;        // 0 if the file does not say
  std::string origin{};            // the same for the same results, however the file was saved or named
  std::map<Seed, Result> cases{};  // by pahcer's file number, or psytester's seed
};

inline constexpr const char* kPahcerBestsFile = "best_scores.json";

// *.json is pahcer's and *.res psytester's. Under any other name, only pahcer's has "cases".
// pahcer's table of best scores is known by its name.
// Throws InputError with the place of what is wrong.
ForeignRun read_foreign_run(const Text& text);

}  // namespace ahc
