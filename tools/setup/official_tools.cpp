#include "setup/official_tools.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <re2/re2.h>

#include <boost/algorithm/string/predicate.hpp>
#include <clocale>

#include "problems/external/tool_command.hpp"
#include "support/format.hpp"
#include "workspace/tools_build.hpp"

namespace ahc {
namespace {

constexpr std::array kOfficialPrograms{"gen", "vis", "score", "tester"};

// Relative to `folder`. Empty if it is not built.
fs::path built_program(const fs::path& folder, const std::string& name) {
  const std::array places{fs::path("target/release") / name, fs::path(name)};
  return first_where(places, [&](const fs::path& place) { return fs::is_regular_file(folder / place); }).value_or("");
}

bool has_built_program(const fs::path& folder, const std::string& ending = "") {
  const auto is_there = [&](const char* name) { return !built_program(folder, name + ending).empty(); };
  return std::ranges::any_of(kOfficialPrograms, is_there);
}

bool is_cargo_project(const fs::path& folder) { return fs::exists(folder / "Cargo.toml"); }

fs::path source_file(const fs::path& folder, const std::string& name) {
  return folder / "src" / "bin" / (name + ".rs");
}

// Relative to `folder`.
std::vector<std::string> cargo_sources(const fs::path& folder) {
  const std::vector<std::string> usual{"Cargo.toml", "src"};
  return filtered(usual, [&](const std::string& source) { return fs::exists(folder / source); });
}

// Of the sources if there are any, since a build and a user add other files.
std::string identity_of(const fs::path& folder) {
  std::vector<std::string> parts = cargo_sources(folder);
  for (const char* const name : kOfficialPrograms) {
    if (const fs::path program = built_program(folder, name); !program.empty() && !is_cargo_project(folder))
      parts.push_back(program);
  }
  return external::ToolFiles(external::paths_in(folder, parts)).content_fingerprint();
}

// Cargo refuses a project that lies inside a Cargo workspace without being a member. Through a link, it lies outside.
std::string cargo_build_command(const fs::path& folder) {
  const bool is_stray =
      find_on_path("cargo") && capture({{"cargo", "locate-project", "--workspace"}, folder}, ErrorStream::kWithOutput)
                                       .output.find("believes it's in a workspace") != std::string::npos;
  if (!is_stray) return "cargo build --release";
  return R"sh(away=$(mktemp -d) && ln -s "$PWD" "$away/tools" && )sh"
         R"sh(cargo build --release --manifest-path "$away/tools/Cargo.toml" && rm -r "$away")sh";
}

// tools/ comes before the folder itself, whose Cargo.toml may be a solver's. Errors name `origin`.
fs::path find_tools_folder(const fs::path& folder, const std::string& origin) {
  std::vector<fs::path> places{folder / "tools", folder};
  const std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  if (entries.size() == 1) places.insert(places.end(), {entries.front() / "tools", entries.front()});
  for (const fs::path& place : places) {
    if (is_cargo_project(place) || has_built_program(place)) return place;
    if (!has_built_program(place, ".exe")) continue;
    throw InputError({origin},
                     "these are the tools compiled for Windows. Download the other zip from the problem's page: the "
                     "local version, which has Rust sources");
  }
  throw InputError({origin},
                   "these are not a contest's tools: there is no Cargo.toml, and no gen, vis or tester. To use other "
                   "tools, write their commands in ahc.toml");
}

constexpr std::size_t kMostUnpackedBytes = 1024 * kMebibyte;
constexpr std::size_t kMostUnpackedFiles = 100'000;

// libarchive converts names to the locale's encoding, and in the "C" locale loses any that is not ASCII.
class Utf8Locale : boost::noncopyable {
 public:
  Utf8Locale() {
    if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "UTF-8");  // as macOS calls it
  }
  ~Utf8Locale() { std::setlocale(LC_CTYPE, before_.c_str()); }

