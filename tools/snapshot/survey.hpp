// Lists what is in a workspace, in the folders that its links lead to, and in its environments. It only reads.
#pragma once

#include <functional>

#include "store/snapshot.hpp"
#include "support/file_kinds.hpp"
#include "support/hash.hpp"

namespace ahc {

struct Entry {
  // A whole is not looked into: a virtual environment, a folder that has only cases, or a link to the system's files.
  enum class Type : std::uint8_t { kFile, kLink, kFolder, kWhole };

  std::string path;  // relative to the workspace, which is "." itself
  Type type;
  bool is_private;                  // hidden, ignored by git, readable by its owner alone, or in a build's folder
  FileKind kind = FileKind::kData;  // a link is code if it leads to code
  std::uintmax_t size = 0;          // 0 for a numbered file with an ending of data, which is not looked at
  std::string stamp{};              // of a folder, a link or code

  std::string_view name() const { return std::string_view(path).substr(path.rfind('/') + 1); }

  // A snapshot saves such a file, or lists its key. That tells nothing of the file, and changes if its code does.
  bool is_listed() const {
    return (type == Type::kFile || type == Type::kLink) &&
           (kind == FileKind::kData ? !is_numbered(name()) : is_code(kind));
  }
  std::string key() const { return content_hash(is_code(kind) ? path + stamp : path).substr(0, 16); }
  std::string key_of_path() const { return content_hash(path).substr(0, 15); }  // which no key() equals

  void mark_as_code(const fs::path& workspace) {
    kind = FileKind::kSource;
    stamp = change_stamp_of(workspace / path);
  }
};

// A folder comes before its entries. Our own files in results/, .git, and the caches of builds are left out. For a
// second look at one folder, give `is_known`: such folders are not entered, and git is not asked.
std::vector<Entry> survey(const fs::path& workspace, const std::string& folder = ".",
                          const std::function<bool(const std::string&)>& is_known = {});

// A file that one of `scripts`, or a script that they name, reads with `.` or `source` is code. This marks those
// among `entries`, by their names alone, since a script may compute the folder. A computed part of a name matches
// anything. Returns their paths.
std::vector<std::string> mark_sourced_files(const fs::path& workspace, std::vector<fs::path> scripts,
                                            std::vector<Entry>& entries);

// Adds what lies in `folder`, outside the workspace, as wholes. Of a folder with code, also what lies directly in it.
void add_neighbours(const fs::path& workspace, const std::string& folder, std::vector<Entry>& entries);

// The packages that pip, conda or npm installed. They are too large to save, so a snapshot only notes their hashes.
// Of the environments among `entries`, the virtual environments beside the workspace, and the active one. A package's
// stamp is the hash of its code. None for a program that we built, which does not load them.
std::vector<Entry> installed_packages(const fs::path& workspace, const Recipe& recipe,
                                      const std::vector<Entry>& entries);

inline bool has_changed_since(const Entry& package, const Recipe& recipe) {
  return recipe.left_out.contains(package.key_of_path()) && !recipe.left_out.contains(package.key());
}

}  // namespace ahc
