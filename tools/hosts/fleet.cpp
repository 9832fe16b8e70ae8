#include "hosts/fleet.hpp"

#include <algorithm>
#include <csignal>
#include <future>
#include <set>

#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/terminal.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

// One entrant for each program: a sweep is rehearsed once.
std::vector<Entrant> cast_of(std::span<const Entrant> entrants) {
  std::set<std::string> seen;
  std::vector<Entrant> cast;
  for (const Entrant& entrant : entrants) {
    if (seen.insert(entrant.solver.snapshot->hash()).second) cast.push_back(entrant);
  }
  return cast;
}

// Empty if it ran to its end or to a limit.
std::string how_it_broke(const Attempt& attempt) {
  const Outcome& outcome = attempt.outcome;
  if (outcome.tester.ended_first && outcome.tester.status != 0) {
    return fmt::format("its tester exits with status {}: {}", outcome.tester.status, last_words(attempt.tester_log));
  }
  if (outcome.ending == Ending::kSignalled) {
    return outcome.code == SIGILL ? "it was built for another processor (SIGILL)"
                                  : fmt::format("it is killed by signal {}", outcome.code);
  }
  if (outcome.ending != Ending::kExited || outcome.code == 0) return "";
  return fmt::format("it exits with status {}: {}", outcome.code, last_words(attempt.errors));
}

}  // namespace

Fleet::Fleet(const Problem& problem, const fs::path& workspace, const fs::path& work_parent,
             const FleetRequest& request)
    : problem_(problem),
      workspace_(workspace),
      work_(work_parent),
      payload_(problem, workspace, request.entrants, work_.path() / "payload") {
  const std::vector<Entrant> cast = cast_of(request.entrants);
  std::vector<std::future<Host>> prepared;
  prepared.reserve(request.logins.size());
  for (const Login& login : request.logins) {
    prepared.push_back(std::async(std::launch::async, [&] { return prepare(login, request, cast); }));
  }
  for (std::size_t index = 0; index < prepared.size(); ++index) {
    try {
      hosts_.push_back(prepared[index].get());
    } catch (const std::runtime_error& error) {
      warn(fmt::format("the host {} is not used: {}", request.logins[index].name, error.what()));
    }
  }
  if (hosts_.empty()) throw InputError({"--hosts"}, "no host can run the cases");
}

Job Fleet::job_here(const Entrant& entrant) {
  const FrozenSolver& solver = entrant.solver;
  const SolverSite& site =
      here_.try_emplace(solver.snapshot->hash(), solver, workspace_, SolverSite::Use::kManyWithoutConfirming)
          .first->second;
  return solver_job(site.start().command, solver.spec, entrant.conditions, problem_);
}

std::vector<Job> Fleet::jobs_on(const Host& host, std::span<const Entrant> entrants) {
  const std::scoped_lock lock(here_in_use_);
  std::vector<Job> jobs;
  for (const Entrant& entrant : entrants) {
    jobs.push_back(host.login.is_this_machine() ? job_here(entrant) : payload_.job_for(entrant, host.programs));
  }
  return jobs;
}

Host Fleet::prepare(const Login& login, const FleetRequest& request, const std::vector<Entrant>& cast) {
  constexpr double kSecondsToStart = 1;
  if (login.is_this_machine()) {
    return {login, login.jobs.value_or(request.local_jobs), sibling_program(kChunkProgram).parent_path(),
            work_.path() / "seats"};
  }
  Host host = install_on(login, payload_);
  host.jobs = login.jobs.value_or(request.jobs.value_or(host.jobs));
  std::vector<Job> jobs = jobs_on(host, cast);
  for (Job& job : jobs) job.limits.seconds = std::min(job.limits.seconds, kSecondsToStart);
  const std::vector<Attempt> attempts = host.rehearse(jobs, request.sample_input);
  for (std::size_t index = 0; index < cast.size(); ++index) {
    check_rehearsal(cast[index], attempts[index], request.sample_input);
  }
  return host;
}

// A solver that breaks on this machine too is at fault itself, and gets its verdicts as in any batch.
void Fleet::check_rehearsal(const Entrant& entrant, const Attempt& there, const std::string& input) {
  const std::string breakage = how_it_broke(there);
  if (breakage.empty()) return;
  const std::scoped_lock lock(here_in_use_);
  Worker worker(work_.path());
  if (!how_it_broke(worker.attempt(job_here(entrant), input)).empty()) return;
  throw HostError(fmt::format(
      "{} runs on this machine, but on the host {}. If it needs more files, list them under `freeze` in ahc.toml",
      entrant.solver.spec.command, breakage));
}

}  // namespace ahc
