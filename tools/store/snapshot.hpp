// A solver as it was built: the sources that went in, the build's command, what the build made, and the command that
// runs it. It is named by the hash of all that, and never changes. snapshot/ takes and uses it.
#pragma once

#include <filesystem>
#include <set>

#include "support/vocabulary.hpp"

namespace ahc {

enum class FileRole : std::uint8_t {
  kFrozen,   // the solver's command, or `freeze` in ahc.toml, names it
  kModule,   // a program that the build made, or code in the solver's language
  kNearby,   // the workspace's other compiled code
  kLink,     // a symbolic link; the content is the path of its target
  kSource,   // a file that the compiler read, or another source or data file of the workspace
  kLibrary,  // of solver/
};
inline constexpr EnumNames<FileRole, 6> kFileRoleNames{"file role",
                                                       {"frozen", "module", "nearby", "link", "source", "library"}};

inline constexpr auto kPlainMode = static_cast<std::filesystem::perms>(0644);

struct StoredFile {
  FileRole role = FileRole::kSource;
  std::string path;  // absolute, or relative to the workspace; a library file's is relative to the library
  std::filesystem::perms mode{};
  std::string content;

  bool is_executable() const { return (mode & std::filesystem::perms::owner_exec) != std::filesystem::perms::none; }
  bool is_used_by_solver() const { return role == FileRole::kFrozen || role == FileRole::kModule; }
  bool is_text() const { return content.find('\0') == std::string::npos; }
};

// A compiler's words as the shell passed them.
struct CompilerCall {
  std::string folder{};  // absolute
  std::vector<std::string> words{};

  bool operator==(const CompilerCall&) const = default;
};

// A run from a version 1 database has an empty one.
struct Recipe {
  std::string workspace{};  // where it lay then, which the absolute paths below refer to
  std::string library{};    // likewise
  std::string build{};
  std::string command{};                 // the user's, but with the program in place of `cargo run`
  std::string main{};                    // the source to submit; empty if it is not known
  CompilerCall compile{};                // the call that compiled `main`; no words if none was seen
  std::string doubt{};                   // why the program may not be built from these sources; usually empty
  std::vector<std::string> compiled{};   // the sources that the compilers read, other than the library's
  std::string built_program{};           // if the command only starts a program that a compiler made for us: its path
  std::vector<std::string> more_code{};  // files and folders that count as code, whatever and wherever they are
  std::string code_hash{};               // of the workspace's code, saved or not
  std::set<std::string> left_out{};      // a key for each file that was there but is not saved, unless it is numbered
};

class Snapshot {
 public:
  Snapshot(Recipe recipe, std::vector<StoredFile> files);

  const Recipe& recipe() const { return recipe_; }
  const std::vector<StoredFile>& files() const { return files_; }
  const std::string& hash() const { return hash_; }

 private:
  friend class Store;
  Snapshot(Recipe recipe, std::vector<StoredFile> files, std::string hash);

  Recipe recipe_;
  std::vector<StoredFile> files_;
  std::string hash_;
};

}  // namespace ahc
