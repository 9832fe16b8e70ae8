#include "bundle/bundle.hpp"

#include <sstream>

#include "bundle/inliner.hpp"
#include "core/utf8.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"

namespace ahc::bundle {
namespace {

std::string as_comment(const std::string& text) {
  std::istringstream lines(text);
  std::string comment;
  for (std::string line; std::getline(lines, line);) comment += line.empty() ? "//\n" : "// " + line + "\n";
  return comment;
}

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
      throw InputError("the setting " + quote(assignment) + " has a line feed");
    code += " \\\n  " + as_literal(assignment + "\n");
  }
  return code + "\n";
}

// For a program that reads its settings with getenv(), as the runner passes them.
std::string environment_settings(const KeyValues& settings) {
  std::string code = "#include <cstdlib>\n";
  for (int number = 0; const auto& [name, value] : settings) {
    code += fmt::format("[[maybe_unused]] static const int ahc_setting_{} = setenv({}, {}, 0);\n", ++number,
                        as_literal(name), as_literal(value));
  }
  return code;
}

std::string preamble_of(const KeyValues& settings, const Inlined& inlined) {
  std::string preamble = inlined.library_files.empty() ? "" : "#define AHC_BUNDLE\n";
  if (!settings.empty()) {
    const bool reads_compiled = inlined.library_files.contains("core/settings.hpp");
    preamble += reads_compiled ? compiled_settings(settings) : environment_settings(settings);
  }
  return preamble.empty() ? "" : "// Written by `ahc bundle`.\n" + preamble + "\n";
}

InlineOptions marking_of(const Library& library, const LibraryUrl& url) {
  const std::string heading = "// ==== Begin the ahc library, which was written with generative AI ====\n" +
                              (url.url ? "// Published at " + *url.url + "\n" : "// No public URL is known for it.\n");
  const auto opening = [heading, licence = as_comment("\n" + library.licence)](bool is_first) {
    return is_first ? heading + licence : heading;
  };
  return {library.folder, opening, "// ==== End the ahc library ====\n"};
}

std::optional<std::string> warning_of_changes(const Library& library, const std::set<std::string>& headers) {
  const Provenance& provenance = library.provenance;
  if (provenance.commit.empty()) return std::nullopt;
  std::vector<std::string> changed;
  for (const std::string& header : headers) {
    const auto committed = provenance.hashes.find(header);
    const std::string hash = content_hash(read_file(library.folder / header).content);
    if (committed == provenance.hashes.end() || committed->second != hash) changed.push_back(header);
  }
  if (changed.empty()) return std::nullopt;
  return fmt::format("library headers were changed from commit {:.12}, so they are not the published code: {}",
                     provenance.commit, fmt::join(changed, ", "));
}

}  // namespace

void refuse_size(const Place& place) {
  throw InputError(place, fmt::format("the bundle reaches the judge's limit of {} KiB", kLargestBundle >> 10));
}

Bundle make_bundle(const Request& request, const Library& library) {
  if (request.main.content.empty()) throw InputError({request.main.name}, "the file is empty");
  const LibraryUrl url = library_url(library.provenance, library.url_setting);
  const Inlined inlined = inline_includes(request.main, request.folder, marking_of(library, url));
  Bundle bundle{preamble_of(request.settings, inlined) + inlined.code, inlined.own_files, {}};
  if (bundle.code.size() >= kLargestBundle) refuse_size({request.main.name});
  if (inlined.library_files.empty()) return bundle;

  for (const std::string& header : inlined.library_files) bundle.sources.insert(fs::canonical(library.folder / header));
  bundle.warnings = url.warnings;
  if (const auto warning = warning_of_changes(library, inlined.library_files)) bundle.warnings.push_back(*warning);
  return bundle;
}

}  // namespace ahc::bundle
