#include "bundle/cpp_inliner.hpp"

#include <boost/algorithm/string/trim.hpp>

#include "bundle/source_lines.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc::bundle {
namespace {

constexpr std::string_view kEndOfLibrary = "// ==== End the ahc library ====\n";

bool opens_condition(const SourceLine& line) { return line.directive.starts_with("if"); }
bool opens_branch(const SourceLine& line) { return line.directive.starts_with("el"); }
bool closes_condition(const SourceLine& line) { return line.directive == "endif"; }
bool is_pragma_once(const SourceLine& line) { return line.directive == "pragma" && line.argument == "once"; }
std::string macro_name(const SourceLine& line) { return line.argument.substr(0, line.argument.find_first_of(" \t(")); }

// Such macros are meant for the library to see. Without `assert`, it would not compile.
bool configures_library(const std::string& macro) {
  return macro.starts_with("AHC_") || macro.starts_with('_') || macro == "NDEBUG" || macro == "assert";
}

// Whether all the code is inside `#ifndef NAME`, `#define NAME` and the matching `#endif`.
bool has_include_guard(std::vector<SourceLine> lines) {
  std::erase_if(lines, [](const SourceLine& line) { return line.code.empty() || is_pragma_once(line); });
  if (lines.size() < 3 || lines[0].directive != "ifndef" || lines[1].directive != "define") return false;
  if (macro_name(lines[1]) != lines[0].argument) return false;
  int depth = 0;
  for (const SourceLine& line : lines) {
    depth += opens_condition(line) - closes_condition(line);
    if (depth == 1 && opens_branch(line)) return false;
    if (depth == 0) return &line == &lines.back();
  }
  return false;
}

// The library has its reports and its advice between `#ifndef AHC_BUNDLE` and the next `#endif`.
std::vector<SourceLine> without_local_parts(const std::vector<SourceLine>& lines) {
  std::vector<SourceLine> kept;
  for (bool is_local = false; const SourceLine& line : lines) {
    is_local = is_local || (line.directive == "ifndef" && line.argument == "AHC_BUNDLE");
    if (!is_local) kept.push_back(line);
    is_local = is_local && !closes_condition(line);
  }
  return kept;
}

class Inliner {
 public:
  Inliner(const Sources& sources, const Library& library, const std::string& credit, Bundle& bundle)
      : sources_(sources), bundle_(bundle), library_(library), credit_(credit) {}

  Inlined run() {
    File build{"the build's -include", {}, false, {}};
    const File main{sources_.main.name, sources_.file.parent_path(), false, split_source(sources_.main)};
    result_.includes_itself =
        std::ranges::any_of(main.lines, [&](const SourceLine& line) { return is_own_name(line); });
    std::vector<fs::path> compiled;
    if (sources_.has_cpp_call()) {
      const ParsedCall& call = *sources_.compile;
      quoted_folders_ = call.paths_of("-iquote");
      build.folder = call.folder;
      for (const std::string& name : call.values_of("-include"))
        include(build, {.text = "#include \"" + name + "\"\n", .argument = '"' + name + '"'});
      if (call.compiles(sources_.file)) compiled = call.sources();
      for (const fs::path& linked : call.paths_of("")) {
        if (kind_by_name(linked.filename().native()) == FileKind::kIntermediate)
          throw InputError({main.name}, "the build links " + quote(linked.filename().native()) +
                                            ", but ahc has not seen its source. Compile that in the same build");
      }
    }
    copy_lines(main);
    const std::size_t end_of_main = result_.code.size();
    for (const fs::path& source : compiled) {
      if (!is_same_file(source, sources_.file)) include_file(build, source, {source.native()});
    }
    result_.code = result_.code.substr(0, end_of_main) + result_.only_once(result_.code.substr(end_of_main));
    return result_;
  }

 private:
  struct File {
    std::string name;  // in messages and comments
    fs::path folder;
    bool is_library;
    std::vector<SourceLine> lines;
  };

