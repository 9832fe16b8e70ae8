// Reads the file that a solver writes under `--trace` (core/trace.hpp): on each line, seconds and then an answer.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace ahc::vis {

inline constexpr std::size_t kMostTraceRecords = 500;

struct TraceRecord {
  double seconds;
  std::string answer;  // two spaces in the trace are a line break; if it has none, each word is a line
};

// A trace of more than `most` records is thinned evenly, keeping the first and the last. Precondition: most >= 2.
std::vector<TraceRecord> read_trace(const Text& text, std::size_t most = kMostTraceRecords);

}  // namespace ahc::vis
