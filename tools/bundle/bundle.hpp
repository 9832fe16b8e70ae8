// A solver as one source file for the judge: its other files are inlined, and its settings are fixed.
#pragma once

#include <chrono>

#include "build/compiler_call.hpp"
#include "build/judge.hpp"
#include "bundle/formula_code.hpp"
#include "bundle/provenance.hpp"
#include "support/file_kinds.hpp"

namespace ahc::bundle {

struct Library {
  fs::path folder;
  std::string licence;
  Provenance provenance{};
  std::optional<std::string> url_setting{};
};

struct Sources {
  fs::path file{};  // the main one
  Text main{};
  std::optional<ParsedCall> compile{};      // the build's call, if that is known
  std::vector<fs::path> include_folders{};  // in the compiler's order, with those of the call
  fs::path root = "/";                      // of restored sources; an absolute name is looked for below it
  std::chrono::sys_seconds saved_at{};      // of restored sources
  fs::path workspace{};                     // the real one
  std::string command{};                    // that ran the solver, if there is one

  Language language() const { return file.has_extension() ? language_of(file) : Language::kCpp; }
  bool has_cpp_call() const { return compile && compile->compiler == Compiler::kCpp; }
};

struct Bundle {
  const Judge* judge = nullptr;
  std::vector<Formula> formulas{};
  std::string code{};
  std::set<fs::path> files{};                  // those that went in, as absolute paths
  std::map<std::string, std::size_t> sizes{};  // of its parts, by the names that messages give them
  std::vector<std::string> warnings{};
  std::vector<std::string> differences{};   // from the build; shown only if the check fails
  KeyValues defines{};                      // those that it carries
  std::set<std::string> crates{};           // of the judge's, those that it uses
  std::vector<std::string> python{};        // the solver's interpreter, and then the folders that it needs
  std::set<std::string> absent_packages{};  // of Python: installed here, but not on the judge

  // Throws InputError far above the judge's limit, so that files which include each other cannot fill the memory.
  void count(const std::string& part, std::size_t bytes);
};

// `settings` are AHC_STRATEGY and the like. Throws InputError, with file and line, for what cannot be bundled.
Bundle make_bundle(const Sources& sources, const KeyValues& settings, const Library& library, const Judge& judge,
                   const std::vector<Formula>& formulas = {});

// Its steps.
void bundle_cpp(Bundle& bundle, const Sources& sources, const KeyValues& settings, const Library& library);
void bundle_rust(Bundle& bundle, const Sources& sources, const KeyValues& settings);
void bundle_python(Bundle& bundle, const Sources& sources, const KeyValues& settings);

// Those that `code` may take from its environment, and those that wait for a formula. Without any, a plain file stays
// as it is.
KeyValues settings_read_by(const std::string& code, KeyValues settings);

// In the format of core/embed.hpp. It has no quote, so it fits in a raw string.
std::string packed(std::string bytes);

// A string for Rust or Python. Its lines stay lines.
std::string escaped(std::string_view text, const std::string& quotes = "\"");

}  // namespace ahc::bundle