  void copy_lines(const File& file) {
    const std::size_t outer_scopes = scopes_.size();
    const bool is_guarded = has_include_guard(file.lines);
    int depth = 0;
    for (const SourceLine& line : file.lines) {
      // An include guard's condition always holds, since such a file is inlined once.
      depth += opens_condition(line);
      if (!is_guarded || depth > 1) follow_condition(file, line, outer_scopes);
      depth -= closes_condition(line);
      if (line.directive != "include") (file.is_library ? result_.library_code : result_.own_code) += line.code + "\n";
      if (line.directive == "define" && !file.is_library) own_macros_.insert(macro_name(line));
      copy_line(file, line);
    }
    if (scopes_.size() > outer_scopes) throw InputError({file.name}, "an #if here has no #endif");
  }

  void copy_line(const File& file, const SourceLine& line) {
    bundle_.count(file.is_library ? "the ahc library" : file.name, (file.is_library ? line.code : line.text).size());
    if (include_depth_ == 0 && is_own_name(line)) {
      write("#include __FILE__\n");
    } else if (line.directive == "include") {
      include(file, line);
    } else if (!is_pragma_once(line)) {
      file.is_library ? write_briefly(line) : write(with_data_packed(file, line));
    }
  }

  bool is_own_name(const SourceLine& line) const {
    return line.directive == "include" &&
           (line.argument == "__FILE__" || line.argument == '"' + sources_.file.filename().native() + '"');
  }

  std::string with_data_packed(const File& file, const SourceLine& line) {
    const Place place{file.name, line.number};
    if (!is_conditional() && (line.directive == "embed" || line.code.find(".incbin") != std::string::npos))
      throw InputError(place, "the judge will not have this file. Use AHC_EMBED from core/embed.hpp");
    if (!mentions(line.code, "AHC_EMBED")) return line.text;
    const std::vector<EmbeddedFile> embedded = embedded_files(line.code);
    if (embedded.empty()) throw InputError(place, R"(to bundle this, write AHC_EMBED(NAME, "FILE") on one line)");
    std::vector<fs::path> folders = sources_.include_folders;
    folders.insert(folders.begin(), {sources_.has_cpp_call() ? sources_.compile->folder
                                                             : sources_.root / sources_.workspace.relative_path()});
    folders.push_back(file.folder);
    KeyValues packed_calls;
    for (const EmbeddedFile& data : embedded) {
      const fs::path path =
          data.name.is_absolute() ? sources_.root / data.name.relative_path() : data.found_in(folders);
      if (!fs::is_regular_file(path) && is_conditional()) return line.text;
      if (!fs::is_regular_file(path)) throw InputError(place, "cannot find the file " + quote(data.name.native()));
      const std::string bytes = read_file(path).content;
      packed_calls[data.call] =
          fmt::format(R"x(AHC_EMBED_PACKED({}, {}, R"({})"))x", data.variable, bytes.size(), packed(bytes));
      bundle_.count(data.name, packed_calls[data.call].size());
      bundle_.files.insert(fs::canonical(path));
    }
    return fill_placeholders(line.code, packed_calls) + "\n";
  }

  // People also write `#include "bits/stdc++.h"` and `#include "atcoder/all"`.
  bool is_the_judges_header(const fs::path& name, bool is_quoted) const {
    if (name.empty()) return false;
    if (bundle_.judge->has_include(*name.begin())) return true;
    if (name.has_parent_path() || fs::is_regular_file("/usr/local/include" / name)) return false;
    return !is_quoted || !name.has_extension() || name.native().ends_with("intrin.h") ||
           fs::exists("/usr/include" / name);
  }

  void follow_condition(const File& file, const SourceLine& line, std::size_t outer_scopes) {
    if (opens_branch(line) || closes_condition(line)) {
      if (scopes_.size() == outer_scopes)
        throw InputError({file.name, line.number}, "#" + line.directive + " has no #if");
      scopes_.pop_back();
    }
    if (opens_branch(line) || opens_condition(line)) scopes_.emplace_back();
  }

