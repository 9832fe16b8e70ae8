#include "workspace/latest_files.hpp"

#include "support/files.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"
#include "workspace/git_rules.hpp"

namespace ahc {
namespace {

std::string case_file_name(const CaseRef& name) { return name.seed ? seed_file_name(*name.seed) : name.file; }

bool holds(const fs::path& file, const std::string& content) {
  std::error_code missing;
  return fs::file_size(file, missing) == content.size() && read_file(file).content == content;
}

}  // namespace

std::string free_folder_name(const Workspace& workspace, const std::string& problem, const std::string& usual) {
  const fs::path path = workspace.root() / usual;
  return fs::exists(path) && !fs::is_directory(path) ? problem + "-" + usual : usual;
}

LatestFiles::LatestFiles(const Workspace& workspace, const ChosenProblem& problem) {
  const ProblemConfig& config = problem.config;
  const auto folder = [&](const std::string& name) {
    return workspace.root() / free_folder_name(workspace, problem.key.name, name);
  };
  if (!problem.is_built_in || config.answers) answers_ = folder(config.answers.value_or(kAnswersFolder));
  errors_ = folder(config.errors.value_or(kErrorsFolder));
  if (config.tools.inputs) inputs_ = workspace.root() / *config.tools.inputs;
}

void LatestFiles::save(const CaseRef& name, const Text& input, const Attempt& attempt) {
  if (attempt.outcome.ending == Ending::kFault) return;
  save_in(answers_, "answers", name, input, attempt.answer);
  std::error_code missing;
  if (errors_ && (!attempt.errors.empty() || fs::exists(*errors_ / case_file_name(name), missing)))
    save_in(errors_, "errors", name, input, attempt.errors);
}

void LatestFiles::save_in(Folder& folder, const char* key, const CaseRef& name, const Text& input,
                          const std::string& content) {
  if (!folder) return;
  const fs::path file = *folder / case_file_name(name);
  try {
    // A run does not record where its input files were, so they are known by their content.
    if ((inputs_ && is_same_file(*inputs_, *folder)) || (!name.seed && holds(file, input.content)))
      throw InputError({file.native()}, "this is the case's input");
    if (prepared_.insert(*folder).second) ignore_case_files_in(*folder);
    write_file(file, content);
  } catch (const std::exception& error) {
    erase_status_line();
    warn(fmt::format("{}. So no more files are written there; `{}` in ahc.toml can name another folder", error.what(),
                     key));
    folder.reset();
  }
}

}  // namespace ahc
