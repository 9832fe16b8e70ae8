#include "workspace/latest_files.hpp"

#include "support/format.hpp"
#include "support/json.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

std::string case_file_name(const CaseRef& name) { return name.seed ? seed_file_name(*name.seed) : name.file; }

constexpr const char* kLastCaseFolder = "last-case";
constexpr const char* kBatchStamp = "before-a-batch";
constexpr const char* kAboutFile = "about.json";

}  // namespace

std::string free_folder_name(const Workspace& workspace, const std::string& problem, const std::string& usual) {
  const fs::path path = workspace.root() / usual;
  return fs::exists(path) && !fs::is_directory(path) ? problem + "-" + usual : usual;
}

LatestFiles::LatestFiles(const Workspace& workspace, const ChosenProblem& problem) : files_(workspace.own_files()) {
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
  save_in(answers_, "answers", case_file_name(name), name.seed ? nullptr : &input, attempt.answer);
  save_errors(name, input, attempt, "");
}

void LatestFiles::save_errors(const CaseRef& name, const Text& input, const Attempt& attempt,
                              const std::string& subfolder) {
  const fs::path file = fs::path(subfolder) / case_file_name(name);
  std::error_code missing;
  if (errors_ && (!attempt.errors.empty() || fs::exists(*errors_ / file, missing)))
    save_in(errors_, "errors", file, name.seed ? nullptr : &input, attempt.errors);
}

void LatestFiles::save_in(Folder& folder, const char* key, const fs::path& name, const Text* input_file,
                          const std::string& content) {
  if (!folder) return;
  const fs::path file = *folder / name;
  try {
    // A run does not record where its input files were, so they are known by their content.
    const bool is_input =
        input_file != nullptr && content_if_readable(file, input_file->content.size()) == input_file->content;
    if (is_input || (inputs_ && is_same_file(*inputs_, *folder)))
      throw InputError({file.native()}, "this is the case's input");
    if (prepared_.insert(*folder).second) ignore_case_files_in(*folder);
    files_.write(file, content);
  } catch (const std::exception& error) {
    erase_status_line();
    warn(fmt::format("{}. So no more files are written there. To use another folder, set `{}` in ahc.toml",
                     error.what(), key));
    folder.reset();
  }
}

void save_last_case(const Workspace& workspace, const LastCase& last) {
  const fs::path folder = workspace.work_folder() / kLastCaseFolder;
  fs::remove(folder / kBatchStamp);
  write_file(folder / "input.txt", last.input.content);
  write_file(folder / "answer.txt", last.answer.content);
  write_file(folder / kAboutFile, json_line({{"problem", last.problem},
                                             {"settings", last.settings},
                                             {"name", last.input.name},
                                             {"verdict", kVerdictNames[last.result.verdict]},
                                             {"score", or_null(last.result.score)},
                                             {"message", last.result.message}}));
}

std::optional<LastCase> load_last_case(const Workspace& workspace) {
  const fs::path folder = workspace.work_folder() / kLastCaseFolder;
  if (!fs::exists(folder / kAboutFile)) return std::nullopt;
  const auto about = nlohmann::json::parse(read_file(folder / kAboutFile).content);
  Result result{.verdict = kVerdictNames.parse(about.at("verdict").get<std::string>()), .message = about.at("message")};
  if (!about.at("score").is_null()) result.score = about.at("score").get<Score>();
  return LastCase{about.at("problem"),
                  about.at("settings"),
                  {about.at("name"), read_file(folder / "input.txt").content},
                  read_file(folder / "answer.txt"),
                  result,
                  fs::exists(folder / kBatchStamp)};
}

void note_batch_after_last_case(const Workspace& workspace) {
  const fs::path folder = workspace.work_folder() / kLastCaseFolder;
  if (fs::exists(folder)) write_file(folder / kBatchStamp, "");
}

}  // namespace ahc
