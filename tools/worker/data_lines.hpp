// Reads the lines `[DATA] name = value` from a solver's standard error as it comes, in bounded memory.
#pragma once

#include <cstddef>

#include "worker/reported_values.hpp"

namespace ahc {

struct DataLines {
  static constexpr std::size_t kMostValues = 256;
  static constexpr std::size_t kLongestName = 100;
  static constexpr std::size_t kLongestValue = 100;  // in characters

  ReportedValues values{};     // the last value of a name counts
  std::string first_unread{};  // a line with [DATA] in it that gave no value
};

class DataLineReader {
 public:
  void take(std::string_view bytes);
  DataLines finish();

 private:
  void end_line();

  std::string line_;  // the start of the current one
  DataLines read_;
};

}  // namespace ahc
