// The two ways in which a program here gives up, and the exit status of each.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/internal/concat.hpp"

namespace ahc {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;

// A position in a file. Lines and columns count from 1; 0 means that it does not apply.
struct Place {
  std::string_view file;
  std::size_t line = 0;
  std::size_t column = 0;

  [[gnu::cold]] std::string to_string() const {
    std::string text(file);
    if (line > 0) append(text, {":", std::to_string(line)});
    if (column > 0) append(text, {":", std::to_string(column)});
    return text;
  }
};

// Bad usage or unreadable input: something that the user can put right. Ends in kExitBadInput.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const Place& place, const std::string& cause)
      : std::runtime_error(concat({place.to_string(), ": ", cause})) {}
};

// Joins the message. Out of line, since a throw is much code, and every build of a solver would pay for each.
[[noreturn, gnu::cold, gnu::noinline]] inline void throw_input_error(std::initializer_list<std::string_view> message) {
  throw InputError(concat(message));
}

// An exact search ran out of time or memory, and stops rather than guess. Ends in kExitFailed.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What to tell the user of any exception.
inline std::string_view message_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

inline int exit_status_of(const std::exception& error) {
  return dynamic_cast<const InputError*>(&error) != nullptr ? kExitBadInput : kExitFailed;
}

}  // namespace ahc
