#include "build/build_record.hpp"

#include <re2/re2.h>

#include "build/compiler_call.hpp"
#include "build/precompiled_header.hpp"
#include "support/file_kinds.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// The folders of CPATH and the words of an @FILE become words of the call.
CompilerCall call_in(const fs::path& note) {
  const std::vector<std::string> fields = split_at(read_file(note).content, '\0');
  CompilerCall call{fields.at(0)};
  for (std::size_t index = 2; index + 1 < fields.size(); ++index) {
    const std::string& word = fields[index];
    const auto listed =
        word.starts_with('@') ? content_if_readable(call.folder / fs::path(word.substr(1))) : std::nullopt;
    if (!listed) call.words.push_back(word);
    for (const ShellWord& inner : split_shell_line(listed.value_or("")).words) call.words.push_back(inner.text);
  }
  if (compiler_named(call.words.front()) != Compiler::kCpp) return call;
  for (const std::string& folder : split_at(fields.at(1), ':')) {
    if (!folder.empty()) call.words.push_back("-I" + folder);
  }
  return call;
}

std::vector<fs::path> notes_in(const fs::path& notes) {
  std::vector<fs::path> found(fs::directory_iterator(notes), {});
  std::erase_if(found, [](const fs::path& file) { return file.has_extension(); });
  std::ranges::sort(found, {}, time_of_change);
  return found;
}

// A folder's stamp changes when it gets a header, which may hide another one, or answer a __has_include. No depfile
// lists those, nor the user's own precompiled header.
std::string stamp_of_input(const std::string& path) {
  if (!path.ends_with('/')) return stamp_of(path);
  std::set<std::string> headers;
  const auto note = [&](const std::string& file) {
    if (file.ends_with(".gch")) headers.insert(file + stamp_of(file));
    if (file.ends_with(".h") || file.ends_with(".hpp") || file.ends_with(".hh") || file.ends_with(".inc"))
      headers.insert(file);
  };
  for (const auto& [name, is_regular] : list_folder(path)) {
    note(path + name);
    for (const FolderEntry& below : is_regular ? std::vector<FolderEntry>() : list_folder(path + name))
      note(path + name + '/' + below.name);
  }
  return content_hash(json_line(headers));
}

// With several sources, each overwrites the depfile of the one before.
std::string depfile_of(ParsedCall call, const fs::path& written) {
  if (call.sources().size() <= 1 && fs::exists(written)) return read_file(written).content;
  if (call.sources().empty() || call.compiler != Compiler::kCpp) return "";
  call.remove({"-o", "-M"});
  call.options.push_back({"-M"});
  return capture({call.joined().words, call.folder}, ErrorStream::kDiscarded).output;
}

void add_cargo_settings(const fs::path& manifest, std::vector<fs::path>& files) {
  for (fs::path folder = manifest.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    for (const char* name : {"Cargo.toml", "Cargo.lock", "rust-toolchain", "rust-toolchain.toml"})
      files.push_back(folder / name);
    // The one in the home folder may hold a registry's token.
    if (fs::exists(folder / "Cargo.toml")) files.push_back(folder / ".cargo/config.toml");
  }
}

class NoteReader {
 public:
  NoteReader(const fs::path& workspace, const std::vector<Compilation>& earlier)
      : workspace_(workspace), earlier_(earlier), all_(filtered(earlier, &Compilation::has_its_output)) {}

  std::vector<Compilation> take() { return std::move(all_); }

  void add_call(const CompilerCall& call, const fs::path& depfile, fs::file_time_type began) {
    static const RE2 kMain(R"((?m)^[^/\n]*\bmain\s*\()", RE2::Latin1);
    const ParsedCall parsed(call);
    if (parsed.has("-E") || parsed.has("-M") || parsed.has("-MM") || parsed.has("-fsyntax-only") || !parsed.has(""))
      return;
    Compilation& made = begin(call, parsed.output());
    add_inputs(made, parsed.paths_of(""), began);
    add_inputs(made, files_in_depfile(depfile_of(parsed, depfile), parsed.folder), began);
    std::vector<fs::path> searched = parsed.paths_of("-I");
    for (const fs::path& source : parsed.sources()) {
      searched.push_back(source.parent_path());
      const auto read = made.sources.find(source);
      if (made.main.empty() && read != made.sources.end() && RE2::PartialMatch(read->second, kMain)) made.main = source;
    }
    if (parsed.compiler != Compiler::kCpp) return;
    for (const fs::path& folder : searched) made.stamps[folder / ""] = stamp_of_input(folder / "");
    searched.insert(searched.begin(), parsed.folder);
    std::vector<fs::path> embedded;
    for (const auto& [source, content] : made.sources) {
      for (const EmbeddedFile& file : embedded_files(content)) embedded.push_back(file.found_in(searched));
    }
    add_inputs(made, embedded, began);
  }

