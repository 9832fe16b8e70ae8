#include "visualizer/trace_reader.hpp"

#include <utility>

#include "core/numbers.hpp"
#include "core/tokenizer.hpp"

namespace ahc::vis {

std::vector<TraceRecord> read_trace(const Text& text, std::size_t most) {
  Tokenizer tokens(text);
  if (tokens.at_end()) throw InputError({text.name}, "the trace is empty; a solver writes one under --trace FILE");
  std::vector<TraceRecord> records;
  while (!tokens.at_end()) {
    const std::vector<Token> words = tokens.next_line(text.content.size());
    const auto seconds = parse_real(words.front().text);
    if (!seconds || *seconds < 0) {
      tokens.fail(words.front(), "a line of a trace starts with a time in seconds, not " + quote(words.front().text));
    }
    if (!records.empty() && *seconds < records.back().seconds) {
      tokens.fail(words.front(), "the time goes back; a trace holds one search");
    }
    records.push_back({*seconds, ""});
    for (std::size_t word = 1; word < words.size(); ++word) records.back().answer.append(words[word].text) += '\n';
  }
  if (records.size() <= most) return records;

  std::vector<TraceRecord> kept(most);
  for (std::size_t index = 0; index < most; ++index) {
    kept[index] = std::move(records[index * (records.size() - 1) / (most - 1)]);
  }
  return kept;
}

}  // namespace ahc::vis
