#include "workspace/own_build.hpp"

#include "build/cargo_run.hpp"
#include "snapshot/taking.hpp"
#include "support/file_kinds.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// The word that names what the call makes, or else a program that is no script.
std::optional<PlacedWord> word_of_program(const std::string& command, const ParsedCall& call) {
  std::vector<PlacedWord> words = placed_words(command);
  std::erase_if(words, [](const PlacedWord& word) { return !word.may_name_a_file() || is_source_code(word.text); });
  const auto is_output = [&](const PlacedWord& word) { return word.path().filename() == call.output().filename(); };
  const std::optional<PlacedWord> output = first_where(words, is_output);
  return output ? output : first_where(words, &ShellWord::is_program);
}

}  // namespace

std::optional<OwnBuild> own_build(const ProblemConfig& config, const BuildSite& site) {
  const auto cargo = find_cargo_run(config.solver.value_or(""));
  if (!cargo && !(config.build && config.solver)) return std::nullopt;
  Recipe recipe{.main = config.main.value_or(""),
                .compile = planned_call(cargo ? cargo->build : *config.build, site).value_or(CompilerCall{})};
  if (recipe.compile.words.empty() || (recipe.main.empty() && ParsedCall(recipe.compile).sources().size() > 1))
    recipe = take_snapshot({{.command = *config.solver}, config, site}).snapshot->recipe();
  if (recipe.compile.words.empty()) return std::nullopt;
  const ParsedCall call(recipe.compile);
  if (call.compiler == Compiler::kCargo) return OwnBuild{call, manifest_of(call)};
  return OwnBuild{call, call.sources().size() == 1 ? call.sources().front() : site.workspace / recipe.main};
}

fs::path manifest_of(const ParsedCall& cargo) {
  return cargo.has("--manifest-path") ? cargo.paths_of("--manifest-path").back() : cargo.folder / "Cargo.toml";
}

void use_call(ProblemConfig& config, const ParsedCall& usual, ParsedCall call, const fs::path& workspace,
              const std::string& variables) {
  const std::string command = config.solver.value_or("");
  const std::optional<PlacedWord> compiled = word_of_program(command, usual);
  std::string program;
  if (call.compiler == Compiler::kCargo) {
    for (CompilerOption& option : call.options) {
      if (option.name.empty() && (option.value == "build" || option.value == "b")) option.value = "run";
    }
    if (compiled && !call.has("--bin")) call.options.push_back({"--bin", compiled->path().filename()});
    program = variables + shell_join(call.joined().words) + " --";
    config.build.reset();
  } else {
    fs::create_directories(call.output().parent_path());
    program = as_command_word(call.output().lexically_proximate(compiled ? workspace / compiled->folder : workspace));
    config.build = "cd " + shell_quote(call.folder.native()) + " && " + shell_join(call.joined().words);
  }
  if (const auto cargo = find_cargo_run(command)) {
    config.solver = cargo->before + program + cargo->after;
  } else {
    config.solver = compiled ? with_replacements(command, {{compiled->begin, compiled->end, program}}) : program;
  }
}

}  // namespace ahc
