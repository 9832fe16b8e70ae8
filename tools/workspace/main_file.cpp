#include "workspace/main_file.hpp"

#include <re2/re2.h>

#include "build/cargo_run.hpp"
#include "config/toml_fields.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/solver_command.hpp"
#include "workspace/own_build.hpp"

namespace ahc {
namespace {

std::string as_operand(const fs::path& file) { return (file.native().starts_with('-') ? "./" : "") + file.native(); }

struct CargoProgram {
  fs::path manifest;
  std::string name{};  // empty if the file is none of that package's programs
};

// In the nearest package above the file.
std::optional<CargoProgram> cargo_program_of(const fs::path& file) {
  const fs::path folder = nearest_folder_with("Cargo.toml", file.parent_path());
  if (!folder.has_relative_path()) return std::nullopt;
  const Captured said = capture({{"cargo", "metadata", "--no-deps", "--format-version=1", "--quiet"}, folder});
  if (said.status != 0) throw InputError({(folder / "Cargo.toml").native()}, "Cargo cannot read this file");
  const nlohmann::json metadata = nlohmann::json::parse(said.output);
  for (const nlohmann::json& package : metadata.at("packages")) {
    for (const nlohmann::json& target : package.at("targets")) {
      if (target.at("kind").front() == "bin" && is_same_file(target.at("src_path").get<std::string>(), file))
        return CargoProgram{package.at("manifest_path").get<std::string>(), target.at("name")};
    }
  }
  return CargoProgram{folder / "Cargo.toml"};
}

void move_manifest_paths(toml::table& table, const fs::path& from, const fs::path& to) {
  for (auto&& [key, value] : table) {
    if (value.is_table()) move_manifest_paths(*value.as_table(), from, to);
    if (value.is_string() && (key == "path" || key == "build"))
      *value.as_string() = (from / value.as_string()->get()).lexically_normal().lexically_relative(to).native();
  }
}

// Cargo builds only what a manifest lists. So `folder` gets a copy of the package's, with the file as its one program.
CargoProgram package_for(const fs::path& file, const fs::path& manifest, const fs::path& folder) {
  const fs::path project = manifest.parent_path();
  const CargoProgram program{folder / "Cargo.toml", "main-" + folder.filename().native()};
  toml::table copy = parse_toml(read_file(manifest));
  toml::table& package = *copy.emplace<toml::table>("package").first->second.as_table();
  toml::table& members = *copy.emplace<toml::table>("workspace").first->second.as_table();
  for (const char* key : {"bin", "example", "test", "bench", "default-run", "members", "default-members"}) {
    for (toml::table* const table : {&copy, &package, &members}) table->erase(key);
  }
  if (fs::exists(project / "build.rs")) package.insert("build", "build.rs");
  if (fs::exists(project / "src/lib.rs"))
    copy.emplace<toml::table>("lib").first->second.as_table()->insert("path", "src/lib.rs");
  move_manifest_paths(copy, project, folder);
  copy.insert("bin",
              toml::array{toml::table{{"name", program.name}, {"path", file.lexically_relative(folder).native()}}});
  if (const std::string text = toml_text(copy); content_if_readable(program.manifest) != text)
    write_file(program.manifest, text);
  std::error_code has_none;
  fs::copy_file(project / "Cargo.lock", folder / "Cargo.lock", fs::copy_options::update_existing, has_none);
  return program;
}

// With the options of the problem's own call, and the variables before it, such as RUSTFLAGS.
void use_cargo(ProblemConfig& config, const ParsedCall& usual, const CargoProgram& program, const fs::path& target) {
  ParsedCall call = usual;
  call.remove({"--bin", "--example", "--manifest-path", "--package", "-p", "--target-dir"});
  call.options.insert(call.options.end(),
                      {{"--manifest-path", program.manifest}, {"--bin", program.name}, {"--target-dir", target}});
  const std::string build = find_cargo_run(*config.solver) ? "" : config.build.value_or("");
  std::string variables;
  for (const ShellWord& word : split_shell_line(build).words) {
    if (word.is_program && word.text != "cd") break;
    if (RE2::PartialMatch(word.text, R"(^\w+=)")) variables += build.substr(word.begin, word.end - word.begin) + " ";
  }
  use_call(config, usual, call, {}, variables);
}

// A copy of the main file in another folder must still find the headers beside the original.
ParsedCall call_for(const fs::path& file, const OwnBuild& own, const fs::path& program) {
  ParsedCall call = own.call;
  const auto relative = [&](const fs::path& path) { return fs::relative(call.folder / path, call.folder); };
  call.remove({"-o", "-M"});
  for (CompilerOption& option : call.options) {
    if (option.is_source() && relative(*option.value) == relative(own.main)) option.value = as_operand(relative(file));
  }
  if (call.compiler == Compiler::kCpp) call.options.push_back({"-I", relative(own.main.parent_path())});
  if (call.compiler == Compiler::kRustc && !call.has("--crate-name")) call.options.push_back({"--crate-name", "main"});
  call.options.push_back({"-o", program});
  return call;
}

// The same interpreter and arguments. False if the problem's solver is no script in the file's language.
bool use_script(ProblemConfig& config, const fs::path& root, const fs::path& file) {
  const fs::path own = root / config.main.value_or(script_in_command(config.solver.value_or(""), root));
  std::size_t program = 0;
  for (const PlacedWord& word : placed_words(config.solver.value_or(""))) {
    if (word.is_program) program = word.begin;
    if (own.extension() != file.extension() || !is_same_file(root / word.path(), own)) continue;
    const auto relative = [&](const fs::path& path) { return as_command_word(fs::relative(path, root / word.folder)); };
    config.solver = with_replacements(*config.solver, {{word.begin, word.end, relative(file)}});
    if (file.extension() == ".py")
      config.solver->insert(program, R"(PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}")" + relative(own.parent_path()) + " ");
    return true;
  }
  return false;
}

// `folder` is for its products.
void set_commands_for(const fs::path& file, ProblemConfig& config, const Workspace& workspace,
                      std::optional<OwnBuild> own, const fs::path& folder) {
  const fs::path& root = workspace.root();
  const Judge judge = read_judge(workspace.config(), root);
  const bool has_cargo = own && own->call.compiler == Compiler::kCargo;
  std::optional<CargoProgram> crate = language_of(file) == Language::kRust ? cargo_program_of(file) : std::nullopt;
  if (!crate && has_cargo) crate = {own->main};
  if (crate && (has_cargo || !own || !crate->name.empty())) {
    if (!has_cargo) config.solver = "RUSTFLAGS=" + shell_quote(judge.rust_flags()) + " cargo run";
    use_cargo(config, has_cargo ? own->call : ParsedCall({root, {"cargo", "build", "--release"}}),
              crate->name.empty() ? package_for(file, crate->manifest, folder) : *crate,
              folder.parent_path() / "target");
  } else if (own) {
    use_call(config, own->call, call_for(file, *own, folder / "main.out"), root);
  } else if (!use_script(config, root, file)) {
    config.main = file.lexically_proximate(root);
    if (!can_be_bundled(file))
      throw InputError({*config.main},
                       "--main takes C++, Rust, Python, or a script like the one that `main` names. Use --cmd");
    add_solver_commands(config, root, judge, (folder / "main.out").lexically_relative(root));
  }
}

}  // namespace

std::optional<fs::path> usual_main_in(const fs::path& folder) {
  constexpr std::array kMains{"main.cpp", "src/main.rs", "src/bin/a.rs", "main.rs", "main.py"};
  return first_where(kMains, [&](const char* file) { return fs::exists(folder / file); });
}

void add_solver_commands(ProblemConfig& config, const fs::path& workspace, const Judge& judge, fs::path program) {
  const std::string main = shell_quote(as_operand(config.main.value()));
  if (program.empty()) program = fs::path(*config.main).replace_extension(".out");
  config.solver = as_command_word(program);
  config.build.reset();
  if (language_of(*config.main) == Language::kOther) {
    config.solver = "python3 " + main;
  } else if (language_of(*config.main) == Language::kCpp) {
    std::vector<std::string> flags = judge.flags_for(judge.cpp_compiler);
    flags.insert(std::ranges::find_if(flags, [](const std::string& flag) { return flag.starts_with("-l"); }),
                 fmt::format(R"(-I"${}" -o {} {})", kLibraryVariable, *config.solver, main));
    config.build = fmt::format("{} {}", judge.cpp_compiler, fmt::join(flags, " "));
  } else if (fs::exists(workspace / "Cargo.toml")) {
    config.solver = fmt::format("RUSTFLAGS={} cargo run --release{}", shell_quote(judge.rust_flags()),
                                config.main == "src/bin/a.rs" ? " --bin a" : "");
  } else {
    config.build = fmt::format("rustc -O --edition={} {} -o {} {}", judge.local_rust_edition(), judge.rust_flags(),
                               *config.solver, main);
  }
}

ProblemConfig config_with_main(const Workspace& workspace, const ChosenProblem& problem, const fs::path& given) {
  const fs::path& root = workspace.root();
  fs::path file = fs::weakly_canonical(fs::absolute(given));
  if (const auto usual = usual_main_in(file)) file /= *usual;
  if (!fs::is_regular_file(file))
    throw InputError({given.native()}, "--main takes a source file, or a folder with main.cpp, src/main.rs or main.py");
  ProblemConfig config = problem.config;
  const std::string main = file.lexically_proximate(root);
  config.debug_build = config.debug_solver = std::nullopt;
  constexpr std::size_t kHashDigits = 12;
  const fs::path folder =
      workspace.work_folder() / "mains" / content_hash(problem.key.name + main).substr(0, kHashDigits);
  fs::create_directories(folder);
  const Language language = language_of(file);
  std::optional<OwnBuild> own =
      language != Language::kOther ? own_build(problem.config, workspace.build_site(problem)) : std::nullopt;
  if (own && (own->call.compiler == Compiler::kCpp) != (language == Language::kCpp)) own.reset();
  set_commands_for(file, config, workspace, own, folder);
  config.main = main;
  return config;
}

}  // namespace ahc