  // Cargo prints a line of JSON for each crate, and writes a depfile beside each program.
  void add_cargo_call(const CompilerCall& call, const std::string& printed, fs::file_time_type began) {
    std::vector<nlohmann::json> programs;
    std::vector<fs::path> settings;
    for (const std::string& line : split_at(printed, '\n')) {
      const nlohmann::json crate = nlohmann::json::parse(line, nullptr, false);
      if (!crate.contains("executable") || crate.value("package_id", "").find("path+") == std::string::npos) continue;
      add_cargo_settings(crate.at("manifest_path").get<std::string>(), settings);
      if (crate.at("executable").is_string()) programs.push_back(crate);
    }
    for (const nlohmann::json& program : programs) {
      Compilation& made = begin(call, program.at("executable").get<std::string>());
      // Cargo calls a program fresh by the times of writing alone. The build may have moved the program since.
      const bool is_fresh = program.value("fresh", false);
      const auto before = std::ranges::find(earlier_, made.output, &Compilation::output);
      if (is_fresh && before != earlier_.end() && (made.output_stamp.empty() || before->has_its_output())) {
        made = *before;
        continue;
      }
      made.main = program.at("target").at("src_path");
      if (const ParsedCall parsed(call); !parsed.has("--bin") && !parsed.has("--example"))
        made.call.words.insert(made.call.words.end(), {"--bin", program.at("target").at("name")});
      add_inputs(made, files_in_depfile(content_if_readable(made.output + ".d").value_or(""), call.folder),
                 is_fresh && !made.output_stamp.empty() ? fs::last_write_time(made.output) : began);
      add_inputs(made, settings, fs::file_time_type::max());
    }
  }

  // In the format of compile_commands.json. It lists every call, also those that did not run.
  void add_listed_calls(const fs::path& file, fs::file_time_type began) {
    const auto listed = nlohmann::json::parse(content_if_readable(file).value_or(""), nullptr, false);
    for (const nlohmann::json& entry : listed.is_array() ? listed : nlohmann::json::array()) {
      const ShellLine line = split_shell_line(entry.value("command", ""));
      if (!line.is_simple || compiler_named(line.words.front().text) != Compiler::kCpp) continue;
      const CompilerCall call{entry.at("directory"), mapped(line.words, &ShellWord::text)};
      const fs::path output = ParsedCall(call).output();
      if (fs::exists(output) && std::ranges::count(all_, output.native(), &Compilation::output) == 0)
        add_call(call, output.native() + ".d", std::min(began, fs::last_write_time(output)));
    }
  }

 private:
  Compilation& begin(const CompilerCall& call, const fs::path& output) {
    const std::string program = ParsedCall(call).program;
    const fs::path compiler = find_on_path(program).value_or(call.folder / fs::path(program));
    std::erase_if(all_, [&](const Compilation& other) { return other.output == output; });
    return all_.emplace_back(Compilation{call, output, stamp_of(output), "", {}, {{compiler, stamp_of(compiler)}}});
  }

  // Each is read before its time is looked at, so that no change can fall between the two.
  void add_inputs(Compilation& made, const std::vector<fs::path>& files, fs::file_time_type began) const {
    for (const fs::path& file : files) {
      if (made.sources.contains(file) || made.stamps.contains(file)) continue;
      const FileKind kind = kind_by_name(file.filename().native());
      const bool is_source = (kind == FileKind::kSource || kind == FileKind::kData) && fs::is_regular_file(file) &&
                             !is_toolchain_file(file, workspace_);
      if (auto content = is_source ? content_if_readable(file) : std::nullopt) {
        made.sources[file] = std::move(*content);
        if (time_of_change(file) > began) made.saved_meanwhile.push_back(file);
      } else {
        made.stamps[file] = stamp_of(file);
      }
    }
  }

  const fs::path& workspace_;
  const std::vector<Compilation>& earlier_;
  std::vector<Compilation> all_;
};

}  // namespace

bool Compilation::has_its_output() const { return !output_stamp.empty() && output_stamp == stamp_of(output); }

bool Compilation::has_its_inputs() const {
  return saved_meanwhile.empty() &&
         std::ranges::all_of(stamps, [](const auto& file) { return stamp_of_input(file.first) == file.second; }) &&
         std::ranges::all_of(sources, [](const auto& file) { return content_if_readable(file.first) == file.second; });
}

std::vector<CompilerCall> noted_calls(const fs::path& notes) { return mapped(notes_in(notes), call_in); }

std::vector<Compilation> noted_compilations(const fs::path& notes, const fs::path& workspace,
                                            const std::vector<Compilation>& earlier,
                                            const std::vector<fs::path>& programs) {
  NoteReader reader(workspace, earlier);
  std::vector<std::pair<fs::path, CompilerCall>> of_build_tools;
  for (const fs::path& note : notes_in(notes)) {
    const CompilerCall call = call_in(note);
    if (const std::optional<Compiler> compiler = compiler_named(call.words.front()); !compiler) {
      of_build_tools.emplace_back(note, call);
    } else if (compiler == Compiler::kCargo) {
      reader.add_cargo_call(call, content_if_readable(note.native() + ".json").value_or(""), time_of_change(note));
    } else {
      reader.add_call(call, note.native() + ".d", time_of_change(note));
    }
  }
  for (const auto& [note, call] : of_build_tools) {
    reader.add_listed_calls(note.native() + ".calls", time_of_change(note));
    std::set<fs::path> folders{call.folder};
    for (const std::string& word : call.words)
      folders.insert(call.folder / fs::path(word.starts_with("-B") || word.starts_with("-C") ? word.substr(2) : word));
    for (const fs::path& program : programs)
      folders.insert({program.parent_path(), program.parent_path().parent_path()});
    for (std::error_code no_path; const fs::path& folder : folders) {
      if (fs::exists(folder / "CMakeCache.txt", no_path))
        reader.add_listed_calls(folder / "compile_commands.json", time_of_change(note));
    }
  }
  return reader.take();
}

}  // namespace ahc
