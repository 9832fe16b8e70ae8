// What kind of file a path is. It goes by the name, and for a program by its format, but never by words in the file.
#pragma once

#include <cstdint>

#include "support/files.hpp"

namespace ahc {

// The languages whose compilers we know. C counts as C++.
enum class Language : std::uint8_t { kCpp, kRust, kOther };
Language language_of(const fs::path& source);
inline bool can_be_bundled(const fs::path& main) {
  return language_of(main) != Language::kOther || main.extension() == ".py";
}

enum class FileKind : std::uint8_t {
  kData,
  kSource,        // in any language; also a script, and a build's description
  kCompiled,      // a program, a shared library, a class or a jar
  kIntermediate,  // such as an object file, which only a compiler or a linker reads
};

FileKind kind_by_name(std::string_view name);
FileKind kind_of(const fs::path& file);  // also knows a program with any name

inline bool is_code(FileKind kind) { return kind == FileKind::kSource || kind == FileKind::kCompiled; }
inline bool is_source_code(const fs::path& file) { return kind_by_name(file.filename().native()) == FileKind::kSource; }

bool has_data_ending(std::string_view name);  // such as .txt, which no program has
bool is_numbered(std::string_view name);      // four digits in a row, as in 0007.txt or frame1200.svg
bool is_build_description(const fs::path& file);
bool is_bundle(const fs::path& path);  // by its usual place, relative to the workspace
fs::path failed_bundle_beside(fs::path file);
bool is_machine_code(std::string_view content);

}  // namespace ahc
