// What the words of a call to GCC, Clang, rustc or Cargo say, and the depfile that such a call writes.
#pragma once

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

// One AHC_EMBED of core/embed.hpp. The assembler reads such a file, so no depfile lists it.
struct EmbeddedFile {
  std::string call;
  std::string variable;
  fs::path name;

  fs::path found_in(const std::vector<fs::path>& folders) const;  // the first that has it, or else the first
};

std::vector<EmbeddedFile> embedded_files(std::string_view source);

}  // namespace ahc
