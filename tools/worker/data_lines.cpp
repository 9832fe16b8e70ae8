#include "worker/data_lines.hpp"

#include <cctype>

#include "support/strings.hpp"

namespace ahc {
namespace {

constexpr std::string_view kDataMark = "[DATA]";
constexpr std::size_t kLongestDataLine = 1024;

bool is_data_name(std::string_view name) {
  return !name.empty() && name.size() <= DataLines::kLongestName &&
         std::ranges::all_of(name, [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; });
}

bool is_data_value(std::string_view value) {
  if (value.empty() || value.find_first_of(" \t\r\f") != std::string_view::npos) return false;
  for (std::size_t count = 0; count < DataLines::kLongestValue; ++count) {
    const auto character = first_character(value);
    if (!character) break;
    value.remove_prefix(character->bytes);
  }
  return value.empty();
}

std::optional<ReportedValue> parse_data_line(std::string_view line) {
  if (line.size() > kLongestDataLine) return std::nullopt;
  line = trimmed(line);
  const std::size_t equals = line.find('=');
  if (!line.starts_with(kDataMark) || equals == std::string_view::npos) return std::nullopt;
  const std::string_view name = trimmed(line.substr(kDataMark.size(), equals - kDataMark.size()));
  const std::string_view value = trimmed(line.substr(equals + 1));
  if (!is_data_name(name) || !is_data_value(value)) return std::nullopt;
  return ReportedValue(name, value);
}

}  // namespace

void DataLineReader::take(std::string_view bytes) {
  while (true) {
    const std::size_t end = bytes.find('\n');
    line_ += bytes.substr(0, std::min(end, kLongestDataLine + 1 - line_.size()));
    if (end == std::string_view::npos) return;
    end_line();
    bytes.remove_prefix(end + 1);
    // A solver that floods its log must not have to wait for this.
    bytes.remove_prefix(bytes.rfind('\n', bytes.find(kDataMark)) + 1);
  }
}

DataLines DataLineReader::finish() {
  end_line();
  return std::move(read_);
}

void DataLineReader::end_line() {
  const auto entry = parse_data_line(line_);
  if (std::string* const earlier = entry ? value_named(read_.values, entry->first) : nullptr) {
    *earlier = entry->second;
  } else if (entry && read_.values.size() < DataLines::kMostValues) {
    read_.values.push_back(*entry);
  } else if (read_.first_unread.empty() && line_.find(kDataMark) != std::string::npos) {
    read_.first_unread = line_;
  }
  line_.clear();
}

}  // namespace ahc
