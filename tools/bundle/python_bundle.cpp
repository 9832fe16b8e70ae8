// A Python bundle is the main file, after a few lines that hold its modules and set its variables.
#include <re2/re2.h>

#include "bundle/bundle.hpp"
#include "core/tokenizer.hpp"
#include "problems/external/loaded_code.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::bundle {
namespace {

constexpr const char* kImporter =
#include "bundle/python_importer.py.inc"
    ;

std::string path_in_bundle(const fs::path& file, const Sources& sources) {
  fs::path path = "/bundle";
  for (const fs::path& part : fs::relative(file, sources.workspace)) {
    if (part != ".") path /= part == ".." ? "_above" : part;
  }
  return path;
}

std::vector<fs::path> python_files_of(const fs::path& main, const std::string& command, const fs::path& workspace) {
  std::vector<fs::path> files = external::code_loaded_by(shell_quote(main.native()) + "\n" + command, workspace, {});
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".py"; });
  return files;
}

// If the saved files are as today's, then any other module that today's load was loaded by the run too.
void refuse_unsaved_modules(const std::vector<fs::path>& saved, const Sources& sources) {
  const auto today = [&](const fs::path& file) {
    return is_inside(file, sources.root) ? "/" / file.lexically_relative(sources.root) : file;
  };
  std::vector<fs::path> others = python_files_of(today(sources.file), sources.command, today(sources.workspace));
  for (const fs::path& file : saved) {
    if (content_if_readable(file) != content_if_readable(today(file))) return;
    std::erase_if(others, [&](const fs::path& other) { return is_same_file(other, today(file)); });
  }
  if (others.empty()) return;
  throw InputError(
      {others.front().native()},
      "this module was not saved with the run. List it under `freeze` in ahc.toml, or bundle without --run");
}

std::string module_importer(Bundle& bundle, const Sources& sources) {
  const std::vector<fs::path> files = python_files_of(sources.file, sources.command, sources.workspace);
  if (sources.root != "/") refuse_unsaved_modules(files, sources);
  std::string entries;
  for (const fs::path& file : files) {
    if (is_same_file(file, sources.file)) continue;
    const Text module = read_file(file);
    require_utf8(module);
    const std::string text = fill_placeholders(module.content, {{"\r\n", "\n"}}) + "\n";
    entries += fmt::format("{}: {},\n", escaped(path_in_bundle(file, sources)), escaped(text, "'''"));
    bundle.files.insert(fs::canonical(file));
    bundle.count(fs::relative(file, sources.workspace), text.size());
  }
  if (entries.empty()) return "";
  // After `python -m package.main`, imports start from the folder above the package.
  std::string package;
  fs::path start = sources.file.parent_path();
  if (RE2::PartialMatch(sources.command, R"(\s-m\s*([\w.]+))", &package) && sources.file.stem() != "__main__") {
    const bool is_main_file = ("." + package).ends_with("." + sources.file.stem().native());
    package.resize(is_main_file && package.find('.') != std::string::npos ? package.rfind('.') : 0);
  }
  for (const std::string& part : split_at(package, '.')) start = part.empty() ? start : start.parent_path();
  return fmt::format("{}\n\n_ahc_add_modules({{\n{}}}, {})\n{}", kImporter, entries,
                     escaped(path_in_bundle(start, sources)),
                     package.empty() ? "" : "__package__ = " + escaped(package) + "\n");
}

}  // namespace

void bundle_python(Bundle& bundle, const Sources& sources, const KeyValues& settings) {
  const std::string importer = module_importer(bundle, sources);
  std::string additions;
  for (const auto& [name, value] : settings_read_by(importer + sources.main.content, settings)) {
    additions += fmt::format("__import__(\"os\").environ.setdefault({}, {})\n", escaped(name),
                             fill_placeholders(escaped(value), {{"\n", "\\n"}}));
  }
  additions += importer;
  bundle.code = sources.main.content;
  bundle.count(sources.main.name, bundle.code.size());
  if (additions.empty()) return;
  // Python wants these first.
  static const RE2 kOpening(R"((?sm)(?:\xEF\xBB\xBF)?(?:(?:.*\n)?from +__future__ +import *(?:\([^)]*\))?[^\n]*\n|)"
                            R"((?:#[^\n]*\n)*))",
                            RE2::Latin1);
  re2::StringPiece rest(bundle.code);
  RE2::Consume(&rest, kOpening);
  bundle.code.insert(bundle.code.size() - rest.size(),
                     "# ---- Written by `ahc bundle` ----\n" + additions + "# ---- The main file ----\n");
}

}  // namespace ahc::bundle
