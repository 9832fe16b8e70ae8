#include "support/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <map>
#include <mutex>

#include "core/internal/numbers.hpp"
#include "core/internal/utf8.hpp"
#include "support/descriptor.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

std::string_view environment_value(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The bytes of the longest start of `text` that fits in `width` columns.
std::size_t bytes_that_fit(std::string_view text, std::size_t width) {
  std::size_t bytes = 0;
  while (const auto character = first_character(text.substr(bytes))) {
    const std::size_t columns = display_width(text.substr(bytes, character->bytes));
    if (columns > width) break;
    width -= columns;
    bytes += character->bytes;
  }
  return bytes;
}

void say_with_label(std::string_view label, Tint tint, std::string_view message) {
  std::cout.flush();
  std::cerr << tinted(label, tint, Stream::kErrors) + printable(message, "\n\t") + "\n";
}

std::mutex status_in_use;
std::string status_bar;
std::string status_of_wait;
std::vector<std::string> given_warnings;

void draw_status() {
  const std::string line = status_bar + (status_bar.empty() || status_of_wait.empty() ? "" : "  ") + status_of_wait;
  std::cerr << "\r" + shortened(line, terminal_width(Stream::kErrors).value_or(line.size() + 1) - 1) + "\033[K";
}

std::string parting_words;
fs::path watched_file;
ino_t watched_inode = 0;

void part_and_end(int signal) {
  constexpr std::string_view kGone =
      "\nInterrupted. The database was moved, removed or replaced while it was in use.\n";
  write_all(STDERR_FILENO, inode_of(watched_file) == watched_inode ? std::string_view(parting_words) : kGone);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_interruptions_with(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
}

}  // namespace

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

bool has_colour(Stream stream) {
  return is_terminal(stream) && environment_value("NO_COLOR").empty() && environment_value("TERM") != "dumb";
}

std::optional<std::size_t> terminal_width(Stream stream) {
  if (const auto columns = parse_integer<std::size_t>(environment_value("COLUMNS")); columns > 0U) return columns;
  winsize size{};
  if (ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

std::string tinted(std::string_view text, Tint tint, Stream stream) {
  // Good is blue, not green, so that colour-blind readers can tell it from bad.
  constexpr std::array<std::string_view, 5> kCodes{"", "94", "1;31", "33", "1"};
  if (tint == Tint::kNone || text.empty() || !has_colour(stream)) return std::string(text);
  return fmt::format("\033[{}m{}\033[0m", kCodes.at(static_cast<std::size_t>(tint)), text);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (const auto character = first_character(text)) {
    width += static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character->code)));
    text.remove_prefix(character->bytes);
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  const std::string_view head = text.substr(0, bytes_that_fit(text, width / 2));
  std::string_view tail = text.substr(head.size());
  for (std::size_t columns = display_width(text) + 1; !tail.empty() && columns > width;) {
    const std::size_t bytes = first_character(tail).value_or(Character{0, 1}).bytes;
    columns -= display_width(tail.substr(0, bytes));
    tail.remove_prefix(bytes);
  }
  return fmt::format("{}…{}", head, tail);
}

std::string shortened_at_end(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  return fmt::format("{}…", text.substr(0, bytes_that_fit(text, width - 1)));
}

std::string last_words(const std::string& output) {
  constexpr std::size_t kMostLines = 3;
  constexpr std::size_t kLongestLine = 500;
  std::vector<std::string> kept;
  for (std::string& line : split_at(output, '\n')) {
    if (line.ends_with('\r')) line.pop_back();
    if (!line.empty()) kept.push_back(shortened(printable(line), kLongestLine));
    if (kept.size() > kMostLines) kept.erase(kept.begin());
  }
  return kept.empty() ? "it gave no reason" : fmt::format("{}", fmt::join(kept, " / "));
}

void show_progress(const std::string& bar) {
  const std::scoped_lock lock(status_in_use);
  status_bar = bar;
  if (bar.empty()) status_of_wait.clear();
  if (is_terminal(Stream::kErrors)) draw_status();
}

void show_wait(const std::string& others, bool is_waiting) {
  static const bool kIsTerminal = is_terminal(Stream::kErrors);
  static bool was_said = false;
  const std::scoped_lock lock(status_in_use);
  const bool is_shown = !others.empty() && (is_waiting || (!status_bar.empty() && !status_of_wait.empty()));
  const std::string text = is_shown ? "waiting for cores used by " + printable(others) : "";
  if (std::exchange(status_of_wait, text) == text) return;
  if (kIsTerminal) draw_status();
  if (!kIsTerminal && is_shown && !std::exchange(was_said, true)) say(text);
}

void erase_status_line() {
  if (is_terminal(Stream::kErrors)) std::cerr << "\r\033[K";
}

void say(std::string_view message) { say_with_label("", Tint::kNone, message); }

void warn(std::string_view message) {
  say_with_label("warning: ", Tint::kWarning, message);
  const std::scoped_lock lock(status_in_use);
  given_warnings.emplace_back(message);
}

const std::vector<std::string>& warnings_so_far() { return given_warnings; }

void report_error(std::string_view message) { say_with_label("error: ", Tint::kBad, message); }

InterruptionNotice::InterruptionNotice(const std::string& text, const std::string& database) {
  watched_file = database;
  watched_inode = inode_of(watched_file);
  parting_words = "\n" + printable(text) + "\n";
  handle_interruptions_with(part_and_end);
}

InterruptionNotice::~InterruptionNotice() { handle_interruptions_with(SIG_DFL); }

std::string short_list_of(const std::vector<std::string>& paths) {
  constexpr std::size_t kMostInGroup = 3;
  std::map<std::string, std::vector<std::string>> groups;
  for (const std::string& path : paths) {
    const std::size_t slash = path.find('/');
    groups[path.substr(0, slash != std::string::npos ? slash + 1 : path.find_first_of("0123456789"))].push_back(path);
  }
  std::vector<std::string> names;
  for (auto& [start, members] : groups) {
    if (members.size() > kMostInGroup) members = {start + "*"};
    std::ranges::sort(members);
    names.insert(names.end(), members.begin(), members.end());
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace ahc