 private:
  std::string before_ = std::setlocale(LC_CTYPE, nullptr);
};

fs::path path_of_entry(archive_entry* entry, const Place& zip) {
  const char* const name = archive_entry_pathname(entry);
  fs::path path = fs::path(name != nullptr ? name : "").lexically_normal();
  if (!path.empty() && path.is_relative() && *path.begin() != "..") return path;
  throw InputError(zip, "the entry " + quote(path.native()) + " would be unpacked outside the tools' folder");
}

// Writes plain files only, and only below `folder`. Throws InputError for a damaged archive, one that would write
// elsewhere, or one that is too large.
void unpack_zip(const fs::path& zip, const fs::path& folder) {
  const Utf8Locale locale;
  const Place place{zip.native()};
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  const auto checked = [&](la_ssize_t result) {
    if (result >= 0) return static_cast<std::size_t>(result);
    const char* const cause = archive_error_string(reader.get());
    throw InputError(place, fmt::format("this is not a complete zip file ({}). Download it again",
                                        cause != nullptr ? cause : "unreadable"));
  };
  std::array<char, 1 << 16> block;
  archive_read_support_format_zip(reader.get());
  checked(archive_read_open_filename(reader.get(), zip.c_str(), block.size()));
  std::size_t files = 0;
  std::size_t bytes = 0;
  for (archive_entry* entry = nullptr; checked(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    if (++files > kMostUnpackedFiles)
      throw InputError(place, fmt::format("it contains more than {} files", kMostUnpackedFiles));
    const fs::path path = path_of_entry(entry, place);
    if (archive_entry_filetype(entry) != AE_IFREG || *path.begin() == "__MACOSX") continue;
    fs::create_directories((folder / path).parent_path());
    const Descriptor file = Descriptor::open(folder / path, O_WRONLY | O_CREAT | O_TRUNC);
    while (const std::size_t count = checked(archive_read_data(reader.get(), block.data(), block.size()))) {
      bytes += count;
      if (bytes > kMostUnpackedBytes)
        throw InputError(place, fmt::format("it unpacks to more than {} MiB", kMostUnpackedBytes / kMebibyte));
      if (!write_all(file.number(), {block.data(), count}))
        throw_system_error("cannot write " + (folder / path).native());
    }
    if (archive_entry_perm(entry) & S_IXUSR)
      fs::permissions(folder / path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

// Returns the folder, and whether it is new.
std::pair<fs::path, bool> unpack_tools(const fs::path& zip, const std::string& problem, const fs::path& workspace) {
  const ScratchFolder scratch(workspace);
  const fs::path unpacked = scratch.path() / "zip";
  fs::create_directory(unpacked);
  unpack_zip(zip, unpacked);
  const fs::path tools = find_tools_folder(unpacked, zip);
  for (const std::string& name : {std::string("tools"), problem + "-tools"}) {
    const fs::path folder = workspace / name;
    const bool is_new = !fs::exists(fs::symlink_status(folder));
    if (is_new) fs::rename(tools, folder);
    if (is_new || identity_of(folder) == identity_of(tools)) return {folder, is_new};
  }
  throw InputError({zip.native()}, fmt::format("tools/ and {}-tools/ both exist, and ahc does not overwrite them. "
                                               "Unpack the zip yourself, and give that folder to --tools",
                                               problem));
}

}  // namespace

bool has_official_programs(const fs::path& folder) {
  const auto has_source = [&](const char* name) { return fs::exists(source_file(folder, name)); };
  return has_built_program(folder) || std::ranges::any_of(kOfficialPrograms, has_source);
}

OfficialTools take_official_tools(const fs::path& given, const std::string& problem, const fs::path& workspace,
                                  ContestTools& tools) {
  if (!fs::exists(given)) throw InputError({given.native()}, "there is no such folder or zip file");
  const auto [place, is_new] = fs::is_directory(given) ? std::pair(find_tools_folder(given, given), false)
                                                       : unpack_tools(given, problem, workspace);
  const fs::path folder = fs::canonical(place);
  const fs::path relative = folder.lexically_relative(workspace);
  // Far away, an absolute path is the one that stays right when the workspace moves.
  OfficialTools official{relative.native().starts_with("../../") ? folder : relative, workspace};
  try {
    official.build(tools);
  } catch (...) {
    if (is_new) fs::remove_all(folder);
    throw;
  }
  return official;
}

void OfficialTools::build(ContestTools& tools) const {
  if (!is_cargo_project(workspace / folder)) return;
  tools.tools_build = fmt::format("cd {} && {}", shell_quote(folder.native()), cargo_build_command(workspace / folder));
  for (const std::string& source : cargo_sources(workspace / folder)) tools.tool_sources.push_back(folder / source);
  const auto is_unbuilt = [&](const char* name) {
    return fs::exists(source_file(workspace / folder, name)) && !program(name);
  };
  if (has_built_program(workspace / folder) && std::ranges::none_of(kOfficialPrograms, is_unbuilt)) return;
  if (!find_on_path("cargo"))
    throw InputError(fmt::format("the tools are not built, and Cargo is missing. {}", kCargoAdvice));
  run_tools_build(*tools.tools_build, workspace);
}

fs::path OfficialTools::path_of(const std::string& name) const {
  const fs::path built = built_program(workspace / folder, name);
  return built.empty() ? built : folder / built;
}

std::optional<std::string> OfficialTools::program(const std::string& name) const {
  if (path_of(name).empty()) return std::nullopt;
  return as_command_word(path_of(name));
}

std::string OfficialTools::help(const std::string& name) const {
  try {
    return external::ToolCommand(name, program(name).value() + " --help", workspace)
        .run({ScratchFolder().path(), {}})
        .both_streams();
  } catch (const InputError&) {
    return "";
  }
}

// A script is its own source.
std::string OfficialTools::source_of(const std::string& name) const {
  if (const auto source = content_if_readable(source_file(workspace / folder, name))) return *source;
  const std::string built = content_if_readable(workspace / path_of(name)).value_or("");
  return built.starts_with("#!") ? built : "";
}

// Markdown comes before the pages made from it, whose formulas are spelled several times over.
std::string OfficialTools::readme() const {
  std::string text;
  for (const char* const ending : {".md", ".txt", ".html"}) {
    for (const fs::path& file : fs::directory_iterator(workspace / folder)) {
      if (file.filename().native().starts_with("README") && file.extension() == ending) text += read_file(file).content;
    }
  }
  return text;
}

// The help has `--N <N>`, `-p, --problem <PROBLEM>`, `-N <N>`, or `--fix-n <N>`, whose key is N.
KeyValues OfficialTools::generator_options() const {
  static const RE2 kOption(R"((?m)^ +(?:-\w(?: \S+)?, )?(--?)(\w[\w-]*)[ =]<?([^\s>]+))");
  KeyValues options;
  const std::string said = help("gen");
  re2::StringPiece rest(said);
  for (std::string dashes, name, value; RE2::FindAndConsume(&rest, kOption, &dashes, &name, &value);) {
    constexpr std::string_view kPrefix = "fix-";
    const std::string key = name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name;
    options[key != name && boost::iequals(key, value) ? value : key] = dashes + name;
  }
  return options;
}

}  // namespace ahc
