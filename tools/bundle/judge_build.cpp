#include "bundle/judge_build.hpp"

#include "build/compiler_flags.hpp"
#include "bundle/inliner.hpp"
#include "config/toml_fields.hpp"
#include "support/command_words.hpp"
#include "support/file_kinds.hpp"

namespace ahc::bundle {
namespace {

// The judge has some libraries that this machine finds only through the build's include paths.
JudgeBuild of_cpp(const Submission& submission, const fs::path& file) {
  const fs::path folder = file.parent_path();
  const bool is_own_compiler = submission.compile && submission.compile->program.find("++") != std::string::npos;
  std::string compiler = file.extension() == ".c" ? "gcc" : "g++";
  if (is_own_compiler) compiler = submission.compile->program;
  std::vector<std::string> words = judges_flags(compiler);
  if (compiler == "gcc") words.front() = "-lm";  // in place of the standard of C++
  words.insert(words.begin(), {compiler, file.filename(), "-o", "a.out", "-isystem", "../judge"});
  fs::create_directories(folder / "../judge");
  for (const fs::path& searched : submission.include_folders) {
    for (const char* library : kJudgesLibraries) {
      std::error_code found_earlier;
      if (fs::exists(searched / library))
        fs::create_symlink(searched / library, folder / "../judge" / library, found_earlier);
    }
  }
  return {words, {folder / "a.out"}};
}

// The nearest Cargo.toml above `main` that has this table. Empty if there is none.
std::pair<fs::path, toml::table> manifest_with(const char* key, const fs::path& main) {
  for (fs::path folder = main.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (!fs::exists(folder / "Cargo.toml")) continue;
    toml::table manifest = parse_toml(read_file(folder / "Cargo.toml"));
    if (manifest.contains(key)) return {folder, std::move(manifest)};
  }
  return {};
}

// The judge has the usual crates, but none from a folder of the user's. Templates list all of them, which take minutes
// to compile. ac-library-rs is used as ac_library.
toml::table published_crates(const toml::table& manifest, const toml::table& root, const std::string& code) {
  toml::table crates;
  if (const toml::table* const listed = manifest["dependencies"].as_table()) {
    for (const auto& [name, crate] : *listed) {
      const bool is_own = crate.at_path("path") || root["workspace"]["dependencies"][name.str()]["path"];
      if (!is_own && code.find(name.str().substr(0, name.str().find('-'))) != std::string::npos)
        crates.insert(name, crate);
    }
  }
  return crates;
}

JudgeBuild of_rust(const Submission& submission, const fs::path& file, const fs::path& cache) {
  const auto [project, manifest] = manifest_with("package", submission.main);
  const auto [root_folder, root] = manifest_with("workspace", submission.main);
  std::string edition = root.at_path("workspace.package.edition").value_or("2021");
  edition = manifest.at_path("package.edition").value_or(edition);
  if (submission.compile && submission.compile->has("--edition"))
    edition = submission.compile->values_of("--edition").back();
  const toml::table crates = published_crates(manifest, root, submission.bundle.code);
  const fs::path folder = file.parent_path();
  if (crates.empty()) {
    return {{"rustc", "-O", "--edition", edition, "--crate-name", "main", "-o", "a.out", file.filename()},
            {folder / "a.out"}};
  }

  toml::table shared;
  if (const auto inherited = root.at_path("workspace.dependencies")) shared.insert("dependencies", inherited);
  const toml::table package{
      {"name", manifest.at_path("package.name").value_or("main")}, {"version", "0.1.0"}, {"edition", edition}};
  const toml::table program{{"name", "submission"}, {"path", file.filename().native()}};
  write_file(
      folder / "Cargo.toml",
      toml_text(toml::table{
          {"package", package}, {"bin", toml::array{program}}, {"dependencies", crates}, {"workspace", shared}}));
  const fs::path lock = (root_folder.empty() ? project : root_folder) / "Cargo.lock";
  if (fs::exists(lock)) fs::copy_file(lock, folder / "Cargo.lock");
  return {{"cargo", "build", "--release", "--quiet", "--target-dir", cache}, {cache / "release/submission"}};
}

// With the solver's own interpreter, such as pypy3, if its command shows one.
JudgeBuild of_script(const Submission& submission, const fs::path& file, const fs::path& workspace) {
  if (file.extension() == ".java") return {{"javac", file.filename()}, {"java", "-cp", ".", file.stem()}};
  const bool is_python = file.extension() == ".py";
  std::string interpreter = is_python ? "python3" : "";
  const std::vector<PlacedWord> words = placed_words(submission.solver ? submission.solver->command() : "");
  for (const PlacedWord& word : words) {
    const auto program = std::ranges::find_if(words, &ShellWord::is_program);
    if (word.is_program || word.path().filename() != file.filename() ||
        (is_python && program->text.find("py") == std::string::npos))
      continue;
    interpreter = program->is_looked_up_on_path() ? program->text : (workspace / program->path()).native();
  }
  if (is_python) return {{interpreter, "-m", "py_compile", file.filename()}, {interpreter, file}};
  return interpreter.empty() ? JudgeBuild{} : JudgeBuild{.run = {interpreter, file}};
}

}  // namespace

JudgeBuild prepare_judge_build(const Submission& submission, const Workspace& workspace, const fs::path& folder) {
  fs::path file = folder / submission.main.filename();
  if (submission.language == Language::kCpp && file.extension() != ".c") file.replace_filename("submission.cpp");
  write_file(file, submission.bundle.code);
  switch (submission.language) {
    case Language::kCpp:
      return of_cpp(submission, file);
    case Language::kRust:
      return of_rust(submission, file, workspace.folder_for(Scratch::kBundleCrates));
    default:
      return of_script(submission, file, workspace.root());
  }
}

}  // namespace ahc::bundle