  void include(const File& from, const SourceLine& line) {
    const std::string& argument = line.argument;
    const bool is_quoted = argument.starts_with('"');
    const bool is_literal = argument.size() > 2 && (is_quoted || argument.starts_with('<'));
    const Place place{from.name, line.number};
    if (!is_literal)
      throw InputError(place, "to bundle an #include, write its file name in quotes or <>, without a macro");

    const fs::path name = argument.substr(1, argument.find_first_of("\">", 1) - 1);
    if (const auto header = find_header(from, name, is_quoted)) {
      include_file(from, *header, place);
    } else if (!is_conditional() && !is_the_judges_header(name, is_quoted)) {
      throw InputError(place,
                       "cannot find " + quote(name.native()) +
                           " beside this file, in the build's include paths or in the library. The judge lacks it too");
    } else if (mark_as_included(argument) || !from.is_library) {
      write(line.text);
    }
  }

  // In the compiler's order. What the system or the judge has is not looked for.
  std::optional<fs::path> find_header(const File& from, const fs::path& name, bool is_quoted) const {
    std::vector<fs::path> candidates;
    if (name.is_absolute()) candidates.push_back(sources_.root / name.relative_path());
    if (name.is_relative() && is_quoted) {
      candidates.push_back(from.folder / name);
      for (const fs::path& folder : quoted_folders_) candidates.push_back(folder / name);
    }
    const bool is_of_judges_library =
        !name.empty() && std::ranges::count(bundle_.judge->cpp_libraries, name.begin()->native()) > 0;
    if (name.is_relative() && !is_of_judges_library) {
      for (const fs::path& folder : sources_.include_folders) {
        if (fs::exists(folder) && !is_toolchain_file(folder / "", from.folder)) candidates.push_back(folder / name);
      }
      candidates.push_back(library_folder_ / name);
    }
    std::error_code unreadable;
    return first_where(candidates, [&](const fs::path& file) { return fs::is_regular_file(file, unreadable); });
  }

  void include_file(const File& from, const fs::path& named, const Place& place) {
    const fs::path path = fs::canonical(named);
    constexpr int kDeepestInclude = 200;  // as GCC's
    if (is_included(path)) return;
    if (++include_depth_ > kDeepestInclude) throw InputError(place, "this file includes itself. Add `#pragma once`");
    File file = load(path, place);
    file.folder = named.parent_path();  // for a link, the compiler looks beside the link
    const bool is_once = std::any_of(file.lines.begin(), file.lines.end(), is_pragma_once);
    if (is_once || has_include_guard(file.lines)) mark_as_included(path);

    const bool enters_library = file.is_library && !from.is_library;
    if (enters_library) open_library();
    const std::size_t start = result_.code.size();
    const std::size_t library_start = result_.library_code.size();
    // Under a condition it may or may not be compiled here, so every copy gets the guard that `#pragma once` was.
    const bool needs_guard = is_once && (is_conditional() || result_.includes_itself || guards_.contains(path));
    if (needs_guard) {
      const std::size_t number = guards_.try_emplace(path, guards_.size() + 1).first->second;
      write(fmt::format("#ifndef AHC_INCLUDED_{0}\n#define AHC_INCLUDED_{0}\n", number));
    }
    if (file.is_library) {
      copy_lines(file);
    } else {
      copy_labelled(file, printable(path.filename().native()));
    }
    if (needs_guard) write("#endif\n");
    if (enters_library) {
      hide_own_macros(start, result_.library_code.substr(library_start));
      write(kEndOfLibrary);
    }
    --include_depth_;
  }

  void copy_labelled(const File& file, const std::string& label) {
    end_paragraph();
    write(fmt::format("// ---- {} ----\n", label));
    copy_lines(file);
    end_paragraph();
    write(fmt::format("// ---- end of {} ----\n", label));
  }

