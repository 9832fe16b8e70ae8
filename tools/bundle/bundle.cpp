// What surrounds the inlined code stands in for the build's -D and the runner's variables. None of it includes a
// header, since that would change what the user's own #pragma and #define lines do.
#include "bundle/bundle.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "bundle/inliner.hpp"
#include "bundle/source_lines.hpp"
#include "core/internal/utf8.hpp"
#include "core/settings.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/strings.hpp"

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

// Returns the code for the end of the bundle.
std::string add_settings(Bundle& bundle, const Inlined& inlined, const KeyValues& settings) {
  const bool has_library_settings = inlined.library_files.contains("core/settings.hpp");
  if (has_library_settings && !settings.empty()) bundle.code += compiled_settings(settings);
  KeyValues read = settings;
  std::erase_if(read, [&](const auto& entry) { return !may_read(inlined.own_code, entry.first); });
  for (const auto& [name, value] : settings) {
    if (has_library_settings || !name.starts_with(setting::kParameterPrefix) || read.contains(name)) continue;
    if (!read.contains(name.substr(setting::kParameterPrefix.size())))
      bundle.warnings.push_back(fmt::format("the sources do not read {}, so the bundle does not set it", name));
  }
  return read.empty() ? "" : environment_settings(read);
}

// Each macro's head, as NAME or NAME(x), and its value.
KeyValues defines_of(const ParsedCall& call) {
  KeyValues defines;
  for (const CompilerOption& option : call.options) {
    const std::string text = option.value.value_or("");
    const std::size_t equals = text.find('=');
    if (option.name == "-D")
      defines[text.substr(0, equals)] = equals == std::string::npos ? "1" : text.substr(equals + 1);
    if (option.name == "-U") defines.erase(text);
  }
  return defines;
}

bool is_for_debugging(const std::string& macro) {
  const std::string name = boost::trim_copy_if(macro, [](char character) { return character == '_'; });
  return name == "LOCAL" || name == "DEBUG" || name == "AHC_DEBUG" || name == "GLIBCXX_DEBUG";
}

void add_defines(Bundle& bundle, const Inlined& inlined, const KeyValues& defines) {
  const std::string consequence = ". So the judge will run different code from the code that you measured";
  for (const auto& [head, value] : defines) {
    const std::string name = head.substr(0, head.find('('));
    if (std::ranges::count(kJudgesMacros, name) > 0 ||
        !(mentions(inlined.own_code, name) || mentions(inlined.library_code, name)))
      continue;
    if (is_for_debugging(name)) {
      bundle.warnings.push_back("the build has -D" + name + ", but the bundle does not" + consequence);
    } else {
      bundle.code += fmt::format("#define {} {}\n", head, value.substr(0, value.find('\n')));
      bundle.defines[head] = value;
    }
  }
  if (defines.contains("NDEBUG") && !bundle.defines.contains("NDEBUG") && mentions(inlined.own_code, "assert"))
    bundle.warnings.emplace_back(
        "the build has -DNDEBUG, but the judge does not. So every assert will run on the judge");
  for (const std::string name : kJudgesMacros) {
    if (!defines.contains(name) && mentions(inlined.own_code, name))
      bundle.warnings.push_back("the judge has -D" + name + ", but the build does not" + consequence);
  }
}

void warn_of_tested_headers(Bundle& bundle, const Inlined& inlined) {
  for (const std::string& name : headers_tested_in(inlined.own_code)) {
    if (std::ranges::count(inlined.own_files, fs::path(name).filename(),
                           [](const fs::path& file) { return file.filename(); }) > 0)
      bundle.warnings.push_back("__has_include finds " + quote(name) + " on this machine, but not on the judge");
  }
}

// Two long lines in common are no accident.
bool began_as_starter(const Text& main, const Library& library) {
  constexpr std::size_t kLongLine = 50;
  std::set<std::string> shared;
  std::error_code no_starters;
  for (const fs::path& starter : fs::directory_iterator(library.folder / "starters", no_starters)) {
    for (std::string& line : split_at(starter.extension() == ".cpp" ? read_file(starter).content : "", '\n')) {
      boost::trim(line);
      if (line.size() >= kLongLine && main.content.find(line) != std::string::npos) shared.insert(line);
    }
  }
  return shared.size() >= 2;
}

void add_library_files(Bundle& bundle, const Inlined& inlined, const Library& library) {
  const Provenance& published = library.provenance;
  std::vector<std::string> changed;
  for (const std::string& header : inlined.library_files) {
    bundle.files.insert(fs::canonical(library.folder / header));
    const std::string hash = content_hash(read_file(library.folder / header).content);
    if (!published.hashes.contains(header) || published.hashes.at(header) != hash) changed.push_back(header);
  }
  if (changed.empty() || published.commit.empty()) return;
  bundle.warnings.push_back(
      fmt::format("these library headers differ from commit {:.12}, so they are not the published code: {}",
                  published.commit, fmt::join(changed, ", ")));
}

Bundle bundle_cpp(const Sources& sources, const KeyValues& settings, const Library& library) {
  const auto [url, trouble_with_url] = library_url(library.provenance, library.url_setting);
  const std::string credit = url ? "// Published at " + *url + "\n" : "// No public URL is known for it.\n";
  const Inlined inlined = inline_includes(sources, library, credit);
  const bool uses_library = !inlined.library_files.empty();
  const bool is_starter = began_as_starter(sources.main, library);

  Bundle bundle{uses_library ? "#define AHC_BUNDLE\n" : "", inlined.own_files};
  if (sources.has_cpp_call()) add_defines(bundle, inlined, defines_of(*sources.compile));
  const std::string ending = add_settings(bundle, inlined, settings);
  if (!bundle.code.empty()) bundle.code = "// Written by `ahc bundle`.\n" + bundle.code + "\n";
  if (is_starter) {
    bundle.code +=
        "// Parts of the main file below come from a starter of the ahc library, which was written with generative "
        "AI.\n" +
        credit;
  }
  const bool is_plain = bundle.code.empty() && ending.empty() && inlined.own_files.empty();
  bundle.code += is_plain ? sources.main.content : inlined.code + ending;

  warn_of_tested_headers(bundle, inlined);
  if (trouble_with_url && (uses_library || is_starter)) bundle.warnings.push_back(*trouble_with_url);
  add_library_files(bundle, inlined, library);
  return bundle;
}

}  // namespace

void refuse_size(const Place& place) {
  throw InputError(place, fmt::format("the bundle reaches the judge's limit of {} KiB", kLargestBundle >> 10));
}

Bundle make_bundle(const Sources& sources, const KeyValues& settings, const Library& library) {
  const Text& main = sources.main;
  if (main.content.empty()) throw InputError({main.name}, "the file is empty");
  Bundle bundle = sources.language() == Language::kCpp ? bundle_cpp(sources, settings, library) : Bundle{main.content};
  if (sources.language() == Language::kRust)
    bundle.code = inline_modules(main, sources.file.parent_path(), bundle.files);
  if (bundle.code.size() >= kLargestBundle) refuse_size({main.name});
  bundle.files.insert(fs::weakly_canonical(sources.file));
  return bundle;
}

}  // namespace ahc::bundle
