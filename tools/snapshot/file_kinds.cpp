#include "snapshot/file_kinds.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <set>
#include <string>

namespace ahc {

Language language_of(const fs::path& source) {
  static const std::set<std::string> kCpp{".cpp", ".cc", ".cxx", ".c++", ".cp",  ".C",
                                          ".CPP", ".c",  ".hpp", ".hh",  ".hxx", ".h"};
  if (source.extension() == ".rs") return Language::kRust;
  return kCpp.contains(source.extension()) ? Language::kCpp : Language::kOther;
}

bool is_imported_by_stem(const fs::path& file) {
  static const std::set<std::string> kEndings{".py", ".pyc", ".pyx", ".class", ".so", ".dylib", ".dll",
                                              ".js", ".mjs", ".cjs", ".ts",    ".rb", ".pm",    ".lua"};
  return kEndings.contains(file.extension());
}

bool is_build_description(const fs::path& file) {
  static const std::set<std::string> kNames{"Makefile",   "makefile",   "CMakeLists.txt",
                                            "Cargo.toml", "Cargo.lock", "go.mod"};
  return kNames.contains(file.filename());
}

bool is_object_code(const fs::path& file) {
  static const std::set<std::string> kEndings{".o", ".a", ".so", ".dylib", ".rlib", ".gch"};
  return kEndings.contains(file.extension());
}

bool is_source_code(const fs::path& file) {
  static const std::set<std::string> kEndings{".inc", ".py",     ".pyx",   ".java", ".kt",  ".scala", ".go",
                                              ".cs",  ".csproj", ".js",    ".mjs",  ".cjs", ".ts",    ".rb",
                                              ".pl",  ".pm",     ".lua",   ".jl",   ".nim", ".zig",   ".d",
                                              ".hs",  ".ml",     ".swift", ".php",  ".awk", ".sh",    ".bash"};
  return language_of(file) != Language::kOther || kEndings.contains(file.extension()) || is_build_description(file);
}

bool is_code(const fs::path& file) {
  return is_source_code(file) || is_imported_by_stem(file) || file.extension() == ".jar";
}

std::string first_bytes_of(const fs::path& file) {
  constexpr std::size_t kEnough = 1024;
  std::error_code no_file;
  if (!fs::is_regular_file(file, no_file)) return "";
  std::string bytes(kEnough, '\0');
  bytes.resize(static_cast<std::size_t>(std::ifstream(file, std::ios::binary).read(bytes.data(), kEnough).gcount()));
  return bytes;
}

bool starts_as_text(const fs::path& file) {
  std::error_code no_file;
  return fs::is_regular_file(file, no_file) && first_bytes_of(file).find('\0') == std::string::npos;
}

bool is_program(const fs::path& file) {
  const std::string start = is_executable(file) ? first_bytes_of(file) : "";
  return start.starts_with("#!") || is_machine_code(start);
}

bool may_be_built(const fs::path& file) { return is_code(file) || is_object_code(file) || is_program(file); }

bool defines_main(std::string_view source) {
  static const RE2 kMain(R"(\bmain\s*\()", RE2::Latin1);
  return RE2::PartialMatch({source.data(), source.size()}, kMain);
}

std::vector<std::string> headers_tested_in(std::string_view source) {
  static const RE2 kTest(R"(__has_include\s*\(\s*["<]([^">\n]+))", RE2::Latin1);
  std::vector<std::string> names;
  re2::StringPiece rest(source.data(), source.size());
  for (std::string name; RE2::FindAndConsume(&rest, kTest, &name);) names.push_back(name);
  return names;
}

bool is_machine_code(std::string_view content) {
  return content.starts_with("\177ELF") || content.starts_with("\xCF\xFA\xED\xFE");  // the second is Mach-O
}

bool is_cargo_target(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / ".rustc_info.json", unreadable) ||
         (folder.filename() == "target" &&
          (fs::exists(folder.parent_path() / "Cargo.toml", unreadable) || fs::exists(folder / "release", unreadable) ||
           fs::exists(folder / "CACHEDIR.TAG", unreadable)));
}

bool is_environment(const fs::path& folder) {
  std::error_code unreadable;
  return folder.filename() == "node_modules" || fs::exists(folder / "pyvenv.cfg", unreadable) ||
         fs::exists(folder / "conda-meta", unreadable);
}

bool is_toolchain_file(const fs::path& file, const fs::path& workspace) {
  constexpr std::array kParts{"/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/usr/", ".sdk/usr/"};
  const auto is_in_path = [&](const char* part) { return file.native().find(part) != std::string::npos; };
  return std::ranges::any_of(kParts, is_in_path) || is_system_file(file, workspace);
}

bool mentions(std::string_view text, std::string_view name) {
  const auto continues_at = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(name); !name.empty() && at != std::string::npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !continues_at(at - 1)) && !continues_at(at + name.size())) return true;
  }
  return false;
}

}  // namespace ahc
