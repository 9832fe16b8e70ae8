// Records a search's improving answers for the visualizer's replay, one a line: seconds, a tab, the answer.
// Its line breaks become spaces. An answer with spaces of its own also goes to FILE.lines, where they become tabs.
// Switched off, an offer costs one branch.
#pragma once

#include <cstdio>
#include <limits>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/internal/concat.hpp"
#include "core/timer.hpp"

namespace ahc {

// Files beside the trace: its answers with their line breaks, and the figures of --param report=yes.
inline constexpr const char* kTraceLinesSuffix = ".lines";
inline constexpr const char* kTracePlotsSuffix = ".plots";

class Trace {
 public:
  [[gnu::cold]] void open(std::string_view path) {
    append(path_, {path});
    std::FILE* const file = std::fopen(path_.c_str(), "w");
    if (file == nullptr) throw_input_error({path, ": cannot write the trace to this file"});
    std::fclose(file);
  }

  bool is_on() const { return !path_.empty(); }

  // `write_answer()` gives the answer's text, and is called only if it is recorded. A higher score is better.
  // Records are spaced by a share of the time so far, which keeps a trace to some hundreds of lines.
  template <class WriteAnswer>
  void offer(long double score, WriteAnswer write_answer) {
    constexpr double kSpacing = 1.02;
    if (!is_on() || score <= recorded_score_ || elapsed_seconds() < recorded_at_ * kSpacing) return;
    recorded_score_ = score;
    record(write_answer());
  }

  [[gnu::cold]] void record(std::string_view answer) {
    if (!is_on()) return;
    recorded_at_ = elapsed_seconds();
    write_record("", "a", answer, ' ');
    if (answer.find(' ') == std::string_view::npos) return;
    write_record(kTraceLinesSuffix, has_lines_ ? "a" : "w", answer, '\t');
    has_lines_ = true;
  }

 private:
  // With <cstdio>, since a file stream is slow to compile. The file is complete also if the solver then crashes.
  [[gnu::cold]] void write_record(const char* ending, const char* mode, std::string_view answer,
                                  char line_break) const {
    std::FILE* const file = std::fopen(concat({path_, ending}).c_str(), mode);
    if (file == nullptr) return;
    std::fprintf(file, "%g\t", recorded_at_);
    for (const char byte : answer) std::fputc(byte == '\n' ? line_break : byte, file);
    std::fputc('\n', file);
    std::fclose(file);
  }

  std::string path_;
  bool has_lines_ = false;
  long double recorded_score_ = std::numeric_limits<long double>::lowest();
  double recorded_at_ = 0;
};

}  // namespace ahc
