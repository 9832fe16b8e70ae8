#include "interop/pahcer_export.hpp"

#include <cstring>
#include <nlohmann/json.hpp>

#include "interop/foreign_run.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

using nlohmann::ordered_json;

// pahcer knows a case only by the number in its file's name.
Seed pahcer_number(const CaseResult& done) {
  if (done.input.seed) return *done.input.seed;
  return parse_integer<Seed>(fs::path(done.input.file).stem().native()).value_or(done.position);
}

// To pahcer, 0 is a failure.
Score pahcer_score(const CaseResult& done) {
  const Score score = done.result.score.value_or(0);
  if (score < 0)
    throw InputError(done.input.description() + " has a negative score, but pahcer's format does not allow that");
  return score;
}

double pahcer_percent(Objective objective, Score score, Score best) {
  constexpr double kPercent = 100;
  if (score == 0) return 0;
  if (best <= 0) return kPercent;
  const auto [numerator, denominator] =
      objective == Objective::kMaximise ? std::pair(score, best) : std::pair(best, score);
  return kPercent * static_cast<double>(numerator) / static_cast<double>(denominator);
}

std::string pahcer_error(const Result& result) {
  if (result.score > 0) return "";
  if (!result.is_failure() || result.message.empty()) return "Wrong Answer";
  return kVerdictNames[result.verdict] + ": " + result.message;
}

std::string indented_json(const ordered_json& value) {
  return value.dump(2, ' ', false, ordered_json::error_handler_t::replace) + "\n";
}

std::string pahcer_comment(const Run& run) { return run.comment.empty() ? run.name : run.name + ": " + run.comment; }

// pahcer names its files to the second, which the runs of a sweep share. So a name that another run has is skipped.
fs::path pahcer_file_for(const Run& run, const fs::path& folder) {
  for (std::int64_t second = run.created;; ++second) {
    const std::string time = fill_placeholders(format_timestamp(second), {{"-", ""}, {":", ""}, {"T", "_"}});
    fs::path file = folder / "json" / ("result_" + time.substr(0, std::strlen("20260102_030405")) + ".json");
    if (!fs::exists(file)) return file;
    const auto there = nlohmann::json::parse(read_file(file).content, nullptr, /*allow_exceptions=*/false);
    if (there.contains("comment") && there["comment"] == pahcer_comment(run)) return file;
  }
}

}  // namespace

std::string pahcer_result_json(const RunResults& results, const BestScores& bests) {
  ordered_json cases = ordered_json::array();
  std::vector<Seed> failed;
  std::uint64_t total = 0;
  double total_log = 0;
  double total_percent = 0;
  double slowest = 0;
  for (const CaseResult& done : results.cases) {
    if (!done.result.is_judged()) continue;
    const Score score = pahcer_score(done);
    const double percent =
        pahcer_percent(results.run.objective, score, bests.contains(done.input.id) ? bests.at(done.input.id) : score);
    const double seconds = done.result.usage.wall_ms / 1e3;
    cases.push_back({{"seed", pahcer_number(done)},
                     {"score", score},
                     {"relative_score", percent},
                     {"execution_time", seconds},
                     {"error_message", pahcer_error(done.result)}});
    if (score == 0) failed.push_back(pahcer_number(done));
    if (__builtin_add_overflow(total, score, &total))
      throw InputError("the total score is too large for pahcer's format");
    total_log += score > 0 ? std::log10(score) : 0;
    total_percent += percent;
    slowest = std::max(slowest, seconds);
  }
  return indented_json({{"start_time", format_timestamp(results.run.created)},
                        {"case_count", cases.size()},
                        {"total_score", total},
                        {"total_score_log10", total_log},
                        {"total_relative_score", total_percent},
                        {"max_execution_time", slowest},
                        {"comment", pahcer_comment(results.run)},
                        {"tag_name", nullptr},
                        {"wa_seeds", failed},
                        {"cases", cases}});
}

void write_pahcer_files(const RunResults& results, const BestScores& bests, const KeyValues& usual_settings,
                        const fs::path& folder, OwnFiles own) {
  const fs::path file = pahcer_file_for(results.run, folder);
  own.write(file, pahcer_result_json(results, bests));
  say("Wrote " + file.native());
  if (results.run.conditions.settings != usual_settings) {
    return warn(
        "pahcer's best scores were not updated. With this run's settings, the same seed may give a different input");
  }
  if (const auto& differences = results.run.conditions.differences; differences && !differences->empty())
    return warn("pahcer's best scores were not updated, because this run is an experiment");
  const fs::path bests_file = folder / kPahcerBestsFile;
  std::map<Seed, Result> known;
  if (fs::exists(bests_file) && !fs::is_empty(bests_file)) known = read_foreign_run(read_file(bests_file)).cases;
  for (const CaseResult& done : results.cases) {
    const auto best = bests.find(done.input.id);
    if (best == bests.end() || best->second <= 0) continue;
    std::optional<Score>& entry = known[pahcer_number(done)].score;
    if (!entry || is_better(results.run.objective, best->second, *entry)) entry = best->second;
  }
  std::map<std::string, Score> table;
  for (const auto& [number, best] : known) table[fmt::format("{:04}", number)] = *best.score;
  own.write(bests_file, indented_json(table));
}

}  // namespace ahc
