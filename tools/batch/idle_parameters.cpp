#include "batch/idle_parameters.hpp"

#include "core/settings.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// Nothing if they have no accepted case in common.
std::optional<bool> are_alike(const AnswerHashes& first, const AnswerHashes& second) {
  std::optional<bool> alike;
  for (const auto& [input, hash] : first) {
    const auto other = second.find(input);
    if (other != second.end() && other->second != hash) return false;
    if (other != second.end() && hash != 0) alike = true;
  }
  return alike;
}

// Tuning changes several parameters at once. So it is enough that each value gave the answers of some other value,
// and that no change of this parameter alone gave other answers.
bool is_idle(const std::string& key, const std::map<KeyValues, AnswerHashes>& trials) {
  std::set<std::string> values;
  std::set<std::string> with_twin;
  for (const auto& [parameters, answers] : trials) {
    if (!parameters.contains(key)) continue;
    values.insert(parameters.at(key));
    for (const auto& [others, other_answers] : trials) {
      if (!others.contains(key) || others.at(key) == parameters.at(key)) continue;
      const std::optional<bool> alike = are_alike(answers, other_answers);
      if (alike == true) with_twin.insert(parameters.at(key));
      const auto is_same_but_for_key = [&](const auto& one, const auto& other) {
        return one.first == key || one == other;
      };
      if (alike == false && std::ranges::equal(parameters, others, is_same_but_for_key)) return false;
    }
    if (trials.size() > 1 && !with_twin.contains(parameters.at(key))) return false;
  }
  return values.size() > 1;
}

}  // namespace

void IdleParameters::note(const FrozenSolver& solver, CaseId input, const Result& result, const std::string& answer) {
  if (solver.spec.parameters.empty() || !result.is_judged()) return;
  const Program program{solver.snapshot->hash(), solver.spec.strategy, solver.spec.has_bare_parameters};
  seen_[program][solver.spec.parameters][input] = result.is_failure() ? 0 : std::hash<std::string>()(answer) | 1;
}

void IdleParameters::warn_of_them() {
  for (const auto& [program, trials] : seen_) {
    KeyValues all;
    for (const auto& [parameters, answers] : trials) all.insert(parameters.begin(), parameters.end());
    for (const auto& [key, value] : all) {
      if (warned_.contains(key) || !is_idle(key, trials)) continue;
      warned_.insert(key);
      warn(fmt::format(
          "all values of {} gave identical answers. Check that the solver reads the environment variable {}{}",
          quote(key), setting::of_parameter(key),
          std::get<bool>(program) ? " or " + key
                                  : ". To also pass it as " + key + ", set bare_parameters = true in ahc.toml"));
    }
  }
}

}  // namespace ahc
