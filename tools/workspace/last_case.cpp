#include "workspace/last_case.hpp"

#include "support/files.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

constexpr const char* kBatchStamp = "before-a-batch";

std::optional<Result> result_in(const nlohmann::json& about) {
  if (!about.contains("verdict")) return std::nullopt;
  Result result{.verdict = kVerdictNames.parse(about.at("verdict").get<std::string>()), .message = about.at("message")};
  if (about.contains("score")) result.score = about.at("score").get<Score>();
  return result;
}

}  // namespace

void save_last_case(const Workspace& workspace, const LastCase& last) {
  const fs::path folder = workspace.folder_for(Scratch::kLastCase);
  fs::remove(folder / kBatchStamp);
  write_file(folder / "input.txt", last.input.content);
  write_file(folder / "answer.txt", last.answer.content);
  nlohmann::json about{{"problem", last.problem}, {"settings", last.settings}, {"name", last.input.name}};
  if (const auto& result = last.result) {
    about.update({{"verdict", kVerdictNames[result->verdict]}, {"message", result->message}});
    if (result->score) about["score"] = *result->score;
  }
  write_file(folder / "case.json", json_line(about));
}

std::optional<LastCase> load_last_case(const Workspace& workspace) {
  const fs::path folder = workspace.folder_for(Scratch::kLastCase);
  if (!fs::exists(folder / "case.json")) return std::nullopt;
  const auto about = nlohmann::json::parse(read_file(folder / "case.json").content);
  return LastCase{about.at("problem"),
                  about.at("settings"),
                  {about.at("name"), read_file(folder / "input.txt").content},
                  read_file(folder / "answer.txt"),
                  result_in(about),
                  fs::exists(folder / kBatchStamp)};
}

void note_batch_after_last_case(const Workspace& workspace) {
  const fs::path folder = workspace.folder_for(Scratch::kLastCase);
  if (fs::exists(folder)) write_file(folder / kBatchStamp, "");
}

}  // namespace ahc
