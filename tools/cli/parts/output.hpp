// Text from solvers and scorers on its way to standard output.
#pragma once

#include <iostream>
#include <string>

#include "store/records.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {

// Byte for byte into a file or a pipe; a terminal gets control characters escaped, and a last line feed.
inline void print_verbatim(const std::string& text) {
  if (!is_terminal(Stream::kOutput)) {
    std::cout << text;
  } else if (!text.empty()) {
    std::cout << printable(text, "\n\t") << (text.ends_with('\n') ? "" : "\n");
  }
  std::cout.flush();
}

// AC  Score = 67593  1.950 s (CPU 1.948 s)  7.2 MiB, after a line with the message if there is one.
inline std::string verdict_lines(const Result& result, Stream stream) {
  const Usage& usage = result.usage;
  const bool is_accepted = result.verdict == Verdict::kAccepted;
  const std::string score =
      result.score || result.is_failure() ? fmt::format("Score = {}", result.score.value_or(0)) : "no score";
  return fmt::format("{}{}  {}  {:.3f} s (CPU {:.3f} s)  {:.1f} MiB\n",
                     result.message.empty() ? "" : printable(result.message, "\n") + "\n",
                     tinted(kVerdictNames[result.verdict], is_accepted ? Tint::kGood : Tint::kBad, stream), score,
                     usage.wall_ms / 1e3, usage.cpu_ms / 1e3, static_cast<double>(usage.peak_kib) / 1024);
}

}  // namespace ahc::cli
