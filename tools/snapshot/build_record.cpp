#include "snapshot/build_record.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <sstream>

#include "snapshot/compiler_call.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/file_stamps.hpp"
#include "snapshot/precompiled_header.hpp"
#include "snapshot/stored_files.hpp"
#include "store/run_json.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/shell.hpp"

namespace ahc {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compilation, call, output, main, sources, stamps, saved_meanwhile)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildRecord, compilations, watched)

namespace {

std::vector<std::string> split_at(const std::string& text, char separator) {
  std::vector<std::string> parts;
  return boost::split(parts, text, [=](char character) { return character == separator; });
}

// The folders of CPATH and the words of an @FILE become words of the call.
CompilerCall call_in(const fs::path& note) {
  const std::vector<std::string> fields = split_at(read_file(note).content, '\0');
  CompilerCall call{fields.at(0)};
  for (std::size_t index = 2; index + 1 < fields.size(); ++index) {
    const std::string& word = fields[index];
    if (word.starts_with('@') && fs::is_regular_file(fs::path(call.folder) / word.substr(1))) {
      const Text words = read_file(fs::path(call.folder) / word.substr(1));
      for (const ShellWord& inner : split_shell_line(words.content).words) call.words.push_back(inner.text);
    } else {
      call.words.push_back(word);
    }
  }
  if (ParsedCall(call).compiler != Compiler::kCpp) return call;
  for (const std::string& folder : split_at(fields.at(1), ':')) {
    if (!folder.empty()) call.words.push_back("-I" + folder);
  }
  return call;
}

std::vector<fs::path> notes_in(const fs::path& notes) {
  std::vector<fs::path> found(fs::directory_iterator(notes), {});
  std::erase_if(found, [](const fs::path& file) { return file.has_extension(); });
  return found;
}

class NoteReader {
 public:
  NoteReader(fs::path note, fs::path workspace)
      : note_(std::move(note)), workspace_(std::move(workspace)), call_(call_in(note_)), parsed_(call_) {}

  std::vector<Compilation> compilations() const {
    if (parsed_.compiler == Compiler::kCargo) return of_cargo();
    const bool makes_nothing =
        parsed_.has("-E") || parsed_.has("-M") || parsed_.has("-MM") || parsed_.has("-fsyntax-only");
    if (makes_nothing || !parsed_.has("")) return {};
    Compilation made = begin(parsed_.output());
    add_inputs(made, parsed_.paths_of(""), time_of_change(note_));
    add_inputs(made, files_in_depfile(depfile(), parsed_.folder), time_of_change(note_));
    add_unlisted_inputs(made);
    for (const fs::path& source : parsed_.sources()) {
      const auto read = made.sources.find(source);
      if (made.main.empty() && read != made.sources.end() && defines_main(read->second)) made.main = source;
    }
    return {made};
  }

 private:
  Compilation begin(const fs::path& output) const {
    const fs::path compiler = find_on_path(parsed_.program).value_or(parsed_.folder / parsed_.program);
    return {.call = call_, .output = output, .stamps = {{output, stamp_of(output)}, {compiler, stamp_of(compiler)}}};
  }

  // With several sources, each overwrites the depfile of the one before.
  std::string depfile() const {
    const fs::path written = note_.native() + ".d";
    if (parsed_.sources().size() <= 1 && fs::exists(written)) return read_file(written).content;
    if (parsed_.sources().empty() || parsed_.compiler != Compiler::kCpp) return "";
    ParsedCall asking = parsed_;
    asking.remove({"-o", "-M"});
    asking.options.push_back({"-M"});
    return capture({asking.joined().words, parsed_.folder}, ErrorStream::kDiscarded).output;
  }

  // A depfile lacks the user's own precompiled header, and a header that was looked for in vain.
  void add_unlisted_inputs(Compilation& made) const {
    std::vector<fs::path> folders = parsed_.paths_of("-I");
    for (const fs::path& source : parsed_.sources()) folders.push_back(source.parent_path());
    for (const fs::path& folder : folders) {
      std::error_code missing;
      for (const fs::path& entry : fs::directory_iterator(folder, missing)) {
        if (entry.extension() == ".gch") made.stamps[entry] = stamp_of(entry);
      }
    }
    for (const auto& [source, content] : made.sources) {
      for (const std::string& name : headers_tested_in(content)) {
        for (const fs::path& folder : folders) made.stamps[folder / name] = stamp_of(folder / name);
      }
    }
  }

