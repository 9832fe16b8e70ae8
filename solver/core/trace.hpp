// Records a search's improving answers for the visualizer's replay, one a line: seconds, a tab, the answer.
// Its line breaks become spaces. An answer with spaces of its own also goes to FILE.lines, where they become tabs.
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
    lines_path_ = path + ".lines";
    file_.open(path);
    if (!file_) throw_input_error({path, ": cannot write the trace to this file"});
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
    write_record(file_, answer, ' ');
    if (answer.find(' ') == std::string_view::npos) return;
    if (!lines_file_.is_open()) lines_file_.open(lines_path_);
    write_record(lines_file_, answer, '\t');
  }

 private:
  void write_record(std::ofstream& file, std::string_view answer, char line_break) const {
    file << recorded_at_ << '\t';
    for (const char byte : answer) file << (byte == '\n' ? line_break : byte);
    file << '\n';
  }

  std::ofstream file_;
  std::ofstream lines_file_;
  std::string lines_path_;
  long double recorded_score_ = std::numeric_limits<long double>::lowest();
  double recorded_at_ = 0;
};

}  // namespace ahc
