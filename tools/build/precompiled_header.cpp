#include "build/precompiled_header.hpp"

#include <re2/re2.h>

#include "build/compiler_call.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/locks.hpp"

namespace ahc {
namespace {

constexpr const char* kStub = "includes.hpp";
constexpr const char* kDepfile = "includes.d";
constexpr const char* kFingerprint = "fingerprint";
constexpr const char* kSearched = "include";

fs::path precompiled_cache() { return cache_folder().empty() ? "" : cache_folder() / "precompiled"; }

struct Include {
  std::string name;
  bool is_quoted;
};

// Those before the first line that is no include, comment or blank.
std::vector<Include> leading_includes(std::string_view source) {
  // A line comment that ends in a backslash takes in the next line, so it ends the list.
  static const RE2 kInclude(R"((?:\xEF\xBB\xBF|\s|//(?:[^\r\n]*[^\\\s])?[ \t]*\r?\n|/\*(?:[^*]|\*+[^*/])*\*+/)*)"
                            R"(#[ \t]*include[ \t]*([<"])((?:[\w+-]+/)*[\w+-]+(?:\.\w+)?)[>"])",
                            RE2::Latin1);
  std::vector<Include> includes;
  re2::StringPiece rest(source.data(), source.size());
  for (std::string bracket, name; RE2::Consume(&rest, kInclude, &bracket, &name);)
    includes.push_back({name, bracket == "\""});
  return includes;
}

// With a forced header or a second source, some other include would be the first. A launcher keeps a cache of its own.
bool can_use_precompiled(const CompilerCall& call, const ParsedCall& parsed) {
  static const RE2 kGnuCpp(R"((.*-)?[gc]\+\+(-[\d.]+)?)");
  return RE2::FullMatch(fs::path(call.words.front()).filename().native(), kGnuCpp) && parsed.sources().size() == 1 &&
         std::ranges::none_of(std::array{"-include", "-imacros", "-x", "-Xpreprocessor", "-E"},
                              [&](const char* option) { return parsed.has(option); });
}

std::vector<fs::path> searched_folders(const ParsedCall& call) {
  std::vector<fs::path> folders;
  for (const char* option : {"-iquote", "-I", "-isystem", "-idirafter"})
    std::ranges::copy(call.paths_of(option), std::back_inserter(folders));
  return folders;
}

// The user's own headers change too often, and may be meant to be read twice.
std::vector<Include> includes_to_precompile(const ParsedCall& call) {
  const fs::path source = call.sources().front();
  std::vector<Include> includes = leading_includes(content_if_readable(source).value_or(""));
  std::vector<fs::path> own_folders = searched_folders(call);
  std::erase_if(own_folders, [](const fs::path& folder) { return is_same_file(folder, shared_folder() / "solver"); });
  own_folders.push_back(source.parent_path());
  const auto is_own = [&](const Include& include) {
    return std::ranges::any_of(own_folders, [&](const fs::path& folder) { return fs::exists(folder / include.name); });
  };
  includes.erase(std::ranges::find_if(includes, is_own), includes.end());
  return includes;
}

// Clang looks for no precompiled header on the include path.
std::string stub_of(const std::vector<Include>& includes) {
  std::string stub = "#ifdef __clang__\n#error\n#else\n";
  for (const auto& [name, is_quoted] : includes)
    stub += "#include " + (is_quoted ? '"' + name + '"' : '<' + name + '>') + "\n";
  return stub + "#endif\n";
}

std::vector<fs::path> headers_in(const fs::path& entry, const ParsedCall& call) {
  return files_in_depfile(content_if_readable(entry / kDepfile).value_or(""), call.folder);
}

// Changes when a header does, when a new file could be found in the place of one, or when the entry is damaged.
std::string fingerprint_of(const fs::path& entry, const ParsedCall& call, const Include& first) {
  const std::vector<fs::path> folders = searched_folders(call);
  const std::string stand_in = entry / kSearched / first.name;
  std::string stamps = hash_of_file(stand_in) + hash_of_file(stand_in + ".gch");
  for (const fs::path& header : headers_in(entry, call)) {
    stamps += stamp_of(header) + ",";
    for (const fs::path& folder : folders) {
      stamps += stamp_of(folder / header.filename()) + ",";
      stamps += stamp_of(folder / header.parent_path().filename() / header.filename()) + ",";
    }
  }
  return content_hash(stamps);
}

// Each takes up to 200 MiB.
void keep_latest_entries(const fs::path& cache) {
  constexpr std::size_t kKept = 6;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache))
    entries.emplace_back(entry.last_write_time(), entry);
  std::ranges::sort(entries, std::greater());
  for (std::size_t index = kKept; index < entries.size(); ++index) fs::remove_all(entries[index].second);
}

// The fingerprint is written after the compiler has ended, so an entry that was interrupted is made again.
bool make_entry(const fs::path& entry, ParsedCall call, const std::vector<Include>& includes) {
  const fs::path header = entry / kSearched / includes.front().name;
  fs::remove_all(entry);
  write_file(entry / kStub, stub_of(includes));
  // When the header is included once more, GCC opens the file beside the precompiled one.
  write_file(header, "#pragma GCC system_header\n#include_next <" + includes.front().name + ">\n");
  call.options.insert(call.options.end(), {{"-x", "c++-header"},
                                           {"", entry / kStub},
                                           {"-MD"},
                                           {"-MF", entry / kDepfile},
                                           {"-o", header.native() + ".gch"}});
  if (capture({call.joined().words, call.folder}, ErrorStream::kDiscarded).status != 0) return false;
  const std::string fingerprint = fingerprint_of(entry, call, includes.front());
  const auto was_saved_meanwhile = [&](const fs::path& read) { return time_of_change(read) > time_of_change(header); };
  if (std::ranges::any_of(headers_in(entry, call), was_saved_meanwhile)) return false;
  write_file(entry / kFingerprint, fingerprint);
  return true;
}

}  // namespace

std::optional<fs::path> precompiled_folder_for(const CompilerCall& call) try {
  ParsedCall flags(call);
  if (precompiled_cache().empty() || !can_use_precompiled(call, flags)) return std::nullopt;
  const std::vector<Include> includes = includes_to_precompile(flags);
  if (includes.empty()) return std::nullopt;
  flags.remove({"-o", "-M", "-l", "-L", "-Wl,", "-Xlinker"});
  std::erase_if(flags.options, [](const CompilerOption& option) { return option.name.empty(); });

  const std::string compiler = stamp_of(find_on_path(flags.program).value_or(flags.folder / flags.program));
  const fs::path entry =
      precompiled_cache() /
      content_hash(json_line({compiler, flags.joined().words, searched_folders(flags), stub_of(includes)}));
  const Descriptor lock = lock_for_building(precompiled_cache().native() + ".lock");
  fs::create_directories(precompiled_cache());
  const bool is_sound = content_if_readable(entry / kFingerprint) == fingerprint_of(entry, flags, includes.front());
  if (!is_sound && !make_entry(entry, flags, includes)) return std::nullopt;
  fs::last_write_time(entry, fs::file_time_type::clock::now());
  keep_latest_entries(precompiled_cache());
  return entry / kSearched;
} catch (const std::runtime_error&) {
  return std::nullopt;  // a full or read-only disk only costs time
}

std::vector<fs::path> files_in_depfile(std::string_view depfile, const fs::path& folder) {
  const fs::path cache = precompiled_cache();
  std::vector<fs::path> files;
  for (const std::string& name : prerequisites_in(depfile)) {
    if (cache.empty() || !is_inside(name, cache)) files.push_back(folder / name);
  }
  return files;
}

}  // namespace ahc
