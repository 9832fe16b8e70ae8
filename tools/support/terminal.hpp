// What the terminal can show, and messages on standard error.
#pragma once

#include <boost/core/noncopyable.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ahc {

enum class Stream : std::uint8_t { kOutput = 1, kErrors = 2 };
enum class Tint : std::uint8_t { kNone, kGood, kBad, kWarning, kStrong };

bool is_terminal(Stream stream);

// On a terminal, unless NO_COLOR is set.
bool has_colour(Stream stream);

// COLUMNS, or the terminal's width; nothing for a file or a pipe.
std::optional<std::size_t> terminal_width(Stream stream);

std::string tinted(std::string_view text, Tint tint, Stream stream);

// In columns: a Japanese character takes two. The count stops at a byte that is not UTF-8.
std::size_t display_width(std::string_view text);

// `text`, with an ellipsis in its middle if it is wider than `width`.
std::string shortened(std::string_view text, std::size_t width);
std::string shortened_at_end(std::string_view text, std::size_t width);

// The last few lines of what a program said, as one.
std::string last_words(const std::string& output);

// The last line of a terminal shows a progress bar, and the commands that this one waits for. Without a terminal, one
// message names those.
void show_progress(const std::string& bar);
void show_wait(const std::string& others, bool is_waiting);
void erase_status_line();

// Each prints one message on standard error, with any control characters in it escaped.
void say(std::string_view message);
void warn(std::string_view message);
void report_error(std::string_view message);

const std::vector<std::string>& warnings_so_far();

// Paths in one line of a message. More than three of one folder or series get one name, such as logs/* or frame*.
std::string short_list_of(const std::vector<std::string>& paths);

// Ctrl-C ends `ahc` at once: every finished case is already committed, and the workers end their solvers when their
// input closes. All that is left to do is to say how to go on.
// While one lives, its text is printed on the way out, unless the database that it speaks of has gone meanwhile.
// There is one at a time.
class InterruptionNotice : boost::noncopyable {
 public:
  InterruptionNotice(const std::string& text, const std::string& database);
  ~InterruptionNotice();
};

}  // namespace ahc
