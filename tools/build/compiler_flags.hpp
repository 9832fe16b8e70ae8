// The flags with which the judge compiles, and those for debugging.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"

namespace ahc {

inline constexpr const char* kDebugFlags =
    "-O1 -g -DLOCAL -DAHC_DEBUG -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

inline constexpr std::array kJudgesMacros{"ATCODER", "ONLINE_JUDGE"};

// Those of AtCoder's C++ judge that this compiler has.
inline std::vector<std::string> judges_flags(const std::string& compiler) {
  const auto is_known = [&](const std::string& flag) {
    const Command trial{{compiler, flag, "-fsyntax-only", "-x", "c++", "/dev/null"}};
    return (find_on_path(compiler) || fs::exists(compiler)) && capture(trial, ErrorStream::kDiscarded).status == 0;
  };
  std::vector<std::string> flags{"-std=gnu++23", "-O2", "-Wall", "-Wextra"};
  for (const std::string macro : kJudgesMacros) flags.push_back("-D" + macro);
  if (!is_known(flags.front())) flags.front() = is_known("-std=gnu++2b") ? "-std=gnu++2b" : "-std=gnu++20";
  std::ranges::copy_if(std::array{"-march=native", "-ftrivial-auto-var-init=zero"}, std::back_inserter(flags),
                       is_known);
  return flags;
}

}  // namespace ahc
