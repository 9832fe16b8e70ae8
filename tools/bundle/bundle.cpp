#include "bundle/bundle.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <sstream>

#include "bundle/additions.hpp"
#include "bundle/rust_modules.hpp"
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

std::string where_published(const LibraryUrl& url) {
  return url.url ? "// Published at " + *url.url + "\n" : "// No public URL is known for it.\n";
}

// Two long lines in common are no accident.
bool began_as_starter(const Text& main, const Library& library) {
  constexpr std::size_t kLongLine = 50;
  std::set<std::string> shared;
  std::error_code no_starters;
  for (const fs::path& starter : fs::directory_iterator(library.folder / "starters", no_starters)) {
    std::istringstream lines(starter.extension() == ".cpp" ? read_file(starter).content : "");
    for (std::string line; std::getline(lines, line);) {
      boost::trim(line);
      if (line.size() >= kLongLine && main.content.find(line) != std::string::npos) shared.insert(line);
    }
  }
  return shared.size() >= 2;
}

InlineOptions marking_of(const Library& library, const LibraryUrl& url) {
  const std::string heading =
      "// ==== Begin the ahc library, which was written with generative AI ====\n" + where_published(url);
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
  return fmt::format("these library headers differ from commit {:.12}, so they are not the published code: {}",
                     provenance.commit, fmt::join(changed, ", "));
}

Bundle bundle_cpp(const Request& request, const Library& library) {
  const LibraryUrl url = library_url(library.provenance, library.url_setting);
  const Inlined inlined =
      inline_includes(request.main, request.folder, request.more_sources, request.headers, marking_of(library, url));
  const Additions added = additions_to(inlined, request.defines, request.settings);
  const bool is_starter = began_as_starter(request.main, library);
  const std::string credit = is_starter ? "// Parts of the main file below come from a starter of the ahc library, "
                                          "which was written with generative AI.\n" +
                                              where_published(url)
                                        : "";
  const bool is_plain =
      inlined.own_files.empty() && inlined.library_files.empty() && (added.above + credit + added.below).empty();
  Bundle bundle{is_plain ? request.main.content : added.above + credit + inlined.code + added.below, inlined.own_files,
                added.warnings, added.defines};
  if (inlined.library_files.empty() && !is_starter) return bundle;

  for (const std::string& header : inlined.library_files) bundle.sources.insert(fs::canonical(library.folder / header));
  bundle.warnings.insert(bundle.warnings.end(), url.warnings.begin(), url.warnings.end());
  if (const auto warning = warning_of_changes(library, inlined.library_files)) bundle.warnings.push_back(*warning);
  return bundle;
}

}  // namespace

void refuse_size(const Place& place) {
  throw InputError(place, fmt::format("the bundle reaches the judge's limit of {} KiB", kLargestBundle >> 10));
}

Bundle make_bundle(const Request& request, const Library& library) {
  if (request.main.content.empty()) throw InputError({request.main.name}, "the file is empty");
  Bundle bundle = request.language == Language::kCpp ? bundle_cpp(request, library) : Bundle{request.main.content};
  if (request.language == Language::kRust) bundle.code = inline_modules(request.main, request.folder, bundle.sources);
  if (bundle.code.size() >= kLargestBundle) refuse_size({request.main.name});
  return bundle;
}

}  // namespace ahc::bundle
