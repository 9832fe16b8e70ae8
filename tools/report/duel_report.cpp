#include "report/duel_report.hpp"

#include "report/difference.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

// Student's interval would not hold, since a duel stops when it looks good.
Difference difference_in(const DuelOutcome& duel) {
  PairedGain gain = paired_gain(duel.score.gains());
  gain.interval = plausible_gains(duel.score.gains());
  return {gain, duel.metric, duel.runs[0].objective};
}

}  // namespace

std::string duel_as_text(const DuelOutcome& duel) {
  const Difference difference = difference_in(duel);
  const std::string& first = duel.runs[0].name;
  const std::string& second = duel.runs[1].name;
  const std::optional<Side> winner = duel.score.winner();
  return fmt::format("{} after {} pairs.\n{} against {}:\n{}{}\n",
                     winner ? (winner == Side::kFirst ? first : second) + " wins" : "No winner",
                     difference.gain().pairs, first, second, difference.lines(),
                     difference.interval() ? "The true difference can still be from " + difference.interval_text() + "."
                                           : "That is too few to bound the true difference.");
}

std::string duel_as_json(const DuelOutcome& duel) {
  const Difference difference = difference_in(duel);
  nlohmann::json fields = difference.fields();
  fields.update({{"winner", nullptr},
                 {"pairs", difference.gain().pairs},
                 {"first", duel.runs[0].name},
                 {"second", duel.runs[1].name},
                 {"metric", kMetricNames[duel.metric]}});
  if (const auto winner = duel.score.winner()) fields["winner"] = winner == Side::kFirst ? "first" : "second";
  return json_line(fields) + "\n";
}

}  // namespace ahc
