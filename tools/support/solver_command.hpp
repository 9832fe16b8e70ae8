// What a solver's command says about the files that it runs.
#pragma once

#include <set>

#include "support/file_kinds.hpp"

namespace ahc {

// The file that the command starts. Throws InputError if it is missing, but only for a simple command: a longer one may
// make its program before it runs it.
std::optional<fs::path> program_of(const std::string& command, const fs::path& workspace);

// The words that name files, other than the system's, a virtual environment's and an installed interpreter.
std::vector<fs::path> files_named_by(const std::string& command, const fs::path& workspace);

// The words that may name a file that is read, whether or not it exists. These paths are absolute.
std::vector<fs::path> paths_in_command(const std::string& command, const fs::path& workspace);

// The first source that the command names, also as a module or a class. Empty if there is none.
std::string script_in_command(const std::string& command, const fs::path& workspace);

// The kind of code that a command runs.
struct Runtime {
  Runtime(const std::string& command, const fs::path& workspace);

  bool may_load(const fs::path& code) const;
  bool may_import(const fs::path& code) const;               // by a name that a new file could take
  bool may_depend_on(const fs::path& code) const;            // also what it may start as another process
  bool is_shell() const { return endings.contains(".sh"); }  // which may start anything
  bool needs_compiler() const { return endings.contains(".class") || endings.contains(".dll"); }

  std::set<std::string> endings;  // of the files that it loads
  std::vector<fs::path> named_code;
};

}  // namespace ahc
