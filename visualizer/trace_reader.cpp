#include "visualizer/trace_reader.hpp"

#include <cassert>
#include <span>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "core/tokenizer.hpp"

namespace ahc::vis {
namespace {

// The words are views of `content`.
std::string answer_of(std::span<const Token> words, std::string_view content) {
  const auto breaks_after = [&](const Token& word) {
    const std::size_t end = word.text.data() + word.text.size() - content.data();
    const std::string_view gap = content.substr(end, content.find_first_not_of(" \t", end) - end);
    return static_cast<std::size_t>(std::ranges::count(gap, '\t'));
  };
  const bool marks_breaks = std::ranges::any_of(words, breaks_after);
  std::string answer;
  for (const Token& word : words) {
    const std::size_t breaks = marks_breaks ? breaks_after(word) : 1;
    answer.append(word.text).append(std::max<std::size_t>(breaks, 1),
                                    breaks > 0 || &word == &words.back() ? '\n' : ' ');
  }
  return answer;
}

}  // namespace

std::vector<TraceRecord> read_trace(const Text& text, std::size_t most) {
  assert(most >= 2);
  Tokenizer tokens(text);
  if (tokens.at_end())
    throw InputError({text.name},
                     "the trace is empty; a solver writes one under --trace FILE, if it calls context.trace.offer");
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
    records.push_back({*seconds, answer_of(std::span(words).subspan(1), text.content)});
  }
  if (records.size() <= most) return records;

  std::vector<TraceRecord> kept(most);
  for (std::size_t index = 0; index < most; ++index) {
    kept[index] = std::move(records[index * (records.size() - 1) / (most - 1)]);
  }
  return kept;
}

void restore_line_breaks(std::vector<TraceRecord>& records, const Text& lines) {
  std::unordered_map<std::string, std::string> by_words;
  for (const TraceRecord& record : read_trace(lines, std::numeric_limits<std::size_t>::max()))
    by_words[words_of(record.answer)] = record.answer;
  for (TraceRecord& record : records) {
    if (const auto found = by_words.find(words_of(record.answer)); found != by_words.end())
      record.answer = found->second;
  }
}

std::vector<PlotPoint> read_plots(const Text& text) {
  std::vector<PlotPoint> points;
  for (Tokenizer tokens(text); !tokens.at_end();) {
    const std::vector<Token> words = tokens.next_line(text.content.size());
    std::istringstream line(answer_of(words, text.content));
    std::vector<std::string> fields;
    for (std::string field; std::getline(line, field);) fields.push_back(field);
    const auto seconds = parse_real(fields.front());
    const auto value = parse_real(words.back().text);
    if (fields.size() < 4 || !seconds || !value)
      tokens.fail(words.front(), "expected seconds, a measure, a series and a value, with tabs between them");
    points.push_back({*seconds, fields[1], fields[2], *value});
  }
  return points;
}

std::string words_of(const std::string& answer) {
  std::istringstream text(answer);
  std::string words;
  for (std::string word; text >> word;) words += word + '\n';
  return words;
}

}  // namespace ahc::vis
