#include "report/duel_report.hpp"

#include "report/difference.hpp"
#include "stats/cautions.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {

std::string duel_as_text(const DuelOutcome& duel) {
  const auto difference = [&](const PairedGain& gain) { return Difference(gain, duel.metric, duel.runs[0].objective); };
  const PairedGain gain = duel.score.gain();
  PairedGain observed = gain;
  observed.interval.reset();
  const std::string& first = duel.runs[0].name;
  const std::string& second = duel.runs[1].name;
  const std::optional<Side> winner = duel.score.winner();
  std::string cautions;
  for (const std::string& note : difference(gain).failure_notes(first, second)) cautions += note + "\n";
  for (std::size_t side = 0; side < duel.late.size(); ++side) {
    if (duel.late[side] > 0) cautions += late_cases_caution(duel.runs[side].name, duel.late[side]) + "\n";
  }
  return cautions + fmt::format("{} after {} pairs.\n{} against {}:\n{}{}\n",
                                winner ? (winner == Side::kFirst ? first : second) + " wins" : "No winner", gain.pairs,
                                first, second, difference(observed).lines(),
                                gain.interval ? "The true difference can still be from " +
                                                    difference(gain).interval_text() + " (95%)."
                                              : "That is too few pairs to estimate the true difference.");
}

std::string duel_as_json(const DuelOutcome& duel) {
  const Difference difference(duel.score.gain(), duel.metric, duel.runs[0].objective);
  nlohmann::json fields = difference.fields();
  fields.update({{"winner", nullptr},
                 {"pairs", difference.gain().pairs},
                 {"late", duel.late},
                 {"first", duel.runs[0].name},
                 {"second", duel.runs[1].name},
                 {"metric", kMetricNames[duel.metric]}});
  if (const auto winner = duel.score.winner()) fields["winner"] = winner == Side::kFirst ? "first" : "second";
  return json_line(fields) + "\n";
}

}  // namespace ahc
