// What kind of file or folder a path is.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace ahc {

// The languages that a bundle is put together for. C counts as C++.
enum class Language : std::uint8_t { kCpp, kRust, kOther };
Language language_of(const fs::path& source);

// These go by the name alone.
bool is_source_code(const fs::path& file);  // in any language, or a build's description
bool is_code(const fs::path& file);         // that, or a class, a jar or a shared library
bool is_build_description(const fs::path& file);
bool is_imported_by_stem(const fs::path& file);
bool is_object_code(const fs::path& file);  // an input of the linker

std::string first_bytes_of(const fs::path& file);  // empty unless it is a regular file
bool starts_as_text(const fs::path& file);
bool is_program(const fs::path& file);    // executable by its content too: on a Windows drive, every file has the flag
bool may_be_built(const fs::path& file);  // code in any form, as against data
bool is_machine_code(std::string_view content);
bool defines_main(std::string_view source);
std::vector<std::string> headers_tested_in(std::string_view source);  // with __has_include

bool is_cargo_target(const fs::path& folder);
bool is_environment(const fs::path& folder);  // of Python, conda or Node

// A header or a source of the compiler's or the system's own.
bool is_toolchain_file(const fs::path& file, const fs::path& workspace);

// Whether `name` stands in `text` with no letter, digit or _ directly before or after it.
bool mentions(std::string_view text, std::string_view name);

}  // namespace ahc
