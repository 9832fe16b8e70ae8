// What surrounds the inlined code stands in for the build's -D and the runner's variables. None of it includes a
// header, since that would change what the user's own #pragma and #define lines do.
#include <boost/algorithm/string/trim.hpp>

#include "bundle/cpp_inliner.hpp"
#include "bundle/source_lines.hpp"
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
  std::string code = "#define AHC_COMPILED_SETTINGS \"\"";
  for (const auto& [name, value] : settings) {
    if (value == setting::kPending) continue;  // only in the environment, so that it can be removed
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

// Returns the code for the end of the bundle.
std::string add_settings(Bundle& bundle, const Inlined& inlined, const KeyValues& settings) {
  if (inlined.library_files.contains("core/timer.hpp")) bundle.code += "#define AHC_BUNDLED\n";
  if (inlined.library_files.contains("core/settings.hpp") && !settings.empty())
    bundle.code += compiled_settings(settings);
  const KeyValues read = settings_read_by(inlined.own_code, settings);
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
  const std::vector<std::string>& judges = bundle.judge->cpp_flags;
  for (const auto& [head, value] : defines) {
    const std::string name = head.substr(0, head.find('('));
    if (std::ranges::count(judges, "-D" + name) > 0) continue;
    if (!is_for_debugging(name) && (mentions(inlined.own_code, name) || mentions(inlined.library_code, name))) {
      bundle.code += fmt::format("#define {} {}\n", head, value.substr(0, value.find('\n')));
      bundle.defines[head] = value;
    } else if (is_for_debugging(name) || name == "NDEBUG") {
      bundle.differences.push_back("Your build has -D" + name + ", but the judge does not.");
    }
  }
  for (const std::string& flag : judges) {
    if (flag.starts_with("-D") && !defines.contains(flag.substr(2)) && mentions(inlined.own_code, flag.substr(2)))
      bundle.differences.push_back("The judge has " + flag + ", but your build does not.");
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

}  // namespace

void bundle_cpp(Bundle& bundle, const Sources& sources, const KeyValues& settings, const Library& library) {
  const auto [url, trouble_with_url] = library_url(library.provenance, library.url_setting);
  const std::string credit = url ? "// Published at " + *url + "\n" : "// No public URL is known for it.\n";
  Inlined inlined = inline_includes(sources, library, credit, bundle);
  if (!bundle.formulas.empty() && !connect_feature_function(inlined.code, CodeLanguage::kCpp) &&
      !inlined.library_files.contains("core/feature.hpp"))
    refuse_formulas(sources.main.name, bundle.formulas, CodeLanguage::kCpp);
  const bool uses_library = !inlined.library_files.empty();
  const bool is_starter = began_as_starter(sources.main, library);

  if (uses_library) bundle.code = "#define AHC_BUNDLE\n";
  bundle.code += formula_code(bundle.formulas, CodeLanguage::kCpp);
  if (sources.has_cpp_call()) add_defines(bundle, inlined, defines_of(*sources.compile));
  const std::string ending = add_settings(bundle, inlined, settings);
  if (!bundle.code.empty()) bundle.code = "// Written by `ahc bundle`.\n" + bundle.code + "\n";
  if (is_starter) {
    bundle.code +=
        "// Parts of the main file below come from a starter of the ahc library, which was written with generative "
        "AI.\n" +
        credit;
  }
  const bool is_plain = bundle.code.empty() && ending.empty() && bundle.files.empty() && !inlined.includes_itself;
  bundle.code += is_plain ? sources.main.content : inlined.code + inlined.only_once(ending);

  if (trouble_with_url && (uses_library || is_starter)) bundle.warnings.push_back(*trouble_with_url);
  add_library_files(bundle, inlined, library);
}

}  // namespace ahc::bundle
