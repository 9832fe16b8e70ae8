// Records a search's improving answers for the visualizer's replay, one a line: seconds, a tab, the answer.
// Two spaces stand for each line break of the answer.
// Switched off, an offer costs one branch.
#pragma once

#include <fstream>
#include <limits>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/timer.hpp"

namespace ahc {

class Trace {
 public:
  void open(const std::string& path) {
    file_.open(path);
    if (!file_) throw_input_error({path, ": the trace cannot be written here"});
  }

  bool is_on() const { return file_.is_open(); }

  // `write_answer()` gives the answer's text, and is called only if it is recorded. A higher score is better.
  // Records are spaced by a share of the time so far, which keeps a trace to some hundreds of lines.
  template <class WriteAnswer>
  void offer(long double score, WriteAnswer write_answer) {
    constexpr double kSpacing = 1.02;
    if (!is_on() || score <= recorded_score_ || elapsed_seconds() < recorded_at_ * kSpacing) return;
    recorded_score_ = score;
    record(write_answer());
  }

  void record(std::string_view answer) {
    if (!is_on()) return;
    recorded_at_ = elapsed_seconds();
    file_ << recorded_at_ << '\t';
    char before = '\n';
    for (const char byte : answer) {
      if (byte == '\n') file_ << "  ";
      if (byte != '\n' && (byte != ' ' || (before != ' ' && before != '\n'))) file_ << byte;
      before = byte;
    }
    file_ << (before == '\n' ? "\n" : "  \n");
  }

 private:
  std::ofstream file_;
  long double recorded_score_ = std::numeric_limits<long double>::lowest();
  double recorded_at_ = 0;
};

}  // namespace ahc
