#include "support/file_kinds.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <unordered_set>

namespace ahc {
namespace {

using NameSet = std::unordered_set<std::string_view>;

const NameSet kCppEndings{".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP", ".c", ".hpp", ".hh", ".hxx", ".h"};
const NameSet kBuildDescriptions{"Makefile",   "makefile", "CMakeLists.txt", "Cargo.toml",
                                 "Cargo.lock", "go.mod",   "go.sum",         "package.json"};

std::string_view ending_of(std::string_view name) { return name.substr(std::min(name.rfind('.'), name.size())); }

}  // namespace

Language language_of(const fs::path& source) {
  if (source.extension() == ".rs") return Language::kRust;
  return kCppEndings.contains(source.extension().native()) ? Language::kCpp : Language::kOther;
}

FileKind kind_by_name(std::string_view name) {
  static const NameSet kSources{".rs",     ".inc", ".py",   ".pyx", ".java",   ".kt",  ".kts", ".scala", ".clj",
                                ".groovy", ".go",  ".cs",   ".csx", ".csproj", ".fs",  ".fsx", ".js",    ".mjs",
                                ".cjs",    ".ts",  ".rb",   ".cr",  ".pl",     ".pm",  ".lua", ".jl",    ".nim",
                                ".zig",    ".jsx", ".tsx",  ".mts", ".cts",    ".hs",  ".ml",  ".php",   ".awk",
                                ".sed",    ".sh",  ".bash", ".zsh", ".swift",  ".R",   ".r",   ".dart",  ".ex",
                                ".exs",    ".erl", ".lisp", ".scm", ".f90",    ".tcl", ".raku"};
  static const NameSet kCompiled{".class", ".jar", ".so", ".dylib", ".dll", ".exe", ".pyc", ".pyd", ".wasm", ".node"};
  static const NameSet kIntermediates{".o", ".a", ".rlib", ".rmeta", ".gch"};
  const std::string_view ending = ending_of(name);
  if (kCppEndings.contains(ending) || kSources.contains(ending) || kBuildDescriptions.contains(name))
    return FileKind::kSource;
  if (kCompiled.contains(ending) || name.find(".so.") != std::string::npos) return FileKind::kCompiled;
  return kIntermediates.contains(ending) ? FileKind::kIntermediate : FileKind::kData;
}

// On a Windows drive every file is executable, so the flag alone tells nothing.
FileKind kind_of(const fs::path& file) {
  const std::string name = file.filename();
  if (const FileKind kind = kind_by_name(name); kind != FileKind::kData || has_data_ending(name)) return kind;
  std::string start(4, '\0');
  if (is_executable(file)) std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (start.starts_with("#!")) return FileKind::kSource;
  return is_machine_code(start) ? FileKind::kCompiled : FileKind::kData;
}

bool has_data_ending(std::string_view name) {
  static const NameSet kEndings{".txt",   ".log", ".in", ".csv",  ".tsv", ".json",
                                ".jsonl", ".dat", ".md", ".html", ".svg", ".png"};
  return kEndings.contains(ending_of(name));
}

bool is_numbered(std::string_view name) {
  const auto is_digit = [](unsigned char character, bool) { return std::isdigit(character) != 0; };
  return std::search_n(name.begin(), name.end(), 4, true, is_digit) != name.end();
}

bool is_build_description(const fs::path& file) { return kBuildDescriptions.contains(file.filename().native()); }

bool is_bundle(const fs::path& path) {
  return (!path.has_parent_path() && path.stem() == "submission") || path.stem().extension() == ".failed";
}

fs::path failed_bundle_beside(fs::path file) { return file.replace_extension(".failed" + file.extension().native()); }

bool is_machine_code(std::string_view content) {
  return content.starts_with("\177ELF") || content.starts_with("\xCF\xFA\xED\xFE");  // the second is Mach-O
}

}  // namespace ahc
