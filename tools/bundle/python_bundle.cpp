// A Python bundle is the main file, after a few lines that hold its modules and set its variables.
#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "bundle/bundle.hpp"
#include "core/tokenizer.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/shell.hpp"

namespace ahc::bundle {
namespace {

constexpr const char* kImportFinder =
#include "bundle/python_imports.py.inc"
    ;
constexpr const char* kImporter =
#include "bundle/python_importer.py.inc"
    ;

// The start of the solver's command, with its variables and folder, up to its Python.
std::string python_of(const Sources& sources) {
  std::string of_script = "python3";
  RE2::PartialMatch(sources.main.content, R"(^#!([^\r\n]+))", &of_script);
  for (const PlacedWord& word : placed_words(sources.command)) {
    const std::string name = word.is_inner ? "" : word.path().filename();
    if (RE2::FullMatch(name, R"((python|pypy)[\d.]*)")) return sources.command.substr(0, word.end);
    if (name == sources.file.filename())  // as in ./main.py, or in `uv run main.py`
      return sources.command.substr(0, word.begin) + (word.is_program ? of_script : "python3");
  }
  return "python3";
}

// That of the main file, after `python -m`.
std::string package_of(const Sources& sources) {
  std::string module;
  if (!RE2::PartialMatch(sources.command, R"(\s-m\s*([\w.]+))", &module) || sources.file.stem() == "__main__")
    return module;
  const std::string ending = "." + sources.file.stem().native();
  return module.ends_with(ending) ? module.substr(0, module.size() - ending.size()) : "";
}

nlohmann::json ask_python(const Sources& sources) {
  // The current folder's modules must not hide those that the finder uses.
  const std::string command = python_of(sources) + R"( -c 'import sys; sys.path[:1] = filter(None, sys.path[:1]); )" +
                              R"(exec(sys.argv.pop(1))' "$@")";
  const Captured said = capture({{"/bin/sh", "-c", command, "sh", kImportFinder, sources.file, package_of(sources),
                                  sources.root == "/" ? "" : sources.root},
                                 sources.workspace},
                                ErrorStream::kWithOutput);
  if (said.status != 0) throw InputError({sources.main.name}, "Python cannot list its imports:\n" + said.output);
  return nlohmann::json::parse(split_at(trimmed(said.output), '\n').back());
}

// From its path in the bundle to its text. Empty for a module that stays out.
KeyValues module_to_inline(const nlohmann::json& import, const Sources& sources, Bundle& bundle) {
  const std::string name = import.at("name");
  const std::string place = import.at("place");
  const fs::path file = import.at("file").get<std::string>();
  const bool is_own = import.at("kind") == "own";
  if (is_own && file.empty()) return {};  // a folder without __init__.py
  if (!is_own || file.extension() != ".py") {
    if (import.at("kind") == "standard" || std::ranges::count(bundle.judge->python_packages, name) > 0) return {};
    if (import.at("kind") == "installed") bundle.absent_packages.insert(name);
    const auto has_argument = [&](const std::string& word) {
      return sources.main.content.find(word) != std::string::npos;
    };
    // The judge's build step may make a module.
    if (!import.at("is_certain") || std::ranges::any_of(bundle.judge->python_build_arguments, has_argument)) return {};
    throw InputError({place}, "the judge has no module " + quote(name) + ", and ahc finds no .py file of yours for it");
  }
  if (!is_inside(file, sources.root) && std::chrono::file_clock::to_sys(time_of_change(file)) > sources.saved_at)
    throw InputError({place},
                     quote(name) + " was not saved with the run, and has changed since. List it under `freeze`");
  const Text module = read_file(file);
  require_utf8(module);
  bundle.files.insert(fs::canonical(file));
  return {{fill_placeholders(name, {{".", "/"}}) + (import.at("is_package") ? "/__init__.py" : ".py"), module.content}};
}

}  // namespace

void bundle_python(Bundle& bundle, const Sources& sources, const KeyValues& settings) {
  const nlohmann::json found = ask_python(sources);
  found.at("python").get_to(bundle.python);
  KeyValues modules;
  for (const nlohmann::json& import : found.at("imports")) modules.merge(module_to_inline(import, sources, bundle));
  bundle.code = sources.main.content;
  if (!bundle.formulas.empty()) {
    bool is_connected = connect_feature_function(bundle.code, CodeLanguage::kPython);
    for (auto& [path, text] : modules) is_connected |= connect_feature_function(text, CodeLanguage::kPython);
    if (!is_connected) refuse_formulas(sources.main.name, bundle.formulas, CodeLanguage::kPython);
  }
  std::string entries;
  for (const auto& [path, text] : modules) {
    entries +=
        fmt::format("{}: {},\n", escaped(path), escaped(fill_placeholders(text, {{"\r\n", "\n"}}) + "\n", "'''"));
    bundle.count(path, text.size());
  }
  std::string additions = formula_code(bundle.formulas, CodeLanguage::kPython);
  for (const auto& [name, value] : settings_read_by(entries + sources.main.content, settings)) {
    additions += fmt::format("__import__(\"os\").environ.setdefault({}, {})\n", escaped(name),
                             fill_placeholders(escaped(value), {{"\n", "\\n"}}));
  }
  if (!entries.empty())
    additions += fmt::format("{}\n\n_ahc_add_modules(\"{}\", {{\n{}}})\n", kImporter, content_hash(entries), entries);
  if (!package_of(sources).empty()) additions += "__package__ = " + escaped(package_of(sources)) + "\n";
  bundle.count(sources.main.name, bundle.code.size());
  if (additions.empty()) return;
  // Python wants these first.
  static const RE2 kOpening(R"((?s)(?:\xEF\xBB\xBF)?(?:(?:.*\n)?from +__future__ +import *(?:\([^)]*\))?[^\n]*\n|)"
                            R"((?:#[^\n]*\n)*))",
                            RE2::Latin1);
  re2::StringPiece rest(bundle.code);
  RE2::Consume(&rest, kOpening);
  bundle.code.insert(bundle.code.size() - rest.size(),
                     "# ---- Written by `ahc bundle` ----\n" + additions + "# ---- The main file ----\n");
}

}  // namespace ahc::bundle
