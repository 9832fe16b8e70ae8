#include "bundle/additions.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "build/compiler_flags.hpp"
#include "bundle/source_lines.hpp"
#include "core/settings.hpp"
#include "core/utf8.hpp"
#include "support/format.hpp"

namespace ahc::bundle {
namespace {

// Octal, because a hexadecimal escape would take in the digits after it.
std::string as_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    if (byte == '\n') {
      literal += "\\n";
    } else if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?') {
      literal += byte;
    } else {
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    }
  }
  return literal + '"';
}

std::string compiled_settings(const KeyValues& settings) {
  std::string code = "#define AHC_COMPILED_SETTINGS";
  for (const auto& [name, value] : settings) {
    const std::string assignment = name + "=" + value;
    if (assignment.find('\n') != std::string::npos)
      throw InputError("the setting " + quote(assignment) + " contains a line break");
    code += " \\\n  " + as_literal(assignment + "\n");
  }
  return code + "\n";
}

// For a program that reads its settings with getenv(), perhaps in the initializer of a global. People redefine `int`.
std::string environment_settings(const KeyValues& settings) {
  std::string code = R"(
// Written by `ahc bundle`: this sets the variables before any other code runs.
#undef int
#undef char
#undef const
#define AHC_AS_TEXT(prefix) #prefix
#define AHC_SYMBOL(prefix, name) AHC_AS_TEXT(prefix) name
int ahc_setenv(const char*, const char*, int) __asm__(AHC_SYMBOL(__USER_LABEL_PREFIX__, "setenv"));
__attribute__((__constructor__(101))) static void ahc_fix_settings(void) {
)";
  for (const auto& [name, value] : settings)
    code += fmt::format("  ahc_setenv({}, {}, 0);\n", as_literal(name), as_literal(value));
  return code + "}\n";
}

// A name may be put together while the program runs.
bool may_read(const std::string& code, const std::string& variable) {
  const auto has = [&](std::string_view text) { return code.find(text) != std::string::npos; };
  if (!variable.starts_with("AHC_")) return (has("getenv") || mentions(code, "environ")) && mentions(code, variable);
  return has(variable) || has("\"AHC_\"") || (variable.starts_with(setting::kParameterPrefix) && has("AHC_PARAM"));
}

void add_settings(Additions& added, const Inlined& inlined, const KeyValues& settings) {
  const bool has_library_settings = inlined.library_files.contains("core/settings.hpp");
  if (has_library_settings && !settings.empty()) added.above += compiled_settings(settings);
  KeyValues read = settings;
  std::erase_if(read, [&](const auto& entry) { return !may_read(inlined.own_code, entry.first); });
  if (!read.empty()) added.below = environment_settings(read);
  for (const auto& [name, value] : settings) {
    if (has_library_settings || !name.starts_with(setting::kParameterPrefix) || read.contains(name)) continue;
    if (!read.contains(name.substr(setting::kParameterPrefix.size()))) {
      added.warnings.push_back(fmt::format("the sources do not read {}, so the bundle does not set it", name));
    }
  }
}

bool is_for_debugging(const std::string& macro) {
  const std::string name = boost::trim_copy_if(macro, [](char character) { return character == '_'; });
  return name == "LOCAL" || name == "DEBUG" || name == "AHC_DEBUG" || name == "GLIBCXX_DEBUG";
}

void add_defines(Additions& added, const Inlined& inlined, const KeyValues& defines) {
  for (const auto& [head, value] : defines) {
    const std::string name = head.substr(0, head.find('('));
    if (is_judges_macro(name) || !(mentions(inlined.own_code, name) || mentions(inlined.library_code, name))) continue;
    if (is_for_debugging(name)) {
      added.warnings.push_back(
          fmt::format("the build has -D{}, but the bundle does not. So the judge will run different code from the code "
                      "that you measured",
                      name));
    } else {
      added.above += fmt::format("#define {} {}\n", head, value.substr(0, value.find('\n')));
      added.defines[head] = value;
    }
  }
  if (defines.contains("NDEBUG") && !added.defines.contains("NDEBUG") && mentions(inlined.own_code, "assert")) {
    added.warnings.emplace_back(
        "the build has -DNDEBUG, but the judge does not. So every assert will run on the judge");
  }
  for (const char* name : {"ONLINE_JUDGE", "ATCODER"}) {
    if (defines.contains(name) || !mentions(inlined.own_code, name)) continue;
    added.warnings.push_back(
        fmt::format("the judge has -D{}, but the build does not. So the judge will run different code from the code "
                    "that you measured",
                    name));
  }
}

}  // namespace

Additions additions_to(const Inlined& inlined, const std::optional<KeyValues>& defines, const KeyValues& settings) {
  Additions added;
  if (!inlined.library_files.empty()) added.above = "#define AHC_BUNDLE\n";
  if (defines) add_defines(added, inlined, *defines);
  add_settings(added, inlined, settings);
  for (const std::string& name : headers_tested_in(inlined.own_code)) {
    const auto is_it = [&](const fs::path& file) { return file.filename() == fs::path(name).filename(); };
    if (std::ranges::any_of(inlined.own_files, is_it)) {
      added.warnings.push_back(
          fmt::format("__has_include finds {} on this machine, but not on the judge", quote(name)));
    }
  }
  if (!added.above.empty()) added.above = "// Written by `ahc bundle`.\n" + added.above + "\n";
  return added;
}

}  // namespace ahc::bundle