  // Contestants define `int`, `M` or `cerr`. The library's `code`, which was written from `start` on, must not see it.
  void hide_own_macros(std::size_t start, const std::string& code) {
    for (const std::string& macro : own_macros_) {
      if (configures_library(macro) || !mentions(code, macro)) continue;
      result_.code.insert(start, fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", macro));
      write(fmt::format("#pragma pop_macro(\"{}\")\n", macro));
    }
  }

  File load(const fs::path& path, const Place& place) {
    const fs::path within = path.lexically_relative(library_folder_);
    const bool is_library = *within.begin() != "..";
    if (is_library && *within.begin() == "host") {
      throw InputError(
          place,
          "host/ needs libraries that the judge does not have. Write `return ahc::run(solver);` in main() instead");
    }
    if (is_library) {
      result_.library_files.insert(within);
    } else {
      bundle_.files.insert(path);
    }
    const std::string name = is_library ? within : "/" / path.lexically_relative(sources_.root);
    const std::vector<SourceLine> lines = split_source({name, read_file(path).content});
    return {name, {}, is_library, is_library ? without_local_parts(lines) : lines};
  }

  // Two includes in a row make one stretch.
  void open_library() {
    if (has_opened_library_ && result_.code.ends_with(kEndOfLibrary))
      return result_.code.resize(result_.code.size() - kEndOfLibrary.size());
    write("// ==== Begin the ahc library, which was written with generative AI ====\n" + credit_);
    if (std::exchange(has_opened_library_, true)) return;
    for (const std::string& line : split_at("\n" + boost::trim_right_copy(library_.licence), '\n'))
      write(line.empty() ? "//\n" : "// " + line + "\n");
  }

  bool is_conditional() const { return scopes_.size() > 1; }

  bool is_included(const std::string& header) const {
    return std::any_of(scopes_.begin(), scopes_.end(), [&](const auto& scope) { return scope.contains(header); });
  }

  // False if it was already.
  bool mark_as_included(const std::string& header) {
    return !is_included(header) && scopes_.back().insert(header).second;
  }

  void write(std::string_view text) { result_.code += text; }

  // Without comments and blank lines. A line goes on after an opening or a field, and takes its closing brace.
  void write_briefly(const SourceLine& line) {
    constexpr std::size_t kWidest = 120;
    if (line.code.empty()) return;
    if (!line.directive.empty()) return write(line.text);
    const bool fits =
        result_.code.size() - result_.code.rfind('\n', result_.code.size() - 2) + line.code.size() <= kWidest;
    if (result_.code.size() == end_of_statement_ &&
        ((may_continue_ && fits) || line.code == "}" || line.code == "};")) {
      result_.code.back() = ' ';
    } else {
      write(line.text.substr(0, line.text.find_first_not_of(' ')));
    }
    write(line.code + "\n");
    end_of_statement_ = result_.code.size();
    may_continue_ =
        !line.code.ends_with('}') && (!line.code.ends_with(';') || line.code.find('(') == std::string::npos);
  }

  // Dropped lines would leave runs of blank ones.
  void end_paragraph() {
    if (!result_.code.ends_with("\n\n")) write("\n");
  }

  const Sources& sources_;
  Bundle& bundle_;
  const Library& library_;
  fs::path library_folder_ = fs::weakly_canonical(library_.folder);
  const std::string& credit_;
  std::vector<fs::path> quoted_folders_;
  Inlined result_;
  // For the whole source, then for each open branch of a condition: the headers that are certainly included by now.
  std::vector<std::set<std::string>> scopes_{1};
  std::map<fs::path, std::size_t> guards_;
  std::set<std::string> own_macros_;
  std::size_t end_of_statement_ = 0;  // in the code, after the library's latest line that is no directive
  bool may_continue_ = false;         // whether that line may go on
  int include_depth_ = 0;
  bool has_opened_library_ = false;
};

}  // namespace

Inlined inline_includes(const Sources& sources, const Library& library, const std::string& credit, Bundle& bundle) {
  return Inliner(sources, library, credit, bundle).run();
}

}  // namespace ahc::bundle