  // Each is read before its time is looked at, so that no change can fall between the two.
  void add_inputs(Compilation& made, const std::vector<fs::path>& files, fs::file_time_type began) const {
    for (const fs::path& file : files) {
      if (made.sources.contains(file) || made.stamps.contains(file)) continue;
      const bool is_there = fs::is_regular_file(file);
      auto content = is_there && !is_toolchain_file(file, workspace_) ? content_if_readable(file) : std::nullopt;
      if (!content || is_object_code(file)) {
        made.stamps[file] = stamp_of(file);
        continue;
      }
      made.sources[file] = std::move(*content);
      if (time_of_change(file) > began) made.saved_meanwhile.push_back(file);
    }
  }

  // Cargo prints a line of JSON for each crate, and writes a depfile beside each program.
  std::vector<Compilation> of_cargo() const {
    std::vector<nlohmann::json> programs;
    std::vector<fs::path> settings;
    std::istringstream lines(content_if_readable(note_.native() + ".json").value_or(""));
    for (std::string line; std::getline(lines, line);) {
      const nlohmann::json crate = nlohmann::json::parse(line, nullptr, false);
      if (!crate.contains("executable")) continue;
      if (crate.value("package_id", "").find("path+") == std::string::npos) continue;
      add_cargo_settings(crate.at("manifest_path").get<std::string>(), settings);
      if (crate.at("executable").is_string()) programs.push_back(crate);
    }
    std::vector<Compilation> all;
    for (const nlohmann::json& program : programs) {
      Compilation& made = all.emplace_back(begin(program.at("executable").get<std::string>()));
      made.main = program.at("target").at("src_path");
      if (!parsed_.has("--bin") && !parsed_.has("--example")) {
        made.call.words.insert(made.call.words.end(), {"--bin", program.at("target").at("name")});
      }
      // Cargo calls a program fresh by the times of writing alone.
      const bool is_fresh = program.value("fresh", false) && fs::exists(made.output);
      const fs::file_time_type began = is_fresh ? fs::last_write_time(made.output) : time_of_change(note_);
      add_inputs(made, files_in_depfile(content_if_readable(made.output + ".d").value_or(""), parsed_.folder), began);
      add_inputs(made, settings, fs::file_time_type::max());
    }
    return all;
  }

  static void add_cargo_settings(const fs::path& manifest, std::vector<fs::path>& files) {
    for (fs::path folder = manifest.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
      for (const char* name : {"Cargo.toml", "Cargo.lock", "rust-toolchain", "rust-toolchain.toml"})
        files.push_back(folder / name);
      // The one in the home folder may hold a registry's token.
      if (fs::exists(folder / "Cargo.toml")) files.push_back(folder / ".cargo/config.toml");
    }
  }

  fs::path note_;
  fs::path workspace_;
  CompilerCall call_;
  ParsedCall parsed_;
};

}  // namespace

bool Compilation::has_its_output() const { return !stamps.at(output).empty() && stamps.at(output) == stamp_of(output); }

bool Compilation::is_current() const {
  return has_its_output() && saved_meanwhile.empty() &&
         std::ranges::all_of(stamps, [](const auto& file) { return stamp_of(file.first) == file.second; }) &&
         std::ranges::all_of(sources, [](const auto& file) { return content_if_readable(file.first) == file.second; });
}

std::vector<CompilerCall> noted_calls(const fs::path& notes) {
  std::vector<CompilerCall> calls;
  for (const fs::path& note : notes_in(notes)) calls.push_back(call_in(note));
  return calls;
}

std::vector<Compilation> noted_compilations(const fs::path& notes, const fs::path& workspace) {
  std::vector<fs::path> in_order = notes_in(notes);
  std::ranges::sort(in_order, {}, time_of_change);
  std::vector<Compilation> all;
  for (const fs::path& note : in_order) {
    for (Compilation& made : NoteReader(note, workspace).compilations()) {
      std::erase_if(all, [&](const Compilation& earlier) { return earlier.output == made.output; });
      all.push_back(std::move(made));
    }
  }
  return all;
}

// CBOR, since a source need not be UTF-8.
BuildRecord read_record(const fs::path& file) {
  try {
    return nlohmann::json::from_cbor(content_if_readable(file).value_or(""));
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

void write_record(const fs::path& file, const BuildRecord& record) {
  std::string bytes;
  nlohmann::json::to_cbor(record, bytes);
  write_file(file, bytes);
}

}  // namespace ahc
