#include "workspace/debug_solver.hpp"

#include "build/judge.hpp"
#include "config/toml_fields.hpp"
#include "snapshot/taking.hpp"
#include "support/file_kinds.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"
#include "workspace/own_build.hpp"
#include "workspace/run_sources.hpp"

namespace ahc {
namespace {

constexpr const char* kDebugFolder = "debug-solvers";

ParsedCall cargo_debug_call(ParsedCall call) {
  const fs::path manifest = manifest_of(call);
  call.remove({"--release", "-r", "--profile", "--manifest-path"});
  if (!fs::exists(manifest)) return call;
  call.options.push_back({"--manifest-path", manifest});
  if (parse_toml(read_file(manifest)).at_path("features.local")) call.options.push_back({"--features", "local"});
  return call;
}

// The same sources, include paths and defines, with checks in place of speed. Cargo does not use `output`.
ParsedCall debug_call(ParsedCall call, const fs::path& output) {
  if (call.compiler == Compiler::kCargo) return cargo_debug_call(std::move(call));
  call.remove({"-O", "-o", "-M", "-static", "-flto"});
  std::erase_if(call.options, [](const CompilerOption& option) {
    return option.name == "-s" || (option.name == "-D" && option.value == "NDEBUG") ||
           (option.name == "-C" && option.value->starts_with("opt-level"));
  });
  const char* const flags = call.compiler == Compiler::kCpp ? kDebugFlags : R"(-g '--cfg=feature="local"')";
  for (const ShellWord& flag : split_shell_line(flags).words) call.options.push_back({flag.text});
  call.options.push_back({"-o", output});
  return call;
}

// For a source whose build we cannot see into.
CompilerCall plain_call(const fs::path& workspace, const std::string& main) {
  if (language_of(main) == Language::kRust)
    return {workspace, {"rustc", "--edition=" + read_judge().local_rust_edition(), main}};
  return {workspace, {"g++", "-std=gnu++20", "-I", shared_folder() / "solver", main}};
}

std::optional<CompilerCall> call_of_own_solver(const Workspace& workspace, const ChosenProblem& problem,
                                               const ProblemConfig& config) {
  if (const auto own = own_build(config, workspace.build_site(problem))) return own->call.joined();
  if (config.main && language_of(*config.main) != Language::kOther) return plain_call(workspace.root(), *config.main);
  if (!problem.is_built_in || config.solver) return std::nullopt;
  const fs::path main = workspace.work_folder() / kDebugFolder / (problem.key.name + ".cpp");
  write_file(main, built_in_main(problem.key.name).content);
  return plain_call(workspace.root(), main.lexically_relative(workspace.root()));
}

void set_debug_commands(ProblemConfig& config, const CompilerCall& usual, const fs::path& output) {
  use_call(config, ParsedCall(usual), debug_call(ParsedCall(usual), output));
}

}  // namespace

void use_debug_solver(const Workspace& workspace, const ChosenProblem& problem, ProblemConfig& config) {
  if (config.debug_solver || config.debug_build) {
    if (config.debug_solver) config.solver = config.debug_solver;
    if (config.debug_build) config.build = config.debug_build;
  } else if (const auto call = call_of_own_solver(workspace, problem, config)) {
    const std::string name = content_hash(problem.key.name + config.main.value_or("")) + ".debug.out";
    set_debug_commands(config, *call, workspace.work_folder() / kDebugFolder / name);
  } else {
    warn("ahc.toml has no `debug_solver`, and no `main` in C++ or Rust. So --debug only removes the limits");
  }
}

FrozenSolver debug_solver_of_run(const Workspace& workspace, const ChosenProblem& problem, const FrozenSolver& solver) {
  const Recipe& recipe = solver.snapshot->recipe();
  if (recipe.compile.words.empty()) {
    warn("no compiler call was saved with this run, so --debug only removes the limits");
    return solver;
  }
  const FileTree tree{recipe.workspace, workspace.work_folder() / kDebugFolder / solver.snapshot->hash()};
  lay_out_sources(*solver.snapshot, tree);
  ParsedCall call = call_in_tree(recipe, tree);
  // A header that only -DLOCAL reaches may not have been saved.
  for (const fs::path& folder : ParsedCall(recipe.compile).paths_of("-I"))
    call.options.push_back({"-idirafter", folder});
  if (call.compiler == Compiler::kCargo) {
    call.remove({"--target-dir"});
    call.options.push_back({"--target-dir", tree.folder / "target"});
  }
  ProblemConfig config;
  config.solver = solver.command();
  set_debug_commands(config, call.joined(), tree.folder / "debug.out");
  SolverSpec spec = solver.spec;
  spec.command = *config.solver;
  // The debug program runs among the run's own files.
  const FrozenSolver built = take_snapshot({spec, config, workspace.build_site(problem)});
  Recipe changed = recipe;
  changed.command = built.command();
  std::vector<StoredFile> files = solver.snapshot->files();
  std::ranges::copy_if(built.snapshot->files(), std::back_inserter(files), [&](const StoredFile& file) {
    return file.is_used_by_solver() && is_inside((workspace.root() / file.path).lexically_normal(), tree.folder);
  });
  return {built.spec, std::make_shared<const Snapshot>(changed, std::move(files))};
}

void prepare_for_debugging(Job& job) {
  job.limits = {};
  for (const auto& [name, value] : {std::pair("ASAN_OPTIONS", "handle_abort=1"), std::pair("RUST_BACKTRACE", "1")}) {
    if (std::getenv(name) == nullptr) job.solver.environment[name] = value;
  }
}

}  // namespace ahc
