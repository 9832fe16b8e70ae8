// In the payload, a program with shared libraries is a link to ahc-chunk, which starts it with our loader and our
// libraries. A script could not do that: the machine's shell may be too old to load the clock's library.
#pragma once

#include <unistd.h>

#include "remote/wire.hpp"

namespace ahc {

inline constexpr const char* kProgramSuffix = ".ahc-program";
inline constexpr const char* kLoaderSuffix = ".ahc-loader";
inline constexpr const char* kLibraryFolder = "libraries";

[[noreturn]] inline void start_with_own_loader(std::vector<std::string> words) {
  fs::path path = fs::absolute(words[0].find('/') == std::string::npos ? find_on_path(words[0]).value() : words[0]);
  while (!fs::exists(path.native() + kLoaderSuffix)) path = path.parent_path() / fs::read_symlink(path);
  std::string folders = sibling_program(kLibraryFolder);
  if (const char* const more = std::getenv("LD_LIBRARY_PATH")) folders += std::string(":") + more;
  words[0] = path.native() + kProgramSuffix;
  words.insert(words.begin(), {path.native() + kLoaderSuffix, "--library-path", folders});
  execv(words[0].c_str(), as_argv(words).data());
  throw_system_error("cannot start " + path.native());
}

}  // namespace ahc
