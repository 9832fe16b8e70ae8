#include "workspace/last_case.hpp"

#include "support/files.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

constexpr const char* kBatchStamp = "before-a-batch";
constexpr const char* kAboutFile = "about.json";

}  // namespace

void save_last_case(const Workspace& workspace, const LastCase& last) {
  const fs::path folder = workspace.folder_for(Scratch::kLastCase);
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
  const fs::path folder = workspace.folder_for(Scratch::kLastCase);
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
  const fs::path folder = workspace.folder_for(Scratch::kLastCase);
  if (fs::exists(folder)) write_file(folder / kBatchStamp, "");
}

}  // namespace ahc
