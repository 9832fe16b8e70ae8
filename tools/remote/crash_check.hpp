// Keeps what another machine lacks from passing for the solver's failure, by running the case here.
// Several threads may use it at once.
#pragma once

#include <csignal>

#include "batch/verdict.hpp"
#include "remote/payload.hpp"
#include "remote/wire.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {

class CrashCheck {
 public:
  CrashCheck(const PoolNeeds& needs, const Payload& payload) : payload_(payload), here_(make_local_pool(needs)) {}

  // Throws if it broke there, but does not here.
  void check_rehearsal(const Entrant& entrant, const Text& input, const Attempt& there) {
    const std::scoped_lock lock(mutex_);
    if (!breakage_of(there).empty() && !breaks_here(entrant, input, [] { return false; })) refuse(entrant, there);
  }

  // Throws if the machine or the payload is at fault. A crash that does not repeat is the solver's own. This machine
  // could not keep up with all crashes, so it checks each kind once.
  void check(const Entrant& entrant, const Text& input, const Attempt& there, const std::function<bool()>& was_solved) {
    constexpr std::size_t kMostKinds = 20;
    std::string kind = breakage_of(there);
    if (kind.empty()) return;
    std::erase_if(kind, [](unsigned char byte) { return std::isdigit(byte); });
    const bool may_be_machines = is_illegal_instruction(there.outcome) || there.outcome.was_stopped_from_outside();
    const std::scoped_lock lock(mutex_);
    std::set<std::string>& own = own_kinds_[entrant.solver.snapshot->hash()];
    if (own.contains(kind) || (own.size() >= kMostKinds && !may_be_machines)) return;
    const auto lacks_file = [&] {
      Worker worker(kPlainFolder);
      return !breakage_of(attempt_in(payload_.folder(), worker, payload_.job_of(entrant), input.content)).empty();
    };
    if (!breaks_here(entrant, input, was_solved) && (may_be_machines || (lacks_file() && lacks_file())))
      refuse(entrant, there);
    own.insert(kind);
  }

 private:
  static bool is_illegal_instruction(const Outcome& outcome) { return outcome.signal() == SIGILL; }

  // Empty if it gave an answer, or ran to a limit.
  static std::string breakage_of(const Attempt& attempt) {
    const Outcome& outcome = attempt.outcome;
    if (outcome.tester.ended_first && outcome.tester.status != 0)
      return fmt::format("its tester exits with status {}: {}", outcome.tester.status, last_words(attempt.tester_log));
    if (outcome.is_crash()) return "it ends with " + solver_failure(attempt, {}).value().message;
    if (attempt.errors.find("cannot be preloaded") != std::string::npos) return "its clock cannot be changed";
    return outcome.is_clean_exit() && attempt.answer.empty() ? "it prints nothing: " + last_words(attempt.errors) : "";
  }

  [[noreturn]] static void refuse(const Entrant& entrant, const Attempt& there) {
    const char* advice = "If it needs more files, list them under `freeze` in ahc.toml";
    if (there.outcome.was_stopped_from_outside()) advice = "That machine may have too little memory";
    if (is_illegal_instruction(there.outcome))
      advice =
          "It was built for another processor. In `build` in ahc.toml, change -march=native to -march=x86-64-v3 (for "
          "Rust, target-cpu=native to target-cpu=x86-64-v3), and start a new run";
    throw std::runtime_error(fmt::format("{} runs on this machine, but on {} {}. {}", entrant.solver.spec.command,
                                         there.host.empty() ? ":" : there.host, breakage_of(there), advice));
  }

  bool breaks_here(const Entrant& entrant, const Text& input, const std::function<bool()>& was_solved) {
    bool breaks = false;
    const auto note = [&](const Task&, const Text&, const Attempt& done) {
      return breaks = !breakage_of(done).empty();
    };
    here_->run({&entrant, 1}, std::array{Task{0, {}, entrant.solver.spec.variables_of_case}},
               {[&](const Task&) { return input; }, [&](const Task&) { return was_solved(); }, note});
    return breaks;
  }

  const Payload& payload_;
  std::unique_ptr<Pool> here_;
  std::mutex mutex_;
  std::map<std::string, std::set<std::string>> own_kinds_;  // by the hash of the snapshot
};

}  // namespace ahc
