// Keeps what another machine lacks from passing for the solver's failure, by running the case here.
// Several threads may use it at once.
#pragma once

#include <re2/re2.h>

#include "batch/verdict.hpp"
#include "remote/wire.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {

class CrashCheck {
 public:
  explicit CrashCheck(const PoolNeeds& needs) : here_(make_local_pool(needs)) {}

  // Throws if the case always breaks there, but not here. The first crash of each kind decides: this machine could not
  // keep up with them all, and among many random crashes, some would repeat by chance.
  void check(const Entrant& entrant, const Text& input, const Attempt& there, const std::function<bool()>& was_solved) {
    constexpr std::size_t kMostKinds = 20;
    const std::scoped_lock lock(mutex_);
    if (!has_broken(there)) return check_answer(entrant, input, there, was_solved);
    std::multiset<std::string>& own = own_kinds_[entrant.solver.snapshot->hash()];
    if (own.contains(kind_of(there)) || own.size() >= kMostKinds) return;
    const Attempt known = there.always_breaks ? attempt_here(entrant, input, was_solved) : there;
    if (!has_broken(known)) refuse(entrant, there, symptom_of(there));
    own.insert(kind_of(known));
  }

 private:
  // A solver may do without a file or a variable in silence. With fixed work, its first answer shows that.
  void check_answer(const Entrant& entrant, const Text& input, const Attempt& there, const auto& was_solved) {
    const std::pair key(entrant.solver.snapshot->hash(), there.host.empty());
    if (!entrant.conditions.work || !there.outcome.is_clean_exit() || compared_.contains(key)) return;
    const Attempt here = attempt_here(entrant, input, was_solved);
    if (here.outcome.is_clean_exit() && here.answer != there.answer &&
        attempt_here(entrant, input, was_solved).answer == here.answer)
      refuse(entrant, there, "it gives another answer. Your shell's variables are not sent, so use --param");
    compared_.insert(key);
  }

  [[noreturn]] static void refuse(const Entrant& entrant, const Attempt& there, const std::string& symptom) {
    const char* advice = "If it needs more files, list them under `freeze` in ahc.toml. Install its packages there";
    if (there.outcome.was_stopped_from_outside()) advice = "That machine may have too little memory";
    if (there.outcome.signal() == SIGILL)
      advice =
          "It was built for another processor. In `build` in ahc.toml, change -march=native to -march=x86-64-v3 (for "
          "Rust, target-cpu=native to target-cpu=x86-64-v3), and start a new run";
    throw std::runtime_error(fmt::format("{} runs on this machine, but on {} {}. {}", entrant.solver.spec.command,
                                         there.host.empty() ? ":" : there.host, symptom, advice));
  }

  static std::string symptom_of(const Attempt& attempt) {
    const Outcome& outcome = attempt.outcome;
    if (outcome.tester.ended_first && outcome.tester.status != 0)
      return fmt::format("its tester exits with status {}: {}", outcome.tester.status, last_words(attempt.tester_log));
    if (outcome.is_crash()) return "it ends with " + solver_failure(attempt, {}).value().message;
    return "it gives no proper answer: " + last_words(attempt.errors);
  }

  // Folders and numbers differ from case to case.
  static std::string kind_of(const Attempt& attempt) {
    static const RE2 kVarying(R"(\S*/|\d)");
    std::string kind = symptom_of(attempt);
    RE2::GlobalReplace(&kind, kVarying, "");
    return kind;
  }

  Attempt attempt_here(const Entrant& entrant, const Text& input, const std::function<bool()>& was_solved) {
    std::optional<Attempt> done;
    here_->run({&entrant, 1}, std::array{Task{0, {}, entrant.solver.spec.variables_of_case}},
               {[&](const Task&) { return input; }, [&](const Task&) { return was_solved(); },
                [&](const Task&, const Text&, const Attempt& attempt) { return (done = attempt).has_value(); }});
    return done.value();
  }

  std::unique_ptr<Pool> here_;
  std::mutex mutex_;
  std::set<std::pair<std::string, bool>> compared_;              // by snapshot, and whether the host is ours
  std::map<std::string, std::multiset<std::string>> own_kinds_;  // by the hash of the snapshot
};

}  // namespace ahc
