#include "bundle/judge_build.hpp"

#include <sstream>

#include "bundle/inliner.hpp"
#include "config/toml_fields.hpp"
#include "snapshot/command_words.hpp"
#include "snapshot/compiler_flags.hpp"
#include "snapshot/file_kinds.hpp"

namespace ahc::bundle {
namespace {

// The judge has some libraries that this machine finds only through the build's include paths.
JudgeBuild of_cpp(const Submission& submission, const fs::path& file) {
  const fs::path folder = file.parent_path();
  const bool is_c = file.extension() == ".c";
  const bool is_own_compiler = submission.compile && submission.compile->program.find("++") != std::string::npos;
  const std::string compiler = is_own_compiler ? submission.compile->program : is_c ? "gcc" : "g++";
  std::vector<std::string> words = judges_flags(compiler);
  words.front() = compiler == "gcc" ? "-lm" : words.front();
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

// The judge has the usual crates, but none from a folder of the user's.
JudgeBuild of_rust(const Submission& submission, const fs::path& file, const fs::path& cache) {
  fs::path project = submission.main.parent_path();
  while (project.has_relative_path() && !fs::exists(project / "Cargo.toml")) project = project.parent_path();
  const toml::table manifest =
      project.has_relative_path() ? parse_toml(read_file(project / "Cargo.toml")) : toml::table();
  const std::vector<std::string> editions =
      submission.compile ? submission.compile->values_of("--edition") : std::vector<std::string>();
  const std::string edition =
      manifest.at_path("package.edition").value_or(editions.empty() ? std::string("2021") : editions.back());
  toml::table crates;
  if (const toml::table* const listed = manifest["dependencies"].as_table()) {
    for (const auto& [name, crate] : *listed) {
      // Templates list all the judge's crates, which take minutes to compile. ac-library-rs is used as ac_library.
      const bool may_be_used =
          submission.bundle.code.find(name.str().substr(0, name.str().find('-'))) != std::string::npos;
      if (may_be_used && !crate.at_path("path")) crates.insert(name, crate);
    }
  }
  const fs::path folder = file.parent_path();
  if (crates.empty())
    return {{"rustc", "-O", "--edition", edition, "--crate-name", "main", "-o", "a.out", file.filename()},
            {folder / "a.out"}};

  const toml::table package{
      {"name", manifest.at_path("package.name").value_or("main")}, {"version", "0.1.0"}, {"edition", edition}};
  const toml::table program{{"name", "submission"}, {"path", file.filename().native()}};
  std::ostringstream text;
  text << toml::table{
      {"package", package}, {"bin", toml::array{program}}, {"dependencies", crates}, {"workspace", toml::table()}};
  write_file(folder / "Cargo.toml", text.str());
  if (fs::exists(project / "Cargo.lock")) fs::copy_file(project / "Cargo.lock", folder / "Cargo.lock");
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
