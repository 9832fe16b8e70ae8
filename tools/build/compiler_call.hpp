// What the words of a call to GCC, Clang, rustc or Cargo say, and the depfile that such a call writes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/snapshot.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace ahc {

enum class Compiler : std::uint8_t { kCpp, kRustc, kCargo };

// Also for /usr/bin/g++-12, and for ccache, which stands before a C++ compiler.
std::optional<Compiler> compiler_named(const fs::path& program);

// `-Ilib` and `-I lib` read alike.
struct CompilerOption {
  std::string name;  // empty for an operand
  std::optional<std::string> value{};

  bool is_source() const;
};

// A call taken apart, to be read, or changed and put together again.
struct ParsedCall {
  explicit ParsedCall(const CompilerCall& call);

  std::vector<std::string> values_of(std::string_view name) const;
  bool has(std::string_view name) const;
  void remove(const std::vector<std::string_view>& prefixes);  // the options whose names begin with one of these

  // These paths are absolute.
  std::vector<fs::path> paths_of(std::string_view name) const;
  std::vector<fs::path> sources() const;
  bool compiles(const fs::path& source) const;
  fs::path output() const;  // not for Cargo, which decides that itself

  CompilerCall joined() const;

  fs::path folder;
  std::string program;  // without ccache
  Compiler compiler;
  std::vector<CompilerOption> options;
};

// The files that the make rules in `depfile` depend on, as they are written there.
std::vector<std::string> prerequisites_in(std::string_view depfile);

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
