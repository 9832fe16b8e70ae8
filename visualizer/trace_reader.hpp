// Reads the file that a solver writes under `--trace` (core/trace.hpp): on each line, seconds and then an answer.
#pragma once

#include <vector>

#include "core/text.hpp"
#include "core/trace.hpp"
#include "visualizer/painters.hpp"

namespace ahc::vis {

inline constexpr std::size_t kMostTraceRecords = 500;

struct TraceRecord {
  double seconds;
  std::string answer;  // a tab in the trace is a line break; if it has none, each word is a line
};

// A trace of more than `most` records is thinned evenly, keeping the first and the last.
std::vector<TraceRecord> read_trace(const Text& text, std::size_t most = kMostTraceRecords);

// Gives each record the line breaks of an answer in the file FILE.lines with the same words, if there is one.
void restore_line_breaks(std::vector<TraceRecord>& records, const Text& lines);

// Reads FILE.plots. Each line has seconds, a measure, a series and a value, with tabs between them.
std::vector<PlotPoint> read_plots(const Text& text);

// The words of an answer, a line each.
std::string words_of(const std::string& answer);

}  // namespace ahc::vis
