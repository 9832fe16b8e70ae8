// The paths that a shell command names, and how to put other words in their place.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/shell.hpp"

namespace ahc {

struct PlacedWord : ShellWord {
  fs::path folder;  // where its command runs: absolute, or relative to the workspace

  fs::path path() const { return (folder / text).lexically_normal(); }
};

// Follows `cd`, as in `cd rust && ./solver`, and leaves those words out. Ends at a `cd` that it cannot follow.
std::vector<PlacedWord> placed_words(const std::string& command);

// The program words, other than `cd`.
std::vector<ShellWord> programs_in(const std::string& command);

struct Replacement {
  std::size_t begin;
  std::size_t end;
  std::string text;
};

std::string with_replacements(const std::string& command, const std::vector<Replacement>& replacements);

// Gives the new place of an absolute path. `is_value` if the path follows `cd`, an option, or an = sign.
using PathMover = std::function<fs::path(const fs::path& path, bool is_value)>;

// Also moves the paths in lists such as CLASSPATH=a:b, after $HOME, and in the command of `sh -c`.
std::string with_paths_moved(const std::string& command, const PathMover& move);

}  // namespace ahc
