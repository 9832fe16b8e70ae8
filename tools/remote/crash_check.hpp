// Keeps what another machine lacks from passing for the solver's failure, by running the case here.
// Several threads may use it at once.
#pragma once

#include "batch/verdict.hpp"
#include "remote/payload.hpp"
#include "remote/wire.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {

class CrashCheck {
 public:
  CrashCheck(const PoolNeeds& needs, const Payload& payload) : payload_(payload), here_(make_local_pool(needs)) {}

  // Throws if the machine or the payload is at fault. A crash that does not repeat is the solver's own. This machine
  // could not keep up with all crashes, so it checks each kind once. Without `was_solved`, it is a rehearsal, and any
  // crash that does not happen here counts.
  void check(const Entrant& entrant, const Text& input, const Attempt& there,
             const std::function<bool()>& was_solved = {}) {
    constexpr std::size_t kMostChecks = 20;
    if (breakage_of(there).empty()) return;
    const bool may_be_machines =
        !was_solved || there.outcome.signal() == SIGILL || there.outcome.was_stopped_from_outside();
    const std::scoped_lock lock(mutex_);
    std::multiset<std::string>& own = own_kinds_[entrant.solver.snapshot->hash()];
    if (own.contains(kind_of(there)) || (own.size() >= kMostChecks && !may_be_machines)) return;
    const auto lacks_file = [&] {
      Worker worker(kPlainFolder);
      return !breakage_of(attempt_in(payload_.folder(), worker, payload_.job_of(entrant), input.content)).empty();
    };
    const std::string here = kind_here(entrant, input, was_solved);
    if (here.empty() && (may_be_machines || (lacks_file() && lacks_file()))) refuse(entrant, there);
    own.insert(here.empty() ? kind_of(there) : here);
  }

 private:
  // Empty if it gave an answer, or ran to a limit.
  static std::string breakage_of(const Attempt& attempt) {
    const Outcome& outcome = attempt.outcome;
    if (outcome.tester.ended_first && outcome.tester.status != 0)
      return fmt::format("its tester exits with status {}: {}", outcome.tester.status, last_words(attempt.tester_log));
    if (outcome.is_crash()) return "it ends with " + solver_failure(attempt, {}).value().message;
    if (attempt.errors.find("cannot be preloaded") != std::string::npos) return "its clock cannot be changed";
    return outcome.is_clean_exit() && attempt.answer.empty() ? "it prints nothing: " + last_words(attempt.errors) : "";
  }

  static std::string kind_of(const Attempt& attempt) {
    return filtered(breakage_of(attempt), [](unsigned char byte) { return std::isdigit(byte) == 0; });
  }

  [[noreturn]] static void refuse(const Entrant& entrant, const Attempt& there) {
    const char* advice = "If it needs more files, list them under `freeze` in ahc.toml";
    if (there.outcome.was_stopped_from_outside()) advice = "That machine may have too little memory";
    if (there.outcome.signal() == SIGILL)
      advice =
          "It was built for another processor. In `build` in ahc.toml, change -march=native to -march=x86-64-v3 (for "
          "Rust, target-cpu=native to target-cpu=x86-64-v3), and start a new run";
    throw std::runtime_error(fmt::format("{} runs on this machine, but on {} {}. {}", entrant.solver.spec.command,
                                         there.host.empty() ? ":" : there.host, breakage_of(there), advice));
  }

  std::string kind_here(const Entrant& entrant, const Text& input, const std::function<bool()>& was_solved) {
    std::string kind;
    here_->run({&entrant, 1}, std::array{Task{0, {}, entrant.solver.spec.variables_of_case}},
               {[&](const Task&) { return input; }, [&](const Task&) { return was_solved && was_solved(); },
                [&](const Task&, const Text&, const Attempt& done) { return (kind = kind_of(done)).empty(); }});
    return kind;
  }

  const Payload& payload_;
  std::unique_ptr<Pool> here_;
  std::mutex mutex_;
  std::map<std::string, std::multiset<std::string>> own_kinds_;  // by the hash of the snapshot
};

}  // namespace ahc
